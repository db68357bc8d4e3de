//! What a piece of music does on each tick, as a table of bytes.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{Decibels, Ticks};

/// What the music is doing on one tick.
///
/// Levels run from 0 to 1, where 1 is as high as this piece goes but for its top hundredth. Frequencies are in hertz,
/// to within 1.4%, and 0 in silence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// How loud it is: the sum of the spectrum's magnitudes.
    pub intensity: f32,
    /// The spectrum's centroid.
    pub brightness: f32,
    /// How fast it is changing: the root of the summed squares of the magnitudes' changes since the last tick.
    pub flux: f32,
    /// The spectrum's spread about its centroid.
    pub bandwidth: f32,
    /// The frequency that 85% of the magnitudes lie under.
    pub rolloff: f32,
    /// The level of each octave against its own highest: under 80 Hz, 80 to 160, and so on, to over 5,120.
    pub bands: [f32; Self::BANDS],
    /// How strongly a note starts on this tick. On most ticks none does, and it is 0.
    pub onset: f32,
    /// A beat falls on this tick.
    pub beat: bool,
    /// How far it is from the last beat to the next, from 0 to 1. Where there are no beats it is 1.
    pub phase: f32,
}

/// One moment's bytes. Replays and saves hold these.
type Row = [u8; 8 + Moment::BANDS];

impl Moment {
    /// How many bands there are.
    pub const BANDS: usize = 8;
    /// No sound at all.
    pub const SILENT: Self = Self {
        intensity: 0.0,
        brightness: 0.0,
        flux: 0.0,
        bandwidth: 0.0,
        rolloff: 0.0,
        bands: [0.0; _],
        onset: 0.0,
        beat: false,
        phase: 1.0,
    };
    /// A frequency is stored as its number of steps above this.
    const LOWEST: f32 = 20.0;
    const STEPS_TO_AN_OCTAVE: f32 = 25.0;

    fn to_row(self) -> Row {
        let level = |level: f32| (level * 255.0 + 0.5) as u8;
        let pitch = |hertz: f32| (libm::log2f(hertz / Self::LOWEST) * Self::STEPS_TO_AN_OCTAVE + 0.5) as u8;
        let [brightness, bandwidth, rolloff] = [self.brightness, self.bandwidth, self.rolloff].map(pitch);
        let [intensity, flux, onset, phase] = [self.intensity, self.flux, self.onset, self.phase].map(level);
        let head = [intensity, brightness, flux, bandwidth, rolloff, onset, self.beat.into(), phase];
        bytemuck::cast([head, self.bands.map(level)])
    }

    fn from_row(row: Row) -> Self {
        let level = |byte: u8| f32::from(byte) / 255.0;
        let hertz = |byte: u8| match byte {
            0 => 0.0,
            steps => Self::LOWEST * libm::exp2f(f32::from(steps) / Self::STEPS_TO_AN_OCTAVE),
        };
        let [intensity, brightness, flux, bandwidth, rolloff, onset, beat, phase, bands @ ..] = row;
        let [brightness, bandwidth, rolloff] = [brightness, bandwidth, rolloff].map(hertz);
        let [intensity, flux, onset, phase] = [intensity, flux, onset, phase].map(level);
        Self { intensity, brightness, flux, bandwidth, rolloff, bands: bands.map(level), onset, beat: beat != 0, phase }
    }
}

/// What is true of a piece as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    /// How long it is, once through.
    pub seconds: f64,
    /// The seconds that repeat when it loops: from, and up to.
    pub repeat: [f64; 2],
    /// Beats a minute, unless it has no steady beat.
    pub tempo: Option<f32>,
    /// The level that an intensity of 1 stands for. A sine wave at full scale is 0.
    pub loudness: Decibels,
    /// The level that each band's 1 stands for, as a share of the strongest band's.
    pub balance: [f32; Moment::BANDS],
    /// The mean of each level and frequency, over the ticks that aren't silent.
    pub usual: Moment,
}

/// A piece of music, tick by tick. It reaches a world as input, so a replay holds it. Clones share the table.
#[derive(Clone, Deserialize)]
#[serde(from = "(Overview, ByteBuf)")]
pub struct Analysis(Arc<(Overview, ByteBuf)>);

impl Serialize for Analysis {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

/// A replay can hold any figures, and a game mustn't have to doubt them.
impl From<(Overview, ByteBuf)> for Analysis {
    fn from((overview, table): (Overview, ByteBuf)) -> Self {
        let seconds = |seconds: f64| if (0.0..=1e6).contains(&seconds) { seconds } else { 0.0 };
        let overview = Overview {
            seconds: seconds(overview.seconds),
            repeat: overview.repeat.map(seconds),
            tempo: overview.tempo.filter(|tempo| (20.0..=300.0).contains(tempo)),
            loudness: Decibels(if overview.loudness > Decibels::SILENT {
                overview.loudness.0.min(100.0)
            } else {
                Decibels::SILENT.0
            }),
            balance: overview.balance.map(|share| if share > 0.0 { share.min(1.0) } else { 0.0 }),
            usual: Moment::from_row(overview.usual.to_row()),
        };
        Self(Arc::new((overview, table)))
    }
}

impl Analysis {
    /// Quantises the moments, one for each tick, and finds the overview's `usual` from them.
    pub fn new(overview: Overview, moments: &[Moment]) -> Self {
        let heard = || moments.iter().filter(|moment| moment.intensity > 0.0);
        let count = heard().count().max(1) as f64;
        let mean = |figure: &dyn Fn(&Moment) -> f32| {
            (heard().map(|moment| f64::from(figure(moment))).sum::<f64>() / count) as f32
        };
        let usual = Moment {
            intensity: mean(&|moment| moment.intensity),
            brightness: mean(&|moment| moment.brightness),
            flux: mean(&|moment| moment.flux),
            bandwidth: mean(&|moment| moment.bandwidth),
            rolloff: mean(&|moment| moment.rolloff),
            bands: std::array::from_fn(|band| mean(&|moment| moment.bands[band])),
            ..Moment::SILENT
        };
        let table: Vec<_> = moments.iter().flat_map(|moment| moment.to_row()).collect();
        (Overview { usual, ..overview }, table.into()).into()
    }

    /// Its length, tempo and usual sound.
    pub fn overview(&self) -> &Overview {
        &self.0.0
    }

    /// How many ticks it has.
    pub fn length(&self) -> Ticks {
        Ticks(self.rows().len() as u32)
    }

    /// What it does so long after its start. Past its end it is silent.
    pub fn at(&self, time: Ticks) -> Moment {
        self.rows().get(time.0 as usize).map_or(Moment::SILENT, |row| Moment::from_row(*row))
    }

    /// Each tick's moment.
    pub fn moments(&self) -> impl ExactSizeIterator<Item = Moment> {
        self.rows().iter().map(|row| Moment::from_row(*row))
    }

    /// The moment that a tick reaches by playing `step` seconds, up to `seconds`. At any speed each beat is met once.
    pub(super) fn reached(&self, seconds: f64, step: f64, looping: bool) -> Moment {
        let [start, end] = self.overview().repeat;
        // A tick takes the rows whose own times it has passed, with leeway that no simple speed lands on the edge of.
        let rows = |seconds: f64| (seconds * f64::from(Ticks::PER_SECOND) + 0.49).floor();
        let loops = if looping && rows(seconds) >= rows(end) {
            ((seconds - start) / (end - start)).round_ties_even()
        } else {
            0.0
        };
        let mut seconds = seconds - loops * (end - start);
        if loops > 0.0 && rows(seconds) < rows(start) {
            seconds += end - start;
        }
        let (last, now) =
            (rows(seconds - step) + 1.0, if looping { rows(seconds).min(rows(end) - 1.0) } else { rows(seconds) });
        let passed = (last.max(now - 16.0) as u32..(now + 1.0) as u32).map(|row| self.at(Ticks(row)));
        let (onset, beat) =
            passed.fold((0.0f32, false), |(onset, beat), then| (onset.max(then.onset), beat | then.beat));
        Moment { onset, beat, ..self.at(Ticks(now as u32)) }
    }

    fn rows(&self) -> &[Row] {
        self.0.1.as_chunks().0
    }
}

impl fmt::Debug for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.overview().fmt(f)
    }
}
