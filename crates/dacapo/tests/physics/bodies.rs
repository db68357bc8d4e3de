//! Kinds and shapes of body, and what moves them.

use dacapo::prelude::*;

use crate::{FLOOR, assert_near, block, floor, place, space, weightless};

#[test]
fn each_shape_falls_and_rests_on_its_own_edge() {
    let arch = [
        [-30.0, -20.0],
        [30.0, -20.0],
        [30.0, 20.0],
        [20.0, 20.0],
        [20.0, -10.0],
        [-20.0, -10.0],
        [-20.0, 20.0],
        [-30.0, 20.0],
    ];
    let shapes = [
        (Shape::rect([20.0, 30.0]), None, 30.0),
        (Shape::rounded([40.0, 20.0], 4.0), None, 20.0),
        (Shape::circle(6.0), None, 12.0),
        (Shape::line([-20.0, 0.0], [20.0, 0.0], 8.0), None, 8.0),
        (Shape::polygon(arch), None, 40.0),
        (Shape::circle(50.0), Some(Collider::capsule([60.0, 14.0])), 7.0),
    ];
    for (look, shape, height) in shapes {
        let mut test = space();
        floor(&mut test);
        // Only the arch's hollow can go over this.
        test.spawn(Shape::rect([50.0, 40.0]))
            .at([if height == 40.0 { 0.0 } else { 500.0 }, FLOOR - 20.0])
            .body(Body::FIXED);
        let id = test.spawn(look).at([0.0, 150.0]).body(Body { shape, ..Body::DYNAMIC }).scaled(2.0).id();
        assert_near(place(test.run(200), id), [0.0, FLOOR - height], 0.6);
    }
}

#[test]
fn a_drawings_outline_is_its_body_as_it_is_flipped() {
    let wedge = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="50"><g transform="scale(2)"><path d="M0 25H50V0z"/></g><circle cx="20" cy="20" r="10"/></svg>"#;
    let assets = Assets::default()
        .with("wedge.svg", wedge.as_bytes().to_vec())
        .with("wedge.art.toml", b"outlines = true".to_vec());
    let mut test = Game::new("Physics").assets(assets).test();
    test.spawn("wedge").body(Body::FIXED).flip_x = true;
    for (x, y) in [(-40.0, -20.0), (0.0, 0.0), (30.0, -15.0)] {
        assert_near(test.run(1).cast([x, -100.0], [x, 100.0]).unwrap().position, [x, y], 0.25);
    }
}

#[test]
fn gravity_pushes_and_motion_are_all_in_units_a_tick() {
    let mut test = space();
    let id = test.spawn(Shape::circle(5.0)).body(Body { mass: Some(4.0), ..Body::DYNAMIC }).moving([1.0, 0.0]).id();
    let velocity = |test: &mut Test, ticks| test.run(ticks).sprite(id).unwrap().velocity();
    assert_near(velocity(&mut test, 8), [1.0, 2.0], 1e-4);
    assert!((place(&test, id).x - 8.0).abs() < 1e-4);
    test.set_gravity([0.0, -0.5]);
    test.sprite_mut(id).unwrap().push([8.0, 0.0]);
    assert_near(velocity(&mut test, 4), [3.0, 0.0], 1e-4);
    test.sprite_mut(id).unwrap().motion().acceleration.y = 0.5;
    assert_near(velocity(&mut test, 10), [3.0, 0.0], 1e-4);
    test.sprite_mut(id).unwrap().motion().drag = 0.5;
    assert_near(velocity(&mut test, 2), [0.75, 0.0], 1e-3);
    test.sprite_mut(id).unwrap().remove_body().moving_with(Motion { velocity: Vec2::X, ..default() }).at(Vec2::ZERO);
    assert_eq!(place(test.run(5), id), vec2(5.0, 0.0));
}

#[test]
fn a_push_off_the_middle_turns_it_unless_it_is_upright() {
    let mut test = weightless();
    for (upright, spin) in [(false, 0.15), (true, 0.0)] {
        let mut sprite = block(&mut test, [spin * 1000.0, 0.0]);
        let top = sprite.position - vec2(0.0, 10.0);
        let id = sprite.body(Body { upright, mass: Some(1.0), ..Body::DYNAMIC }).push_at([1.0, 0.0], top).id();
        assert!((test.run(1).sprite_mut(id).unwrap().motion().spin - spin).abs() < 1e-4);
    }
}

#[test]
fn a_slow_drift_is_not_taken_for_rest_but_a_stack_comes_to_rest() {
    let mut test = weightless();
    let id = block(&mut test, [0.0, 0.0]).moving([0.02, 0.0]).id();
    assert_near(place(test.run(500), id), [10.0, 0.0], 0.01);

    let mut test = space();
    floor(&mut test);
    let stack = [0.0, 1.0, 2.0, 3.0, 4.0].map(|row| block(&mut test, [row, FLOOR - 10.0 - row * 21.0]).id());
    assert_eq!(test.run(400).sprite(stack[4]).unwrap().velocity(), Vec2::ZERO);
}

#[test]
fn a_sleeper_wakes_when_gravity_changes_or_its_floor_goes() {
    let changes: [fn(&mut World, SpriteId); 3] = [
        |world, _| world.set_gravity([0.0, -0.25]),
        |world, floor| _ = world.despawn(floor),
        |world, floor| _ = world.sprite_mut(floor).unwrap().move_by([0.0, 200.0]),
    ];
    for change in changes {
        let mut test = space();
        let (floor, id) = (floor(&mut test), block(&mut test, [0.0, FLOOR - 10.0]).id());
        change(test.run(400), floor);
        assert!((place(test.run(30), id).y - FLOOR).abs() > 60.0);
    }
}

#[test]
fn a_kinematic_body_carries_its_load_and_a_teleport_flings_nothing() {
    let mut test = space();
    let lift = test.spawn(Shape::rect([200.0, 20.0])).at([0.0, 20.0]).body(Body::KINEMATIC).moving([0.5, -1.0]).id();
    let load = block(&mut test, [0.0, 0.0]).id();
    assert_near(place(test.run(100), load), [50.0, -100.0], 2.0);
    test.sprite_mut(lift).unwrap().moving(Vec2::ZERO).teleport([900.0, -80.0]);
    assert!(test.run(2).sprite(load).unwrap().velocity().length() < 1.5);
}

#[test]
fn groups_choose_who_meets_whom() {
    let mut test = space();
    floor(&mut test);
    let ghost = block(&mut test, [0.0, 0.0]).body(Body { meets: !Groups::DEFAULT, ..Body::DYNAMIC }).id();
    let other = block(&mut test, [50.0, 0.0]).body(Body { groups: Groups::number(5), ..Body::DYNAMIC }).id();
    assert!(place(test.run(100), ghost).y > FLOOR + 100.0 && place(&test, other).y < FLOOR);
}

#[test]
fn nothing_tunnels_through_a_thin_wall_and_no_bullet_through_a_moving_one() {
    for (wall, bullet) in [
        (Body::FIXED.shaped(Collider::line([[0.0, -90.0], [0.0, 90.0]])), false),
        (Body::FIXED, false),
        (Body::KINEMATIC, true),
        (Body::DYNAMIC, true),
    ] {
        for speed in [30.0, 170.0, 1500.0] {
            let mut test = weightless();
            let wall = test.spawn(Shape::rect([2.0, 180.0])).body(wall.clone()).id();
            let shot = test
                .spawn(Shape::circle(1.0))
                .at([-211.0, 0.0])
                .moving([speed, 0.0])
                .body(Body { bullet, ..Body::DYNAMIC })
                .id();
            assert!(place(test.run(12), shot).x < place(&test, wall).x, "at {speed}");
        }
    }
}

#[test]
fn bodies_wait_while_their_state_is_frozen_and_go_with_it() {
    let fall = |world: &mut World| _ = block(world, [0.0, 0.0]);
    let mut test = Game::new("Physics").state("one", fall).state("two", fall).test();
    let first = test.all::<AnySprite>()[0];
    test.run(9).goto("two");
    let left = place(test.run(1), first);
    assert_eq!(place(test.run(30), first), left);
    let second = test.all::<AnySprite>()[0];
    assert!(place(&test, second).x == 0.0 && place(&test, second).y > 100.0);
    test.goto("one");
    assert_near(test.run(2).sprite(first).unwrap().velocity(), [0.0, 2.75], 1e-4);
}

#[test]
fn a_game_in_small_units_says_so() {
    let mut test = space();
    test.set_metre(1.0);
    test.set_gravity([0.0, 0.005]);
    test.spawn(Shape::rect([20.0, 1.0])).at([0.0, 0.5]).body(Body::FIXED);
    let stack =
        [0.5, 1.6, 2.7].map(|height| test.spawn(Shape::rect([1.0, 1.0])).at([0.0, -height]).body(Body::DYNAMIC).id());
    assert_near(place(test.run(300), stack[2]), [0.0, -2.5], 0.03);
}

#[test]
fn a_flying_body_that_is_made_fixed_stays_there() {
    let mut test = space();
    let id = block(&mut test, [0.0, 0.0]).moving([5.0, 0.0]).id();
    let stuck = test.run(9).sprite_mut(id).unwrap().body(Body::FIXED).position;
    assert_eq!(place(test.run(9), id), stuck);
}

#[test]
fn a_teleport_flings_nothing_whenever_it_comes_and_whoever_it_carries() {
    let mut test = weightless();
    let mut parent = test.spawn(());
    parent.child(Shape::rect([20.0, 20.0])).body(Body::KINEMATIC);
    let (parent, ball) = (parent.id(), block(&mut test, [300.0, 0.0]).id());
    test.run(2).set_paused(true);
    test.run(1).sprite_mut(parent).unwrap().teleport([280.0, 0.0]);
    test.set_paused(false);
    assert_near(place(test.run(20), ball), [300.0, 0.0], 0.5);
}

#[test]
fn the_ground_under_a_menu_bears_a_stateless_body_and_casts_see_a_state_as_it_thaws() {
    let ground = |world: &mut World| _ = floor(world);
    let mut test = Game::new("Physics").state("level", ground).state("menu", |_| {}).state("away", |_| {}).test();
    let hero = test.in_state("", |world| block(world, [0.0, FLOOR - 30.0]).id());
    test.push_state("menu");
    assert_near(place(test.run(60), hero), [0.0, FLOOR - 10.0], 0.6);
    test.goto("away");
    assert_eq!(test.run(5).cast([90.0, 0.0], [90.0, 900.0]), None);
    test.goto("level");
    assert_near(test.run(1).cast([90.0, 0.0], [90.0, 900.0]).unwrap().position, [90.0, FLOOR], 0.01);
}

#[test]
fn a_body_that_has_fallen_asleep_against_a_ceiling_drops_when_its_lift_ends() {
    let mut test = space();
    floor(&mut test);
    let mut balloon = block(&mut test, [320.0, FLOOR + 51.0]);
    balloon.motion().acceleration.y = -1.0;
    let balloon = balloon.id();
    test.run(600).sprite_mut(balloon).unwrap().motion().acceleration = Vec2::ZERO;
    assert!(place(test.run(60), balloon).y > FLOOR + 150.0);
}
