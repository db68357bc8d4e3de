use dacapo::prelude::*;
use lamplighter::{Hero, NIGHTFALL, dark_lamps, game};

fn won(world: &World) -> Option<bool> {
    world.value::<Outcome>().map(|outcome| outcome.won)
}

#[test]
fn running_and_jumping_lights_every_lamp() {
    let mut test = game().test();
    test.hold(Button::RIGHT);
    for edge in [144.0, 288.0, 416.0, 496.0, 640.0, 768.0] {
        test.run_until(300, |world| world.find::<Hero>().is_some_and(|hero| hero.position.x > edge - 6.0));
        test.press(Button::A);
    }
    test.run_until(300, |world| won(world).is_some());
    assert_eq!((won(&test), dark_lamps(&test)), (Some(true), 0));
    assert_eq!(test.check_replay(test.replay()).unwrap().hash(), test.hash());
}

#[test]
fn falling_off_a_roof_loses() {
    let mut test = game().test();
    test.hold(Button::RIGHT).run_until(300, |world| won(world).is_some());
    assert_eq!(won(&test), Some(false));
}

#[test]
fn waiting_until_night_loses() {
    let mut test = game().test();
    assert_eq!(won(test.run(NIGHTFALL - 1)), None);
    assert_eq!(won(test.run(1)), Some(false));
}
