//! The state machine.

use dacapo::prelude::*;

use crate::scenes::{Mark, Ping, Tally, game};
use crate::spy::{free, log, log_without, on, on_sprite};

/// A red square that moves right in "play", and a blue one over it in "menu".
fn play_and_menu() -> Test {
    let square = |world: &mut World, color| world.spawn(Shape::rect([20.0, 20.0])).at([20.0, 20.0]).tinted(color).id();
    let play = move |world: &mut World| {
        let id = square(world, Color::RED);
        world.sprite_mut(id).unwrap().depth(9).moving([1.0, 0.0]).with(Mark);
    };
    game().state("play", play).state("menu", move |world| _ = square(world, Color::BLUE)).test()
}

fn x(test: &Test) -> f32 {
    test.find::<Mark>().unwrap().position.x
}

#[test]
fn a_state_that_was_left_is_hidden_and_resumes_where_it_was() {
    let mut test = play_and_menu();
    test.run(4).goto("menu");
    test.run(10);
    assert!(test.find::<Mark>().is_none());
    assert_eq!(test.picture().pixel(33, 20), Color::BLACK);
    test.goto("play");
    assert_eq!(x(test.run(1)), 25.0);
}

#[test]
fn restarting_starts_afresh() {
    let mut test = play_and_menu();
    let old = test.run(9).find::<Mark>().unwrap().id();
    test.restart("play");
    assert_eq!((x(test.run(1)), test.sprite_count()), (20.0, 1));
    assert!(test.sprite(old).is_none());
}

#[test]
fn a_covered_state_is_frozen_and_drawn_underneath() {
    let mut test = play_and_menu();
    test.run(4).push_state("menu");
    assert_eq!(x(test.run(10)), 25.0);
    let picture = test.picture();
    assert_eq!([picture.pixel(20, 20), picture.pixel(33, 20)], [Color::BLUE, Color::RED]);
    test.pop_state();
    assert_eq!((x(test.run(2)), test.sprite_count(), test.previous_state()), (26.0, 1, "menu"));
}

#[test]
fn a_covered_states_clock_and_timers_wait_for_it() {
    let mut test = play_and_menu();
    test.spawn(()).with_in("play", on_sprite("S"));
    on("S.tick", |world| {
        world.after(Ticks(3), Ping(1));
        world.push_state("menu");
    });
    let then = test.now();
    test.run(50).pop_state();
    assert_eq!(test.run(1).now() - then, Ticks(1));
    log();
    test.run(3);
    assert_eq!(log(), "S.tick S.tick S.Ping(1) S.tick");
}

#[test]
fn a_message_waits_for_its_recipients_state() {
    let mut test = play_and_menu();
    let recipient = test.in_state("menu", |world| world.add(free("m")));
    test.send(recipient, Ping(1));
    test.run(3).goto("menu");
    on("m.enter_state", move |world| world.send(recipient, Ping(2)));
    test.run(1);
    assert_eq!(log(), "m.begin m.enter_state m.Ping(1) m.Ping(2)");
}

#[test]
fn changes_on_one_tick_all_happen_and_a_repeated_one_happens_once() {
    let mut test = game().state("play", |_| {}).state("over", |_| {}).state("paused", |_| {}).test();
    ["over", "over", "paused"].into_iter().for_each(|state| test.push_state(state));
    assert_eq!(test.run(1).state(), "paused");
    test.pop_state();
    test.pop_state();
    assert_eq!(test.run(1).state(), "over");
}

#[test]
fn the_setup_can_choose_the_first_state() {
    let test = game()
        .state("title", |world| _ = world.add(free("t")))
        .state("play", |_| {})
        .setup(|world| world.goto("play"))
        .test();
    assert_eq!((test.state(), log().as_str()), ("play", ""));
}

#[test]
fn each_state_has_its_own_cameras() {
    let mut test = game().setup(|world| world.camera().zoom = 2.0).state("map", |_| {}).state("battle", |_| {}).test();
    test.camera().position.x = 900.0;
    test.goto("battle");
    assert_eq!(test.run(1).view(), Rect::new(50.0, 30.0, 100.0, 60.0));
    test.goto("map");
    assert_eq!(test.run(1).view().center().x, 900.0);
    test.restart("map");
    assert_eq!(test.run(1).view().center().x, 100.0);
}

#[test]
fn nothing_that_end_does_reaches_the_restarted_state() {
    let mut test = game().state("play", |world| _ = world.add(free("a"))).test();
    on("a.end(StateEmptied)", |world| {
        world.spawn(()).with(on_sprite("Explosion"));
        world.broadcast(Ping(0));
    });
    log();
    test.restart("play");
    test.run(2);
    assert_eq!(log_without(&["tick"]), "a.exit_state a.end(StateEmptied) a.begin a.enter_state");
    assert_eq!(test.sprite_count(), 0);
}

#[test]
fn filling_a_state_can_query_what_it_has_made() {
    let fill = |world: &mut World| {
        world.spawn("box").with(Mark);
        world.set_value(Tally(world.overlapping::<Mark>(Vec2::ZERO).len() as u32));
    };
    let mut test = game().state("play", fill).test();
    test.restart("play");
    assert_eq!(test.run(1).value::<Tally>().unwrap().0, 1);
}

#[test]
fn mistakes_are_reported_with_what_would_work() {
    let mistake = |make: fn(&mut World)| {
        let mut test = play_and_menu();
        make(&mut test);
        make(&mut test);
        let problem = test.try_run(1).unwrap_err().to_string();
        test.run(1);
        problem
    };
    assert_eq!(mistake(|world| world.goto("mneu")), r#"there is no state "mneu"; the game has menu, play"#);
    assert_eq!(mistake(World::pop_state), r#"can't pop "play": it wasn't pushed"#);
    assert_eq!(mistake(|world| _ = world.spawn(()).on("hud")), r#"there is no layer "hud"; the game has ui, world"#);
    assert!(
        mistake(|world| _ = world.spawn("shpi")).starts_with(r#"there is no image "shpi"; the nearest are ship, "#)
    );
    assert_eq!(
        mistake(|world| _ = world.spawn(()).animate("blnk")),
        r#"there is no animation "blnk"; the game has blink"#
    );
}
