//! Vertex-coloured triangles. Their edges are worked out in integers, so neighbours meet without a gap or overlap.

use std::ops::Range;

use dacapo_core::Vec2;
use dacapo_core::draw::Vertex;
use fearless_simd::prelude::*;

use super::span::Band;

/// Goes down an edge a row at a time, with no division.
struct Edge {
    /// The first pixel whose centre is on the edge or right of it, and by how much, in `unit`s to a pixel.
    pixel: i64,
    spare: i64,
    unit: i64,
    /// What those change by.
    slope: (i64, i64),
}

impl Edge {
    #[inline(always)]
    fn new(upper: [i64; 2], lower: [i64; 2], row: i64) -> Self {
        let (height, run) = ((lower[1] - upper[1]).max(1), lower[0] - upper[0]);
        let (unit, crossing) = (height * 16, upper[0] * height + run * (row * 16 - upper[1]));
        let ceiling = |amount: i64| (-(-amount).div_euclid(unit), (-amount).rem_euclid(unit));
        let (pixel, spare) = ceiling(crossing);
        Self { pixel, spare, unit, slope: ceiling(run * 16) }
    }

    #[inline(always)]
    fn step(&mut self) {
        let carry = i64::from(self.spare + self.slope.1 >= self.unit);
        self.pixel += self.slope.0 - carry;
        self.spare += self.slope.1 - carry * self.unit;
    }
}

/// A triangle's colours: each channel is a plane through its values at the corners.
struct Colors {
    origin: Vec2,
    first: [f32; 4],
    across: [f32; 4],
    down: [f32; 4],
    /// The one colour that it has, if so.
    flat: Option<u32>,
}

impl Colors {
    #[inline(always)]
    fn new([a, b, c]: &[Vertex; 3]) -> Self {
        let flat = Some(a.color).filter(|&color| color == b.color && color == c.color);
        let mut colors = Self { origin: a.position - 0.5, first: [0.0; 4], across: [0.0; 4], down: [0.0; 4], flat };
        let (to_second, to_third) = (b.position - a.position, c.position - a.position);
        let area = to_second.perp_dot(to_third);
        for channel in 0..if flat.is_none() { 4 } else { 0 } {
            let value = |corner: &Vertex| f32::from(corner.color.to_le_bytes()[channel]);
            let slope = (to_second.perp() * (value(c) - value(a)) - to_third.perp() * (value(b) - value(a))) / area;
            colors.first[channel] = value(a) + 0.5;
            (colors.across[channel], colors.down[channel]) = if slope.is_finite() { slope.into() } else { (0.0, 0.0) };
        }
        colors
    }

    /// The pixels from (x, y) on.
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, x: i32, y: i32) -> S::u32s {
        let mut pixels = S::u32s::splat(simd, self.flat.unwrap_or(0));
        if self.flat.is_none() {
            let (x, below) = (Band::counting_from(simd, x) - self.origin.x, y as f32 - self.origin.y);
            for channel in 0..4 {
                let value = x * self.across[channel] + (self.first[channel] + self.down[channel] * below);
                pixels |= value.max(0.0).min(255.0).to_int::<S::i32s>().bitcast::<S::u32s>() << (8 * channel as u32);
            }
        }
        pixels
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(band: &mut Band<S>, corners: &[Vertex; 3]) {
    /// Keeps the products of two differences inside 64 bits.
    const FARTHEST: f32 = (1 << 29) as f32;
    // In sixteenths of a pixel, from the centre of pixel (0, 0).
    let fixed = |axis: f32| i64::from((axis * 16.0).clamp(-FARTHEST, FARTHEST) as i32 - 8);
    let place = |corner: usize| [fixed(corners[corner].position.x), fixed(corners[corner].position.y)];
    let by_height = |one: [i64; 2], other: [i64; 2]| if one[1] <= other[1] { (one, other) } else { (other, one) };
    let (a, b) = by_height(place(0), place(1));
    let (b, c) = by_height(b, place(2));
    let (a, b) = by_height(a, b);
    let winding = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    let whole = |at: i64, limits: &Range<i32>| ((at + 15) >> 4).max(limits.start.into()).min(limits.end.into()) as i32;
    let (left, right) = (a[0].min(b[0]).min(c[0]), a[0].max(b[0]).max(c[0]));
    let (rows, columns) =
        (whole(a[1], &band.rows)..whole(c[1], &band.rows), whole(left, &band.columns)..whole(right, &band.columns));
    if winding == 0 || rows.is_empty() || columns.is_empty() {
        return;
    }
    let (simd, colors) = (band.simd, Colors::new(corners));
    let (turn, top) = (whole(b[1], &band.rows), rows.start.into());
    let (mut long, mut short) = (Edge::new(a, c, top), Edge::new(a, b, top));
    for y in rows {
        if y == turn {
            short = Edge::new(b, c, y.into());
        }
        let (left, right) = if winding > 0 { (long.pixel, short.pixel) } else { (short.pixel, long.pixel) };
        let (start, end) = (left.max(columns.start.into()), right.min(columns.end.into()));
        long.step();
        short.step();
        if start < end {
            band.span(
                y,
                start as i32..end as i32,
                #[inline(always)]
                |at| colors.at(simd, start as i32 + at as i32, y),
            );
        }
    }
}
