//! From a sound to its [`Analysis`], a stretch at a time.

mod rhythm;
mod spectrum;

use dacapo_core::analysis::Overview;
use dacapo_core::{Analysed, Analysis, Decibels, Moment, Result, Ticks};

use self::spectrum::{Reading, Spectrum};
use crate::sound::{Samples, tame};
use crate::{Decoder, Frame, Sound};

/// An intensity under this, which is 66 dB below a sine wave at full scale, counts as none. Dither is less.
const SILENCE: f32 = 5e-4;

/// Analyses one sound. The same calls give the same progress on any machine, so it reads no clock and needs no thread.
pub struct Analyser {
    decoder: Option<Box<dyn Decoder>>,
    frames: Vec<Frame>,
    /// The mix of the two sides, after half a window of silence, without its first `passed` samples.
    samples: Vec<f32>,
    passed: u64,
    rate: u64,
    ticks: usize,
    overview: Overview,
    spectrum: Spectrum,
    readings: Vec<Reading>,
}

impl Analyser {
    /// One that is at the sound's start.
    pub fn new(sound: &Sound) -> Result<Self> {
        let spectrum = Spectrum::new(sound.rate);
        let mut samples = vec![0.0; spectrum.size() / 2];
        let decoder = match &sound.samples {
            Samples::Stream(open) => Some(open()?),
            Samples::Clip(left, right) => {
                samples
                    .extend(left.iter().zip(right.as_ref().unwrap_or(left)).map(|(left, right)| (left + right) / 2.0));
                None
            }
        };
        let repeat = sound.repeat.clone().or_else(|| decoder.as_ref()?.format().repeat).unwrap_or(0..sound.length);
        let repeat = [repeat.start, repeat.end].map(|frame| frame as f64 / f64::from(sound.rate));
        Ok(Self {
            decoder,
            frames: Vec::new(),
            samples,
            passed: 0,
            rate: sound.rate.into(),
            ticks: (sound.length * u64::from(Ticks::PER_SECOND)).div_ceil(sound.rate.into()) as usize,
            overview: Overview { seconds: sound.seconds(), repeat, ..Overview::default() },
            spectrum,
            readings: Vec::new(),
        })
    }

    /// Works through so much more of the sound.
    pub fn advance(&mut self, stretch: Ticks) -> Result<Analysed> {
        for tick in self.readings.len()..self.ticks.min(self.readings.len().saturating_add(stretch.0 as usize)) {
            let mut start = (tick as u64 * self.rate / u64::from(Ticks::PER_SECOND) - self.passed) as usize;
            if start > 1 << 14 {
                self.passed += self.samples.drain(..std::mem::take(&mut start)).len() as u64;
            }
            let end = start + self.spectrum.size();
            while self.samples.len() < end {
                let more = self.decoder.as_mut().map_or(Ok(false), |decoder| decoder.read(&mut self.frames))?;
                self.samples.extend(self.frames.drain(..).map(|[left, right]| tame((left + right) / 2.0)));
                if !more {
                    self.decoder = None;
                    self.samples.resize(end.max(self.samples.len()), 0.0);
                }
            }
            self.readings.push(self.spectrum.read(&self.samples[start..end]));
        }
        Ok(match self.readings.len() {
            done if done < self.ticks => Analysed::Working(done as f32 / self.ticks as f32),
            _ => Analysed::Done(self.conclude()),
        })
    }

    fn conclude(&self) -> Analysis {
        let readings = &self.readings[..];
        let accents = rhythm::accents(readings);
        let onsets = rhythm::onsets(readings, &accents);
        let period = rhythm::period(&accents);
        let beats = period.map_or(Vec::new(), |period| rhythm::beats(&accents, period));
        let tempo = period.and_then(|period| rhythm::tempo(&beats, period));

        let top_of = |level: &dyn Fn(&Moment) -> f32| top(readings.iter().map(|reading| level(&reading.moment)));
        let (loudest, most_flux) = (top_of(&|moment| moment.intensity), top_of(&|moment| moment.flux));
        let bands: [f32; Moment::BANDS] = std::array::from_fn(|band| top_of(&|moment| moment.bands[band]));
        let (strongest, hardest) =
            (bands.into_iter().fold(0.0, f32::max), top(onsets.iter().copied().filter(|&onset| onset > 0.0)));
        let moments = (0..readings.len()).map(|tick| {
            let (own, next) = (readings[tick].moment, beats.partition_point(|&beat| beat <= tick));
            let last = next.checked_sub(1).map(|last| beats[last]).zip(period).filter(|_| tempo.is_some());
            let phase = last.map_or(1.0, |(last, period)| {
                let gap = beats.get(next).map(|next| (next - last) as f32).filter(|&gap| gap <= period * 1.5);
                ((tick - last) as f32 / gap.unwrap_or(period)).min(1.0)
            });
            // What is all but missing from the piece isn't blown up to fill the scale.
            let share = |level: f32, top: f32, least: f32| {
                if own.intensity > SILENCE { (level / top.max(least)).min(1.0) } else { 0.0 }
            };
            Moment {
                intensity: share(own.intensity, loudest, SILENCE),
                flux: share(own.flux, most_flux, loudest * 0.01),
                bands: std::array::from_fn(|band| share(own.bands[band], bands[band], strongest * 0.02)),
                onset: share(onsets[tick], hardest, f32::MIN_POSITIVE),
                beat: phase == 0.0,
                phase,
                ..own
            }
        });
        let moments: Vec<_> = moments.collect();
        let overview = Overview {
            tempo: tempo.map(|tempo| (tempo * 100.0).round() / 100.0),
            loudness: Decibels(((200.0 * libm::log10f(loudest)).round() / 10.0).max(Decibels::SILENT.0)),
            balance: bands.map(|band| (band / strongest.max(SILENCE) * 255.0).round() / 255.0),
            ..self.overview
        };
        Analysis::new(overview, &moments)
    }
}

/// The level that all but a hundredth are under, or for a sound that is mostly gaps an eighth of the highest.
fn top(levels: impl Iterator<Item = f32>) -> f32 {
    let mut levels: Vec<_> = levels.chain([0.0]).collect();
    let place = (levels.len() - 1) - levels.len() / 100;
    let (_, &mut top, above) = levels.select_nth_unstable_by(place, f32::total_cmp);
    above.iter().fold(top, |top, level| top.max(level / 8.0))
}
