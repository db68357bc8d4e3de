//! Rounded boxes, which are also circles, rings and lines. Coverage comes from the distance to the edge.

use dacapo_core::draw::Quad;
use fearless_simd::prelude::*;

use super::span::{Band, Slab, Wide};

#[inline(always)]
pub(super) fn draw<S: Simd>(band: &mut Band<S>, quad: &Quad) {
    let (simd, [radius, stroke]) = (band.simd, quad.shape());
    let color = Wide::<S>::of(S::u32s::splat(simd, quad.color));
    let (half_x, half_y) = (quad.across.length() / 2.0, quad.down.length() / 2.0);
    let (across, down) = (quad.across / (2.0 * half_x), quad.down / (2.0 * half_y));
    let center = quad.origin + (quad.across + quad.down) / 2.0 - 0.5;
    let (rim_x, rim_y) = (half_x + 0.5, half_y + 0.5);
    let slabs = (Slab::new(center, across, -rim_x, rim_x), Slab::new(center, down, -rim_y, rim_y));
    let reach = across.y.abs() * rim_x + down.y.abs() * rim_y;
    let hollow = if stroke > 0.0 { stroke } else { f32::MAX };

    for y in band.rows_between(center.y - reach, center.y + reach) {
        let below = y as f32 - center.y;
        let (enter, leave) = slabs.0.cross(&slabs.1, below);
        let columns = band.columns_between(enter, leave);
        let start = columns.start;
        band.span(
            y,
            columns,
            #[inline(always)]
            |at| {
                let x = Band::counting_from(simd, start + at as i32) - center.x;
                let past_x = (x * across.x + below * across.y).abs() - (half_x - radius);
                let past_y = (x * down.x + below * down.y).abs() - (half_y - radius);
                let (out_x, out_y) = (past_x.max(0.0), past_y.max(0.0));
                let distance = (out_x * out_x + out_y * out_y).sqrt() + past_x.max(past_y).min(0.0) - radius;
                let coverage = (-distance).min(distance + hollow) * 256.0 + 128.5;
                color.scaled(Wide::factor(coverage.max(0.0).min(256.0).to_int::<S::i32s>().bitcast()))
            },
        );
    }
}
