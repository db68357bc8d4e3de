//! One layer's samples.

use std::f32::consts::TAU;

use dacapo_core::Decibels;
use fundsp::prelude32::{self as dsp, AudioUnit};

use super::{Layer, Wave, Wobble};
use crate::RATE;

/// The shortest attack and release, in seconds, so that no layer clicks.
const EDGE: f32 = 0.002;

/// Sweeps move once in so many samples, since a power and a filter's tangent are most of the work.
const SWEEP: usize = 16;

const HIGHEST: f32 = 20_000.0;

fn unit(unit: impl AudioUnit + 'static) -> Box<dyn AudioUnit> {
    let mut unit = Box::new(unit);
    unit.set_sample_rate(RATE.into());
    unit.reset();
    unit
}

/// One sample from a unit, which takes as many of `inputs` as it has.
fn tick(unit: &mut Box<dyn AudioUnit>, inputs: &[f32]) -> f32 {
    let mut output = [0.0];
    unit.tick(&inputs[..unit.inputs()], &mut output);
    output[0]
}

fn oscillator(wave: Wave, seed: u64) -> Box<dyn AudioUnit> {
    let mut oscillator = match wave {
        Wave::Sine => unit(dsp::sine().phase(0.0)),
        Wave::Triangle => unit(dsp::triangle().phase(0.0)),
        Wave::Square => unit(dsp::square().phase(0.0)),
        Wave::Saw => unit(dsp::saw().phase(0.0)),
        Wave::Noise => unit(dsp::noise()),
        Wave::Pink => unit(dsp::pink()),
        Wave::Brown => unit(dsp::brown()),
    };
    oscillator.ping(false, dsp::AttoHash::new(seed));
    oscillator
}

/// Adds a layer over all of `mix`. Its frequencies are multiplied by `pitch`, and its times by `stretch`.
pub(super) fn add(layer: &Layer, seed: u64, (pitch, stretch, looped): (f32, f32, bool), mix: &mut [f32]) {
    let levels =
        if layer.harmonics.is_empty() { vec![1.0] } else { layer.harmonics.iter().map(|level| level.0).collect() };
    let mut partials: Vec<_> = levels.into_iter().map(|level| (level, oscillator(layer.wave, seed))).collect();
    let mut modulator = oscillator(Wave::Sine, 0);
    let filters = [
        (&layer.lowpass, unit(dsp::lowpass())),
        (&layer.highpass, unit(dsp::highpass())),
        (&layer.bandpass, unit(dsp::bandpass())),
    ];
    let mut filters: Vec<_> =
        filters.into_iter().filter_map(|(curve, filter)| Some((curve.as_ref()?, 0.0, filter))).collect();
    let bell = |band: &super::Band| {
        unit(dsp::bell_hz((band.hz.0 * pitch).min(HIGHEST), band.q.map_or(1.0, |q| q.0), Decibels(band.gain.0).gain()))
    };
    let mut bands: Vec<_> = layer.eq.iter().map(bell).chain([unit(dsp::dcblock_hz(15.0))]).collect();
    let (gain, q, count) = (Decibels(layer.volume.0).gain(), layer.resonance.map_or(0.707, |q| q.0), mix.len());

    let mut note = 0.0;
    for (at, sum) in mix.iter_mut().enumerate() {
        let seconds = at as f32 / RATE as f32;
        let swing = |wobble: Wobble| libm::sinf((seconds * wobble.hz.0).fract() * TAU);
        if at % SWEEP == 0 {
            let share = (at + SWEEP / 2).min(count - 1) as f32 / count as f32;
            note = layer.hz.as_ref().map_or(440.0, |curve| curve.at(share, layer.steps)) * pitch;
            filters.iter_mut().for_each(|(curve, cutoff, _)| *cutoff = (curve.at(share, false) * pitch).min(HIGHEST));
        }
        let hertz = note * layer.vibrato.map_or(1.0, |vibrato| libm::exp2f(swing(vibrato) * vibrato.depth.0 / 12.0));
        let bend =
            layer.fm.map_or(1.0, |fm| 1.0 + tick(&mut modulator, &[hertz * fm.ratio.0]) * fm.depth.0 * fm.ratio.0);
        let partials = (1u8..).map(|number| f32::from(number) * hertz).zip(&mut partials);
        let audible = partials.filter(|(hertz, _)| *hertz <= HIGHEST);
        let mut sample: f32 =
            audible.map(|(hertz, (level, oscillator))| *level * tick(oscillator, &[hertz * bend])).sum();
        sample = filters.iter_mut().fold(sample, |sample, (_, cutoff, filter)| tick(filter, &[sample, *cutoff, q]));
        sample = bands.iter_mut().fold(sample, |sample, band| tick(band, &[sample]));
        sample *= layer.tremolo.map_or(1.0, |tremolo| 1.0 - tremolo.depth.0.min(1.0) * (1.0 - swing(tremolo)) / 2.0);
        let shaped = !looped || layer.attack.is_some() || layer.release.is_some() || layer.start.0 > 0.0;
        *sum += sample
            * gain
            * if shaped { envelope(layer, seconds, (count - 1 - at) as f32 / RATE as f32, stretch) } else { 1.0 };
    }
}

/// The level `seconds` from the layer's start and `left` from its end. With no `release`, it dies away throughout.
fn envelope(layer: &Layer, seconds: f32, left: f32, stretch: f32) -> f32 {
    let (attack, decay) = (layer.attack.map_or(0.0, |attack| attack.0 * stretch).max(EDGE), layer.decay.0 * stretch);
    let release =
        layer.release.map_or(layer.length.0 * stretch - attack - decay, |release| release.0 * stretch).max(EDGE);
    let fall = |share: f32| share.clamp(0.0, 1.0) * share.clamp(0.0, 1.0);
    let sustain = layer.sustain.map_or(1.0, |sustain| sustain.0);
    let held = sustain + (1.0 - sustain) * fall(1.0 - (seconds - attack) / decay.max(EDGE));
    (seconds / attack).min(1.0) * held * fall(left / release)
}
