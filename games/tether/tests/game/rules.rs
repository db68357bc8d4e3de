//! Each rule, by a short script. A script may put the ship somewhere first; the rest is input.

use dacapo::prelude::*;
use tether::doors::{Door, Switch};
use tether::guns::Gun;
use tether::mission::Mission;
use tether::orb::{Orb, ROD};
use tether::planet::{self, Pedestal};
use tether::reactor::Reactor;
use tether::ship::{Field, POWER, Ship};
use tether::shots::{self, Shot};
use tether::tanks::Tank;
use tether::{FIRE, SHIELD, THRUST};

/// A ship that has just begun to fly. Unless the guns are wanted, they are gone.
fn start(mission: u8, guns: bool) -> Test {
    let mut test = tether::game().option("mission", &mission.to_string()).test();
    test.all::<Gun>().into_iter().filter(|_| !guns).for_each(|gun| _ = test.despawn(gun));
    test.run(30).press(Button::Y);
    test
}

fn ship(world: &World) -> SpriteRef<'_> {
    world.find::<Ship>().expect("the ship is lost")
}

fn place<T: SpriteBehavior>(world: &World) -> Vec2 {
    world.find::<T>().unwrap().position
}

/// Puts the ship at rest, facing a way, with any orb under it.
fn put(test: &mut Test, at: Vec2, facing: Vec2) -> &mut Test {
    for (id, at) in [(Some(ship(test).id()), at), (Orb::carried(test).map(|orb| orb.id()), at + Vec2::Y * ROD)] {
        id.and_then(|id| test.sprite_mut(id))
            .into_iter()
            .for_each(|mut sprite| _ = sprite.teleport(at).moving(Vec2::ZERO).rotated(facing.to_angle()));
    }
    test.camera().teleport(at);
    test
}

/// Puts the ship over a fitting, along its normal, and facing it.
fn face<T: SpriteBehavior>(test: &mut Test) -> &mut Test {
    let target = test.find::<T>().unwrap();
    let (middle, inward) = (target.area().bounds().center(), target.forward().perp());
    put(test, middle - inward * 110.0, inward)
}

fn lift(test: &mut Test) -> &mut Test {
    let above = place::<Orb>(test) - Vec2::Y * 85.0;
    put(test, above, Vec2::NEG_Y)
        .hold(SHIELD)
        .hold(THRUST)
        .run_until(60, |world| Orb::carried(world).is_some())
        .release(SHIELD)
}

fn fuel(world: &World) -> f32 {
    Mission::of(world).fuel
}

fn crashes(test: &mut Test, within: u32) {
    let ships = Mission::of(test).ships;
    test.run_until(within, |world| world.find::<Ship>().is_none());
    assert_eq!(Mission::of(test).ships, ships - 1);
}

#[test]
fn lifting_the_orb_leaves_the_pedestal_and_halves_what_the_engine_does() {
    let mut test = start(1, false);
    let (pedestal, orb) = (place::<Pedestal>(&test), place::<Orb>(&test));
    put(&mut test, orb - Vec2::Y * 70.0, Vec2::NEG_Y).hold(SHIELD).run(10);
    assert!(matches!(test.the::<Ship>().unwrap().field, Field::Beam(_)) && place::<Orb>(&test) == orb);
    let before = ship(lift(&mut test).run(20)).velocity().y;
    let gain = (before - ship(test.run(40)).velocity().y) / 40.0;
    assert!((gain - (POWER / 2.0 - POWER / 8.0)).abs() < 0.004, "{gain}");
    assert!(place::<Pedestal>(&test) == pedestal && place::<Orb>(&test).y < orb.y - 40.0);
    assert!((place::<Orb>(&test).distance(ship(&test).position) - ROD).abs() < 0.1);
}

#[test]
fn gravity_rises_by_planet_and_then_reverses() {
    for (mission, share) in [(1, 1.0 / 8.0), (6, 1.0 / 3.0), (7, -1.0 / 8.0), (13, 1.0 / 8.0)] {
        let mut test = start(mission, false);
        let before = ship(&test).velocity().y;
        assert!(((ship(test.run(10)).velocity().y - before) / 10.0 / (POWER * share) - 1.0).abs() < 0.03);
    }
}

#[test]
fn keys_turn_the_ship_and_a_stick_points_it() {
    let mut test = start(1, false);
    assert!(ship(test.hold(Button::RIGHT).run(23).release(Button::RIGHT)).forward().x > 0.99);
    assert!(ship(test.stick([-0.7, -0.7]).run(40)).forward().distance(vec2(-0.707, -0.707)) < 0.01);
    assert_eq!(fuel(&test), 1000.0);
}

#[test]
fn touching_the_rock_is_fatal_to_the_ship_and_to_the_orb() {
    crashes(&mut start(1, false), 600);
    let mut test = start(1, false);
    let ground = lift(&mut test).release(THRUST).cast([300.0, 300.0], [300.0, 2000.0]).unwrap().position;
    crashes(put(&mut test, ground - Vec2::Y * (ROD + 30.0), Vec2::NEG_Y), 75);
    test.run_until(200, |world| world.find::<Ship>().is_some());
    assert!(Orb::carried(&test).is_none() && place::<Orb>(&test).distance(place::<Pedestal>(&test)) == 44.0);
}

#[test]
fn the_shield_stops_a_shot_and_nothing_is_fired_through_it() {
    for shield in [true, false] {
        let mut test = start(1, false);
        let beside = ship(&test).position + vec2(70.0, 3.0);
        shots::bolt(&mut test, beside, Vec2::NEG_X);
        if !shield {
            return crashes(&mut test, 30);
        }
        assert!(test.hold(SHIELD).hold(FIRE).run(60).all::<Shot>().is_empty());
        assert!(ship(&test).velocity().x == 0.0 && (fuel(&test) - 983.0).abs() < 0.1);
    }
}

#[test]
fn thrust_burns_fuel_a_tank_refills_it_and_with_none_nothing_works() {
    let mut test = start(1, false);
    assert!((fuel(test.hold(THRUST).run(60).release(THRUST)) - 988.0).abs() < 0.1);
    let above = place::<Tank>(&test) - Vec2::Y * 100.0;
    assert!(put(&mut test, above, Vec2::NEG_Y).hold(SHIELD).run(29).all::<Tank>().is_empty());
    assert!((fuel(&test) - 1278.0).abs() < 0.1 && test.score() == 300);
    test.value_mut::<Mission>().fuel = 0.0;
    assert!(ship(test.hold(THRUST).run(20)).velocity().y > 0.2 && test.the::<Ship>().unwrap().field == Field::Off);
}

#[test]
fn one_shot_destroys_a_gun_or_a_tank_and_shots_stop_at_the_ground() {
    let mut test = start(1, true);
    assert!(face::<Gun>(&mut test).press(FIRE).run(15).all::<Gun>().is_empty() && test.score() == 750);
    assert!(face::<Tank>(&mut test).press(FIRE).run(15).all::<Tank>().is_empty() && test.score() == 900);
    let ground = test.cast([300.0, 300.0], [300.0, 2000.0]).unwrap().position;
    put(&mut test, ground - Vec2::Y * 150.0, Vec2::Y).press(FIRE).run_until(20, |world| {
        assert!(world.each::<Shot>().all(|(shot, _)| shot.position.y < ground.y));
        world.all::<Shot>().is_empty()
    });
}

/// How many bolts the guns fire in some ticks, at a shielded ship that is held where it is.
fn bolts(test: &mut Test, ticks: u32) -> usize {
    let at = ship(test).position;
    (0..ticks).filter(|_| put(test, at, Vec2::NEG_Y).hold(SHIELD).run(1).played("sounds/enemy_fire")).count()
}

#[test]
fn guns_fire_only_on_screen_and_more_often_on_later_missions() {
    assert_eq!(bolts(put(&mut start(1, true), vec2(100.0, 300.0), Vec2::NEG_Y), 1800), 0);
    let [early, late] = [1, 13].map(|mission| bolts(face::<Gun>(&mut start(mission, true)), 3000));
    assert!(early > 10 && late > early * 4 / 3, "{early} and {late}");
}

fn shoot_reactor(test: &mut Test, times: u32) -> &mut Test {
    (0..times).for_each(|_| _ = face::<Reactor>(test).press(FIRE).run(14));
    test
}

#[test]
fn shooting_the_reactor_silences_the_guns_and_thirteen_hits_leave_ten_seconds() {
    let mut test = start(1, true);
    assert_eq!(bolts(face::<Gun>(shoot_reactor(&mut test, 4)), 500), 0);
    assert!(bolts(&mut test, 500) > 0);
    assert_eq!(Reactor::countdown(shoot_reactor(test.release(SHIELD), 8)), None);
    let left = Reactor::countdown(shoot_reactor(&mut test, 1)).unwrap();
    assert!(left > 585 && bolts(put(&mut test, vec2(100.0, 300.0), Vec2::NEG_Y), left - 2) == 0);
    crashes(&mut test, 3);
    assert!(Reactor::has_power(test.run(140)) && Mission::of(&test).number == 1);
}

#[test]
fn leaving_with_the_orb_pays_and_goes_on_and_without_it_repeats_the_planet() {
    for (orb, meltdown, score, next) in [(false, false, 0, 2), (true, false, 2400, 3), (true, true, 4400, 3)] {
        let mut test = start(2, false);
        shoot_reactor(&mut test, if meltdown { 13 } else { 0 });
        if orb {
            lift(&mut test);
        }
        let left = fuel(
            put(&mut test, vec2(900.0, 110.0), Vec2::NEG_Y)
                .hold(THRUST)
                .run_until(90, |world| world.find::<Ship>().is_none()),
        );
        let Mission { number, ships, fuel, .. } = Mission::of(test.release(THRUST).run(220));
        assert_eq!(
            (test.score(), number, ships, fuel, test.all::<Gun>().len()),
            (score, next, 4, left, 2 * usize::from(next) - 2)
        );
    }
}

#[test]
fn ten_thousand_points_win_a_ship_and_the_last_ship_ends_the_game() {
    let mut test = start(1, true);
    test.set_score(9500);
    assert_eq!(Mission::of(face::<Gun>(&mut test).press(FIRE).run(15)).ships, 5);
    test.hold(Button::LEFT).run_until(5000, |world| world.value::<Outcome>().is_some());
    assert!(Mission::of(&test).ships == 0 && !test.value::<Outcome>().unwrap().won);
}

#[test]
fn a_ship_that_is_won_after_the_last_one_has_crashed_counts() {
    let mut test = start(1, true);
    test.value_mut::<Mission>().ships = 1;
    test.set_score(9500);
    let at = ship(face::<Gun>(&mut test).press(FIRE)).position;
    shots::bolt(&mut test, at, Vec2::X);
    crashes(&mut test, 3);
    assert!(test.run(200).find::<Ship>().is_some() && test.value::<Outcome>().is_none());
}

#[test]
fn a_switch_opens_the_doors_for_some_seconds() {
    let mut test = start(4, false);
    let shut = place::<Door>(&test);
    let blocked = |world: &World| world.cast(shut - Vec2::Y * 60.0, shut + Vec2::Y * 60.0).is_some();
    assert!(blocked(&test));
    put(face::<Switch>(&mut test).press(FIRE).run(15), vec2(100.0, 300.0), Vec2::NEG_Y);
    for (ticks, wanted) in [(50, false), (400, false), (90, true)] {
        bolts(&mut test, ticks);
        assert_eq!(blocked(&test), wanted);
    }
}

#[test]
fn the_next_ship_starts_from_the_last_beacon_with_the_orb_if_that_passed_it() {
    for orb in [false, true] {
        let mut test = start(3, false);
        let beacon = planet::chart(&test).object("start-1").unwrap().center();
        if orb {
            lift(&mut test).release(THRUST);
        }
        crashes(put(&mut test, beacon, Vec2::NEG_Y), 400);
        assert!(ship(test.run(200)).position == beacon && Orb::carried(&test).is_some() == orb);
        assert!(!orb || (place::<Orb>(test.hold(THRUST).run(30)).distance(ship(&test).position) - ROD).abs() < 0.1);
    }
}

#[test]
fn the_world_wraps_sideways_with_the_orb_in_tow() {
    let mut test = start(1, false);
    let width = planet::chart(lift(&mut test)).bounds.max.x;
    put(&mut test, vec2(10.0, 400.0), vec2(-1.0, -0.3)).run(40);
    assert!(ship(&test).position.x > width - 60.0 && test.view().contains(ship(&test).position));
    assert!((place::<Orb>(&test).distance(ship(&test).position) - ROD).abs() < 0.1);
}

#[test]
fn hidden_rock_shows_only_with_the_shield() {
    let mut test = start(13, false);
    let brightness = |test: &mut Test| put(test, vec2(200.0, 700.0), Vec2::NEG_Y).run(30).picture().pixel(300, 590).r;
    assert!(brightness(&mut test) < 20 && brightness(test.hold(SHIELD)) > 80);
}
