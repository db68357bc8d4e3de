//! Rods, ropes, springs and hinges.

use dacapo::prelude::*;

use crate::{assert_near, block, place, space, weightless};

/// A block joined to a pin at (0, 0), and where it is on each of 600 ticks.
fn swing(mut test: Test, at: [f32; 2], joint: Joint) -> Vec<(Vec2, f32)> {
    let pin = test.spawn(()).body(Body { meets: Groups::NONE, ..Body::FIXED.shaped(Collider::circle(1.0)) }).id();
    let id = block(&mut test, at).join(pin, joint).id();
    (0..600).map(|_| test.run(1).sprite(id).map(|sprite| (sprite.position, sprite.angle)).unwrap()).collect()
}

#[test]
fn a_rod_keeps_its_length_either_way_and_its_swing() {
    let path = swing(space(), [28.0, -96.0], Joint::rod(100.0));
    assert!(path.iter().all(|(at, _)| (at.length() - 100.0).abs() < 0.1), "{path:?}");
    assert!(path[400..].iter().any(|(at, _)| at.y < 0.0));
}

#[test]
fn a_rope_goes_slack_and_then_holds() {
    let path = swing(space(), [0.0, -60.0], Joint::rope(100.0));
    assert!(path.iter().any(|(at, _)| at.length() < 10.0) && path.iter().all(|(at, _)| at.length() < 100.5));
    assert_near(path[599].0, [0.0, 100.0], 0.5);
}

#[test]
fn a_spring_bounces_with_its_period_and_settles_at_its_length() {
    let path = swing(weightless(), [150.0, 0.0], Joint::spring(100.0, Ticks(60)));
    assert!(path[29].0.x < 70.0 && path[59].0.x > 120.0, "{:?}", [path[29], path[59]]);
    assert_near(path[599].0, [100.0, 0.0], 2.0);
}

#[test]
fn a_hinge_holds_its_point_stops_at_its_limits_and_can_drive() {
    let hinge = |limits, motor| Joint { kind: JointKind::Hinge { limits, motor }, ..Joint::hinge([-30.0, 0.0]) };
    let free = swing(space(), [80.0, 0.0], hinge(None, None));
    assert!(
        free.iter().all(|(at, _)| (at.distance(vec2(50.0, 0.0)) - 30.0).abs() < 0.3)
            && free.iter().any(|(at, _)| at.x < 25.0)
    );
    assert!((swing(space(), [80.0, 0.0], hinge(Some([-0.1, 0.5]), None))[599].1 - 0.5).abs() < 0.01);
    let driven = swing(space(), [80.0, 0.0], hinge(None, Some(-0.02)));
    assert!((driven[99].1 + 2.0).abs() < 0.1, "{:?}", driven[99]);
}

#[test]
fn a_joint_outlasts_a_change_of_body_and_ends_when_it_is_undone() {
    let mut test = space();
    let top = block(&mut test, [0.0, 0.0]).body(Body::FIXED).id();
    let load = block(&mut test, [0.0, 50.0]).join(top, Joint::rod(50.0)).id();
    test.run(5).sprite_mut(load).unwrap().body(Body { mass: Some(500.0), ..Body::DYNAMIC });
    assert_near(place(test.run(60), load), [0.0, 50.0], 0.1);
    assert!(test.are_joined(top, load));
    test.run(300).sprite_mut(top).unwrap().unjoin(load);
    assert!(place(test.run(30), load).y > 100.0 && !test.are_joined(top, load));
}
