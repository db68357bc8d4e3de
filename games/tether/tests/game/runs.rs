//! Whole missions, and the screens.

use dacapo::prelude::*;
use tether::mission::{MISSIONS, Mission};
use tether::orb::Orb;
use tether::planet;
use tether::ship::Ship;

fn mission(world: &World) -> u8 {
    Mission::of(world).number
}

#[test]
fn the_bot_brings_out_every_orb_from_the_title_and_its_replay_proves_its_score() {
    let mut test = tether::game().test_menus(None);
    test.bot(true).run_until(200_000, |shell| shell.state() == "over");
    assert!(test.game().value::<Outcome>().unwrap().won && mission(test.game()) == MISSIONS);
    let replay = test.played_replay().unwrap();
    assert!(replay.is_proof());
    assert_eq!(test.check_replay(replay).unwrap().hash(), test.game().hash());
}

#[test]
fn the_bot_clears_the_six_planets_whatever_the_guns_do() {
    for seed in 1..=4 {
        tether::game().seed(seed).test().bot(true).run_until(70_000, |world| mission(world) == 7);
    }
}

#[test]
fn random_input_brings_out_no_orb() {
    for seed in 0..12 {
        let (mut test, mut random) = (tether::game().seed(seed).test(), Random::new(seed));
        while test.value::<Outcome>().is_none() && test.ticks() < 6000 {
            test.input.players[0].buttons = random.bits() & 0x7f;
            assert_eq!(mission(test.run(random.range(5..40))), 1);
        }
    }
}

#[test]
fn the_bot_and_the_monkey_both_verify() {
    for flags in ["--bot --no-menus --option mission=4", "--monkey", "--monkey --no-menus --option mission=18"] {
        tether::game()
            .run_with(format!("tether --headless --verify --seed 2 --ticks 2400 {flags}").split(' '))
            .unwrap();
    }
}

#[test]
fn every_planet_has_its_fittings_clear_of_the_edges() {
    for number in 1..=6 {
        let chart = planet::chart(&tether::game().option("mission", &number.to_string()).test());
        let count = |class| chart.objects_of(class).count();
        assert_eq!(
            [count("pedestal"), count("reactor"), count("route"), count("slide"), count("switch")],
            [1, 1, 1, count("door"), 2 * count("door")]
        );
        assert!(count("gun") >= number && count("tank") > 0 && count("start") > usize::from(number > 2));
        let fittings = chart.objects.iter().filter(|object| {
            ["gun", "tank", "reactor", "pedestal", "switch", "door", "start"].contains(&&*object.class)
        });
        assert!(fittings.into_iter().all(|object| (540.0..chart.bounds.max.x - 540.0).contains(&object.center().x)));
    }
}

#[test]
fn fingers_and_a_pad_both_fly_the_ship() {
    let hands: [fn(&mut Test); 2] = [
        |test| _ = test.touch(1, [120.0, 480.0]).run(1).touch(1, [180.0, 480.0]).run(30).touch(2, [886.0, 490.0]),
        |test| _ = test.stick([1.0, 0.0]).run(30).key(Key::PadEast, true),
    ];
    for (hand, fly) in hands.into_iter().enumerate() {
        let mut test = tether::game().test_menus(None);
        test.run(190).press(Button::A).run(40).press(Button::A).run(90);
        fly(&mut test);
        assert!(test.run(40).game().find::<Ship>().unwrap().velocity().x > 2.0);
        if hand == 0 {
            test.assert_screenshot("tests/screenshots/touch.png");
        }
    }
}

#[test]
fn the_screens_are_as_they_were_and_are_heard() {
    let mut test = tether::game().test_menus(None);
    test.run(190).assert_screenshot("tests/screenshots/title.png");
    let heard = test.bot(true).listen(1200);
    let peaks = heard.chunks(48_000).map(|second| second.as_flattened().iter().copied().fold(0.0, f32::max));
    assert!(peaks.clone().all(|peak| (0.02..0.95).contains(&peak)), "{:?}", peaks.collect::<Vec<_>>());

    let mut test = tether::game().option("mission", "4").test();
    test.bot(true)
        .run_until(9000, |world| Orb::carried(world).is_some())
        .run(200)
        .assert_screenshot("tests/screenshots/haul.png");
}
