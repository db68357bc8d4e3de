//! Nothing is lost.

use std::collections::BTreeMap;
use std::path::Path;

use dacapo::kit::Settings;
use dacapo::prelude::*;

use crate::hands::Hand;
use crate::tally::{self, Badges, best, choose, notices, open, play, says};

/// A stored file with a change, and the checksum that goes with it.
pub fn resealed(file: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut bytes = file[..file.len() - 8].to_vec();
    change(&mut bytes);
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    bytes
}

fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    paths.map(|path| (path.file_name().unwrap().to_str().unwrap().into(), std::fs::read(path).unwrap())).collect()
}

/// Leaves one of everything, with two badges, a score of 30, and a game suspended at 12 and before that at 0.
fn stock(game: Game, folder: &Path) {
    let mut test = open(game, Some(folder));
    choose(&mut test, &["Settings"]);
    Hand::Mouse.halve(&mut test, "Music");
    choose(&mut test, &["Controls", "Space, Z"]);
    test.press_key(Key::T).run(20);
    choose(&mut test, &["Back", "Back"]);
    play(&mut test, 3);
    test.press(Button::B).run(45);
    Hand::Keys.write(&mut test, "ADA");
    choose(&mut test, &["Play again"]);
    test.press(Button::Y).press(Button::Y).press(Button::X).press(Button::A).press(Button::L);
    test.quit().unwrap();
}

#[test]
fn a_file_that_is_damaged_or_newer_is_kept_aside_and_the_last_good_one_is_used() {
    type Spoil = fn(&[u8]) -> Vec<u8>;
    let spoilers: [(Spoil, &str); 4] = [
        (|file| file[..file.len() / 2].into(), "damaged or cut off"),
        (|_| Vec::new(), "isn't a Dacapo"),
        (|file| [&file[..20], &[!file[20]], &file[21..]].concat(), "damaged or cut off"),
        (|file| resealed(file, |bytes| bytes[8] = 9), "from a newer engine"),
    ];
    for (spoil, cause) in spoilers {
        let folder = tempfile::tempdir().unwrap();
        stock(tally::game(), folder.path());
        let spoilt = ["Badges.profile", "suspended.save"].map(|name| {
            let bytes = spoil(&files(folder.path())[name]);
            std::fs::write(folder.path().join(name), &bytes).unwrap();
            (name, bytes)
        });

        let mut test = open(tally::game(), Some(folder.path()));
        assert!(notices(&test).contains("Badges.profile") && notices(&test).contains(cause), "{}", notices(&test));
        choose(&mut test, &["Resume"]);
        assert_eq!((test.value(), test.game().score(), best(&test).len()), (Some(&Badges { count: 1 }), 0, 1));
        test.run(60).press(Button::Y).press(Button::Y).press(Button::Y).press(Button::B);
        drop(test);
        let files = files(folder.path());
        for (name, bytes) in spoilt {
            assert!(files.iter().any(|(other, held)| other.starts_with(&format!("{name}.aside-")) && *held == bytes));
        }
        assert_eq!(open(tally::game(), Some(folder.path())).value(), Some(&Badges { count: 4 }));
    }
}

#[test]
fn an_older_version_of_the_game_destroys_nothing_of_a_newer_ones() {
    for newer in [|| tally::game().version("1.10"), || tally::game().migrate(1, |_| {})] as [fn() -> Game; 2] {
        let folder = tempfile::tempdir().unwrap();
        stock(newer(), folder.path());
        let before = files(folder.path());
        assert!(notices(&open(tally::game(), Some(folder.path()))).contains("from a newer version of the game"));
        assert_eq!(files(folder.path()), before);
        stock(tally::game(), folder.path());
        let after = files(folder.path());
        let mut stored = before.iter().filter(|(name, _)| *name != "last.replay");
        assert!(stored.all(|(_, old)| after.values().any(|new| new == old)));
    }
}

#[test]
fn scores_and_settings_survive_when_a_suspended_game_cannot() {
    let folder = tempfile::tempdir().unwrap();
    stock(tally::game(), folder.path());
    let test = open(tally::game().migrate(1, |old| old.rename("Pawn", "Bishop")), Some(folder.path()));
    assert!(notices(&test).contains("there is no behavior") && !says(&test, "Resume"));
    assert_eq!((best(&test)[0].points, test.value::<Settings>().unwrap().music), (30, 0.5));
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_and_play_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut test = open(tally::game(), Some(&file.path().join("saves")));
    play(&mut test, 2);
    test.press(Button::START).run(20);
    choose(&mut test, &["Resume"]);
    assert!(notices(&test).contains("saves"));
    test.press(Button::A);
    tally::lose(&mut test);
    assert_eq!(best(&test)[0].points, 30);
    test.quit().unwrap();
}

#[test]
fn a_second_copy_of_a_game_is_kept_out_and_a_file_that_something_else_changes_is_kept_aside() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let [mut first, mut second] = [0, 1].map(|at| tally::bare().test_menus(Some(folders[at].path())));
    let again =
        tally::bare().run_with(["game", "--headless", "--ticks=1", "--data-dir", folders[0].path().to_str().unwrap()]);
    assert!(again.unwrap_err().to_string().contains("another copy of the game is using it"));

    first.press(Button::Y).press(Button::Y).press(Button::Y);
    let firsts = files(folders[0].path())["Badges.profile"].clone();
    std::fs::write(folders[1].path().join("Badges.profile"), &firsts).unwrap();
    second.press(Button::Y).press(Button::Y);
    assert!(files(folders[1].path()).iter().any(|(name, held)| name.contains("aside") && *held == firsts));
}

#[test]
fn a_game_whose_score_cannot_be_stored_is_not_discarded_and_the_score_is_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let (mut test, obstacle) = (open(tally::game(), Some(folder.path())), folder.path().join("kit-Scores.profile"));
    std::fs::create_dir(&obstacle).unwrap();
    play(&mut test, 2);
    test.press(Button::X).press(Button::B);
    assert!(folder.path().join("suspended.save").exists());
    std::fs::remove_dir(&obstacle).unwrap();
    test.quit().unwrap();
    assert_eq!(best(&open(tally::game(), Some(folder.path())))[0].points, 20);
}

#[test]
fn a_missing_file_gives_way_to_its_spare_and_a_swapped_replay_proves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    stock(tally::game(), folder.path());
    std::fs::remove_file(folder.path().join("Badges.profile")).unwrap();
    let mut test = open(tally::game(), Some(folder.path()));
    assert_eq!(test.value(), Some(&Badges { count: 1 }));
    let other = tally::game().test().press(Button::A).replay().to_bytes();
    std::fs::write(folder.path().join(format!("replays/{}.replay", best(&test)[0].replay)), other).unwrap();
    choose(&mut test, &["Scores", "ADA"]);
    assert!(says(&test, "it is of a game that scored 10"));
}

/// `tests/stored/1` holds what `stock` left with the first format of each file. Later formats get folders of their own.
#[test]
fn what_the_first_release_stored_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    for part in ["", "replays"] {
        std::fs::create_dir_all(folder.path().join(part)).unwrap();
        for (name, bytes) in files(&Path::new("tests/stored/1").join(part)) {
            std::fs::write(folder.path().join(part).join(name), bytes).unwrap();
        }
    }
    let stored = files(folder.path());
    let mut test = open(tally::game(), Some(folder.path()));
    assert_eq!(
        (test.value(), &*best(&test)[0].name, test.value::<Settings>().unwrap().music),
        (Some(&Badges { count: 2 }), "ADA", 0.5)
    );
    choose(&mut test, &["Scores", "ADA"]);
    assert!(says(&test, "The replay proves this score"));
    choose(&mut test, &["Back", "Back", "New game", "2", "Keep it", "Back", "Resume"]);
    assert_eq!(test.run(60).press_key(Key::T).game().score(), 24);
    assert_eq!((test.press(Button::R).run(30).game().score(), &*notices(&test)), (12, "["));
    let session = dacapo::Replay::from_bytes(&stored["last.replay"]).unwrap();
    assert!(session.is_of_shell() && session.score() == 30);
}
