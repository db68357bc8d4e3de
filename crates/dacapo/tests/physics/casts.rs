//! Rays and shape casts.

use dacapo::prelude::*;

use crate::{assert_near, block, weightless};

#[test]
fn a_cast_finds_the_nearest_body_that_it_may_meet_whether_or_not_that_has_had_a_step() {
    let mut test = weightless();
    let far = block(&mut test, [200.0, 0.0]).body(Body { groups: Groups::number(3), ..Body::FIXED }).id();
    let near = block(&mut test, [100.0, 0.0]).id();
    let sensor = block(&mut test, [50.0, 0.0]).body(Body { sensor: true, ..Body::FIXED }).id();
    let beside = block(&mut test, [70.0, 25.0]).id();
    for _ in 0..2 {
        let casts = [
            (default(), near, 90.0),
            (Cast { meets: Groups::number(3), ..default() }, far, 190.0),
            (Cast { sensors: true, ..default() }, sensor, 40.0),
            (Cast { shape: Some(Collider::circle(5.0)), ..default() }, near, 85.0),
            (
                Cast { shape: Some(Collider::rect([40.0, 4.0])), angle: std::f32::consts::FRAC_PI_2, ..default() },
                beside,
                58.0,
            ),
        ];
        for (cast, sprite, x) in casts {
            let hit = test.cast_with([0.0, 0.0], [400.0, 0.0], cast).unwrap();
            assert_eq!(hit.sprite, sprite);
            assert_near(hit.position, [x, 0.0], 0.02);
            assert_near(hit.normal, [-1.0, 0.0], 0.01);
        }
        assert_eq!(test.sprite(near).unwrap().cast([100.0, 0.0], [400.0, 0.0]).unwrap().sprite, far);
        assert_eq!(test.cast([0.0, 0.0], [80.0, 0.0]), None);
        test.run(1);
    }
    test.despawn(near);
    assert_eq!(test.cast([0.0, 0.0], [400.0, 0.0]).unwrap().sprite, far);
}

#[test]
fn a_cast_from_inside_a_circle_stops_at_once() {
    let mut test = weightless();
    test.spawn(Shape::circle(9.0)).body(Body::FIXED);
    let hit = test.cast([0.0, 0.0], [50.0, 0.0]).unwrap();
    assert_eq!((hit.fraction, hit.normal), (0.0, Vec2::ZERO));
}
