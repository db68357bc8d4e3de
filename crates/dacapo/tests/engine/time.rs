//! Motion, tweens, animation, timers, sequences, hit-stop and random numbers.

use dacapo::prelude::*;

use crate::scenes::{Mark, Ping, Tally, game, start};
use crate::spy::{log, log_without, on, on_sprite};

fn marked(make: fn(&mut Me)) -> Test {
    start(move |world| make(world.spawn("box").with(Mark).with(on_sprite("S"))))
}

/// What `read` gives after each of some ticks.
fn watch<T>(test: &mut Test, ticks: u32, read: impl Fn(SpriteRef) -> T) -> Vec<T> {
    (0..ticks).map(|_| read(test.run(1).find::<Mark>().unwrap())).collect()
}

#[test]
fn motion_accelerates_drags_and_spins() {
    let mut test = marked(|me| {
        _ = me.moving_with(Motion { velocity: vec2(8.0, 0.0), acceleration: vec2(0.0, 2.0), drag: 0.5, spin: 0.25 })
    });
    assert_eq!(watch(&mut test, 2, |me| (me.position, me.angle)), [(vec2(4.0, 1.0), 0.25), (vec2(6.0, 2.5), 0.5)]);
}

#[test]
fn a_tween_eases_to_exactly_its_goal_and_a_new_one_replaces_it() {
    let mut test =
        marked(|me| _ = me.tween(To::Angle(99.0), Ticks(9), Ease::Linear).tween(To::Angle(16.0), Ticks(4), Ease::In));
    assert_eq!(
        watch(&mut test, 5, |me| (me.angle, me.is_tweening())),
        [(1.0, true), (4.0, true), (9.0, true), (16.0, false), (16.0, false)]
    );
}

#[test]
fn every_ease_is_continuous_from_0_to_1() {
    use Ease::*;
    for ease in [Linear, In, Out, InOut, InCubic, OutCubic, InOutCubic, InBack, OutBack, OutElastic, OutBounce] {
        assert_eq!((ease.at(0.0), ease.at(1.0)), (0.0, 1.0));
        let jump = (0..1000u16)
            .map(f32::from)
            .map(|step| (ease.at((step + 1.0) / 1000.0) - ease.at(step / 1000.0)).abs())
            .fold(0.0, f32::max);
        assert!(jump < 0.015, "{ease:?} jumps by {jump}");
    }
}

#[test]
fn numbered_images_animate_in_numerical_order() {
    let mut test = marked(|me| _ = me.animate_with("blink", Animate { speed: 3.0, ..default() }));
    assert_eq!(watch(&mut test, 8, |me| me.frame()), [0, 0, 1, 1, 2, 2, 0, 0]);
    assert!(test.run(4).find::<Mark>().unwrap().shows("blink_10"));
}

#[test]
fn an_animation_played_once_holds_its_last_frame() {
    let mut test = marked(|me| _ = me.animate_with("blink", Animate { speed: 6.0, once: true, ..default() }));
    assert_eq!(
        watch(&mut test, 5, |me| (me.frame(), me.is_animating())),
        [(0, true), (1, true), (2, true), (2, false), (2, false)]
    );
}

#[test]
fn timers_fire_on_time_until_they_are_cancelled() {
    let mut test = marked(|me| _ = me.after(Ticks(3), Tally(0)).every(Ticks(2), Ping(1)));
    log();
    test.run(4);
    assert_eq!(log(), "S.tick S.Ping(1) S.tick S.Tally(0) S.tick S.Ping(1) S.tick");
    on("S.tick", |world| {
        let id = world.all::<Mark>()[0];
        world.send(id, Ping(2));
        world.sprite_mut(id).unwrap().cancel::<Ping>();
    });
    test.run(6);
    assert_eq!(log_without(&["tick"]), "S.Ping(2)");
}

#[test]
fn a_sequence_takes_each_step_when_the_last_has_ended_wherever_it_was_started() {
    fn walk(me: &mut Me) {
        me.sequence([
            Step::Tween(To::Angle(2.0), Ticks(2), Ease::Linear),
            Step::Set(To::Angle(7.0)),
            Step::Wait(Ticks(2)),
            Step::Set(To::Angle(9.0)),
        ]);
    }
    let expected = [1.0, 2.0, 7.0, 7.0, 9.0];
    assert_eq!(watch(&mut marked(walk), 5, |me| me.angle), expected);
    on("S.tick", |world| walk(&mut world.sprite_mut(world.all::<Mark>()[0]).unwrap()));
    assert_eq!(watch(&mut marked(|_| {}), 5, |me| me.angle), expected);
}

#[test]
fn a_repeat_finishes_one_round_before_the_next_until_it_is_stopped() {
    let mut test = marked(|me| _ = me.repeat([Step::send(Ping(1)), Step::Wait(Ticks(2)), Step::send(Ping(2))]));
    test.run(5);
    assert_eq!(log_without(&["init", "begin", "tick"]), "S.Ping(1) S.Ping(2) S.Ping(1) S.Ping(2) S.Ping(1)");
    let id = test.all::<Mark>()[0];
    test.sprite_mut(id).unwrap().stop_tweens();
    test.run(5);
    assert_eq!(log_without(&["tick"]), "");
}

#[test]
fn a_sequence_can_play_an_animation_through_and_despawn() {
    let mut test = marked(|me| _ = me.sequence([Step::animate("blink"), Step::Despawn]));
    assert!(test.run(18).find::<Mark>().unwrap().shows("blink_10"));
    assert_eq!(test.run(1).sprite_count(), 0);
}

#[test]
fn a_hit_stop_freezes_everything_and_keeps_presses_for_afterwards() {
    let mut test = marked(|me| _ = me.moving([1.0, 0.0]));
    test.hit_stop(Ticks(3));
    test.press(Button::A).run(1);
    assert_eq!((test.find::<Mark>().unwrap().position.x, test.now()), (0.0, Tick(0)));
    let seen = watch(&mut test, 2, |me| (me.position.x, me.world().input().pressed(Button::A)));
    assert_eq!(seen, [(1.0, true), (2.0, false)]);
}

#[test]
fn the_random_stream_is_pinned() {
    let mut test = game().seed(1).test();
    let random = test.random();
    let mut cards = [1, 2, 3, 4, 5];
    random.shuffle(&mut cards);
    assert_eq!(
        format!("{cards:?} {} {} {}", random.range(1..=6), random.range(-5.0..5.0), random.bits()),
        "[1, 2, 4, 3, 5] 3 -1.1168563 222453065"
    );
}

#[test]
fn ranges_are_even_and_keep_their_bounds() {
    let (mut random, mut counts) = (Random::new(0), [0; 6]);
    (0..60_000).for_each(|_| counts[random.range(0..6usize)] += 1);
    assert!(counts.iter().all(|count| (9700..10_300).contains(count)), "{counts:?}");
    assert_eq!((random.range(3..3), random.range(2.0..2.0), random.range(u64::MAX..=u64::MAX)), (3, 2.0, u64::MAX));
}
