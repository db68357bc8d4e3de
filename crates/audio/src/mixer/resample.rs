//! Band-limited rate conversion, by a windowed sinc at any ratio.

use std::sync::LazyLock;

use fearless_simd::{Simd, SimdBase, f32x16};

/// The most input frames to an output frame.
pub(super) const FASTEST: f64 = 16.0;

/// How far the widest kernel reaches to either side.
pub(super) const REACH: usize = TAPS / 2 * FASTEST as usize;

/// The narrowest kernel's width. It passes up to 0.43 of the lower rate, and is 70 dB down from 0.57.
const TAPS: usize = 32;

/// Sums are kept in this many lanes whatever the CPU has, so that they round alike on all.
pub(super) const LANES: usize = 16;

pub(super) type Lanes = [f32; LANES];

/// One frame, in places that are counted in fixed point.
pub(super) const ONE: u64 = 1 << 32;

/// The filter for steps of up to some size.
pub(super) struct Kernel {
    /// There are two to this power of phases between one frame and the next.
    phase_bits: u32,
    vectors: usize,
    /// By phase: each vector of weights, and how it changes toward the next phase.
    weights: Vec<Aligned>,
}

#[repr(align(64))]
struct Aligned(Lanes, Lanes);

/// One for each quarter of an octave by which a sound is sped up.
pub(super) static KERNELS: LazyLock<Vec<Kernel>> = LazyLock::new(|| (0..=16).map(Kernel::new).collect());

impl Kernel {
    fn new(quarters: u32) -> Self {
        let stretch = libm::exp2(f64::from(quarters) / 4.0);
        let (vectors, phase_bits) = (((TAPS / LANES) as f64 * stretch).ceil() as usize, 6 - quarters / 4);
        let half = vectors * LANES / 2;
        let row = |phase: u32| -> Vec<f32> {
            let distances =
                (0..2 * half).map(|tap| (tap + 1) as f64 - half as f64 - f64::from(phase) / f64::from(1 << phase_bits));
            let row: Vec<_> = distances.map(|distance| windowed_sinc(distance / stretch)).collect();
            let sum: f64 = row.iter().sum();
            row.iter().map(|weight| (weight / sum) as f32).collect()
        };
        let rows: Vec<_> = (0..=1 << phase_bits).map(row).collect();
        let pairs =
            rows.windows(2).flat_map(|rows| rows[0].as_chunks::<LANES>().0.iter().zip(rows[1].as_chunks::<LANES>().0));
        let weights = pairs.map(|(this, next)| Aligned(*this, std::array::from_fn(|lane| next[lane] - this[lane])));
        Self { phase_bits, vectors, weights: weights.collect() }
    }

    pub fn for_step(kernels: &[Self], step: f64) -> &Self {
        &kernels[((libm::log2(step) * 4.0 - 0.05).ceil() as usize).min(kernels.len() - 1)]
    }

    /// How many frames after a place it reads.
    pub fn reach(&self) -> usize {
        self.vectors * LANES / 2
    }

    /// Adds each of `sides`, read from `place` on and scaled by gains that move evenly, to the lanes of `sums`.
    #[inline(always)]
    pub fn add<S: Simd, const SIDES: usize>(&self, simd: S, sides: [&[f32]; SIDES], way: Way, sums: &mut [[Lanes; 2]]) {
        // With the count known, the commonest loops unroll.
        match self.vectors {
            2 => self.add_vectors(simd, 2, sides, way, sums),
            3 => self.add_vectors(simd, 3, sides, way, sums),
            4 => self.add_vectors(simd, 4, sides, way, sums),
            vectors => self.add_vectors(simd, vectors, sides, way, sums),
        }
    }

    #[inline(always)]
    fn add_vectors<S: Simd, const SIDES: usize>(
        &self,
        simd: S,
        vectors: usize,
        sides: [&[f32]; SIDES],
        Way { mut place, step, gains, slopes }: Way,
        sums: &mut [[Lanes; 2]],
    ) {
        let (mut left, mut right) = (f32x16::splat(simd, gains[0]), f32x16::splat(simd, gains[1]));
        for sum in sums {
            let (first, phase) = ((place / ONE) as usize + 1 - vectors * LANES / 2, (place % ONE) << self.phase_bits);
            let between = f32x16::splat(simd, (phase as u32 >> 8) as i32 as f32 / (1 << 24) as f32);
            let weights = &self.weights[(phase / ONE) as usize * vectors..][..vectors];
            let mut totals = [f32x16::splat(simd, 0.0); SIDES];
            for (at, Aligned(weights, change)) in weights.iter().enumerate() {
                let weights = f32x16::from_slice(simd, weights) + f32x16::from_slice(simd, change) * between;
                for side in 0..SIDES {
                    let samples = &sides[side][first..first + vectors * LANES][at * LANES..][..LANES];
                    let product = f32x16::from_slice(simd, samples) * weights;
                    totals[side] = if at == 0 { product } else { totals[side] + product };
                }
            }
            (f32x16::from_slice(simd, &sum[0]) + totals[0] * left).store_slice(&mut sum[0]);
            (f32x16::from_slice(simd, &sum[1]) + totals[SIDES - 1] * right).store_slice(&mut sum[1]);
            (left, right, place) = (left + slopes[0], right + slopes[1], place + step);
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

/// A sinc under Kaiser's window, but for a constant factor.
fn windowed_sinc(distance: f64) -> f64 {
    const BETA: f64 = 7.0;
    let inside = 1.0 - distance * distance / (TAPS * TAPS / 4) as f64;
    if inside <= 0.0 {
        return 0.0;
    }
    let (bessel, _) = (1..16).fold((1.0, 1.0), |(sum, term), k| {
        let term = term * BETA * BETA * inside / f64::from(4 * k * k);
        (sum + term, term)
    });
    let angle = distance * std::f64::consts::PI;
    bessel * if distance == 0.0 { 1.0 } else { libm::sin(angle) / angle }
}
