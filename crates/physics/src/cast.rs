//! Rays and shapes cast among the bodies.

use std::cell::Cell;

use dacapo_core::Hit;
use dacapo_core::part::Collider;
use dacapo_core::prelude::*;
use rapier2d::parry::partitioning::BvhNode;
use rapier2d::parry::query::{RayCast, ShapeCastOptions, cast_shapes};
use rapier2d::prelude::{Aabb, Pose, Ray, Shape};

use crate::body::{Body, Groups, sane};
use crate::physics::Physics;
use crate::shapes::{self, Piece};

/// What to cast, and at what. The default is a ray that any body but a sensor stops.
#[derive(Clone, Debug)]
pub struct Cast {
    /// The shape to sweep along, if not a point.
    pub shape: Option<Collider>,
    /// The shape's angle.
    pub angle: f32,
    /// The groups that stop it.
    pub meets: Groups,
    /// Whether sensors stop it.
    pub sensors: bool,
}

impl Default for Cast {
    fn default() -> Self {
        Self { shape: None, angle: 0.0, meets: Groups::ALL, sensors: false }
    }
}

impl Cast {
    /// The first body on the way, but for that of `except`. Of several as near, the oldest.
    pub(crate) fn run(&self, world: &World, from: Vec2, to: Vec2, except: SpriteId) -> Result<Option<Hit>, String> {
        sane("start", from).and(sane("end", to)).and(sane("angle", Vec2::splat(self.angle)))?;
        let swept = self
            .shape
            .as_ref()
            .map(|shape| shapes::pieces(shape, None))
            .transpose()?
            .and_then(|mut pieces| pieces.pop());
        let swept = swept.map(|piece| (Pose::new(from, self.angle).prepend_translation(piece.offset), piece.shape));
        let start = swept.as_ref().map_or(Aabb::new(from, from), |(pose, shape)| shape.compute_aabb(pose));
        let (way, unmade) = (to - from, Physics::default());
        let physics = world.value().unwrap_or(&unmade);

        let first = Cell::new(None::<((f32, u64), Hit)>);
        let attempt = |sprite, number, pose: &Pose, shape: &dyn Shape| {
            let hit = match &swept {
                None => shape
                    .cast_ray_and_get_normal(pose, &Ray::new(from, way), 1.0, true)
                    .map(|hit| (hit.time_of_impact, hit.normal)),
                Some((own, swept)) => cast_shapes(
                    pose,
                    Vec2::ZERO,
                    shape,
                    own,
                    way,
                    &**swept,
                    ShapeCastOptions::with_max_time_of_impact(1.0),
                )
                .ok()
                .flatten()
                .map(|hit| (hit.time_of_impact, pose.rotation * hit.normal1)),
            };
            if let Some((fraction, normal)) =
                hit.filter(|hit| first.get().is_none_or(|(best, _)| (hit.0, number) < best))
            {
                // From the very middle of a circle there is no way out.
                let normal = if normal.is_finite() { normal } else { Vec2::ZERO };
                first.set(Some((
                    (fraction, number),
                    Hit { position: from + way * fraction, normal, fraction, sprite, cell: None },
                )));
            }
        };
        let wanted = |id, body: &Body| {
            let stops = body.groups.0 & self.meets.0 != 0 && (self.sensors || !body.sensor);
            world.sprite(id).filter(|sprite| stops && id != except && sprite.is_shown())
        };

        if let Some(solver) = &physics.solver {
            // A box is worth opening if the swept shape's own box gets there no later than the best so far.
            let (ray, margin) = (Ray::new(start.center(), way), start.half_extents() + 0.125);
            let is_near = |node: &BvhNode| {
                node.aabb()
                    .add_half_extents(margin)
                    .intersects_local_ray(&ray, first.get().map_or(1.0, |((best, _), _)| best))
            };
            let leaves = solver.world.query_pipeline().bvh.leaves(is_near);
            for (collider, _) in leaves.filter_map(|leaf| solver.world.colliders.get_unknown_gen(leaf)) {
                let id = collider.parent().map_or(SpriteId::NONE, |body| solver.owner(body));
                if let Some(row) = physics
                    .bodies
                    .get(&id)
                    .filter(|row| wanted(id, &row.body).is_some() && !physics.fresh.contains(&id))
                {
                    attempt(id, row.number, collider.position(), collider.shape());
                }
            }
        }
        let rows =
            physics.unsolved().filter_map(|id| physics.bodies.get(&id).map(|row| (id, row.number, row.body.clone())));
        for (id, number, body) in rows.chain(physics.new_solids(world).map(|(id, body)| (id, u64::MAX, body))) {
            let Some(sprite) = wanted(id, &body) else { continue };
            // What is wrong with a body is reported by its first step.
            let Ok((shape, pieces)) = body.pieces(sprite) else { continue };
            let pose =
                Pose::new(sprite.world_position(), if shape == Collider::Tiles { 0.0 } else { sprite.world_angle() });
            pieces.iter().for_each(|Piece { shape, offset, .. }| {
                attempt(id, number, &pose.prepend_translation(*offset), &**shape)
            });
        }
        Ok(first.get().map(|(_, hit)| hit))
    }
}
