//! Whole journeys, the rules, and the player's own songs.

use std::path::{Path, PathBuf};

use dacapo::prelude::*;

use crate::foes::{Foe, Hisser, Strike, Thumper};
use crate::hero::Hero;
use crate::journey::{Journey, MOST_HEARTS, own_song};
use crate::notes::Note;
use crate::planet::{AIR, Planet};
use crate::{JUMP, game};

fn outcome(world: &World) -> Option<bool> {
    world.game().value::<Outcome>().map(|outcome| outcome.won)
}

/// A game in which the hero has just landed.
fn landed(planet: u8) -> Test {
    let mut test = game().option("planet", &planet.to_string()).test();
    test.run_until(600, |world| world.the::<Hero>().is_some_and(|hero| hero.grounded));
    test
}

/// A song of a thump and a hiss on each half second, at a level.
fn song(folder: &Path, title: &str, seconds: u32, level: i16) -> PathBuf {
    let path = folder.join(format!("{title}.wav"));
    let format =
        hound::WavSpec { channels: 1, sample_rate: 1000, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
    let beat: Vec<_> = (0..500).map(|at: i16| level / (1 + at / 8) * if at % 10 < 5 { 1 } else { -1 }).collect();
    let mut file = hound::WavWriter::create(&path, format).unwrap();
    (0..seconds * 2).flat_map(|_| &beat).for_each(|&sample| file.write_sample(sample).unwrap());
    file.finalize().unwrap();
    path
}

#[test]
fn the_bot_breaks_through_all_three_from_the_title_and_its_replay_proves_its_score() {
    let mut test = game().test_menus(None);
    test.bot(true).run_until(30_000, |shell| shell.state() == "over");
    assert_eq!((outcome(&test), Journey::of(test.game()).behind.len()), (Some(true), 3));
    let replay = test.played_replay().unwrap();
    assert!(replay.is_proof());
    assert_eq!(test.check_replay(replay).unwrap().hash(), test.game().hash());
}

#[test]
fn the_bot_wins_on_other_seeds_and_standing_still_loses() {
    for seed in 1..=3 {
        assert_eq!(
            outcome(game().seed(seed).test().bot(true).run_until(30_000, |world| outcome(world).is_some())),
            Some(true)
        );
    }
    assert_eq!(outcome(landed(1).run_until(9000, |world| outcome(world).is_some())), Some(false));
}

#[test]
fn each_song_has_its_tempo_brings_every_enemy_and_keeps_its_airs_area_and_its_pools() {
    for (planet, tempo) in [(1, 83.33), (2, 121.95), (3, 156.25)] {
        let (mut test, mut met) = (landed(planet), [false; 4]);
        let Analysed::Done(analysis) = &test.analyses()[0].1 else { panic!("it landed unheard") };
        assert!((analysis.overview().tempo.unwrap() / tempo - 1.0).abs() < 0.002);
        let depth = |planet: &Planet| planet.sky() - planet.radius;
        let first = depth(Planet::of(&test));
        test.bot(true).run_until(9000, |world| {
            let (planet, strikes) =
                (Planet::of(world), |above| world.each::<Strike>().any(|(_, strike)| strike.from_above == above));
            let here =
                [world.find::<Thumper>().is_some(), world.find::<Hisser>().is_some(), strikes(false), strikes(true)];
            met = std::array::from_fn(|kind| met[kind] | here[kind]);
            let area = (planet.sky() * planet.sky() - planet.radius * planet.radius) * std::f32::consts::PI;
            assert!(
                (area / AIR - 1.0).abs() < 1e-4 && world.all::<Note>().len() <= 20 && world.all::<Foe>().len() <= 10
            );
            planet.burst >= 1.0
        });
        let planet = Planet::of(&test);
        assert!(met == [true; 4] && depth(planet) < first * 0.55, "{met:?}");
        assert!(planet.surface.points().any(|point| point.length() > planet.sky()), "no peak came through");
    }
}

#[test]
fn the_hero_runs_round_on_the_heaving_ground_and_jumps_away_from_the_centre() {
    let mut test = landed(1);
    let height =
        |world: &World| world.the::<Hero>().map(|hero| hero.radius - Planet::of(world).ground(hero.angle)).unwrap();
    test.hold(Button::RIGHT).run_until(200, |world| {
        let feet = world.find::<Hero>().unwrap().position;
        assert!(Planet::of(world).surface.nearest(feet).position.distance(feet) < 1.0);
        feet.y > 130.0
    });
    test.release(Button::RIGHT).hold(JUMP).run(20);
    assert!((65.0..125.0).contains(&height(&test)) && test.find::<Hero>().unwrap().position.y > 180.0);
    assert!(test.release(JUMP).run(1).hold(JUMP).run(1).played("sounds/flip"));
    assert_eq!((height(test.run(70)), Journey::of(&test).hearts), (0.0, MOST_HEARTS));
}

#[test]
fn silence_a_second_and_an_hour_each_make_a_planet_that_can_be_finished() {
    let folder = tempfile::tempdir().unwrap();
    for (title, seconds, level) in [("Silence", 20, 0), ("Second", 1, 20_000), ("Hour", 3600, 20_000)] {
        let mut test = game().test_menus(None);
        test.drop_file(song(folder.path(), title, seconds, level)).unwrap();
        test.run_until(400, |shell| shell.state() == "play")
            .bot(true)
            .run_until(12_000, |shell| shell.state() == "over");
        assert!(outcome(&test) == Some(true) && own_song(test.game()).unwrap().ends_with(title), "{title}");
        // The replay needs no file.
        assert_eq!(game().test().check_replay(test.played_replay().unwrap()).unwrap().hash(), test.game().hash());
    }
}

#[test]
fn a_dropped_song_asks_before_ending_a_game_is_heard_when_resumed_and_a_bad_one_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (open, path) = (|| game().test_menus(Some(folder.path())), song(folder.path(), "Mine", 12, 20_000));
    let is_heard = |test: &mut Test| test.run(90).listen(60).iter().any(|[left, _]| *left > 0.2);
    let mut test = open();
    test.run(190).choose("Play").choose("1");
    std::fs::write(folder.path().join("notes.mp3"), "not music").unwrap();
    assert!(test.drop_file(folder.path().join("notes.mp3")).unwrap_err().to_string().contains("notes.mp3"));
    test.drop_file(&path).unwrap();
    test.run(40).choose("End it").run_until(400, |shell| shell.game().state() == "planet");
    assert!(is_heard(&mut test));
    test.quit().unwrap();

    let mut test = open();
    assert!(is_heard(test.run(190).choose("Resume")));
    test.quit().unwrap();
    let moved = folder.path().join("elsewhere");
    std::fs::create_dir(&moved).and_then(|()| std::fs::rename(&path, moved.join("Mine.wav"))).unwrap();
    let mut test = open();
    assert!(format!("{:?}", test.run(190).values()).contains("drop its file here again"));
    test.choose("Resume").drop_file(moved.join("Mine.wav")).unwrap();
    assert!(is_heard(&mut test) && test.state() == "play");
}

#[test]
fn the_bot_and_the_monkey_both_verify() {
    for flags in ["--bot --no-menus --option planet=3", "--monkey"] {
        game().run_with(format!("songworlds --headless --verify --seed 2 --ticks 1500 {flags}").split(' ')).unwrap();
    }
}

#[test]
fn the_screens_are_as_they_were() {
    game().test_menus(None).run(190).assert_screenshot("tests/screenshots/title.png");
    let mut test = game().test();
    for planet in 1..=3 {
        test.bot(true)
            .run_until(9000, |world| world.state() == "planet" && (0.5..1.0).contains(&Planet::of(world).mass));
        test.assert_screenshot(format!("tests/screenshots/planet_{planet}.png"))
            .run_until(9000, |world| world.state() != "planet");
    }
    test.run(400).assert_screenshot("tests/screenshots/ending.png");
}
