//! Onsets, tempo and beats, from how sharply the sound rises on each tick.

use std::ops::Range;

use dacapo_core::Ticks;

use super::spectrum::Reading;

const TICKS_TO_A_MINUTE: f32 = 60.0 * Ticks::PER_SECOND as f32;

/// The ticks within `reach` of one.
fn around(tick: usize, reach: usize, length: usize) -> Range<usize> {
    tick.saturating_sub(reach)..(tick + reach + 1).min(length)
}

/// How far each tick's rise stands out from those about it. A steady sound's flutter counts as nothing.
pub(super) fn accents(readings: &[Reading]) -> Vec<f32> {
    let accent = |(tick, own): (usize, &Reading)| {
        let near = &readings[around(tick, 8, readings.len())];
        let usual = near.iter().map(|reading| reading.rise).sum::<f32>() / near.len() as f32;
        if own.moment.intensity > super::SILENCE { (own.rise - usual - own.level * 0.01).max(0.0) } else { 0.0 }
    };
    readings.iter().enumerate().map(accent).collect()
}

/// Each tick's accent if a note starts on it, and else 0.
pub(super) fn onsets(readings: &[Reading], accents: &[f32]) -> Vec<f32> {
    let onset = |(tick, &own): (usize, &f32)| {
        let is_peak = around(tick, 2, accents.len()).all(|other| (accents[other], tick) <= (own, other));
        if is_peak && own > readings[tick].level * 0.045 { own } else { 0.0 }
    };
    accents.iter().enumerate().map(onset).collect()
}

/// The ticks from one beat to the next, if there is a steady beat from 40 to 240 a minute.
pub(super) fn period(accents: &[f32]) -> Option<f32> {
    /// A beat recurs at these multiples of its period, which count for this much.
    const ECHOES: [(f32, f32); 6] = [(0.5, 0.1), (1.0, 0.25), (2.0, 0.2), (3.0, 0.1), (4.0, 0.2), (8.0, 0.15)];
    const LAGS: usize = 8 * 90 + 3;
    let mut likeness = [0.0f32; LAGS];
    for (tick, &accent) in accents.iter().enumerate().filter(|(_, accent)| **accent > 0.0) {
        likeness.iter_mut().zip(&accents[tick..]).for_each(|(sum, later)| *sum += accent * later);
    }
    let (count, mean) = (accents.len() as f32, accents.iter().sum::<f32>() / accents.len() as f32);
    let raw = |lag: usize| likeness[lag] - mean * mean * (count - lag as f32).max(0.0);
    // A beat falls between ticks, so its echo is shared by neighbouring lags.
    let echo = |lag: f32| {
        let near = |lag: usize| (raw(lag) + (raw(lag - 1) + raw(lag + 1)) * 0.7) / raw(0);
        dacapo_core::lerp(near(lag as usize), near(lag as usize + 1), lag.fract())
    };
    let scored = (0..=1800).map(|step| {
        let tempo = 40.0 * libm::powf(6.0, step as f32 / 1800.0);
        let period = TICKS_TO_A_MINUTE / tempo;
        let strength: f32 = ECHOES.iter().map(|(times, weight)| echo(period * times) * weight).sum();
        // Of a tempo and its double or half, people tap the one that is nearer to 120.
        let octaves = libm::log2f(tempo / 120.0);
        (strength * libm::expf(-0.5 * octaves * octaves), strength, period)
    });
    let (_, strength, period) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    // Chance alone gives short sounds some likeness.
    (strength > 0.04 + 3.0 / count.sqrt() && count > period * 4.0).then_some(period)
}

/// The ticks that fall on the most accents while keeping near to `period` apart, by dynamic programming.
pub(super) fn beats(accents: &[f32], period: f32) -> Vec<usize> {
    /// What straying from the period costs, against an accent of the usual size.
    const STRICTNESS: f32 = 300.0;
    let usual = (accents.iter().map(|accent| accent * accent).sum::<f32>() / accents.len() as f32).sqrt();
    // The two whole numbers about the period are both free, so that silence doesn't favour either.
    let stray = |gap: usize| ((gap as f32 - period).abs() - 1.0).max(0.0) / period;
    let gaps = (period * 0.6) as usize..=(period * 1.5) as usize;
    let costs: Vec<_> = gaps
        .map(|gap| (gap, f64::from(STRICTNESS * stray(gap) * stray(gap) + (gap as f32 - period).abs() * 0.05)))
        .collect();
    let mut best: Vec<(f64, Option<usize>)> = Vec::with_capacity(accents.len());
    for (tick, accent) in accents.iter().enumerate() {
        let earlier =
            costs.iter().filter_map(|(gap, cost)| tick.checked_sub(*gap).map(|beat| (best[beat].0 - cost, Some(beat))));
        let (score, before) = earlier.fold((0.0, None), |best, other| if other.0 > best.0 { other } else { best });
        best.push((score + f64::from(accent / usual), before));
    }
    let last =
        (accents.len().saturating_sub(period as usize)..accents.len()).max_by(|&a, &b| best[a].0.total_cmp(&best[b].0));
    let mut beats: Vec<_> = std::iter::successors(last, |&beat| best[beat].1).collect();
    beats.reverse();
    // Where nothing is struck for two beats either way, or nothing more ever is, there are none.
    let is_struck = |ticks: Range<usize>| accents[ticks].iter().any(|&accent| accent > usual * 0.25);
    let reach = (period * 2.2) as usize;
    beats.retain(|&beat| {
        is_struck(beat.saturating_sub(reach)..(beat + 3).min(accents.len()))
            && is_struck(beat.saturating_sub(2)..(beat + reach).min(accents.len()))
    });
    beats
}

/// Beats a minute, from the gaps between beats that are about `period` long.
pub(super) fn tempo(beats: &[usize], period: f32) -> Option<f32> {
    let gaps = beats.windows(2).map(|pair| (pair[1] - pair[0]) as f32).filter(|gap| (gap / period - 1.0).abs() < 0.15);
    let (ticks, count) = gaps.fold((0.0, 0.0), |(ticks, count), gap| (ticks + gap, count + 1.0));
    (count >= 3.0).then_some(TICKS_TO_A_MINUTE * count / ticks)
}
