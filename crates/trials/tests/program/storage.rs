//! Saving, when the program is killed or the disk is full.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use dacapo::Random;

use crate::trial;

const FLAGS: &str = "--headless --bot --option diary=yes --data-dir saves --ticks";

/// The run's tick, and how many lines the diary has.
fn progress(line: &str) -> Option<(u64, u64)> {
    let (tick, lines) = line.split_once(' ')?;
    Some((tick.parse().ok()?, lines.parse().ok()?))
}

/// What a short game prints: its progress, and its warnings.
fn play(command: &mut Command) -> (Vec<(u64, u64)>, String) {
    let output = command.env("TRIAL_KIT", "").output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{warnings}");
    (String::from_utf8(output.stdout).unwrap().lines().filter_map(progress).collect(), warnings)
}

fn files(folder: &Path) -> Vec<String> {
    folder.join("saves").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Nearly all of the game's time goes on saving, so that is where the kills land.
#[test]
fn two_hundred_kills_during_saving_lose_nothing() {
    let (folder, mut random, mut last) = (tempfile::tempdir().unwrap(), Random::new(1), (0, 0));
    for kill in 0..=200 {
        let mut command = trial(folder.path(), &format!("{FLAGS} 1000000"));
        let mut game = command.env("TRIAL_KIT", "").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(game.stdout.take().unwrap()).lines().filter_map(|line| progress(&line.unwrap()));
        let first = said.next().unwrap();
        // A line is printed after its tick's diary is stored, and before its tick's game is.
        assert!(first.0 >= last.0 && first.1 > last.1, "after kill {kill} it went back from {last:?} to {first:?}");
        std::thread::sleep(std::time::Duration::from_micros(random.range(0..20_000)));
        game.kill().unwrap();
        last = said.last().unwrap_or(first);
        let mut warnings = String::new();
        game.stderr.take().unwrap().read_to_string(&mut warnings).unwrap();
        assert!(!game.wait().unwrap().success() && warnings.is_empty(), "{warnings}");
    }
    assert!(last.1 > 200 && files(folder.path()).iter().all(|name| !name.contains("aside")));
}

#[test]
fn a_full_disk_is_reported_and_play_goes_on_and_the_old_saves_are_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (before, _) = play(&mut trial(folder.path(), &format!("{FLAGS} 200")));
    let (last, stored) = (*before.last().unwrap(), files(folder.path()));

    // No file can grow past nothing.
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {FLAGS} 300");
    let (full, warnings) =
        play(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_dacapo-trials")]).current_dir(&folder));
    assert!(full.len() > 100 && warnings.contains("can't write saves/Diary.profile"), "{warnings}");

    let (after, warnings) = play(&mut trial(folder.path(), &format!("{FLAGS} 200")));
    assert_eq!((after[0], &*warnings, files(folder.path()).len()), ((last.0 + 1, last.1 + 1), "", stored.len()));
}

#[test]
fn a_headless_run_fails_if_a_stored_file_does_not_open() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Diary.profile"), "scribbles").unwrap();
    let output = trial(folder.path(), "--headless --ticks 9 --data-dir .").env("TRIAL_KIT", "").output().unwrap();
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("Error: ./Diary.profile")
    );
}
