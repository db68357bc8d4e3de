//! Sounds that several tests share, and ways to measure what is rendered.

use std::f64::consts::TAU;

use dacapo::prelude::*;
use dacapo::{Frame, libm};

/// A mono float WAV, with any `chunks` after its samples.
pub fn wav(rate: u32, samples: impl IntoIterator<Item = f32>, chunks: &[u8]) -> Vec<u8> {
    let data: Vec<u8> = samples.into_iter().flat_map(f32::to_le_bytes).collect();
    let body = [
        b"WAVE",
        &chunk(b"fmt ", &[0x1_0003, rate, rate * 4, 0x20_0004])[..],
        b"data",
        &(data.len() as u32).to_le_bytes(),
        &data,
        chunks,
    ]
    .concat();
    [b"RIFF", &(body.len() as u32).to_le_bytes(), &body[..]].concat()
}

pub fn chunk(name: &[u8; 4], words: &[u32]) -> Vec<u8> {
    name.iter()
        .copied()
        .chain([words.len() as u32 * 4].iter().chain(words).flat_map(|word| word.to_le_bytes()))
        .collect()
}

/// A sine at half of full scale.
pub fn sine(rate: u32, hertz: f64, seconds: f64) -> impl Iterator<Item = f32> {
    (0..(seconds * f64::from(rate)) as u32)
        .map(move |at| (libm::sin(f64::from(at) * hertz / f64::from(rate) * TAU) / 2.0) as f32)
}

/// `tone` is 2 s at 440 Hz, `high` 2 s at 1 kHz, `flat` 2 s at a steady 0.5, and `ramp` rises by 0.05 a second for 16.
pub fn sounds() -> Assets {
    let assets = Assets::default().with("tone.wav", wav(44_100, sine(44_100, 440.0, 2.0), &[]));
    let assets = assets.with("high.wav", wav(22_050, sine(22_050, 1000.0, 2.0), &[]));
    let assets = assets.with("flat.wav", wav(48_000, vec![0.5; 96_000], &[]));
    assets.with("ramp.wav", wav(8000, (0..128_000).map(|at| at as f32 / 160_000.0), &[]))
}

/// A game with [`sounds`] and two empty states, which is being listened to.
pub fn studio() -> Test {
    let mut test = Game::new("Test").size(200, 120).assets(sounds()).state("play", |_| {}).state("menu", |_| {}).test();
    test.listen(0);
    test
}

/// Does something, and returns the next ticks' sound.
pub fn after(test: &mut Test, ticks: u32, act: impl FnOnce(&mut World)) -> Vec<Frame> {
    act(test);
    test.listen(ticks)
}

/// The amplitude of one frequency on the left, and the level of all else in decibels below it.
pub fn measure(frames: &[Frame], hertz: f64) -> (f64, f64) {
    let wave = |at: usize| libm::sincos(at as f64 * hertz / 48_000.0 * TAU);
    let samples = || frames.iter().map(|frame| f64::from(frame[0])).enumerate();
    let sum = |part: fn((f64, f64)) -> f64| {
        samples().map(|(at, sample)| sample * part(wave(at))).sum::<f64>() * 2.0 / frames.len() as f64
    };
    let (a, b) = (sum(|wave| wave.0), sum(|wave| wave.1));
    let rest: f64 =
        samples().map(|(at, sample)| sample - a * wave(at).0 - b * wave(at).1).map(|rest| rest * rest).sum();
    (libm::hypot(a, b), 10.0 * libm::log10(rest * 2.0 / frames.len() as f64 / (a * a + b * b)))
}

pub fn peak(frames: &[Frame]) -> f32 {
    frames.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The largest change from one sample to the next.
pub fn steepest(frames: &[Frame]) -> f32 {
    frames.windows(2).flat_map(|pair| [0, 1].map(|side| (pair[1][side] - pair[0][side]).abs())).fold(0.0, f32::max)
}

/// The last frame, to a hundredth.
pub fn level(frames: &[Frame]) -> Frame {
    frames[frames.len() - 1].map(|sample| (sample * 100.0).round() / 100.0)
}
