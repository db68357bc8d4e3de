//! `--audio`.

use tempfile::tempdir;

use crate::summary;

#[test]
fn a_replay_gives_the_same_soundtrack_as_its_run() {
    let folder = tempdir().unwrap();
    let run = "--headless --monkey --ticks 300 --option music=yes --record run --audio a.wav";
    assert_eq!(summary(folder.path(), run), summary(folder.path(), "--headless --replay run --audio b.wav"));
    let [first, second] = ["a.wav", "b.wav"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    assert!(first == second && first.len() == 44 + 300 * 800 * 4);
    let samples = first[44..].as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample));
    assert!(samples.skip(299 * 1600).max() > Some(8000));
}
