//! Jumper's rules, each in a small scene.

use dacapo::prelude::*;
use jumper::hero::{Hero, Mode};
use jumper::pickups::{self, Pickup};
use jumper::platforms::{self, Kind, Platform};
use jumper::{Climb, Record, hazards};

/// Where the hero's feet are at the start of a scene. It is falling.
const FEET: Vec2 = vec2(240.0, 380.0);

/// A climb with nothing in sight but the meadow and the hero.
fn scene() -> Test {
    let mut test = jumper::game().test();
    test.run(2);
    for id in test.all::<Platform>().into_iter().skip(1).chain(test.all::<Pickup>()) {
        test.despawn(id);
    }
    let hero = hero(&test).id();
    test.sprite_mut(hero).unwrap().at(FEET).moving([0.0, 2.0]);
    test
}

fn hero(world: &World) -> SpriteRef<'_> {
    world.find::<Hero>().unwrap()
}

fn mode(world: &World) -> Mode {
    world.the::<Hero>().unwrap().mode
}

fn below(distance: f32) -> Vec2 {
    FEET + vec2(0.0, distance)
}

fn until_it_bounces(test: &mut Test) -> f32 {
    hero(
        test.run_until(90, |world| hero(world).velocity().y > 0.0)
            .run_until(90, |world| hero(world).velocity().y < 0.0),
    )
    .velocity()
    .y
}

#[test]
fn the_hero_wraps_round_the_sides_by_keys_and_follows_a_finger() {
    let mut test = scene();
    test.hold(Button::RIGHT).run_until(90, |world| hero(world).position.x < 20.0);
    assert!((hero(test.release(Button::RIGHT).touch(1, [150.0, 600.0]).run(90)).position.x - 150.0).abs() < 3.0);
}

#[test]
fn a_crumbling_platform_holds_once() {
    let mut test = scene();
    let platform = platforms::spawn(&mut test, Kind::Crumble, below(60.0)).id();
    until_it_bounces(&mut test);
    assert!(test.sprite(platform).is_none() && hero(&test).position.y < below(60.0).y);
    test.run_until(120, |world| hero(world).position.y > below(100.0).y);
}

#[test]
fn a_spring_throws_higher_than_a_ledge() {
    let speeds = [false, true].map(|springy| {
        let mut test = scene();
        let mut ledge = platforms::spawn(&mut test, Kind::Ledge, below(60.0));
        if springy {
            platforms::add_spring(&mut ledge, 0.0);
        }
        until_it_bounces(&mut test)
    });
    assert_eq!(speeds, [-12.6, -23.0]);
}

#[test]
fn a_wasp_can_be_stomped_but_a_mine_cannot() {
    let mut test = scene();
    hazards::wasp(&mut test, below(60.0), 9.0, 0.0);
    let score = test.run(1).score();
    until_it_bounces(&mut test);
    assert_eq!((mode(&test), test.score() - score), (Mode::Bouncing, 50));

    let mut test = scene();
    hazards::mine(&mut test, below(60.0));
    test.run_until(200, |world| world.value::<Outcome>().is_some());
}

#[test]
fn a_bubble_takes_one_hit() {
    let mut test = scene();
    pickups::spawn(&mut test, Pickup::Charm, FEET);
    hazards::add_thorns(&mut platforms::spawn(&mut test, Kind::Ledge, below(90.0)));
    assert!(test.run(2).the::<Hero>().unwrap().bubble.is_some());
    until_it_bounces(&mut test);
    assert_eq!((mode(&test), test.the::<Hero>().unwrap().bubble), (Mode::Bouncing, None));
}

#[test]
fn a_rocket_climbs_a_hundred_metres_through_hazards() {
    let mut test = scene();
    pickups::spawn(&mut test, Pickup::Rocket, FEET);
    hazards::mine(&mut test, below(-250.0));
    assert!(test.run(150).value::<Climb>().unwrap().metres > 110);
    assert_eq!(mode(&test), Mode::Somersaulting);
}

#[test]
fn falling_out_of_sight_ends_the_climb_and_keeps_its_height() {
    let mut test = scene();
    test.camera().teleport([240.0, 0.0]);
    test.run_until(200, |world| world.value::<Outcome>().is_some());
    let height = test.translate(&test.value::<Outcome>().unwrap().lines[0].1);
    assert_eq!((&*height, test.value::<Record>().unwrap().metres), ("12 metres", 12));
}
