//! Vertex-coloured triangles. Their edges are worked out in integers, so neighbours meet without a gap or overlap.

use dacapo_core::draw::Vertex;
use fearless_simd::prelude::*;

use super::span::Band;

#[inline(always)]
pub(super) fn draw<S: Simd>(band: &mut Band<S>, corners: &[Vertex; 3]) {
    /// Keeps the products of two differences inside 64 bits.
    const FARTHEST: f32 = (1 << 29) as f32;
    let simd = band.simd;
    // In sixteenths of a pixel, from the centre of pixel (0, 0).
    let [a, mut b, mut c] = corners
        .map(|corner| corner.position.to_array().map(|axis| (axis * 16.0).clamp(-FARTHEST, FARTHEST) as i64 - 8));
    let winding = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if winding == 0 {
        return;
    }
    if winding < 0 {
        std::mem::swap(&mut b, &mut c);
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

    let (top, bottom) = (a[1].min(b[1]).min(c[1]), a[1].max(b[1]).max(c[1]));
    for y in ((top + 15) >> 4).max(band.rows.start.into())..((bottom + 15) >> 4).min(band.rows.end.into()) {
        let (mut start, mut end) = (i64::from(band.columns.start), i64::from(band.columns.end));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let (upper, lower) = if from[1] < to[1] { (from, to) } else { (to, from) };
            if (upper[1]..lower[1]).contains(&(y * 16)) {
                // The first pixel whose centre is on the edge or right of it.
                let height = lower[1] - upper[1];
                let crossing = upper[0] * height + (lower[0] - upper[0]) * (y * 16 - upper[1]);
                let pixel = -(-crossing).div_euclid(height * 16);
                if from[1] < to[1] { end = end.min(pixel) } else { start = start.max(pixel) }
            }
        }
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
