//! Vertex-coloured triangles. Their edges are worked out in integers, so neighbours meet without a gap or overlap.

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

#[inline(always)]
pub(super) fn draw<S: Simd>(band: &mut Band<S>, corners: &[Vertex; 3]) {
    /// Keeps the products of two differences inside 64 bits.
    const FARTHEST: f32 = (1 << 29) as f32;
    let simd = band.simd;
    // In sixteenths of a pixel, from the centre of pixel (0, 0).
    let [a, b, c] = corners
        .map(|corner| corner.position.to_array().map(|axis| (axis * 16.0).clamp(-FARTHEST, FARTHEST) as i64 - 8));
    let by_height = |one: [i64; 2], other: [i64; 2]| if one[1] <= other[1] { (one, other) } else { (other, one) };
    let (a, b) = by_height(a, b);
    let (b, c) = by_height(b, c);
    let (a, b) = by_height(a, b);
    let winding = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if winding == 0 {
        return;
    }

    // Each channel is a plane through its values at the corners.
    let origin = corners[0].position - 0.5;
    let (to_second, to_third) = (corners[1].position - corners[0].position, corners[2].position - corners[0].position);
    let area = to_second.perp_dot(to_third);
    let planes = [0, 8, 16, 24].map(|shift| {
        let [first, second, third] = corners.map(|corner| f32::from((corner.color >> shift) as u8));
        let gradient = (to_second.perp() * (third - first) - to_third.perp() * (second - first)) / area;
        (first + 0.5, if gradient.is_finite() { gradient } else { Default::default() })
    });
    let level = planes.iter().all(|(_, gradient)| gradient.x == 0.0);

    let row = |corner: [i64; 2]| ((corner[1] + 15) >> 4).clamp(band.rows.start.into(), band.rows.end.into());
    let (columns, rows) = (band.columns.clone(), row(a)..row(c));
    let (turn, mut long, mut short) = (row(b), Edge::new(a, c, rows.start), Edge::new(a, b, rows.start));
    for y in rows {
        if y == turn {
            short = Edge::new(b, c, y);
        }
        let (left, right) = if winding > 0 { (long.pixel, short.pixel) } else { (short.pixel, long.pixel) };
        let (start, end) = (left.max(columns.start.into()), right.min(columns.end.into()));
        long.step();
        short.step();
        if start >= end {
            continue;
        }
        let below = y as f32 - origin.y;
        let bases = planes.map(|(first, gradient)| first + gradient.y * below);
        let flat = u32::from_le_bytes(bases.map(|base| base as u8));
        band.span(
            y as i32,
            start as i32..end as i32,
            #[inline(always)]
            |at| {
                let mut pixels = S::u32s::splat(simd, if level { flat } else { 0 });
                if !level {
                    let x = Band::counting_from(simd, start as i32 + at as i32) - origin.x;
                    for channel in 0..4 {
                        let value = (x * planes[channel].1.x + bases[channel]).max(0.0).min(255.0);
                        pixels |= value.to_int::<S::i32s>().bitcast::<S::u32s>() << (8 * channel as u32);
                    }
                }
                pixels
            },
        );
    }
}
