//! The wedges of lights. A pixel's share of each is worked out from the wedge's sides, so neighbours add up to the whole.

use dacapo_core::draw::{Beam, Quad, small_direction};
use dacapo_core::{Rect, Vec2};
use fearless_simd::prelude::*;

use super::span::{Band, Wide};

/// The pixels that a wedge can reach.
#[inline(always)]
pub(super) fn bounds(quad: &Quad) -> Rect {
    let (min, max) = (quad.across.min(quad.down).min(Vec2::ZERO), quad.across.max(quad.down).max(Vec2::ZERO));
    Rect { min: quad.origin + min - 1.0, max: quad.origin + max + 1.0 }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(band: &mut Band<S>, quad: &Quad) {
    let (simd, Beam { radius, falloff, angle, spread, intensity }) = (band.simd, quad.beam());
    let (color, center, area) = (Wide::<S>::of(S::u32s::splat(simd, quad.color)), quad.origin - 0.5, bounds(quad));
    // Each points into the wedge: from its first side, from its second, and from its end.
    let [first, second, end] =
        [quad.across, -quad.down, quad.down - quad.across].map(|side| side.normalize_or_zero().perp());
    let length = -end.dot(quad.across);
    let (facing, outer, inner) =
        (small_direction(angle), small_direction(spread / 2.0).x, small_direction(spread * 0.3).x);
    let (outer, sharpness) =
        if spread > std::f32::consts::TAU - 0.003 { (-2.0, 1.0) } else { (outer, 1.0 / (inner - outer).max(1e-4)) };
    let weights = [0.0, 1.0, 2.0, 3.0].map(|power: f32| (1.0 - (falloff - power).abs()).max(0.0) * intensity * 256.0);
    // A row is inside a side from, or up to, x = slope * y + start.
    let limits = [(first, 0.5), (second, 0.5), (end, length + 0.5)].map(|(inward, offset)| {
        let across = if inward.x.abs() < 1e-6 { 1e-6 } else { inward.x };
        (across > 0.0, -inward.y / across, center.x - offset / across)
    });

    for y in band.rows_between(area.min.y - 0.5, area.max.y - 0.5) {
        let below = y as f32 - center.y;
        let (mut enter, mut leave) = (area.min.x - 0.5, area.max.x - 0.5);
        for (is_from, slope, start) in limits {
            if is_from { enter = enter.max(slope * below + start) } else { leave = leave.min(slope * below + start) }
        }
        let columns = band.columns_between(enter, leave);
        let start = columns.start;
        band.span(
            y,
            columns,
            #[inline(always)]
            |at| {
                let x = Band::counting_from(simd, start + at as i32) - center.x;
                let distance = (x * x + (below * below + 1e-6)).sqrt();
                let inverse = S::f32s::splat(simd, 1.0) / distance;
                // Near the centre the sides' blur narrows, so that it has ended at the side that is most nearly across.
                let narrowing = (inverse * 0.55).max(1.0);
                let past_first = ((x * first.x + below * first.y) * narrowing).max(-0.5).min(0.5);
                let short_of_second = ((x * second.x + below * second.y) * narrowing).max(-0.5).min(0.5);
                let short_of_end = (x * end.x + (below * end.y + length + 0.5)).max(0.0).min(1.0);
                let cone = (((x * facing.x + below * facing.y) * inverse - outer) * sharpness).max(0.0).min(1.0);
                let left = (distance * (-1.0 / radius) + 1.0).max(0.0);
                let level =
                    (left * 8.0).min(1.0) * weights[0] + ((left * weights[3] + weights[2]) * left + weights[1]) * left;
                let amount = (level * cone).min(256.0) * (past_first + short_of_second).max(0.0) * short_of_end + 0.5;
                color.scaled(Wide::factor(amount.to_int::<S::i32s>().bitcast()))
            },
        );
    }
}
