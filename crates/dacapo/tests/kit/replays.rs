//! Scores' replays: proving, sharing and racing them.

use dacapo::Replay;
use dacapo::prelude::*;
use dacapo::shell::Slot;

use crate::tally::{self, Pawn, best, choose, open, play, says};

/// Plays a game that moves right and scores 30, and shares it.
fn shared(folder: &std::path::Path) -> std::path::PathBuf {
    let mut test = open(tally::game(), Some(folder));
    play(&mut test, 3);
    test.hold(Button::RIGHT).run(200).release(Button::RIGHT);
    tally::lose(&mut test);
    choose(&mut test, &["Scores", "Player", "Share"]);
    let file = folder.join("shared").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(tally::notices(&test).contains("Saved as"));
    file
}

#[test]
fn a_friend_checks_a_replay_and_races_its_ghost_even_after_a_break() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let file = shared(folders[0].path());
    let mut friend = open(tally::game().seed(99), Some(folders[1].path()));
    friend.drop_file(&file).unwrap();
    assert!(says(friend.run(30), "The replay proves this score") && says(&friend, "30"));
    choose(&mut friend, &["Race"]);
    assert_eq!(friend.run(50).game().start().seed, 0);
    friend.quit().unwrap();

    let mut friend = open(tally::game(), Some(folders[1].path()));
    choose(&mut friend, &["Resume"]);
    let ghost = friend.run(100).run_in(Slot::Ghost).unwrap();
    let (at, ticks) = (ghost.find::<Pawn>().unwrap().position.as_uvec2(), ghost.ticks());
    assert!(at.x > 300 && ticks == friend.game().ticks());
    let picture = friend.picture();
    assert!(picture.pixel(100, 180) == Color::RED && (100..140).contains(&picture.pixel(at.x, at.y).r));
    assert!(says(friend.press(Button::B).run(45), "Race again"));
}

#[test]
fn a_replay_that_claims_more_than_it_reaches_is_found_out() {
    let folder = tempfile::tempdir().unwrap();
    let file = shared(folder.path());
    let honest = std::fs::read(&file).unwrap();
    // Of all the bytes that hold a 30, one is the claim.
    let forged = (0..honest.len())
        .filter(|&at| honest[at] == 60)
        .map(|at| crate::storage::resealed(&honest, |bytes| bytes[at] = 120));
    let forged =
        forged.into_iter().find(|bytes| Replay::from_bytes(bytes).is_ok_and(|replay| replay.score() == 60)).unwrap();
    std::fs::write(&file, forged).unwrap();
    let mut test = open(tally::game(), None);
    test.drop_file(&file).unwrap();
    assert!(says(test.run(30), "the replay claims a score of 60, and reaches 30"));
    assert!(test.widgets().iter().all(|widget| !widget.enabled || widget.text == "Back"));
}

#[test]
fn a_score_outlives_its_replay_when_the_rules_change() {
    let folder = tempfile::tempdir().unwrap();
    shared(folder.path());
    let mut test = open(tally::game().version("1.3").setup(|world| _ = world.spawn(())), Some(folder.path()));
    choose(&mut test, &["Scores", "Player"]);
    assert!(best(&test)[0].points == 30 && says(&test, "The score stands") && says(&test, "its rules have changed"));
}

#[test]
fn a_replay_dropped_on_a_game_pauses_it_and_any_other_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = shared(folder.path());
    let mut test = open(tally::game(), None);
    play(&mut test, 1);
    assert!(test.drop_file("Cargo.toml").unwrap_err().to_string().ends_with("Cargo.toml: this isn't a Dacapo replay"));
    test.drop_file(&file).unwrap();
    test.run(30);
    choose(&mut test, &["Watch"]);
    assert_eq!(test.run_until(600, |shell| shell.state() == "replay").run(30).game().score(), 10);
    choose(&mut test, &["Back", "Resume"]);
    assert_eq!(test.press(Button::A).game().score(), 20);
}

#[test]
fn a_strangers_replay_may_not_bring_a_world_of_its_own() {
    let (folder, mut stranger) = (tempfile::tempdir().unwrap(), tally::game().test());
    stranger.load(&stranger.save().unwrap()).unwrap();
    std::fs::write(folder.path().join("odd.replay"), stranger.run(5).replay().to_bytes()).unwrap();
    let mut test = open(tally::game(), None);
    test.drop_file(folder.path().join("odd.replay")).unwrap();
    assert!(says(test.run(30), "it starts from a save"));
}
