//! Moving a box along a line until it meets an edge.

use glam::{IVec2, Vec2};

use super::outlines::Outline;
use crate::{Rect, SpriteId, World};

/// A box is swept this much smaller all round, so that it glides over the joins between tiles, and fits a gap of
/// exactly its size. It is then backed off by as much, and so rests flush.
const SKIN: f32 = 1.0 / 32.0;

/// Where something moving met a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Where the ray, or the middle of the box, got to.
    pub position: Vec2,
    /// The unit vector out of the solid.
    pub normal: Vec2,
    /// How much of the way it got, from 0 to 1.
    pub fraction: f32,
    /// The solid sprite, or the sprite of the tile's layer.
    pub sprite: SpriteId,
    /// The tile's cell, if it was a tile. The physics merges tiles, so its casts don't tell.
    pub cell: Option<IVec2>,
}

impl World {
    /// The first of the `wanted` solids that `body` meets in moving by `step`.
    pub(super) fn sweep_box(&self, body: Rect, step: Vec2, wanted: impl Fn(&Outline) -> bool) -> Option<Hit> {
        if step == Vec2::ZERO || !(step + body.min + body.max).is_finite() {
            return None;
        }
        let path = Rect { min: body.min + step.min(Vec2::ZERO), max: body.max + step.max(Vec2::ZERO) };
        let mut first: Option<Hit> = None;
        self.visit_solids(path, SpriteId::NONE, &mut |outline| {
            let hit = sweep_outline(body, step, outline)
                .filter(|hit| first.is_none_or(|first| hit.fraction < first.fraction));
            first = hit.filter(|_| wanted(outline)).or(first);
        });
        first
    }
}

pub(super) fn sweep_outline(body: Rect, step: Vec2, outline: &Outline) -> Option<Hit> {
    let (center, skin) = (body.center(), SKIN.min(body.size().min_element() / 4.0));
    let edges = outline.edges().filter_map(|(from, to)| {
        let facing = -(to - from).try_normalize()?.perp();
        // A box that starts behind an edge, or moves along or away from it, passes.
        if facing.dot(step) > -1e-4 * step.length() || (outline.one_way && (facing.y > -0.1 || step.y < 0.0)) {
            return None;
        }
        let (time, normal) = sweep_edge(body.size() / 2.0 - skin, step, from - center, to - center, facing)?;
        let flush = time + skin * normal.abs().element_sum() / normal.dot(step);
        (flush <= 1.0 && (!outline.one_way || normal.y < 0.0)).then_some((flush.max(0.0), normal))
    });
    let (fraction, normal) = edges.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Hit {
        position: center + step * fraction,
        normal: normal + 0.0,
        fraction,
        sprite: outline.sprite,
        cell: outline.cell,
    })
}

/// When a box about (0, 0) first touches a segment, and the direction that it is stopped in: by separating axes.
fn sweep_edge(half: Vec2, step: Vec2, from: Vec2, to: Vec2, facing: Vec2) -> Option<(f32, Vec2)> {
    let (mut enter, mut leave, mut normal) = (f32::MIN, f32::MAX, facing);
    for axis in [facing, Vec2::X, Vec2::Y] {
        let (reach, speed, ends) = (half.dot(axis.abs()), step.dot(axis), [from.dot(axis), to.dot(axis)]);
        let (low, high) = (ends[0].min(ends[1]) - reach, ends[0].max(ends[1]) + reach);
        if speed == 0.0 {
            if low > 0.0 || high < 0.0 {
                return None;
            }
            continue;
        }
        let (first, last) = if speed > 0.0 { (low / speed, high / speed) } else { (high / speed, low / speed) };
        if first > enter {
            (enter, normal) = (first, axis * -speed.signum());
        }
        leave = leave.min(last);
    }
    (enter >= 0.0 && enter <= leave + 1e-6).then_some((enter, normal))
}
