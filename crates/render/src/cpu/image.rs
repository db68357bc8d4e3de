//! Textured quads.

use std::convert::identity;
use std::ops::Range;

use dacapo_core::draw::{Page, Quad, QuadKind};
use dacapo_core::{Vec2, vec2};
use fearless_simd::prelude::*;

use super::span::{Band, Rows, Slab, Wide};
use crate::NUDGE;

/// A page's texels, with its spare ones.
#[derive(Clone, Copy)]
pub(super) struct Texels<'a> {
    pixels: &'a [u32],
    stride: usize,
}

impl<'a> Texels<'a> {
    #[inline(always)]
    pub fn of(page: &'a Page) -> Self {
        Self { pixels: page.pixels(), stride: page.size().x as usize }
    }
}

/// A quad's colour and whether it is a silhouette, unless it leaves the texels as they are.
type Tint<S> = Option<(Wide<S>, bool)>;

#[inline(always)]
fn tinted<S: Simd>(texels: S::u32s, tint: Tint<S>) -> S::u32s {
    match tint {
        Some((tint, false)) => Wide::of(texels).scaled(tint),
        Some((tint, true)) => Wide::factor(texels >> 24).scaled(tint),
        None => texels,
    }
}

#[inline(always)]
pub(super) fn draw<S: Simd>(band: &mut Band<S>, quad: &Quad, texels: Texels) {
    let silhouette = quad.kind & Quad::SILHOUETTE != 0;
    let tint = if quad.color == u32::MAX && !silhouette {
        None
    } else {
        Some((Wide::of(S::u32s::splat(band.simd, quad.color)).as_factor(), silhouette))
    };
    let [left, top, right, bottom] = quad.source.map(i32::from);
    let size = vec2((right - left) as f32, (bottom - top) as f32) / 2.0;
    let unscaled =
        (quad.across.x.abs() == size.x) & (quad.down.y == size.y) & (quad.across.y == 0.0) & (quad.down.x == 0.0);
    // Reading backward starts a vector before the texel, which the very first rows of a page have no room for.
    let room = quad.across.x > 0.0 || ((top - 1) / 2) as usize * texels.stride + left as usize / 2 > S::u32s::LEN + 1;
    if unscaled && room {
        copy(band, quad, texels, tint);
    } else if quad.kind() == QuadKind::Nearest {
        resample::<S, false>(band, quad, size, texels, tint);
    } else {
        resample::<S, true>(band, quad, size, texels, tint);
    }
}

/// How one axis of an unscaled quad maps to texels.
struct Axis {
    pixels: Range<i32>,
    /// The texel of the first pixel.
    texel: i32,
    /// How much of the next texel along is mixed in, in 256ths.
    fraction: u32,
}

impl Axis {
    /// The quad starts at the pixel coordinate `start`, and shows the half texels from `from` to `to`, either way.
    #[inline(always)]
    fn new(start: f32, from: i32, to: i32, smooth: bool, limits: &Range<i32>) -> Self {
        // In sixteenths, where pixel 0's centre is relative to the start, and then in the source.
        let lead = 8 - (start * 16.0) as i32;
        let (step, length) = ((to - from).signum(), (to - from).abs() * 8);
        let source = from * 8 + step * lead;
        let fraction = if smooth { (step * (source - 8)) & 15 } else { 0 };
        // With no mixing, half a texel of clear border draws nothing.
        let (skip, drop) = if fraction == 0 { ((from & 1) * 8, (to & 1) * 8) } else { (0, 0) };
        let pixels = ((skip - lead + 15) >> 4).max(limits.start)..((length - drop - lead + 15) >> 4).min(limits.end);
        let center = source + step * pixels.start * 16;
        // A centre on a texel's edge takes the texel ahead, as the nudge has it.
        let behind = if smooth { 8 } else { 0 };
        let texel = if step > 0 { (center - behind) >> 4 } else { (center + behind - 1) >> 4 };
        Self { pixels, texel, fraction: fraction as u32 * 16 }
    }
}

/// A quad that is upright and a texel to a pixel, so that rows of texels can be read whole.
#[inline(always)]
fn copy<S: Simd>(band: &mut Band<S>, quad: &Quad, texels: Texels, tint: Tint<S>) {
    let simd = band.simd;
    let [left, top, right, bottom] = quad.source.map(i32::from);
    let (smooth, mirrored) = (quad.kind() == QuadKind::Smooth, quad.across.x < 0.0);
    let x = match mirrored {
        false => Axis::new(quad.origin.x, left, right, smooth, &band.columns),
        true => Axis::new(quad.origin.x + quad.across.x, right, left, smooth, &band.columns),
    };
    let y = Axis::new(quad.origin.y, top, bottom, smooth, &band.rows);
    if x.pixels.is_empty() || y.pixels.is_empty() {
        return;
    }
    let (first, stride, lanes) = (y.texel as usize * texels.stride + x.texel as usize, texels.stride, S::u32s::LEN);
    // A row is read up to a whole vector and a texel past its end, and the row after the last if they are mixed.
    let (reach, more_rows) =
        (x.pixels.len().next_multiple_of(lanes) + 1, y.pixels.len() - usize::from(y.fraction == 0));
    let (least, most) = if mirrored { (reach - 1, 1) } else { (0, reach) };
    assert!(first >= least && first + more_rows * stride + most <= texels.pixels.len());
    // Only as an argument can a closure be marked for inlining, without which it would lack the vector instructions.
    let read = identity(
        #[inline(always)]
        |at: usize, row: usize, mirrored: bool| {
            let from = if mirrored { first + row * stride + 1 - at - lanes } else { first + row * stride + at };
            // SAFETY: `at + lanes` is at most `reach`, and `row` at most `more_rows`, which have just been checked.
            let texels = S::u32s::from_slice(simd, unsafe { texels.pixels.get_unchecked(from..from + lanes) });
            if mirrored { texels.reverse() } else { texels }
        },
    );

    // The commonest cases get copies of the loop from which the compiler has dropped the others.
    match (x.fraction | y.fraction == 0 && !band.multiply, mirrored, tint) {
        (true, false, None) => {
            return band.block::<true>(
                y.pixels,
                x.pixels,
                #[inline(always)]
                |at, row| read(at, row, false),
            );
        }
        (true, false, Some((tint, false))) => {
            let source = identity(
                #[inline(always)]
                |at, row| Wide::of(read(at, row, false)).scaled(tint),
            );
            return band.block::<true>(y.pixels, x.pixels, source);
        }
        (true, ..) => {
            return band.block::<true>(
                y.pixels,
                x.pixels,
                #[inline(always)]
                |at, row| tinted(read(at, row, mirrored), tint),
            );
        }
        _ => {}
    }
    let [along, below] = [x.fraction, y.fraction].map(|fraction| Wide::<S>::factor(S::u32s::splat(simd, fraction)));
    let mixed = identity(
        #[inline(always)]
        |at: usize, row: usize| {
            Wide::<S>::of(read(at, row, mirrored)).toward(Wide::of(read(at + 1, row, mirrored)), along).rounded()
        },
    );
    // Each row of texels is mixed along itself once, for the two rows of pixels that it is in.
    let mut lower = along;
    let mut between = identity(
        #[inline(always)]
        |at: usize, row: usize| {
            let upper = if row == 0 { mixed(at, 0) } else { lower };
            lower = mixed(at, (row + 1).min(more_rows));
            upper.toward(lower, below).narrowed()
        },
    );
    match tint {
        None => band.block::<false>(y.pixels, x.pixels, between),
        Some(_) => band.block::<false>(
            y.pixels,
            x.pixels,
            #[inline(always)]
            |at, row| tinted(between(at, row), tint),
        ),
    }
}

#[inline(always)]
fn bilinear<S: Simd>(upper: [S::u32s; 2], lower: [S::u32s; 2], along: Wide<S>, below: Wide<S>) -> S::u32s {
    let upper = Wide::of(upper[0]).toward(Wide::of(upper[1]), along).rounded();
    let lower = Wide::of(lower[0]).toward(Wide::of(lower[1]), along).rounded();
    upper.toward(lower, below).narrowed()
}

/// A quad at any scale and angle.
#[inline(always)]
fn resample<S: Simd, const SMOOTH: bool>(band: &mut Band<S>, quad: &Quad, size: Vec2, texels: Texels, tint: Tint<S>) {
    let simd = band.simd;
    let area = quad.across.perp_dot(quad.down);
    // How far across and down the quad a step of a pixel goes, from 0 to 1.
    let (across, down) = (-quad.down.perp() / area, quad.across.perp() / area);
    let Some(last) = texels.pixels.len().checked_sub(if SMOOTH { texels.stride + 2 } else { 1 }) else { return };
    if !(across + down).is_finite() {
        return;
    }
    // Pixel (x, y) is sampled at (x, y) - origin.
    let origin = quad.origin - (0.5 + NUDGE);
    let slabs = [Slab::new(origin, across, 0.0, 1.0), Slab::new(origin, down, 0.0, 1.0)];
    let (middle, reach) =
        (origin.y + (quad.across.y + quad.down.y) / 2.0, (quad.across.y.abs() + quad.down.y.abs()) / 2.0);

    // Places in the source are in 256ths of a texel from its corner, so that where it is packed makes no difference.
    // Smooth sampling takes the nudge back, and starts half a texel earlier to find the first of its four texels.
    let [left, top, ..] = quad.source.map(|half| i32::from(half) * 128 - if SMOOTH { 128 } else { 0 });
    let (from, extent) = (if SMOOTH { quad.origin - 0.5 } else { origin }, size * 256.0);
    let (u, v) = (across * extent.x, down * extent.y);
    let mut rows = Rows::new(band, band.rows_between(middle - reach, middle + reach), slabs, origin);
    while let Some((y, columns)) = rows.next(band) {
        let below = y as f32 - from.y;
        let start = columns.start;
        band.span(
            y,
            columns,
            #[inline(always)]
            |at| {
                let x = Band::counting_from(simd, start + at as i32) - from.x;
                let u = (x * u.x + below * u.y).max(0.0).min(extent.x - 1.0).to_int::<S::i32s>() + left;
                let v = (x * v.x + below * v.y).max(0.0).min(extent.y - 1.0).to_int::<S::i32s>() + top;
                let index = ((v >> 8) * texels.stride as i32 + (u >> 8)).bitcast::<S::u32s>().min(last as u32);
                if !SMOOTH {
                    let mut nearest = index;
                    for texel in nearest.as_mut_slice() {
                        // SAFETY: every index is at most `last`, which is less than the length.
                        *texel = unsafe { *texels.pixels.get_unchecked(*texel as usize) };
                    }
                    return tinted(nearest, tint);
                }
                // SAFETY: every index is at most `last`, which leaves a row and two texels before the end.
                let (upper, lower) = unsafe {
                    (pairs::<S>(simd, texels.pixels, index), pairs::<S>(simd, &texels.pixels[texels.stride..], index))
                };
                tinted(
                    bilinear::<S>(upper, lower, Wide::factor((u & 0xff).bitcast()), Wide::factor((v & 0xff).bitcast())),
                    tint,
                )
            },
        );
    }
}

/// The texel at each index, and the one after it. Each pair is one load.
///
/// # Safety
/// Every index, plus one, must be inside `texels`.
#[inline(always)]
unsafe fn pairs<S: Simd>(simd: S, texels: &[u32], index: S::u32s) -> [S::u32s; 2] {
    let mut halves = [S::u64s::splat(simd, 0); 2];
    for (half, indexes) in halves.iter_mut().zip(index.as_slice().chunks_exact(S::u64s::LEN)) {
        for (pair, &index) in half.as_mut_slice().iter_mut().zip(indexes) {
            // SAFETY: the caller has promised that both texels are there.
            *pair = unsafe { texels.as_ptr().add(index as usize).cast::<u64>().read_unaligned() };
        }
    }
    halves[0].bitcast::<S::u32s>().deinterleave(halves[1].bitcast::<S::u32s>()).into()
}
