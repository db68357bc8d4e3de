//! Rounded boxes, which are also circles, rings and lines. Coverage comes from the distance to the edge.

use std::convert::identity;

use dacapo_core::draw::Quad;
use fearless_simd::prelude::*;

use super::span::{Band, Rows, Slab, Wide};

#[inline(always)]
pub(super) fn draw<S: Simd>(band: &mut Band<S>, quad: &Quad) {
    let (simd, [radius, stroke]) = (band.simd, quad.shape());
    let color = Wide::<S>::of(S::u32s::splat(simd, quad.color));
    let (half_x, half_y) = (quad.across.length() / 2.0, quad.down.length() / 2.0);
    let (across, down) = (quad.across / (2.0 * half_x), quad.down / (2.0 * half_y));
    let center = quad.origin + (quad.across + quad.down) / 2.0 - 0.5;
    if !(center + across + down).is_finite() {
        return;
    }
    // The rows of the box with its sides moved out by so much.
    let grown = identity(
        #[inline(always)]
        |band: &Band<S>, margin: f32| {
            let (x, y) = (half_x + margin, half_y + margin);
            let reach = across.y.abs() * x + down.y.abs() * y;
            let rows = band.rows_between(center.y - reach, center.y + reach);
            (
                rows.clone(),
                Rows::new(band, rows, [Slab::new(center, across, -x, x), Slab::new(center, down, -y, y)], center),
            )
        },
    );
    let hollow = if stroke > 0.0 { stroke } else { f32::MAX };
    let shade = identity(
        #[inline(always)]
        |x: i32, y: i32| {
            // How far each pixel is past the box that the corners are centred on, each way.
            let (x, below) = (Band::counting_from(simd, x) - center.x, y as f32 - center.y);
            let past_x = (x * across.x + below * across.y).abs() - (half_x - radius);
            let past_y = (x * down.x + below * down.y).abs() - (half_y - radius);
            let mut past = past_x.max(past_y);
            // Most of a line or a box is beside no corner.
            if past_x.min(past_y).simd_gt(0.0).any_true() {
                let (out_x, out_y) = (past_x.max(0.0), past_y.max(0.0));
                past = (out_x * out_x + out_y * out_y).sqrt() + past.min(0.0);
            }
            let coverage = (-(past - radius)).min(past - radius + hollow) * 256.0 + 128.5;
            color.scaled(Wide::factor(coverage.max(0.0).min(256.0).to_int::<S::i32s>().bitcast()))
        },
    );

    let (_, mut rows) = grown(band, 0.5);
    // Past this depth it is all filled, or all hollow. A corner's curve comes 0.3 of its radius further in than its sides.
    let depth = stroke + 1.0 + 0.3 * radius;
    if half_x.min(half_y) - depth < 12.0 {
        while let Some((y, columns)) = rows.next(band) {
            band.span(
                y,
                columns.clone(),
                #[inline(always)]
                |at| shade(columns.start + at as i32, y),
            );
        }
        return;
    }
    let (inner_rows, mut inner) = grown(band, -depth);
    while let Some((y, columns)) = rows.next(band) {
        let core = if inner_rows.contains(&y) { inner.next(band) } else { None };
        let core = core.map(|(_, core)| core.start.max(columns.start)..core.end.min(columns.end));
        let core = core.filter(|core| !core.is_empty()).unwrap_or(columns.end..columns.end);
        if stroke == 0.0 && !core.is_empty() {
            band.span(
                y,
                core.clone(),
                #[inline(always)]
                |_| S::u32s::splat(simd, quad.color),
            );
        }
        for edge in [columns.start..core.start, core.end..columns.end] {
            band.span(
                y,
                edge.clone(),
                #[inline(always)]
                |at| shade(edge.start + at as i32, y),
            );
        }
    }
}
