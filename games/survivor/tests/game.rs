//! Survivor's rules, and whole nights.

use dacapo::prelude::*;
use survivor::arena::Scent;
use survivor::choice::{self, Offers};
use survivor::foe::{self, Breed, Foe};
use survivor::gear::{Arsenal, Gear};
use survivor::hero::{Hero, Hurt};
use survivor::night::Night;
use survivor::pickups::{self, Find};

fn hero(world: &World, player: usize) -> (SpriteRef<'_>, &Hero) {
    world.each::<Hero>().find(|(_, hero)| hero.player == player).unwrap()
}

/// A night that has just begun, with the first player holding only this.
fn armed(players: u8, gear: Option<Gear>) -> (Test, Vec2) {
    let (mut test, mut arsenal) = (survivor::game().players(players).test(), Arsenal::default());
    gear.into_iter().for_each(|gear| arsenal.0[gear as usize] = 1);
    for id in test.run(1).all::<Hero>() {
        test.get_mut::<Hero>(id).unwrap().arsenal = arsenal;
    }
    let at = hero(&test, 0).0.position;
    (test, at)
}

fn summon(test: &mut Test, name: &str, at: Vec2, toughness: f32) -> SpriteId {
    let row = test.data::<Vec<Breed>>("foes").iter().position(|breed| breed.name == name).unwrap();
    foe::spawn(test, row, at, toughness)
}

#[test]
fn the_bot_lasts_until_dawn_from_the_title_among_ten_thousand_who_keep_apart() {
    let mut test = survivor::game().test_menus(None);
    test.run(190).assert_screenshot("tests/screenshots/title.png").bot(true);
    test.run_until(40_000, |shell| shell.game().each::<Foe>().count() >= 10_000 && Night::of(shell.game()).boss[0]);
    test.run(600).assert_screenshot("tests/screenshots/swarm.png");
    let (night, scent) = (test.game(), Scent::of(test.game()));
    let walkers: Vec<_> = night.each::<Foe>().filter(|(_, foe)| foe.breed < 2).map(|(sprite, _)| sprite).collect();
    assert!(walkers.iter().all(|walker| scent.is_open(walker.position)), "one is in a wall");
    let is_crushed = |walker: &&SpriteRef| walker.nearest::<Foe>(3.0).is_some();
    assert!(walkers.iter().filter(is_crushed).count() < walkers.len() / 20);
    test.run_until(9000, |shell| shell.state() == "over");
    assert!(test.game().value::<Outcome>().unwrap().won);
}

#[test]
fn a_busy_night_is_heard_and_does_not_clip() {
    let heard = survivor::game().option("minute", "5").test().bot(true).listen(900);
    let peaks: Vec<_> =
        heard.chunks(48_000).map(|second| second.as_flattened().iter().copied().fold(0.0, f32::max)).collect();
    assert!(peaks.iter().all(|peak| (0.04..1.0).contains(peak)), "{peaks:?}");
}

#[test]
fn one_who_stands_still_is_overrun_in_the_first_half() {
    let mut test = survivor::game().test();
    while test.value::<Outcome>().is_none() {
        if test.run(30).state() == "choice" {
            test.press(Button::A);
        }
    }
    assert!(!test.value::<Outcome>().unwrap().won && Night::of(&test).time < Ticks::seconds(300.0));
}

#[test]
fn each_of_the_six_weapons_hurts_a_foe_and_bare_hands_do_not() {
    for gear in Gear::ALL[..6].iter().copied().map(Some).chain([None]) {
        let (mut test, at) = armed(1, gear);
        let foe = summon(&mut test, "brute", at + vec2(60.0, 0.0), 9.0);
        let health = test.run(240).get::<Foe>(foe).unwrap().health;
        assert_eq!(health[0] < health[1], gear.is_some(), "{:?}", gear.map(|gear| gear as u8));
    }
}

#[test]
fn each_kind_of_foe_gets_to_a_player_who_has_no_weapon() {
    for name in ["mite", "shade", "moth", "toad", "spitter", "brute", "boss"] {
        let (mut test, at) = armed(1, None);
        let foe = summon(&mut test, name, at + vec2(70.0, 0.0), 1.0);
        for _ in 0..400 {
            test.run(1)
                .all::<Foe>()
                .into_iter()
                .filter(|other| *other != foe)
                .for_each(|other| _ = test.despawn(other));
        }
        assert!(hero(&test, 0).1.health < 100, "{name}");
    }
}

#[test]
fn a_level_stops_the_night_until_both_have_chosen_by_finger_or_by_key() {
    let (mut test, at) = armed(2, Some(Gear::Spark));
    pickups::spawn(&mut test, at, Find::Gem(5));
    let time = Night::of(test.run_until(60, |world| world.state() == "choice")).time;
    test.run(30).assert_screenshot("tests/screenshots/choice.png");
    let offers = test.value::<Offers>().unwrap().0.clone();
    let card = choice::card(&test, 0, 2).center();
    assert_eq!(test.tap(card).run(60).state(), "choice");
    for button in [Button::DOWN, Button::A] {
        test.input.players[1] = Controls::NONE.with(button);
        test.run(1);
    }
    assert_eq!((test.state(), Night::of(&test).time), ("night", time));
    for (player, (gear, level)) in [offers[0].cards[2], offers[1].cards[1]].into_iter().enumerate() {
        assert_eq!(hero(&test, player).1.arsenal.level(gear), level);
    }
}

#[test]
fn a_thumb_steers_and_dashes_and_can_tap_a_card_where_the_stick_is() {
    let mut test = survivor::game().test_menus(None);
    test.bot(true).run_until(900, |shell| shell.state() == "play").bot(false).run(40);
    let start = hero(test.game(), 0).0.position;
    test.touch(1, [90.0, 280.0]).run(1).touch(1, [140.0, 280.0]).run(10).touch(2, [590.0, 287.0]).run(12);
    test.assert_screenshot("tests/screenshots/touch.png").lift(1).lift(2).run(2);
    assert!(hero(test.game(), 0).0.position.x > start.x + 60.0);
    test.bot(true).run_until(3000, |shell| shell.game().state() == "choice").bot(false).run(40);
    let (card, (gear, level)) = (choice::card(test.game(), 0, 2), test.game().value::<Offers>().unwrap().0[0].cards[2]);
    test.tap(card.min + 10.0).run(3);
    assert_eq!((test.game().state(), hero(test.game(), 0).1.arsenal.level(gear)), ("night", level));
}

#[test]
fn a_fallen_player_is_relit_by_a_friend_and_the_night_is_lost_when_both_fall() {
    let (mut test, _) = armed(2, None);
    let ids = [0, 1].map(|player| hero(&test, player).0.id());
    test.send(ids[1], Hurt(100));
    assert!(!hero(test.run(60), 1).1.is_up());
    assert_eq!(hero(test.run(70), 1).1.health, 50);
    test.run(130);
    ids.into_iter().for_each(|id| test.send(id, Hurt(100)));
    assert!(!test.run(120).value::<Outcome>().unwrap().won);
}

#[test]
fn the_bot_and_the_monkey_both_verify() {
    for flags in
        ["--bot --ticks 900", "--monkey --ticks 900", "--monkey --no-menus --players 2 --option minute=4 --ticks 240"]
    {
        let game = &mut std::process::Command::new(env!("CARGO_BIN_EXE_survivor"));
        matches::Side::start(game, &std::env::temp_dir(), &format!("--verify {flags}")).finish().unwrap();
    }
}

#[test]
fn two_programs_agree_over_a_network() {
    matches::assert_matches_agree(env!("CARGO_BIN_EXE_survivor"));
}
