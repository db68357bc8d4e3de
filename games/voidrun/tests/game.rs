//! Voidrun's rules, its screens, and its converted art.

use dacapo::micro::{Object, Vec3};
use dacapo::prelude::*;
use voidrun::{Cockpit, PIXELS};
use voidrun_rules::{Kind, Mode, Thing, Voidrun};

fn game(world: &World) -> &Voidrun {
    &world.the::<Cockpit>().unwrap().game
}

fn game_mut(world: &mut World) -> &mut Voidrun {
    &mut world.the_mut::<Cockpit>().unwrap().game
}

/// The things of a kind, each with its offset from the player.
fn all(world: &World, kind: Kind) -> Vec<Vec3> {
    let things = game(world).things.iter().filter(|thing| thing.data.kind == kind && thing.blast == 0);
    things.map(|thing| thing.position - game(world).camera.position).collect()
}

/// Puts something still in space, which the player flies toward.
fn put(world: &mut World, kind: Kind, hull: u8, offset: Vec3) {
    let game = game_mut(world);
    game.things.add(&Object::new(Thing { kind, hull }, game.camera.position + offset, Vec3::ZERO)).unwrap();
}

#[test]
fn the_converted_art_and_songs_are_up_to_date() {
    let fresh = dacapo_convert::source(&["art".into(), "assets/sounds".into()], &default()).unwrap();
    let command = "dacapo convert art assets/sounds --out rules/src/art.rs";
    assert!(fresh.lines().eq(include_str!("../rules/src/art.rs").lines()), "in games/voidrun, run: {command}");
}

#[test]
fn a_bolt_costs_ten_and_an_asteroid_thirty_unless_they_miss() {
    for (kind, x, shield) in
        [(Kind::Bolt, 0, 90), (Kind::Asteroid, 0, 70), (Kind::Bolt, 400, 100), (Kind::Asteroid, 600, 100)]
    {
        let mut test = voidrun::game().test();
        put(&mut test, kind, 0, Vec3::new(x, 0, 500));
        assert_eq!((game(test.run(40)).shield, all(&test, kind).len()), (shield, 0));
    }
}

#[test]
fn the_guns_take_turns_and_boosting_drains_power_and_doubles_points() {
    for (boost, points) in [(false, 5), (true, 10)] {
        let mut test = voidrun::game().test();
        put(&mut test, Kind::Asteroid, 2, Vec3::new(0, 0, 3600));
        if boost {
            test.hold(Button::B);
        }
        let shots = all(test.hold(Button::A).run(12), Kind::Shot);
        assert!(shots.len() == 2 && shots[0].x * shots[1].x.signum() < 0, "{shots:?}");
        assert_eq!((test.run(40).score(), game(&test).power < 200), (points, boost));
    }
}

/// Where the first of a kind goes, for as long as it is the only one, before a ship that does nothing and can't be hurt.
fn path(kind: Kind) -> Vec<Vec3> {
    let flights = (0..50).map(|seed| {
        let (mut test, mut path) = (voidrun::game().seed(seed).test(), Vec::new());
        game_mut(&mut test).wave = 1;
        loop {
            game_mut(test.run(1)).shield = 100;
            match all(&test, kind)[..] {
                [at] => path.push(at),
                [] if path.is_empty() => {}
                [] => return Some(path),
                _ => return None,
            }
        }
    });
    flights.flatten().next().unwrap()
}

#[test]
fn scouts_rush_past_bombers_overtake_and_assault_craft_sweep_a_half_circle() {
    let ends = |path: &[Vec3]| (path[0], path[path.len() / 2], path[path.len() - 1]);
    let (first, _, last) = ends(&path(Kind::Scout));
    assert!(first.z > 7000 && last.z < 0 && last.is_within(1200), "{first:?} {last:?}");
    let (first, middle, last) = ends(&path(Kind::Bomber));
    assert!(first.z < 0 && (2000..3200).contains(&middle.z) && last.z > 8000, "{first:?} {middle:?} {last:?}");
    let (first, middle, last) = ends(&path(Kind::Assault));
    assert!(
        first.x.abs() > 2000
            && (first.x + last.x).abs() < 600
            && middle.x.abs() < 400
            && middle.z > 2500
            && last.z < 800,
        "{first:?} {middle:?} {last:?}"
    );
}

#[test]
fn three_enemies_come_at_a_time_each_wave_ends_in_a_boss_and_asteroids_come_from_wave_four() {
    let (mut test, mut bosses) = (voidrun::game().seed(1).test(), Vec::new());
    test.bot(true).run_until(30_000, |world| {
        assert!(
            [Kind::Scout, Kind::Bomber, Kind::Assault].map(|kind| all(world, kind).len()).iter().sum::<usize>() <= 3
        );
        bosses.extend(game(world).things.iter().map(|thing| thing.data.kind).filter(|kind| kind.is_boss()));
        bosses.dedup();
        !all(world, Kind::Asteroid).is_empty()
    });
    assert_eq!((game(&test).wave, bosses), (4, vec![Kind::Warden, Kind::Gyre, Kind::Maw]));
}

#[test]
fn skill_gets_far_and_neither_idling_nor_mashing_does() {
    for seed in 0..4 {
        let waves = [0, 1, 2].map(|style| {
            let (mut test, mut random) = (voidrun::game().seed(seed).test(), Random::new(seed));
            while game(&test).mode == Mode::Play && game(&test).wave < 9 && test.ticks() < 60_000 {
                test.input.players[0].buttons = if style == 1 { random.bits() & 0x3f } else { 0 };
                test.bot(style == 2).run(20);
            }
            game(&test).wave
        });
        assert!(waves[0] == 1 && waves[1] < 4 && waves[2] >= 8, "{waves:?}");
    }
}

#[test]
fn the_title_leads_to_the_attract_mode_and_back_and_the_best_score_is_kept() {
    let mut test = voidrun::game().option("boot", "title").test();
    test.press(PIXELS).run(130).assert_screenshot("tests/screenshots/handheld-title.png");
    test.run_until(600, |world| game(world).mode == Mode::Roster)
        .run(420)
        .assert_screenshot("tests/screenshots/handheld-roster.png");
    test.run_until(1000, |world| game(world).mode == Mode::Title).press(Button::A);
    game_mut(&mut test).score = 345;
    assert_eq!(game(test.run_until(20_000, |world| game(world).mode == Mode::Title)).best, 345);
    test.restart("cockpit");
    assert_eq!(game(test.run(1)).best, 345);
}

#[test]
fn the_bot_plays_from_the_menus_is_heard_and_its_replay_proves_its_score() {
    let mut test = voidrun::game().test_menus(None);
    test.run(190).assert_screenshot("tests/screenshots/title.png");
    let heard = test.bot(true).listen(1200);
    let peaks = heard.chunks(48_000).map(|second| second.as_flattened().iter().copied().fold(0.0, f32::max));
    assert!(peaks.clone().all(|peak| (0.03..0.95).contains(&peak)), "{:?}", peaks.collect::<Vec<_>>());
    test.run_until(9000, |shell| !all(shell.game(), Kind::Gyre).is_empty())
        .run(150)
        .assert_screenshot("tests/screenshots/boss.png");
    let replay = test.bot(false).run_until(20_000, |shell| shell.state() == "over").played_replay().unwrap();
    assert!(replay.is_proof() && replay.score() > 400);
    assert_eq!(test.check_replay(replay).unwrap().hash(), test.game().hash());
}

#[test]
fn the_bot_and_the_monkey_both_verify() {
    for flags in ["--bot", "--monkey --no-menus"] {
        voidrun::game()
            .run_with(format!("voidrun --headless --verify --seed 2 --ticks 3000 {flags}").split(' '))
            .unwrap();
    }
}
