//! Degenerate shapes and numbers that aren't.

use dacapo::prelude::*;
use proptest::prelude::*;

use crate::{FLOOR, assert_near, block, floor, place, space};

#[behavior]
struct Culprit;

impl SpriteBehavior for Culprit {}

const NAN: f32 = f32::NAN;

fn shaped(me: &mut Me, shape: Collider) {
    me.body(Body::DYNAMIC.shaped(shape));
}

#[test]
fn each_is_reported_with_its_sprite_and_the_rest_plays_on() {
    type Mistake = fn(&mut Me, SpriteId);
    let mistakes: [(Mistake, &str); 17] = [
        (|me, _| shaped(me, Collider::rect([0.0, 5.0])), "can't have its body: its width is 0"),
        (|me, _| shaped(me, Collider::circle(-1.0)), "its radius is -1"),
        (|me, _| shaped(me, Collider::capsule([NAN, 3.0])), "is NaN"),
        (|me, _| shaped(me, Collider::polygon([[0.0, 0.0], [5.0, 5.0], [9.0, 9.0]])), "its polygon has no area"),
        (|me, _| shaped(me, Collider::polygon([[0.0, 0.0], [5.0, f32::INFINITY], [9.0, 9.0]])), "its corner is inf"),
        (|me, _| shaped(me, Collider::line([[0.0, 0.0], [5.0, 5.0]])), "can't be dynamic"),
        (|me, _| _ = me.body(Body::FIXED.shaped(Collider::line([[1.0, 1.0]; 2]))), "its line has no length"),
        (|me, _| _ = me.show(Text::new("Hi")).body(Body::DYNAMIC), "its width is 0"),
        (|me, _| _ = me.body(Body { mass: Some(0.0), ..Body::DYNAMIC }), "its mass is 0"),
        (|me, _| me.position.x = NAN, "can't be moved so: its position is NaN"),
        (|me, _| me.angle = f32::INFINITY, "its angle is inf"),
        (|me, _| _ = me.moving([0.0, NAN]), "its velocity is NaN"),
        (|me, _| _ = me.push_at([1.0, 0.0], [NAN, NAN]), "its push is NaN"),
        (|me, _| _ = me.remove_body().push([1.0, 0.0]), "it has no body"),
        (|me, other| _ = me.join(other, Joint::rod(NAN)), "its length is NaN"),
        (|me, other| _ = me.remove_body().join(other, Joint::rope(5.0)), "each needs a body"),
        (|me, _| _ = me.cast([0.0, 0.0], [NAN, 0.0]), "can't make its cast: its end is NaN"),
    ];
    for (mistake, wanted) in mistakes {
        let mut test = space();
        let (ground, bystander) = (floor(&mut test), block(&mut test, [200.0, 0.0]).id());
        let id = block(&mut test, [0.0, 0.0]).with(Culprit).id();
        mistake(&mut test.run(2).sprite_mut(id).unwrap(), ground);
        let error = test.try_run(1).unwrap_err().to_string();
        assert!(error.contains("the sprite with Culprit") && error.contains(wanted), "{error}");
        (0..200).for_each(|_| test.tick(&Input::NONE));
        assert_near(place(&test, bystander), [200.0, FLOOR - 10.0], 0.6);
        assert!(place(&test, id).is_finite());
    }
}

fn number() -> impl Strategy<Value = f32> {
    prop_oneof![8 => -60f32..60.0, 3 => (-3i8..3).prop_map(f32::from), 1 => prop::sample::select(&[1e-3, 9e5, -9e5, 1e30, NAN][..])]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(400))]
    #[test]
    fn no_shape_joint_or_speed_crashes_the_solver(bodies in prop::collection::vec((0..4, prop::collection::vec([number(), number()], 3..9)), 1..5)) {
        let mut test = space();
        let mut last = floor(&mut test);
        for (kind, points) in bodies {
            let body = match kind {
                0 => Body::DYNAMIC.shaped(Collider::rect(points[2].map(f32::abs))),
                1 => Body::FIXED.shaped(Collider::line(points.clone())),
                _ => Body { bullet: kind == 2, ..Body::DYNAMIC.shaped(Collider::polygon(points.clone())) },
            };
            let joint = [Joint::rod(points[2][0].abs()), Joint::hinge(points[2])][points.len() % 2];
            last = test.spawn(()).at(Vec2::from(points[0]) + vec2(0.0, FLOOR)).moving(points[1]).body(body).join(last, joint).id();
        }
        (0..30).for_each(|_| test.tick(&Input::NONE));
    }
}
