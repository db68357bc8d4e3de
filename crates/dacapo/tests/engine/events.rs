//! Who gets each of the nine events that aren't about pointers, and in what order.

use dacapo::prelude::*;

use crate::scenes::{Ping, game};
use crate::spy::{self, free, log, log_without, on, on_sprite};

/// Upper-case names are on sprites. `a`, `B` and `c` have no state; `p` and `Q` are in "one"; `R` and `s` in "two".
fn cast() -> Test {
    let game = game().state("one", |_| {}).state("two", |_| {}).setup(|world| {
        world.add(free("a"));
        world.in_state("two", |world| world.spawn(()).with(on_sprite("R")).id());
        world.in_state("one", |world| world.add(free("p")));
        world.spawn(()).with(on_sprite("B")).with_in("one", on_sprite("Q"));
        world.in_state("two", |world| world.add(free("s")));
        world.add(free("c"));
    });
    game.test()
}

fn settled_cast() -> Test {
    let test = cast();
    log();
    test
}

#[test]
fn at_the_start_the_stateless_get_init_and_the_first_state_is_entered() {
    cast();
    assert_eq!(log(), "a.init B.init c.init a.begin B.begin c.begin p.begin Q.begin p.enter_state Q.enter_state");
}

#[test]
fn what_init_makes_gets_init_and_nothing_later_does() {
    on("a.init", |world| _ = world.add(free("early")));
    on("a.begin", |world| _ = world.add(free("late")));
    game().setup(|world| _ = world.add(free("a"))).test();
    assert_eq!(log(), "a.init early.init a.begin early.begin late.begin");
}

#[test]
fn tick_goes_to_the_current_state_and_the_stateless_type_by_type() {
    settled_cast().run(1);
    assert_eq!(log(), "a.tick p.tick c.tick B.tick Q.tick");
}

#[test]
fn leaving_a_state_goes_newest_first_and_begin_comes_only_once() {
    let mut test = settled_cast();
    test.goto("two");
    test.run(1);
    assert_eq!(log_without(&["tick"]), "Q.exit_state p.exit_state R.begin s.begin R.enter_state s.enter_state");
    assert_eq!((test.state(), test.previous_state()), ("two", "one"));
    test.run(1);
    assert_eq!(log(), "a.tick s.tick c.tick R.tick B.tick");
    test.goto("one");
    test.run(1);
    assert_eq!(log_without(&["tick"]), "s.exit_state R.exit_state p.enter_state Q.enter_state");
}

#[test]
fn a_pause_replaces_tick_and_ends_newest_first() {
    let mut test = settled_cast();
    test.set_paused(true);
    test.run(1);
    assert_eq!(log_without(&["tick"]), "a.begin_pause p.begin_pause B.begin_pause Q.begin_pause c.begin_pause");
    test.run(1);
    assert_eq!(log(), "a.paused p.paused B.paused Q.paused c.paused");
    test.set_paused(false);
    test.run(1);
    assert_eq!(log_without(&["paused"]), "c.end_pause Q.end_pause B.end_pause p.end_pause a.end_pause");
}

#[test]
fn on_exit_everyone_ends_from_the_last_state_with_sprites_first() {
    settled_cast().shut_down();
    assert_eq!(log().replace(".end(Exit)", ""), "R s Q p B c a");
}

#[test]
fn end_comes_after_the_tick_newest_first_and_says_why() {
    let mut test = game().test();
    let first = test.add(free("a"));
    let sprite = test.spawn(()).with(on_sprite("B")).with(on_sprite("C")).id();
    test.add(free("d"));
    test.run(1);
    log();
    on("a.tick", move |world| {
        world.despawn(sprite);
        world.remove(first);
    });
    test.run(1);
    assert_eq!(log(), "a.tick d.tick C.end(Despawned) B.end(Despawned) a.end(Removed)");
}

#[test]
fn what_a_tick_makes_begins_at_once_and_ticks_from_the_next() {
    let mut test = game().setup(|world| _ = world.add(free("a"))).test();
    log();
    on("a.tick", |world| _ = world.add(free("b")));
    test.run(2);
    assert_eq!(log(), "a.tick b.begin a.tick b.tick");
}

#[test]
fn messages_arrive_in_order_after_every_tick() {
    let mut test = settled_cast();
    on("a.tick", |world| {
        let sprite = world.all::<spy::SpriteSpy>()[0];
        world.send(sprite, Ping(1));
        world.broadcast(Ping(2));
    });
    test.run(1);
    assert_eq!(
        log(),
        "a.tick p.tick c.tick B.tick Q.tick B.Ping(1) Q.Ping(1) a.Ping(2) p.Ping(2) B.Ping(2) Q.Ping(2) c.Ping(2)"
    );
}

#[test]
fn adding_removing_and_changing_state_is_safe_inside_every_event() {
    let events = "init begin enter_state tick exit_state begin_pause paused end_pause Ping(0) end(StateEmptied) \
        Enter Within Leave Down Up UpOutside Move";
    for event in events.split_whitespace() {
        on(&format!("X.{event}"), |world| {
            world.all::<AnySprite>().into_iter().for_each(|id| _ = world.despawn(id));
            world.remove_self();
            world.in_state("", |world| world.spawn(()).with(on_sprite("New")).id());
            world.restart("two");
        });
        let fill =
            |world: &mut World| _ = world.spawn("box").at([50.0, 50.0]).with(on_sprite("X")).with(on_sprite("Y"));
        let game = game().state("one", fill).state("two", |_| {});
        let mut test = if event == "init" { game.setup(fill) } else { game }.test();
        test.click([50.0, 50.0]).mouse(PointerButton::Left, true).run(1).point([52.0, 50.0]).run(1);
        test.point([0.0, 0.0]).mouse(PointerButton::Left, false).run(1).broadcast(Ping(0));
        for paused in [true, false] {
            test.set_paused(paused);
            test.run(2);
        }
        test.restart("one");
        test.run(2).shut_down();

        let log = log();
        assert_eq!(spy::forget_actions(), 0, "{event} never came");
        assert_eq!((log.matches("New.begin ").count(), log.matches("New.end(").count()), (1, 1), "from {event}: {log}");
        assert_eq!(log.matches("X.end(").count(), log.matches("Y.end(").count(), "from {event}: {log}");
    }
}
