//! The seven pointer events.

use dacapo::prelude::*;

use crate::scenes::{Mark, game, start};
use crate::spy::{self, free, log, on, on_sprite};

const LEFT: PointerButton = PointerButton::Left;

fn heard(test: &mut Test) -> String {
    test.run(1);
    spy::log_without(&["tick", "begin", "init", "enter_state", "exit_state"])
}

/// A box from (40, 45) to (60, 55), and a free behavior.
fn target() -> Test {
    start(|world| {
        world.add(free("f"));
        world.spawn("box").at([50.0, 50.0]).with(on_sprite("S"));
    })
}

#[test]
fn hovering_is_only_for_sprites() {
    let mut test = target();
    assert_eq!(heard(test.point([10.0, 10.0])), "");
    assert_eq!(heard(test.point([45.0, 50.0])), "S.Enter S.Within");
    assert_eq!(heard(test.point([55.0, 50.0])), "S.Within");
    assert_eq!(heard(test.point([65.0, 50.0])), "S.Leave");
}

#[test]
fn a_sprite_hears_of_buttons_and_drags_only_inside_it() {
    let mut test = target();
    assert_eq!(heard(test.point([10.0, 10.0]).mouse(LEFT, true)), "f.Down");
    assert_eq!(heard(test.point([20.0, 10.0])), "f.Move");
    assert_eq!(heard(test.point([50.0, 50.0])), "S.Enter S.Within S.Move f.Move");
    assert_eq!(heard(test.mouse(LEFT, false)), "S.Within S.Up f.Up");
    assert_eq!(heard(test.mouse(PointerButton::Right, true)), "S.Within S.Down f.Down");
    assert_eq!(heard(test.point([90.0, 50.0])), "S.Leave f.Move");
    assert_eq!(heard(test.mouse(PointerButton::Right, false)), "f.Up S.UpOutside");
}

#[test]
fn each_finger_is_its_own_pointer() {
    let mut test = target();
    assert_eq!(heard(test.touch(1, [50.0, 50.0]).touch(2, [0.0, 0.0])), "S.Enter S.Within S.Down f.Down f.Down");
    assert_eq!(heard(test.lift(1)), "S.Within S.Up f.Up S.Leave");
    assert_eq!(heard(test.lift(2)), "f.Up");
}

#[test]
fn a_cancelled_touch_is_no_click() {
    let mut test = target();
    heard(test.touch(1, [50.0, 50.0]));
    test.input.players[0].pointers[1] = test.input.players[0].pointers[1].cancelled();
    assert_eq!(heard(&mut test), "S.Leave f.Up S.UpOutside");
}

#[test]
fn pointers_go_through_cameras_parents_and_rotation() {
    let mut test = start(|world| {
        let camera = world.camera();
        (camera.position, camera.zoom, camera.angle) = (vec2(1000.0, 0.0), 2.0, 0.4);
        world
            .spawn(())
            .at([1000.0, 0.0])
            .rotated(std::f32::consts::FRAC_PI_2)
            .child("box")
            .at([10.0, 0.0])
            .with(on_sprite("S"));
    });
    // The box stands upright, from (995, 0) to (1005, 20).
    for (place, expected) in
        [([1000.0, 19.0], "S.Enter S.Within"), ([1006.0, 10.0], "S.Leave"), ([996.0, 1.0], "S.Enter S.Within")]
    {
        let on_screen = test.to_screen(place.into());
        assert_eq!(heard(test.point(on_screen)), expected, "at {place:?}");
    }
}

#[test]
fn each_half_of_a_split_screen_points_through_its_own_camera() {
    let mut test = start(|world| {
        world.add_camera("main", Rect::new(0.0, 0.0, 100.0, 120.0));
        world.add_camera("right", Rect::new(100.0, 0.0, 100.0, 120.0)).position = vec2(500.0, 500.0);
        world.spawn("box").at([500.0, 500.0]).with(on_sprite("S"));
    });
    assert_eq!(heard(test.point([50.0, 60.0])), "");
    assert_eq!(heard(test.point([150.0, 60.0])), "S.Enter S.Within");
}

#[behavior]
#[derive(Default)]
struct Card {
    clicks: u32,
    lit: bool,
}

impl SpriteBehavior for Card {
    fn pointer(&mut self, me: &mut Me, pointer: PointerEvent) {
        match pointer.kind {
            PointerKind::Within => self.lit = pointer.topmost,
            PointerKind::Down => me.drag(&pointer),
            _ => self.clicks += u32::from(pointer.click),
        }
    }
}

#[test]
fn the_topmost_sprite_takes_the_pointer_and_drags() {
    let mut test = start(|world| _ = world.add(free("f")));
    let top = test.spawn("box").at([52.0, 50.0]).depth(1).with(Card::default()).id();
    let under = test.spawn("box").at([50.0, 50.0]).with(Card::default()).id();
    test.spawn("box").at([50.0, 50.0]).depth(2).with(Mark);
    test.point([51.0, 50.0]).run(1);
    assert_eq!([top, under].map(|id| test.get::<Card>(id).unwrap().lit), [true, false]);
    log();

    test.mouse(LEFT, true).run(1).point([151.0, 20.0]).run(1).mouse(LEFT, false).run(1).point([0.0, 0.0]);
    assert_eq!(heard(&mut test), "", "the free behavior heard of a pointer that was taken");
    assert_eq!([top, under].map(|id| test.position_of(id).unwrap()), [vec2(152.0, 20.0), vec2(50.0, 50.0)]);
    assert_eq!([top, under].map(|id| test.get::<Card>(id).unwrap().clicks), [1, 0]);
}

#[test]
fn pointers_reach_sprites_in_the_order_that_they_are_drawn() {
    let mut test = start(|world| {
        world.spawn("box").on("ui").with(on_sprite("Ui"));
        let mut parent = world.spawn("box");
        parent.with(on_sprite("Parent")).child("box").with(on_sprite("Front"));
        parent.child("box").depth(-1).with(on_sprite("Back"));
        world.spawn("box").with(on_sprite("Newer"));
        world.spawn("box").with(on_sprite("Hidden")).visible = false;
    });
    heard(test.point([1.0, 1.0]));
    assert_eq!(heard(&mut test).replace(".Within", ""), "Ui Newer Front Parent Back");
}

#[test]
fn a_frozen_sprite_hears_nothing_and_catches_up_when_it_resumes() {
    let fill = |world: &mut World| _ = world.spawn("box").with(on_sprite("S"));
    let mut test = game().state("play", fill).state("menu", |_| {}).test();
    on("S.Down", |world| world.push_state("menu"));
    assert_eq!(heard(test.touch(1, [1.0, 1.0])), "S.Enter S.Within S.Down");
    assert_eq!(heard(test.lift(1)), "");
    test.pop_state();
    assert_eq!(heard(test.run(1)), "S.Leave S.UpOutside");
}

#[test]
fn the_hash_is_the_same_whether_or_not_a_type_is_known_to_ignore_pointers() {
    #[behavior]
    struct Deaf;
    impl SpriteBehavior for Deaf {}

    let hashes = |doomed: bool| {
        let mut test = start(|world| _ = world.spawn("box").with(on_sprite("S")).with(Deaf));
        on("S.Enter", move |world| {
            world.all::<Deaf>().into_iter().filter(|_| doomed).for_each(|id| _ = world.despawn(id))
        });
        test.point([1.0, 1.0]).run(1).hash()
    };
    let before_it_is_known = [hashes(true), hashes(false)];
    assert_eq!(before_it_is_known, [hashes(true), hashes(false)]);
}
