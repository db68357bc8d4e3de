//! The figures of one tick's spectrum.

use std::sync::Arc;

use dacapo_core::Moment;
use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};

/// Onsets are looked for in bands that are this many to an octave.
const PARTS: usize = 3;

/// One tick, in the spectrum's own units: a sine wave at full scale has an intensity of 1.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub moment: Moment,
    /// How much the bands have risen since the last tick, and the level that they have, with each band's root taken.
    pub rise: f32,
    pub level: f32,
}

pub(super) struct Spectrum {
    transform: Arc<dyn RealToComplex<f32>>,
    window: Vec<f32>,
    hertz_to_a_bin: f32,
    /// The bin after each narrow band's last.
    edges: [usize; Moment::BANDS * PARTS],
    samples: Vec<f32>,
    bins: Vec<Complex32>,
    scratch: Vec<Complex32>,
    magnitudes: Vec<f32>,
    roots: [f32; Moment::BANDS * PARTS],
}

impl Spectrum {
    /// Its window is Hann's, over the power of two of samples that is nearest to 46 ms.
    pub fn new(rate: u32) -> Self {
        let size = 1usize << libm::log2f(rate as f32 * 0.046).round() as u32;
        let (transform, hertz_to_a_bin) = (RealFftPlanner::new().plan_fft_forward(size), rate as f32 / size as f32);
        let hann = |at: usize| (1.0 - libm::cosf(at as f32 / size as f32 * std::f32::consts::TAU)) / size as f32;
        let mut edges = std::array::from_fn(|band| {
            let hertz = 40.0 * libm::exp2f((band + 1) as f32 / PARTS as f32);
            ((hertz / hertz_to_a_bin).ceil() as usize).min(size / 2 + 1)
        });
        edges[Moment::BANDS * PARTS - 1] = size / 2 + 1;
        Self {
            window: (0..size).map(hann).collect(),
            hertz_to_a_bin,
            edges,
            samples: transform.make_input_vec(),
            bins: transform.make_output_vec(),
            scratch: transform.make_scratch_vec(),
            magnitudes: vec![0.0; size / 2 + 1],
            roots: [0.0; _],
            transform,
        }
    }

    /// How many samples it reads at once.
    pub fn size(&self) -> usize {
        self.window.len()
    }

    /// Reads the next tick's window.
    pub fn read(&mut self, samples: &[f32]) -> Reading {
        for (windowed, (sample, weight)) in self.samples.iter_mut().zip(samples.iter().zip(&self.window)) {
            *windowed = sample * weight;
        }
        self.transform
            .process_with_scratch(&mut self.samples, &mut self.bins, &mut self.scratch)
            .expect("the transform made these buffers");
        // The transform is done with its input, which now holds the changes.
        for ((magnitude, change), bin) in self.magnitudes.iter_mut().zip(&mut self.samples).zip(&self.bins) {
            let now = bin.norm_sqr().sqrt();
            *change = now - std::mem::replace(magnitude, now);
        }
        let magnitudes = &self.magnitudes[..];
        let flux = sum(&self.samples[..magnitudes.len()], |_, change| change * change).sqrt();
        let mut reading = Reading { moment: Moment { flux, ..Moment::default() }, rise: 0.0, level: 0.0 };

        let (mut start, mut below) = (0, [0.0; Moment::BANDS * PARTS]);
        for (band, &end) in self.edges.iter().enumerate() {
            let level = sum(&magnitudes[start..end], |_, magnitude| magnitude);
            (below[band], start) = (reading.moment.intensity, end);
            reading.moment.bands[band / PARTS] += level;
            reading.moment.intensity += level;
            reading.rise += (level.sqrt() - std::mem::replace(&mut self.roots[band], level.sqrt())).max(0.0);
            reading.level += level.sqrt();
        }
        let total = reading.moment.intensity;
        if total > super::SILENCE {
            let centroid = sum(magnitudes, |bin, magnitude| bin * magnitude) / total;
            let spread =
                (sum(magnitudes, |bin, magnitude| (bin - centroid) * (bin - centroid) * magnitude) / total).sqrt();
            let band = below.partition_point(|&below| below < total * 0.85) - 1;
            let (first, mut under) = (band.checked_sub(1).map_or(0, |lower| self.edges[lower]), below[band]);
            let passed =
                magnitudes[first..].iter().take_while(|&magnitude| (under += magnitude, under < total * 0.85).1);
            let bins = [centroid, spread, (first + passed.count()) as f32];
            let Moment { brightness, bandwidth, rolloff, .. } = &mut reading.moment;
            [*brightness, *bandwidth, *rolloff] = bins.map(|bins| bins * self.hertz_to_a_bin);
        }
        reading
    }
}

/// Adds up a term of each value and its index, in lanes that the compiler can make vectors of.
#[inline(always)]
fn sum(values: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let ((chunks, rest), mut sums) = (values.as_chunks::<8>(), [0.0; 8]);
    let mut places: [f32; 8] = std::array::from_fn(|lane| lane as f32);
    for chunk in chunks {
        for lane in 0..8 {
            sums[lane] += term(places[lane], chunk[lane]);
            places[lane] += 8.0;
        }
    }
    rest.iter().zip(places).map(|(&value, place)| term(place, value)).chain(sums).sum()
}
