//! Whole runs of Jumper.

use std::path::Path;
use std::process::Command;

use dacapo::prelude::*;
use jumper::Climb;
use jumper::platforms::Platform;

fn run(folder: &Path, flags: &str) -> serde_json::Value {
    let output = Command::new(env!("CARGO_BIN_EXE_jumper"))
        .arg("--headless")
        .args(flags.split(' '))
        .current_dir(folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_bot_scores_and_its_replay_ends_on_the_same_hash_and_picture() {
    let folder = tempfile::tempdir().unwrap();
    let played = run(folder.path(), "--bot --seed 1 --ticks 7200 --record r --screenshot played.png");
    assert!(played["score"].as_i64() > Some(1500), "{played}");
    assert_eq!(run(folder.path(), "--replay r --screenshot replayed.png"), played);
    assert_eq!(run(folder.path(), "--replay r --size 333x1000 --screenshot tall.png"), played);
    let [played, replayed, tall] = ["played", "replayed", "tall"]
        .map(|name| std::fs::read(folder.path().join(name).with_extension("png")).unwrap());
    assert!(played == replayed && played != tall);
}

#[test]
fn the_bot_and_the_monkey_both_verify() {
    let folder = tempfile::tempdir().unwrap();
    for driver in ["--bot", "--monkey"] {
        assert_eq!(run(folder.path(), &format!("{driver} --verify --seed 2 --ticks 2400"))["tick"], 2400);
    }
}

#[test]
fn skill_gets_to_space_and_doing_nothing_gets_nowhere() {
    let height = |seed, bot| {
        let mut test = jumper::game().seed(seed).test();
        test.bot(bot);
        let metres = |world: &World| world.value::<Climb>().unwrap().metres;
        metres(test.run_until(20_000, |world| {
            world.value::<Outcome>().is_some()
                || metres(world) > 1750
                || world.ticks() > if bot { 15_000 } else { 1500 }
        }))
    };
    assert!((0..5).filter(|&seed| height(seed, true) > 1750).count() >= 4);
    assert!((0..5).all(|seed| height(seed, false) < 150));
}

#[test]
fn each_screen_is_as_it_was_and_the_best_climb_can_be_raced_on_the_same_course() {
    let ledges = |world: &World| {
        let still = world.each::<Platform>().filter(|(ledge, _)| ledge.shows("ledge"));
        still.map(|(ledge, _)| ledge.position).filter(|at| (-1500.0..-1100.0).contains(&at.y)).collect::<Vec<_>>()
    };
    let mut test = jumper::game().seed(1).test_menus(None);
    test.run(190).assert_screenshot("tests/screenshots/title.png");
    let course = ledges(test.bot(true).run_until(2000, |shell| shell.game().view().min.y < -1400.0).game());
    test.bot(false).press(Button::START).run(40).assert_screenshot("tests/screenshots/paused.png");
    test.press(Button::A)
        .hold(Button::LEFT)
        .run_until(5000, |world| world.state() == "over")
        .release(Button::LEFT)
        .run(40);
    test.choose("Done");
    test.assert_screenshot("tests/screenshots/over.png");

    ["Scores", "Player", "Race"].into_iter().for_each(|text| _ = test.choose(text));
    // A late start makes it another climb than the ghost's.
    test.hold(Button::RIGHT)
        .run(25)
        .release(Button::RIGHT)
        .bot(true)
        .run(12)
        .assert_screenshot("tests/screenshots/race.png");
    test.run_until(2000, |shell| shell.game().view().min.y < -1400.0);
    assert!(!course.is_empty() && ledges(test.game()) == course);
}

#[test]
fn a_climb_is_never_silent_and_leaves_headroom() {
    let mut test = jumper::game().test();
    let heard = test.bot(true).listen(3600);
    let peaks = heard.chunks(24_000).map(|half_second| half_second.as_flattened().iter().copied().fold(0.0, f32::max));
    let (quietest, loudest) = peaks.fold((1.0f32, 0.0f32), |(low, high), peak| (low.min(peak), high.max(peak)));
    assert!(quietest > 0.05 && (0.3..0.95).contains(&loudest), "{quietest} to {loudest}");

    assert!((0..600).any(|_| test.run(1).played("sounds/bounce")));
}

#[test]
fn it_is_in_spanish_and_russian_too_and_is_the_same_game() {
    let hashes = [("en", "Help"), ("es", "Ayuda"), ("ru", "Помощь")].map(|(tag, help)| {
        let mut test = jumper::game().test_menus(None);
        test.language(tag).run(190).choose(help);
        if tag != "en" {
            test.assert_screenshot(format!("tests/screenshots/help_{tag}.png"));
        }
        test.press(Button::BACK).run(30).press(Button::UP).run(9).bot(true).run(900).hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}
