//! The edges that stop light.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::lens::direction;
use crate::geometry::Pose;
use crate::part::Collider;
use crate::{Rect, SpriteId, SpriteRef, World};

/// It stops the light that comes from its left.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ends: [Vec2; 2],
    /// The sprite that it is of, or none for tiles.
    pub owner: SpriteId,
}

#[derive(Default)]
pub(super) struct Edges {
    pub all: Vec<Edge>,
    /// The tiles' sides, in sixteenths of a unit.
    sides: Vec<[IVec2; 2]>,
    points: Vec<Vec2>,
}

impl Edges {
    /// Finds those that may be in an area, with each sprite at the pose that it is drawn in.
    pub fn gather(&mut self, world: &World, area: Rect, pose_of: impl Fn(SpriteId) -> Option<Pose>) {
        self.all.clear();
        self.sides.clear();
        for (layer, tiles) in world.tile_layers() {
            let Some(Pose { position: origin, .. }) = pose_of(layer) else { continue };
            let near = Rect { min: area.min - origin, max: area.max - origin }.grown(world.rules.facts.overhang(tiles));
            tiles.visit(tiles.grid.cells_meeting(near), |cell, tile| {
                world.visit_tile((layer, tiles, origin), cell, tile, &mut |outline| {
                    let whole = |point: Vec2| {
                        (point * 16.0).round().as_ivec2().clamp(IVec2::splat(-1 << 29), IVec2::splat(1 << 29))
                    };
                    self.sides
                        .extend(outline.edges().filter(|_| !outline.one_way).map(|(from, to)| [from, to].map(whole)));
                });
            });
        }
        self.join_sides();
        for &(id, ()) in &world.sprites.tables.casters.rows {
            if let Some((sprite, pose)) =
                world.sprite(id).zip(pose_of(id)).filter(|(sprite, _)| sprite.area().bounds().grown(32.0).meets(area))
            {
                self.add_caster(sprite, Pose { scale: Vec2::ONE, ..pose });
            }
        }
    }

    /// Drops the sides that two tiles share, and joins those that run on from each other.
    fn join_sides(&mut self) {
        let place = |[from, to]: &[IVec2; 2]| (from.to_array().min(to.to_array()), from.to_array().max(to.to_array()));
        self.sides.sort_unstable_by_key(place);
        for same in self.sides.chunk_by_mut(|a, b| place(a) == place(b)) {
            let shared = same.iter().any(|side| *side != same[0]);
            same[usize::from(!shared)..].fill([IVec2::ZERO; 2]);
        }
        self.sides.retain(|[from, to]| from != to);
        let line = |&[from, to]: &[IVec2; 2]| {
            let ([x, y], [across, down]) = (from.to_array().map(i64::from), (to - from).to_array().map(i64::from));
            ((across, down), across * y - down * x, across * x + down * y)
        };
        self.sides.sort_unstable_by_key(line);
        let runs = self.sides.chunk_by(|a, b| a[1] == b[0] && line(a).0 == line(b).0);
        let ends = runs.map(|run| [run[0][0], run[run.len() - 1][1]].map(|end| end.as_vec2() / 16.0));
        self.all.extend(ends.map(|ends| Edge { ends, owner: SpriteId::NONE }));
    }

    fn add_caster(&mut self, sprite: SpriteRef, pose: Pose) {
        let mut add = |outline: &mut dyn Iterator<Item = Vec2>| {
            self.points.clear();
            self.points.extend(outline.map(|point| pose.place(point)));
            let sides = (0..self.points.len()).map(|at| [at, (at + 1) % self.points.len()].map(|at| self.points[at]));
            // Run anticlockwise, it is the far sides that stop light, and so the sprite itself is lit.
            let is_clockwise =
                sides.clone().map(|[from, to]| (from - pose.position).perp_dot(to - from)).sum::<f32>() > 0.0;
            self.all.extend(sides.map(|[from, to]| Edge {
                ends: if is_clockwise { [to, from] } else { [from, to] },
                owner: sprite.id(),
            }));
        };
        match sprite.collider() {
            Collider::Box(rect, _) => add(&mut rect.corners().into_iter()),
            Collider::Capsule([from, to], radius) => {
                let rim = (0..16u8).map(|step| (step, direction(f32::from(step) / 16.0 * TAU + 0.2)));
                let axis = (to - from).normalize_or(Vec2::X).perp();
                add(&mut rim.map(|(step, out)| if step < 8 { from } else { to } + axis.rotate(out) * radius));
            }
            Collider::Polygons(polygons) => polygons.iter().for_each(|polygon| add(&mut polygon.iter().copied())),
            Collider::Line(_) | Collider::Tiles => {}
        }
    }
}
