//! Input as a tick sees it, and requests going out.

use dacapo::prelude::*;

use crate::scenes::{Ping, game};
use crate::spy::{free, log_without, on};

#[test]
fn a_press_and_a_release_each_last_one_tick() {
    let mut test = game().test();
    let mut seen = |held| {
        let input = if held { test.hold(Button::A) } else { test.release(Button::A) }.run(1).input();
        [input.pressed(Button::A), input.held(Button::A), input.released(Button::A)].map(u8::from)
    };
    assert_eq!([true, true, false, false].map(&mut seen), [[1, 1, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]);
}

#[test]
fn the_direction_buttons_work_the_stick() {
    let input = game().test().hold(Button::LEFT).hold(Button::DOWN).run(1).input();
    assert_eq!(input.axes(), vec2(-1.0, 1.0));
    assert!(input.stick().abs_diff_eq(vec2(-1.0, 1.0).normalize(), 1e-3));
}

#[test]
fn only_those_who_are_playing_have_input() {
    let mut test = game().players(2).test();
    test.input.players = [Controls::NONE.with(Button::B); 4];
    test.run(1);
    assert_eq!([0, 1, 2, 9].map(|player| test.player(player).held(Button::B)), [true, true, false, false]);
}

#[test]
fn text_and_the_wheel_arrive_once() {
    let mut test = game().test();
    test.event(Event::Text("é".into())).event(Event::Wheel(vec2(0.0, 1.0))).event(Event::Wheel(vec2(0.0, 2.0))).run(1);
    assert!(matches!(&test.events()[0], Event::Text(text) if text == "é"));
    assert_eq!((test.wheel().y, test.run(1).events().len()), (3.0, 0));
}

#[test]
fn a_games_own_request_is_answered_as_input_and_a_replay_asks_nothing() {
    #[behavior]
    struct Asker;

    impl Behavior for Asker {
        fn begin(&mut self, world: &mut World) {
            world.request(Ping(20));
        }

        fn message(&mut self, world: &mut World, message: &Message) {
            world.set_score(message.get::<Ping>().unwrap().0.into());
        }
    }

    let mut calls = 0;
    let game = game().setup(|world| _ = world.add(Asker)).on_request(move |request| {
        calls += 1;
        Some(Message::new(Ping(request.get::<Ping>()?.0 + calls)))
    });
    let mut test = game.test();
    assert_eq!(test.run(2).score(), 21);
    assert_eq!(test.check_replay(test.replay()).unwrap().score(), 21);
}

#[test]
fn saving_and_loading_by_request_goes_back_without_repeating_the_press() {
    let mut test = game().setup(|world| _ = world.add(free("a"))).test();
    on("a.tick", |world| world.request(Request::Load));
    assert!(matches!(test.run(2).events(), [Event::LoadFailed(cause)] if cause == "nothing has been saved"));
    on("a.tick", |world| world.request(Request::Save));
    assert!(matches!(test.run(2).events(), [Event::Saved(Ok(()))]));

    on("a.tick", |world| world.request(Request::Load));
    assert_eq!(test.hold(Button::A).run(1).ticks(), 3);
    assert!(matches!(test.run(1).events(), [Event::Loaded]) && !test.input().pressed(Button::A));
    assert_eq!(log_without(&["tick"]), "a.init a.begin");
    assert_eq!(test.check_replay(test.replay()).unwrap().hash(), test.hash());
}
