//! The flags that every game has.

use std::path::Path;

use tempfile::tempdir;

use crate::{summary, trial};

/// What a failing run says.
#[track_caller]
fn failure(folder: &Path, flags: &str) -> String {
    let output = trial(folder, flags).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && !said.contains("panicked"), "{}: {said}", output.status);
    said
}

fn files(folder: &Path) -> Vec<String> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_headless_run_ends_with_json_and_stores_nothing() {
    let folder = tempdir().unwrap();
    let result = summary(folder.path(), "--headless --monkey --verify --seed 3 --ticks 20000");
    assert_eq!((result["tick"].as_u64(), result["state"].as_str()), (Some(20_000), Some("play")));
    assert!(result["score"].as_i64() > Some(0) && result["hash"].as_str().unwrap().len() == 16, "{result}");
    assert_eq!(files(folder.path()), [""; 0]);
}

#[test]
fn a_data_dir_keeps_the_last_run_and_a_replay_leaves_it_alone() {
    let folder = tempdir().unwrap();
    let played = summary(folder.path(), "--headless --monkey --ticks 500 --data-dir a/b");
    assert_eq!(summary(folder.path(), "--headless --replay a/b/last.replay"), played);
    assert_eq!(
        summary(folder.path(), "--headless --replay a/b/last.replay --ticks 9 --data-dir a/b --record a/b/last.replay")
            ["tick"],
        9
    );
    assert_eq!(summary(folder.path(), "--headless --replay a/b/last.replay --ticks 9999"), played);
}

#[test]
fn verify_names_the_tick_and_the_behavior_that_reads_the_clock() {
    for fault in ["clock", "seconds"] {
        let said =
            failure(tempdir().unwrap().path(), &format!("--headless --ticks 300 --verify --option fault={fault}"));
        assert!(
            said.starts_with(
                "Error: tick 100 differs when run again, first in Saboteur::tick: it reads something outside"
            ),
            "{said}"
        );
    }
}

#[test]
fn verify_catches_a_field_that_saves_leave_out() {
    let said = failure(tempdir().unwrap().path(), "--headless --ticks 300 --verify --option fault=unsaved");
    assert!(said.starts_with("Error: tick 61 differs after saving and loading, first in Saboteur::tick"), "{said}");
}

#[test]
fn a_replay_of_a_game_that_reads_the_clock_says_where_it_departs() {
    let folder = tempdir().unwrap();
    summary(folder.path(), "--headless --ticks 300 --option fault=clock --record r");
    assert!(
        failure(folder.path(), "--headless --replay r")
            .starts_with("Error: r: the game departs from the replay between ticks 0 and 120")
    );
}

#[test]
fn a_panic_leaves_a_replay_that_reaches_it() {
    let folder = tempdir().unwrap();
    let said = failure(folder.path(), "--headless --monkey --ticks 300 --option fault=panic");
    let (crash, replay) = said.trim_end().split_once("\nTo see it again, run with --replay ").unwrap();
    assert!(
        crash.starts_with("Error: on tick 100 the game crashed at ")
            && crash.contains("main.rs:")
            && crash.ends_with("on purpose"),
        "{said}"
    );
    let name = Path::new(replay).file_name().unwrap().to_str().unwrap();
    assert!(failure(folder.path(), &format!("--headless --replay {name}")).starts_with(crash));
    assert_eq!(files(folder.path()), [name]);
}

#[test]
fn an_unknown_name_fails_a_headless_run_that_still_leaves_its_picture() {
    let folder = tempdir().unwrap();
    let said = failure(folder.path(), "--headless --ticks 300 --option fault=name --screenshot s.png");
    assert_eq!(said, "Error: there is no image \"icno\"; the game has icon\n");
    let picture = dacapo::Picture::decode(&std::fs::read(folder.path().join("s.png")).unwrap()).unwrap();
    assert_eq!(picture.pixel(36, 76), dacapo::Color::hex(0xff00ff), "the stand-in shows");
}

#[test]
fn bad_flags_and_files_are_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    summary(folder.path(), "--headless --ticks 9 --record good");
    std::fs::write(folder.path().join("cut"), &std::fs::read(folder.path().join("good")).unwrap()[..40]).unwrap();
    std::fs::write(folder.path().join("text"), "hello").unwrap();
    for (flags, expected) in [
        ("--headless", "--ticks"),
        ("--headless --ticks 1 --size 0x9", "from 1 to 8192"),
        ("--headless --ticks 1 --bot", "this game has no bot"),
        ("--headless --ticks 1 --option falt=1", "there is no option \"falt\"; the nearest are fault, talk"),
        ("--headless --ticks 1 --record no/such/r", "can't write no/such/r"),
        ("--headless --ticks 1 --screenshot .", "can't write ."),
        ("--headless --replay missing", "can't read missing"),
        ("--headless --replay cut", "cut: the replay is damaged or cut off"),
        ("--headless --replay text", "text: this isn't a Dacapo replay"),
        ("--replay good --seed 1", "cannot be used with"),
    ] {
        let said = failure(folder.path(), flags);
        assert!(said.contains(expected), "{flags}: {said}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_game_says_how_to_run_without_one() {
    let output =
        trial(tempdir().unwrap().path(), "").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1)
            && said.starts_with("Error: can't open a window")
            && said.contains("--headless"),
        "{said}"
    );
}

#[test]
fn the_cpu_says_once_that_it_leaves_materials_out() {
    let folder = tempfile::tempdir().unwrap();
    let output =
        crate::trial(folder.path(), "--headless --ticks 20 --option shade=yes --gif run.gif").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("materials need the GPU renderer").count(), 1);
}

#[test]
fn a_run_that_fails_or_stops_early_leaves_the_files_that_it_names_whole() {
    let folder = tempdir().unwrap();
    summary(folder.path(), "--headless --ticks 200 --record run --audio take.wav");
    let contents = || ["run", "take.wav"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    let before = contents();
    assert!(failure(folder.path(), "--headless --replay typo --audio take.wav").contains("typo"));
    summary(folder.path(), "--headless --replay run --record ./run --ticks 10");
    assert!(contents() == before);
}
