//! The debug view.

use dacapo_core::prelude::*;
use rapier2d::parry::shape::TypedShape;
use rapier2d::prelude::{self as rapier, Pose};

use crate::physics::Physics;
use crate::solver::touch_points;

/// Draws every body, joint and contact as the solver has them: `world.add(PhysicsView)`.
///
/// Dynamic bodies are orange, or grey when asleep; kinematic ones blue; fixed ones green; sensors yellow. Joints are
/// magenta and contacts red.
#[behavior(name = "physics.PhysicsView")]
pub struct PhysicsView;

const LINE: f32 = 1.5;

impl Behavior for PhysicsView {
    fn draw(&self, world: &World, pen: &mut Pen) {
        let Some(solver) = world.value::<Physics>().and_then(|physics| physics.solver.as_ref()) else { return };
        let rapier::PhysicsWorld { bodies, colliders, impulse_joints, .. } = &solver.world;
        let shown = |body| world.sprite(solver.owner(body)).is_some_and(|sprite| sprite.is_active());
        for (_, collider) in colliders.iter() {
            let Some(body) = collider.parent().filter(|&body| shown(body)).map(|body| &bodies[body]) else { continue };
            let color = match body.body_type() {
                _ if collider.is_sensor() => 0xffe94a,
                rapier::RigidBodyType::Fixed => 0x5dea7a,
                rapier::RigidBodyType::Dynamic if body.is_sleeping() => 0x9aa0b4,
                rapier::RigidBodyType::Dynamic => 0xff9c3f,
                _ => 0x55b6ff,
            };
            draw_shape(pen, collider.shape(), *collider.position(), Color::hex(color));
        }
        for (_, joint) in impulse_joints.iter().filter(|(_, joint)| shown(joint.body1()) && shown(joint.body2())) {
            let [from, to] = [(joint.body1(), joint.data.local_anchor1()), (joint.body2(), joint.data.local_anchor2())]
                .map(|(body, anchor)| bodies[body].position() * anchor);
            pen.line(from, to, LINE, Color::hex(0xf06bff));
            [from, to].into_iter().for_each(|end| pen.circle(end, 3.0, Color::hex(0xf06bff)));
        }
        for (point, normal) in solver.world.contact_pairs().flat_map(|pair| touch_points(pair, bodies)) {
            pen.circle(point, 2.5, Color::hex(0xff3b4e));
            pen.line(point, point + normal * 9.0, LINE, Color::hex(0xff3b4e));
        }
    }
}

fn draw_shape(pen: &mut Pen, shape: &dyn rapier::Shape, pose: Pose, color: Color) {
    let outline = match shape.as_typed_shape() {
        TypedShape::Compound(parts) => {
            return parts.shapes().iter().for_each(|(own, part)| draw_shape(pen, &**part, pose * own, color));
        }
        TypedShape::Polyline(line) => {
            return line.segments().for_each(|edge| pen.line(pose * edge.a, pose * edge.b, LINE, color));
        }
        TypedShape::Ball(ball) => {
            pen.line(pose.translation, pose * (Vec2::X * ball.radius), LINE, color);
            Shape::circle(ball.radius)
        }
        TypedShape::Cuboid(cuboid) => Shape::rect(cuboid.half_extents * 2.0),
        TypedShape::RoundCuboid(round) => {
            Shape::rounded((round.inner_shape.half_extents + round.border_radius) * 2.0, round.border_radius)
        }
        TypedShape::Capsule(capsule) => Shape::polygon(capsule.to_polyline(16)),
        TypedShape::ConvexPolygon(polygon) => Shape::polygon(polygon.points().iter().copied()),
        _ => return,
    };
    pen.placed(pose.translation, pose.rotation.angle(), 1.0, |pen| {
        pen.shape(&outline.outline(LINE), Vec2::ZERO, color)
    });
}
