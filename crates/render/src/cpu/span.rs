//! Blending rows of pixels, a vector at a time. Everything that is drawn ends here.
//!
//! The arithmetic is on integers, two channels to a 32-bit lane at a time, so the vector's width can't change it.

use std::ops::Range;

use dacapo_core::Vec2;
use dacapo_core::draw::Batch;
use fearless_simd::prelude::*;

/// The most lanes that a vector of pixels has.
const MOST_LANES: usize = 16;

/// A window into this gives a mask of any number of leading lanes.
static LEADING: [u32; 2 * MOST_LANES] = {
    let mut lanes = [0; 2 * MOST_LANES];
    let mut at = 0;
    while at < MOST_LANES {
        lanes[at] = u32::MAX;
        at += 1;
    }
    lanes
};

/// Some rows of the target, and the batch that is being drawn on them.
pub(super) struct Band<'a, S: Simd> {
    pub simd: S,
    /// The pixels that may be drawn on, in the target's coordinates.
    pub columns: Range<i32>,
    pub rows: Range<i32>,
    pixels: &'a mut [u32],
    width: usize,
    top: usize,
    pub multiply: bool,
}

impl<'a, S: Simd> Band<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, pixels: &'a mut [u32], width: usize, top: usize, batch: &Batch) -> Self {
        let (min, max) = (batch.manner.clip.min.as_ivec2(), batch.manner.clip.max.as_ivec2());
        let rows = min.y.max(top as i32)..max.y.min((top + super::BAND) as i32);
        Self { simd, columns: min.x..max.x, rows, pixels, width, top, multiply: batch.manner.multiply }
    }

    /// Blends `source(n)`, the pixels from the `n`th on, over `columns` of row `y`.
    ///
    /// The last vector may reach past the span. Its spare lanes are made clear, so they write back what they read.
    #[inline(always)]
    pub fn span(&mut self, y: i32, columns: Range<i32>, mut source: impl FnMut(usize) -> S::u32s) {
        let lanes = S::u32s::LEN;
        let start = (y as usize - self.top) * self.width + columns.start as usize;
        let count = (columns.end - columns.start).max(0) as usize;
        let mut done = 0;
        while done < count {
            let mask = &LEADING[MOST_LANES - (count - done).min(lanes)..][..lanes];
            let over = source(done) & S::u32s::from_slice(self.simd, mask);
            let at = start + done;
            match self.pixels.get_mut(at..at + lanes) {
                Some(under) => {
                    blend::<S>(S::u32s::from_slice(self.simd, under), over, self.multiply).store_slice(under)
                }
                None => self.last_vector(at, over),
            }
            done += lanes;
        }
    }

    /// Blends a rectangle, a column of vectors at a time. `source(n, row)` gives a row's pixels from the `n`th on, with both
    /// counted within the rectangle, and is called for a column's rows in order.
    ///
    /// This is `span` for each row, with the mask and the checks lifted out of the loop. If the source is `PLAIN`, it can be called
    /// in any order, and the batch doesn't multiply.
    #[inline(always)]
    pub fn block<const PLAIN: bool>(
        &mut self,
        rows: Range<i32>,
        columns: Range<i32>,
        mut source: impl FnMut(usize, usize) -> S::u32s,
    ) {
        let (simd, lanes, width, multiply) = (self.simd, S::u32s::LEN, self.width, !PLAIN && self.multiply);
        let (height, count) = (rows.len(), columns.len());
        let start = (rows.start as usize - self.top) * width + columns.start as usize;
        let (reach, last_row) = (count.next_multiple_of(lanes), height - 1);
        // The band's last row may have no room for a whole vector, and a very narrow target's other rows too.
        let roomy = if start + last_row * width + reach <= self.pixels.len() {
            height
        } else if reach <= width {
            last_row
        } else {
            0
        };
        let paired = if PLAIN && roomy == height { count - count % (2 * lanes) } else { 0 };
        for done in (0..paired).step_by(2 * lanes) {
            for row in 0..height {
                let to = start + row * width + done;
                // SAFETY: both vectors end within `reach`, which fits after the start of every row.
                let (left, right) = unsafe { self.pixels.get_unchecked_mut(to..to + 2 * lanes) }.split_at_mut(lanes);
                let (first, second) = (source(done, row), source(done + lanes, row));
                blend::<S>(S::u32s::from_slice(simd, left), first, false).store_slice(left);
                blend::<S>(S::u32s::from_slice(simd, right), second, false).store_slice(right);
            }
        }
        for done in (paired..count).step_by(lanes) {
            let mask = S::u32s::from_slice(simd, &LEADING[MOST_LANES - (count - done).min(lanes)..][..lanes]);
            let pixels = &mut self.pixels[start..];
            for row in 0..roomy {
                let to = row * width + done;
                // SAFETY: `done + lanes` is at most `reach`, which fits after the start of each of these rows.
                let under = unsafe { pixels.get_unchecked_mut(to..to + lanes) };
                blend::<S>(S::u32s::from_slice(simd, under), source(done, row) & mask, multiply).store_slice(under);
            }
            for row in roomy..height {
                self.last_vector(start + row * width + done, source(done, row) & mask);
            }
        }
    }

    /// At the very end of the band there may not be a whole vector to read.
    #[inline(always)]
    fn last_vector(&mut self, at: usize, over: S::u32s) {
        #[cold]
        #[inline(never)]
        fn finish<S: Simd>(simd: S, under: &mut [u32], over: &[u32], multiply: bool) {
            let mut padded = S::u32s::splat(simd, 0);
            padded.as_mut_slice()[..under.len()].copy_from_slice(under);
            under.copy_from_slice(
                &blend::<S>(padded, S::u32s::from_slice(simd, over), multiply).as_slice()[..under.len()],
            );
        }
        let mut spilled = [0; MOST_LANES];
        over.store_slice(&mut spilled[..S::u32s::LEN]);
        let end = self.pixels.len().min(at + S::u32s::LEN);
        finish(self.simd, &mut self.pixels[at..end], &spilled[..S::u32s::LEN], self.multiply);
    }

    /// The rows of this band whose samples lie from `top` up to `bottom`.
    #[inline(always)]
    pub fn rows_between(&self, top: f32, bottom: f32) -> Range<i32> {
        between(&self.rows, top, bottom)
    }

    /// The columns that may be drawn on and whose samples lie from `left` up to `right`.
    #[inline(always)]
    pub fn columns_between(&self, left: f32, right: f32) -> Range<i32> {
        between(&self.columns, left, right)
    }

    /// `x`, `x + 1` and so on, exactly.
    #[inline(always)]
    pub fn counting_from(simd: S, x: i32) -> S::f32s {
        const STEPS: [f32; MOST_LANES] = [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.];
        S::f32s::from_slice(simd, &STEPS[..S::f32s::LEN]) + x as f32
    }
}

#[inline(always)]
fn between(limits: &Range<i32>, from: f32, to: f32) -> Range<i32> {
    let (low, high) = (limits.start as f32, limits.end as f32);
    // Written so that a NaN takes the limit.
    let whole = |at: f32| {
        let above = if at > low { at } else { low };
        // SAFETY: the number lies between two `i32`s, or is the upper one. A checked cast is much of a short row's cost.
        unsafe { (if above < high { above } else { high }).ceil().to_int_unchecked::<i32>() }
    };
    whole(from)..whole(to)
}

/// The strip of the plane between two parallel lines, which is half of what bounds a turned quad.
#[derive(Clone, Copy)]
pub(super) struct Slab {
    /// Where row 0 enters and leaves it.
    enter: f32,
    leave: f32,
    /// How those move from row to row.
    slope: f32,
}

impl Slab {
    /// The points `p` for which `gradient.dot(p - origin)` is from `low` to `high`.
    #[inline(always)]
    pub fn new(origin: Vec2, gradient: Vec2, low: f32, high: f32) -> Self {
        // A strip that lies along the rows holds all of each row that it has, and the rows are bounded elsewhere.
        if gradient.x.abs() <= gradient.y.abs() * 1e-5 {
            return Self { enter: f32::MIN, leave: f32::MAX, slope: 0.0 };
        }
        let (a, b) = (origin.x + low / gradient.x, origin.x + high / gradient.x);
        Self { enter: if a < b { a } else { b }, leave: if a < b { b } else { a }, slope: -gradient.y / gradient.x }
    }
}

/// Goes down the rows of a turned quad, and gives each one's columns. It works them out a vector of rows at a time.
pub(super) struct Rows<S: Simd> {
    rows: Range<i32>,
    slabs: [Slab; 2],
    origin: Vec2,
    /// Where those rows begin and end, and how many of them have been given.
    ends: [S::i32s; 2],
    given: usize,
}

impl<S: Simd> Rows<S> {
    /// The strips have been made about `origin`.
    #[inline(always)]
    pub fn new(band: &Band<S>, rows: Range<i32>, slabs: [Slab; 2], origin: Vec2) -> Self {
        Self { rows, slabs, origin, ends: [S::i32s::splat(band.simd, 0); 2], given: S::i32s::LEN }
    }

    #[inline(always)]
    pub fn next(&mut self, band: &Band<S>) -> Option<(i32, Range<i32>)> {
        let y = self.rows.next()?;
        if self.given == S::i32s::LEN {
            let (down, [one, other]) = (Band::counting_from(band.simd, y) - self.origin.y, self.slabs);
            let (a, b, Range { start, end }) = (down * one.slope, down * other.slope, band.columns.clone());
            let crossings = [(a + one.enter).max(b + other.enter), (a + one.leave).min(b + other.leave)];
            for (whole, at) in self.ends.iter_mut().zip(crossings) {
                *whole = at.max(start as f32).min(end as f32).ceil().to_int::<S::i32s>().max(start).min(end);
            }
            self.given = 0;
        }
        let lane = self.given % S::i32s::LEN;
        self.given += 1;
        Some((y, self.ends[0].as_slice()[lane]..self.ends[1].as_slice()[lane]))
    }
}

/// Pixels with each channel in 16 bits: blue and red, then green and alpha.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd>(pub S::u16s, pub S::u16s);

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn of(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self(pairs & 0xff, pairs >> 8)
    }

    /// A factor from 0 to 256 in each 32-bit lane, for all four channels.
    #[inline(always)]
    pub fn factor(amount: S::u32s) -> Self {
        let both = (amount | amount << 16).bitcast();
        Self(both, both)
    }

    /// Channels from 0 to 255 as factors from 0 to 256.
    #[inline(always)]
    pub fn as_factor(self) -> Self {
        Self(self.0 + (self.0 >> 7), self.1 + (self.1 >> 7))
    }

    /// Each channel times its `factor`, over 256.
    #[inline(always)]
    pub fn scaled(self, factor: Self) -> S::u32s {
        Self(self.0 * factor.0, self.1 * factor.1).narrowed()
    }

    /// `amount` (a factor) of the way to `other`, times 256.
    #[inline(always)]
    pub fn toward(self, other: Self, amount: Self) -> Self {
        let rest = Self(!amount.0 + 257, !amount.1 + 257);
        Self(self.0 * rest.0 + other.0 * amount.0, self.1 * rest.1 + other.1 * amount.1)
    }

    /// Over 256, rounded.
    #[inline(always)]
    pub fn rounded(self) -> Self {
        Self((self.0 + 128) >> 8, (self.1 + 128) >> 8)
    }

    /// Over 256, rounded, as pixels.
    #[inline(always)]
    pub fn narrowed(self) -> S::u32s {
        ((self.0 + 128) >> 8 | (self.1 + 128) & 0xff00).bitcast()
    }
}

#[inline(always)]
fn blend<S: Simd>(under: S::u32s, over: S::u32s, multiply: bool) -> S::u32s {
    let add =
        |a: S::u32s, b: S::u32s| -> S::u32s { a.bitcast::<S::u8s>().saturating_add(b.bitcast::<S::u8s>()).bitcast() };
    if multiply {
        let through = Wide::<S>::factor(!over >> 24).0;
        return Wide::<S>::of(under).scaled(Wide::of(add(over, (through | through << 8).bitcast())).as_factor());
    }
    // Times 256 less the alpha, over 256, rounded down: within 1 of the true value, and exact for a clear pixel, an
    // opaque one, and white. It takes a third fewer operations than rounding properly.
    let (Wide(even, odd), alpha) = (Wide::<S>::of(under), Wide::<S>::factor(over >> 24).0);
    let through = !alpha + 257;
    add(over, ((even * through) >> 8 | (odd * through) & 0xff00).bitcast())
}
