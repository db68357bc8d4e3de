//! Snapshots, saves and replays.

use dacapo::Replay;
use dacapo::prelude::*;

use crate::scenes::{self, Mark, busy, game, png};

fn play(test: &mut Test) -> &mut Test {
    test.hold(Button::RIGHT).run(70).press(Button::A).release(Button::RIGHT).stick([0.3, -0.7]).run(50);
    (0..60u8)
        .for_each(|step| _ = test.touch(1, [f32::from(step) * 3.0, 60.0]).run(1).lift(1).run(u32::from(step % 9 == 0)));
    test.event(Event::Text("hi".into())).run(99)
}

fn played() -> Test {
    let mut test = busy().seed(5).test();
    play(&mut test);
    test
}

fn assert_in_step(mut live: World, mut copy: World) {
    let input = Controls::NONE.with(Button::UP).into();
    for tick in 0..240 {
        assert_eq!(live.hash(), copy.hash(), "diverged at tick {tick}");
        live.tick(&input);
        copy.tick(&input);
    }
}

/// Changes a file's contents and mends its checksum.
fn tampered(file: &[u8], change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut file = file[..file.len() - 8].to_vec();
    change(&mut file);
    [&file[..], &xxhash_rust::xxh3::xxh3_64(&file).to_le_bytes()].concat()
}

fn renamed(save: &[u8], from: &str, to: &str) -> Vec<u8> {
    tampered(save, |file| *file = String::from_utf8_lossy(file).replace(from, to).into())
}

#[test]
fn the_hash_of_a_played_game_is_pinned() {
    assert_eq!(format!("{:016x}", played().hash()), "a683de491386d1c0");
}

#[test]
fn a_snapshot_stays_in_step() {
    let test = played();
    let copy = test.clone();
    assert_in_step(World::clone(&test), copy);
}

#[test]
fn a_loaded_save_stays_in_step_and_looks_the_same() {
    let (mut test, mut other) = (played(), busy().test());
    other.load(&test.save().unwrap()).unwrap();
    assert_eq!(other.picture(), test.picture());
    assert_in_step(test.clone(), other.clone());
}

#[test]
fn awkward_values_survive_a_save() {
    #[data]
    #[derive(PartialEq)]
    struct Unit;

    #[data]
    #[derive(PartialEq)]
    struct Awkward(
        Option<Unit>,
        Option<Option<u8>>,
        [f32; 4],
        u128,
        String,
        std::collections::BTreeMap<(i8, i8), Button>,
    );

    let long = "\"quoted\" \\ 語\n".repeat(999);
    let value = Awkward(
        Some(Unit),
        Some(None),
        [f32::MIN_POSITIVE / 9.0, f32::INFINITY, 0.1, f32::MAX],
        u128::MAX,
        long.clone(),
        [((1, -1), Button::X)].into(),
    );
    let mut test = game().test();
    test.set_value(value.clone());
    test.spawn(Text::new(long)).at([f32::NAN, -0.0]);
    let loaded = World::load(test.rules().clone(), &test.save().unwrap()).unwrap();
    assert!(loaded.value() == Some(&value) && loaded.hash() == test.hash());
}

#[test]
fn a_bad_save_says_why_and_changes_nothing() {
    let mut test = played();
    let (save, hash) = (test.save().unwrap(), test.hash());
    let mut refusal = |file: &[u8]| test.load(file).unwrap_err().to_string();
    assert_eq!(refusal(b""), "this isn't a Dacapo save");
    assert_eq!(refusal(&save[..save.len() / 2]), "the save is damaged or cut off: its checksum doesn't match");
    assert!(refusal(&tampered(&save, |file| file[8] = 2)).starts_with("the save is in format 2, from a newer engine"));
    assert_eq!(refusal(&Game::new("Other").test().save().unwrap()), r#"this is a save of "Other", not of "Test""#);
    assert!(
        refusal(&renamed(&save, "\"Busy\"", "\"Buys\""))
            .contains(r#"there is no behavior "Buys"; the nearest are Busy"#)
    );
    assert!(refusal(&renamed(&save, "friend:", "fiend:")).contains("friend"));
    assert_eq!(test.hash(), hash);
}

#[test]
fn a_save_opens_after_an_unused_behavior_is_deleted_and_a_state_is_added() {
    let mut old = game().state("play", |world| world.spawn(()).with(Mark).die()).test();
    let save = renamed(&old.run(1).save().unwrap(), "\"Mark\"", "\"Deleted\"");
    let mut new = game().state("intro", |world| world.set_score(7)).state("play", |_| {}).test();
    new.load(&save).unwrap();
    assert_eq!(new.state(), "play");
    new.goto("intro");
    assert_eq!(new.run(1).score(), 7);
}

#[test]
fn no_digit_of_a_save_can_be_changed_into_a_panic() {
    let mut test = busy().test();
    let (save, mut random) = (test.run(30).save().unwrap(), Random::new(0));
    let digits: Vec<_> =
        (12..save.len() - 8).filter(|&at| save[at].is_ascii_digit() && !save[at - 1].is_ascii_digit()).collect();
    let mut refused = 0;
    for _ in 0..1500 {
        let file = tampered(&save, |file| file[*random.pick(&digits)] = random.range(b'0'..=b'9'));
        match World::load(test.rules().clone(), &file) {
            Ok(mut world) => (0..25).for_each(|_| world.tick(&Input::NONE)),
            Err(_) => refused += 1,
        }
    }
    assert!((100..1400).contains(&refused), "{refused} were refused");
}

#[test]
fn a_replay_ends_on_the_same_hash() {
    let test = played();
    let replay = Replay::from_bytes(&test.replay().to_bytes()).unwrap();
    assert_eq!(busy().test().check_replay(replay).unwrap().hash(), test.hash());
}

#[test]
fn a_replay_that_no_longer_checks_names_the_interval_and_the_cause() {
    let departure = |game: Game| game.test().check_replay(played().replay()).unwrap_err().to_string();
    let narrower = r#"<svg xmlns="http://www.w3.org/2000/svg" width="4" height="30"/>"#;
    let art = Assets::default().with("ship.svg", narrower.as_bytes()).with("blink_1.png", png(1, 1, |_, _| Color::RED));
    assert_eq!(
        departure(busy().assets(art)),
        "the game departs from the replay between ticks 0 and 120: the assets' names, sizes, timings or numbers have changed since it was recorded"
    );
    assert_eq!(
        departure(busy().version("2").setup(|world| world.set_score(1))),
        r#"the game departs from the replay before its first tick: its rules have changed; it was recorded with version "", and this is "2""#
    );
    assert_eq!(departure(Game::new("Other").assets(scenes::art())), r#"this is a replay of "Test", not of "Other""#);
}

#[test]
fn a_minute_on_the_keys_records_in_under_5_kb() {
    let mut test = game().test();
    for (key, button) in [(Key::Left, Button::LEFT), (Key::Space, Button::A)].into_iter().cycle().take(180) {
        test.hold(button).event(Event::KeyDown(key)).event(Event::Text(" ".into())).run(12);
        test.release(button).event(Event::KeyUp(key)).run(8);
    }
    assert!(test.replay().to_bytes().len() < 5000, "{} bytes", test.replay().to_bytes().len());
}
