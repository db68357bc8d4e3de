//! The rules, each on a small floor.

use blockdash::board::Walker;
use blockdash::bug::{Bug, Doing};
use blockdash::hero::{Hero, Mode};
use blockdash::stage::Stage;
use dacapo::prelude::*;

/// A game whose first floor has these rows at its top, and a beetle out of the way in the last row.
fn game(rows: &[&str], pace: f32, rest: &str) -> Game {
    let padded = |row: &&str| row.split(' ').chain(["."; 9]).take(9).collect::<Vec<_>>().join(" ");
    let map: Vec<_> = rows.iter().chain(&["."; 13]).take(13).chain(&[". . . . . . . . #b"]).map(padded).collect();
    let head = "name = 'Test'\nlayout = 'linear'\ntune = 'stroll'\nstun = 3\nthrow = 0";
    let floor = format!("{head}\npace = {pace}\nmap = '''{}'''\n{rest}", map.join("\n"));
    blockdash::game().assets(assets!().with("floors/01.toml", floor.into_bytes()))
}

/// One whose bugs hardly move.
fn scene(rows: &[&str]) -> Test {
    let mut test = game(rows, 0.1, "").test();
    test.run(55);
    test
}

fn spot(world: &World, cell: [i32; 2]) -> Vec2 {
    world.to_screen(Stage::of(world).iso().center_of(cell))
}

fn tap(test: &mut Test, cell: [i32; 2]) -> &mut Test {
    let at = spot(test, cell);
    test.tap(at)
}

fn hero(world: &World) -> &Hero {
    world.the().unwrap()
}

fn bug(world: &World) -> &Bug {
    world.the().unwrap()
}

/// Where a tap leaves the hero.
fn after(test: &mut Test, cell: [i32; 2]) -> [i32; 2] {
    hero(tap(test, cell).run(100)).walker.block.into()
}

#[test]
fn a_tap_walks_the_shortest_way_round_and_never_to_another_platform() {
    let mut test = scene(&["#1 . # . #", "#2 . #", "# # #", "# # #"]);
    assert_eq!(after(&mut test, [4, 0]), [0, 0]);
    let start = tap(&mut test, [2, 0]).ticks();
    assert_eq!(test.run_until(99, |world| hero(world).place == vec2(2.0, 0.0)).ticks() - start, 6 * 8 - 2);
}

#[test]
fn green_is_dashed_to_from_anywhere_in_line_and_blue_only_from_blue() {
    let mut test = scene(&["#1 #2 . . B . . B", "# B . . B", ".", "G . G"]);
    let taps = [[4, 0], [2, 3], [1, 1], [4, 1], [4, 0], [7, 0], [4, 0], [4, 1], [1, 1], [0, 1], [0, 3], [2, 3], [0, 0]];
    let ends = [[0, 0], [0, 0], [1, 1], [4, 1], [4, 0], [7, 0], [4, 0], [4, 1], [1, 1], [0, 1], [0, 3], [2, 3], [2, 3]];
    assert_eq!(taps.map(|cell| after(&mut test, cell)), ends);
}

#[test]
fn keys_and_pads_walk_dash_choose_a_block_and_shoot() {
    for [right, dash, shoot, other] in
        [[Key::Right, Key::Space, Key::X, Key::C], [Key::PadRight, Key::PadSouth, Key::PadEast, Key::PadWest]]
    {
        let mut test = scene(&["#1 #2 . G . G # # #b"]);
        assert_eq!(hero(test.key(right, true).run(30).key(right, false)).place, vec2(1.0, 0.0));
        assert_eq!(hero(test.press_key(other).press_key(dash).run(30)).place, vec2(5.0, 0.0));
        assert!(!bug(test.press_key(shoot).run(20)).is_awake());
    }
}

#[test]
fn a_shot_needs_the_same_platform_and_only_stuns_until_the_bug_revives() {
    let mut test = scene(&["#1 #2 . G # #b"]);
    assert!(bug(tap(&mut test, [5, 0]).run(40)).is_awake());
    after(&mut test, [3, 0]);
    let at = test.to_screen(test.find::<Bug>().unwrap().position);
    let landed = test.tap(at).run_until(60, |world| matches!(bug(world).doing, Doing::Stunned(_))).ticks();
    assert_eq!((test.run_until(300, |world| bug(world).is_awake()).ticks() - landed, test.score()), (180, 0));
}

#[test]
fn a_drag_makes_a_combo_and_quick_collections_a_chain_at_rising_pitches_and_points_win_a_life() {
    let mut test = scene(&["#1 #2 # #b #b #b #"]);
    test.set_score(9500);
    let (from, to) = (spot(&test, [3, 0]), spot(&test, [6, 0]));
    test.touch(1, from).run(1).touch(1, to).run(1);
    let pitches: Vec<_> = test.sounds().cues().iter().map(|cue| cue.play.pitch.0).collect();
    assert_eq!((hero(&test).targets.len(), pitches), (3, vec![-7.0, -5.0]));
    assert_eq!(test.lift(1).run(70).score(), 9500 + 100 + 150);
    // Letting them wake to stun them again earns nothing.
    test.run_until(300, |world| world.each::<Bug>().all(|(_, bug)| bug.is_awake()))
        .touch(1, from)
        .run(1)
        .touch(1, to)
        .run(1);
    assert_eq!((hero(&test).targets.len(), test.lift(1).run(70).score()), (3, 9750));
    after(&mut test, [6, 0]);
    assert_eq!((test.score(), hero(&test).lives), (9750 + 100 + 200 + 300, 4));
}

#[test]
fn a_bug_costs_a_life_and_the_hero_comes_back_flickering_and_safe_until_the_last() {
    let mut test = scene(&["#1 #2 #b #"]);
    test.hold(Button::RIGHT).run_until(40, |world| hero(world).lives == 2);
    test.run_until(120, |world| !matches!(hero(world).mode, Mode::Hurt(_)));
    assert!(test.find::<Hero>().unwrap().flicker && hero(&test).place == Vec2::ZERO);
    assert_eq!((hero(test.run(160)).place.x, hero(&test).lives, test.find::<Hero>().unwrap().flicker), (3.0, 2, false));

    let mut test = game(&["#1 #2 #b"], 2.0, "").test();
    assert!(!test.run_until(3000, |world| world.value::<Outcome>().is_some()).value::<Outcome>().unwrap().won);
}

#[test]
fn a_mover_carries_the_hero_across_and_a_bug_turns_back_at_the_edge_that_it_leaves() {
    let mover = "[[mover]]\nat = [3, 1]\nsize = [1, 3]\nby = [3, 0]";
    let mut test = game(&["#1 #2 # . . . #", ".", ". #b #"], 1.0, mover).test();
    assert_eq!(after(test.run(5), [2, 0]), [2, 0]);
    assert_eq!((after(test.run(5), [6, 0]), hero(&test).place), ([2, 0], vec2(5.0, 0.0)));
    assert_eq!(after(&mut test, [6, 0]), [6, 0]);

    let board = |time| blockdash::board::Board::new(Stage::of(&test).board(&test).floor, time);
    let mut walker = Walker::on(ivec2(1, 2), IVec2::X);
    assert_eq!((85..).position(|time| walker.advance(&board(time), 1.0 / 32.0)), Some(31));
    assert_eq!((walker.block, walker.way), (ivec2(1, 2), IVec2::NEG_X));
}

#[test]
fn a_bat_crosses_any_gap_and_a_spider_only_one_block_and_a_beetle_none() {
    let crosses = |row| {
        let mut test = game(&[row], 1.5, "").test();
        (0..3000).any(|_| bug(test.run(1)).place.distance(vec2(0.5, 0.0)) < 0.6)
    };
    assert_eq!(
        ["#1 #2 . . #v", "#1 #2 . #s #", "#1 #2 . . #s #", "#1 #2 . #b #"].map(crosses),
        [true, true, false, false]
    );
}

#[test]
fn a_spider_pauses_before_a_jump_unless_it_was_going_that_way() {
    let (mut test, mut seen) = (game(&["#1 #2", ".", ".", ". #s # . #", ". # # . #"], 2.0, "").test(), [false; 2]);
    for _ in 0..6000 {
        let Bug { doing: was, walker: Walker { way, .. }, .. } = *bug(&test);
        match (was, bug(test.run(1)).doing) {
            (Doing::Walking, Doing::Leaping(_)) => seen[0] = true,
            (Doing::Walking, Doing::Readying(_)) => seen[1] = true,
            _ => continue,
        }
        assert_eq!(bug(&test).walker.way == way, matches!(bug(&test).doing, Doing::Leaping(_)));
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn a_snout_pauses_before_each_shot_waits_two_seconds_between_them_and_hits_across_a_gap() {
    let (mut test, mut shots) = (game(&["#1 #2 . . #n #"], 3.0, "").test(), Vec::new());
    while test.value::<Outcome>().is_none() && test.ticks() < 9000 {
        let paused = matches!(bug(&test).doing, Doing::Readying(_));
        if test.run(1).played("sounds/fire") {
            assert!(paused);
            shots.push(test.ticks());
        }
    }
    assert!(
        hero(&test).is_out() && shots.len() >= 3 && shots.windows(2).all(|pair| pair[1] - pair[0] >= 120),
        "{shots:?}"
    );
}

#[test]
fn two_players_each_have_a_side_of_the_sound_and_the_finger_that_is_nearer() {
    let mut test = blockdash::game().players(2).option("floor", "13").test();
    let places = |world: &World| world.each::<Hero>().map(|(_, hero)| hero.place).collect::<Vec<_>>();
    assert_eq!(places(test.run(2)), [vec2(0.0, 13.0), vec2(8.0, 13.0)]);
    for (cell, side) in [([2, 13], -1.0), ([6, 13], 1.0)] {
        let at = spot(&test, cell);
        assert_eq!(test.touch(1, at).run(1).sounds().cues()[0].play.pan, Pan::Side(side));
        test.lift(1).run(30);
    }
    assert_eq!(places(&test), [vec2(2.0, 13.0), vec2(6.0, 13.0)]);
}
