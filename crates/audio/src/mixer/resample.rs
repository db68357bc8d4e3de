//! Band-limited rate conversion, by a windowed sinc at any ratio.

use std::sync::LazyLock;

use fearless_simd::{Simd, SimdBase, f32x16};

use super::BLOCK;

/// The most input frames to an output frame.
pub(super) const FASTEST: f64 = 16.0;

/// How far the widest kernel reaches to either side.
pub(super) const REACH: usize = 192;

/// One side of the frames about a voice's place.
pub(super) type Side = [f32; 2 * REACH + BLOCK * FASTEST as usize + 2];

/// The least that a kernel spans, in frames of the lower rate. That passes up to 0.4 of it, and is 70 dB down from 0.6.
const TAPS: f64 = 22.5;

/// Sums are kept in this many lanes whatever the CPU has, so that they round alike on all.
pub(super) const LANES: usize = 16;

pub(super) type Lanes = [f32; LANES];

/// One frame, in places that are counted in fixed point.
pub(super) const ONE: u64 = 1 << 32;

/// There are two to this power of phases between one frame and the next, and weights are interpolated between those.
const PHASE_BITS: u32 = 6;

/// The filter for steps of up to some size.
pub(super) struct Kernel {
    fastest: f64,
    vectors: usize,
    /// By phase: each vector of weights, and what each fixed-point unit toward the next phase adds to it.
    weights: Vec<Aligned>,
}

#[repr(align(64))]
struct Aligned(Lanes, Lanes);

/// One for each quarter of an octave by which a sound is sped up.
pub(super) static KERNELS: LazyLock<Vec<Kernel>> = LazyLock::new(|| (0..=16).map(Kernel::new).collect());

impl Kernel {
    fn new(quarters: u32) -> Self {
        let stretch = libm::exp2(f64::from(quarters) / 4.0);
        let vectors = (TAPS * stretch / LANES as f64).ceil() as usize;
        let half = (vectors * LANES / 2) as f64;
        let row = |phase: u32| -> Vec<f32> {
            let distances =
                (1..=vectors * LANES).map(|tap| tap as f64 - half - f64::from(phase) / f64::from(1 << PHASE_BITS));
            let row: Vec<_> = distances.map(|distance| sinc(distance / stretch) * kaiser(distance / half)).collect();
            let sum: f64 = row.iter().sum();
            row.iter().map(|weight| (weight / sum) as f32).collect()
        };
        let rows: Vec<_> = (0..=1 << PHASE_BITS).map(row).collect();
        let pairs =
            rows.windows(2).flat_map(|rows| rows[0].as_chunks::<LANES>().0.iter().zip(rows[1].as_chunks::<LANES>().0));
        let units = (ONE >> PHASE_BITS) as f32;
        let weights = pairs
            .map(|(this, next)| Aligned(*this, std::array::from_fn(|lane| flush((next[lane] - this[lane]) / units))));
        Self { fastest: stretch * 1.01, vectors, weights: weights.collect() }
    }

    /// `step` is at most [`FASTEST`].
    pub fn for_step(kernels: &[Self], step: f64) -> &Self {
        &kernels[kernels.iter().take_while(|kernel| kernel.fastest < step).count()]
    }

    /// How many frames after a place it reads.
    pub fn reach(&self) -> usize {
        self.vectors * LANES / 2
    }

    /// Adds each of `sides`, read along `way`, to the lanes of `sums`.
    #[inline(always)]
    pub fn add<S: Simd, const SIDES: usize>(&self, simd: S, sides: [&Side; SIDES], way: Way, sums: &mut [[Lanes; 2]]) {
        // With these known, the commonest loops unroll and lose their checks.
        match (self.vectors, way.slopes == [0.0; 2]) {
            (2, true) => self.add_vectors(simd, (2, true), sides, way, sums),
            (2, false) => self.add_vectors(simd, (2, false), sides, way, sums),
            (3, _) => self.add_vectors(simd, (3, false), sides, way, sums),
            (vectors, _) => self.add_vectors(simd, (vectors, false), sides, way, sums),
        }
    }

    #[inline(always)]
    fn add_vectors<S: Simd, const SIDES: usize>(
        &self,
        simd: S,
        (vectors, steady): (usize, bool),
        sides: [&Side; SIDES],
        Way { place, step, gains, slopes }: Way,
        sums: &mut [[Lanes; 2]],
    ) {
        let (mut left, mut right) = (f32x16::splat(simd, gains[0]), f32x16::splat(simd, gains[1]));
        let (table, width) = (&self.weights[..vectors << PHASE_BITS], vectors * LANES);
        let mut start = place - (width / 2 - 1) as u64 * ONE;
        for sum in sums {
            let first = ((start / ONE) as usize).min(sides[0].len() - width);
            let weights = &table[(start as u32 >> (32 - PHASE_BITS)) as usize * vectors..][..vectors];
            let between = f32x16::splat(simd, (start % (ONE >> PHASE_BITS)) as i32 as f32);
            let mut totals = [f32x16::splat(simd, 0.0); SIDES];
            for (at, Aligned(weights, change)) in weights.iter().enumerate() {
                let weights = f32x16::from_slice(simd, weights) + f32x16::from_slice(simd, change) * between;
                for side in 0..SIDES {
                    let product = f32x16::from_slice(simd, &sides[side][first + at * LANES..][..LANES]) * weights;
                    totals[side] = if at == 0 { product } else { totals[side] + product };
                }
            }
            (f32x16::from_slice(simd, &sum[0]) + totals[0] * left).store_slice(&mut sum[0]);
            (f32x16::from_slice(simd, &sum[1]) + totals[SIDES - 1] * right).store_slice(&mut sum[1]);
            if !steady {
                (left, right) = (left + slopes[0], right + slopes[1]);
            }
            start = start.wrapping_add(step);
        }
    }
}

/// How a voice goes through one block.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub place: u64,
    pub step: u64,
    pub gains: [f32; 2],
    /// What each frame adds to the gains.
    pub slopes: [f32; 2],
}

/// Some CPUs are very slow over numbers that are nearly 0.
fn flush(weight: f32) -> f32 {
    if weight.abs() < 1e-20 { 0.0 } else { weight }
}

/// Exactly 0 at every whole distance but 0, so that a sound at the output's own rate passes unchanged.
fn sinc(distance: f64) -> f64 {
    match distance * std::f64::consts::PI {
        0.0 => 1.0,
        _ if distance.fract() == 0.0 => 0.0,
        angle => libm::sin(angle) / angle,
    }
}

/// Kaiser's window from -1 to 1, but for a constant factor.
fn kaiser(place: f64) -> f64 {
    const BETA: f64 = 7.0;
    let inside = BETA * BETA * (1.0 - place * place) / 4.0;
    if inside <= 0.0 { 0.0 } else { (1..16).rev().fold(1.0, |sum, k| 1.0 + sum * inside / f64::from(k * k)) }
}
