//! Whole games.

use std::process::Command;

use blockdash::floor::cells;
use blockdash::stage::Stage;
use dacapo::prelude::*;

fn run(flags: &str) -> serde_json::Value {
    let output =
        Command::new(env!("CARGO_BIN_EXE_blockdash")).arg("--headless").args(flags.split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn is_over(world: &World) -> bool {
    world.value::<Outcome>().is_some()
}

#[test]
fn the_bot_clears_all_fifty_floors_from_the_title_without_a_continue_and_its_replay_proves_its_score() {
    let mut test = blockdash::game().test_menus(None);
    test.bot(true)
        .run_until(60_000, |shell| Stage::of(shell.game()).number == 50 && Stage::of(shell.game()).cleared.is_some());
    test.run(480).assert_screenshot("tests/screenshots/ending.png").run_until(600, |shell| shell.state() == "over");
    assert!(test.game().value::<Outcome>().unwrap().won && test.game().option("floor") == Some("1"));
    let replay = test.played_replay().unwrap();
    assert!(replay.is_proof() && replay.score() > 100_000);
    assert_eq!(test.check_replay(replay).unwrap().hash(), test.game().hash());
}

#[test]
fn two_bots_play_together() {
    let mut test = blockdash::game().players(2).option("floor", "21").test();
    test.bot(true)
        .run(400)
        .assert_screenshot("tests/screenshots/together.png")
        .run_until(9000, |world| Stage::of(world).number == 26);
}

/// It taps a block or a gap about twice a second, and mashes the buttons in between.
#[test]
fn random_input_does_not_clear_the_later_floors() {
    for (floor, seed) in (31..=50).flat_map(|floor| [(floor, 1), (floor, 2)]) {
        let mut test = blockdash::game().seed(seed).option("floor", &floor.to_string()).test();
        let (mut random, cells) = (Random::new(seed), cells().collect::<Vec<_>>());
        while !is_over(&test) && test.ticks() < 7200 {
            let at = test.to_screen(Stage::of(&test).iso().center_of(*random.pick(&cells)));
            test.input.players[0].buttons = random.bits() & random.bits() & 0x7f;
            test.run(random.range(5..25)).input.players[0].buttons = 0;
            test.tap(at).run(random.range(5..25));
            assert!(Stage::of(&test).cleared.is_none(), "floor {floor} fell to seed {seed}");
        }
    }
}

#[test]
fn the_bot_and_the_monkey_both_verify() {
    for flags in ["--bot --option floor=24", "--monkey", "--monkey --no-menus --players 2 --option floor=47"] {
        assert_eq!(run(&format!("{flags} --verify --seed 2 --ticks 900"))["tick"], 900);
    }
}

#[test]
fn the_title_and_a_floor_are_as_they_were_and_are_heard() {
    let mut test = blockdash::game().test_menus(None);
    test.run(190).assert_screenshot("tests/screenshots/title.png");
    let heard = test.bot(true).listen(1500);
    let peaks = heard.chunks(48_000).map(|second| second.as_flattened().iter().copied().fold(0.0, f32::max));
    assert!(peaks.clone().all(|peak| (0.04..0.95).contains(&peak)), "{:?}", peaks.collect::<Vec<_>>());
    test.assert_screenshot("tests/screenshots/floor.png");
}

#[test]
fn two_programs_agree_over_a_network() {
    matches::assert_matches_agree(env!("CARGO_BIN_EXE_blockdash"));
}
