//! A sound, ready to play: a short one decoded in memory, and a long one as the way to decode it.

mod file;
mod mp4;
mod tags;
mod wav;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use dacapo_core::facts::AssetId;
use dacapo_core::{Decibels, Error, Output, Result};

pub use self::file::Media;
use crate::Frame;

/// A sound that is longer than this many seconds is streamed.
const LONGEST_CLIP: u64 = 10;

/// The longest sound, in seconds.
const LONGEST: u64 = 4 * 3600;

/// A game's sounds.
pub type Bank = BTreeMap<AssetId, Arc<Sound>>;

/// Makes the frames of one sound, from its start. Implement it to play a format of your own.
pub trait Decoder: Send {
    /// What it makes.
    fn format(&self) -> Format;

    /// Adds some more frames, and returns false once there are none. A mono sound has the same sample on both sides.
    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool>;

    /// Before any reading, passes over up to this many frames if it has a quick way to. Returns how many it did.
    fn skip(&mut self, _frames: u64) -> Result<u64> {
        Ok(0)
    }
}

/// What a [`Decoder`] makes.
#[derive(Clone, Debug, Default)]
pub struct Format {
    /// Frames a second, from 1,000 to 768,000.
    pub rate: u32,
    /// About how many frames there are, if that is known.
    pub length: Option<u64>,
    /// The frames that repeat when it loops. Without it, all do.
    pub repeat: Option<Range<u64>>,
    /// It repeats by itself and never ends. `length` is then once through, and `repeat` what comes again.
    pub endless: bool,
}

/// A sound's own level.
#[derive(Clone, Copy, Debug, Default)]
pub struct Levels {
    /// On any output.
    pub volume: Decibels,
    /// On a small speaker, in its place.
    pub speaker_volume: Option<Decibels>,
}

pub(crate) type Open = Box<dyn Fn() -> Result<Box<dyn Decoder>> + Send + Sync>;

/// A sound that can be played any number of times at once.
pub struct Sound {
    /// Its own level.
    pub levels: Levels,
    /// The tracker's score, if it has one.
    pub score: Option<Arc<[u8]>>,
    pub(crate) rate: u32,
    pub(crate) length: u64,
    /// Never empty, and `None` if it is endless.
    pub(crate) repeat: Option<Range<u64>>,
    pub(crate) samples: Samples,
}

pub(crate) enum Samples {
    /// The left side, and the right unless it is the same.
    Clip(Vec<f32>, Option<Vec<f32>>),
    Stream(Open),
}

impl Sound {
    /// Decodes a WAV, Ogg Vorbis, FLAC, MP3 or AAC file.
    pub fn from_file(media: Media) -> Result<Self> {
        Self::from_decoder(move || file::open(&media))
    }

    /// The sound that each decoder from `open` makes.
    pub fn from_decoder(open: impl Fn() -> Result<Box<dyn Decoder>> + Send + Sync + 'static) -> Result<Self> {
        let mut decoder = open()?;
        let Format { rate, length: stated, repeat, endless } = decoder.format();
        if !(1000..=768_000).contains(&rate) {
            return Err(Error::new(format!(
                "it has {rate} samples a second, and a sound can have from 1000 to 768000"
            )));
        }
        let (second, stated) = (u64::from(rate), stated.unwrap_or(0));
        // Of a long sound only the end is read, to learn its true length.
        let mut passed = 0;
        if endless {
            passed = stated;
        } else if stated >= LONGEST_CLIP * second {
            // One that is too long is passed over to just beyond the limit, and so is refused at once.
            match decoder.skip(stated.min((LONGEST + 3) * second) - second) {
                Ok(skipped) => passed = skipped,
                Err(_) => decoder = open()?,
            }
        }
        let mut frames = Vec::new();
        while !endless && decoder.read(&mut frames)? {
            if passed > 0 || frames.len() as u64 > LONGEST_CLIP * second {
                passed += frames.drain(..).len() as u64;
            }
            if passed > LONGEST * second {
                return Err(Error::new(format!("a sound can be up to {} hours long", LONGEST / 3600)));
            }
        }
        let length = passed + frames.len() as u64;
        let samples = if passed > 0 { Samples::Stream(Box::new(open)) } else { Samples::clip(&frames) };
        let sound = Self { levels: Levels::default(), score: None, rate, length, repeat: None, samples };
        if endless { Ok(sound) } else { sound.repeating(repeat) }
    }

    #[cfg(feature = "recipes")]
    pub(crate) fn from_frames(rate: u32, frames: &[Frame]) -> Result<Self> {
        let (length, samples) = (frames.len() as u64, Samples::clip(frames));
        Self { levels: Levels::default(), score: None, rate, length, repeat: None, samples }.repeating(None)
    }

    /// Sets the frames that repeat when it loops. A range that reaches past the end stops there.
    pub fn repeating(self, repeat: Option<Range<u64>>) -> Result<Self> {
        let Range { start, end } = repeat.unwrap_or(0..self.length);
        match self.length {
            0 => Err(Error::new("it holds no sound")),
            length if start >= end.min(length) => {
                Err(Error::new(format!("its loop starts at sample {start}, and ends at {}", end.min(length))))
            }
            length => Ok(Self { repeat: Some(start..end.min(length)), ..self }),
        }
    }

    /// How long it is, once through.
    pub fn seconds(&self) -> f64 {
        self.length as f64 / f64::from(self.rate)
    }

    /// Decodes all of it, to find damage that importing didn't reach.
    pub fn check(&self) -> Result {
        if let (Samples::Stream(open), Some(_)) = (&self.samples, &self.repeat) {
            let (mut decoder, mut frames) = (open()?, Vec::new());
            while decoder.read(&mut frames)? {
                frames.clear();
            }
        }
        Ok(())
    }

    pub(crate) fn gain(&self, output: Output) -> f32 {
        self.levels.speaker_volume.filter(|_| output == Output::Speaker).unwrap_or(self.levels.volume).gain()
    }

    /// The frame that it has reached after playing for so long.
    pub(crate) fn frame_at(&self, seconds: f64, looping: bool) -> u64 {
        let frame = (seconds * f64::from(self.rate)).round() as u64;
        match &self.repeat {
            Some(Range { start, end }) if looping && frame >= *end => start + (frame - start) % (end - start),
            // Finding a place in an endless sound takes time by the distance.
            None if looping => frame % (self.length * (LONGEST * u64::from(self.rate) / 4 / self.length).max(1)),
            _ => frame.min(self.length),
        }
    }
}

impl Samples {
    fn clip(frames: &[Frame]) -> Self {
        let side = |side: usize| frames.iter().map(|frame| tame(frame[side])).collect();
        Self::Clip(side(0), frames.iter().any(|[left, right]| left != right).then(|| side(1)))
    }
}

/// A float file can hold anything, and one NaN would silence the whole mix.
pub(crate) fn tame(sample: f32) -> f32 {
    if sample.abs() > 1e-12 { sample.clamp(-1e3, 1e3) } else { 0.0 }
}
