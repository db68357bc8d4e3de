//! Sound with no device: rendered a tick at a time, and written as a WAV.

use std::fs::File;
use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dacapo_core::facts::AssetId;
use dacapo_core::{Error, Play, Result, Ticks, World};

use crate::mixer::BLOCK;
use crate::{Bank, Conductor, Frame, Mixer, Sound};

/// Frames a second, where no device sets another rate.
pub const RATE: u32 = 48_000;

const TICK: usize = (RATE / Ticks::PER_SECOND) as usize;

/// A conductor and its mixer, kept in step with the ticks. The same ticks always give the same samples.
pub struct Tape {
    /// The conductor.
    pub conductor: Conductor,
    /// The mixer.
    pub mixer: Mixer,
    frames: [Frame; TICK],
}

impl Tape {
    /// One that is silent so far.
    pub fn new(bank: Arc<Bank>) -> Self {
        let (conductor, mixer) = Conductor::new(bank, RATE);
        Self { conductor, mixer, frames: [[0.0; 2]; TICK] }
    }

    /// The sound from the tick that `world` has just run until the next.
    pub fn record(&mut self, world: &World) -> Result<&[Frame]> {
        self.conductor.hear(world)?;
        self.mixer.render(&mut self.frames);
        Ok(&self.frames)
    }
}

/// Plays a sound once, at its own level, and hands `take` the frames piece by piece.
pub fn play_once(sound: &Arc<Sound>, mut take: impl FnMut(&[Frame]) -> Result) -> Result {
    let Tape { mut conductor, mut mixer, mut frames } = Tape::new(Arc::default());
    conductor.start_effect(AssetId::NONE, sound, Play::default(), 0.0, 0);
    // The limiter holds the first block back.
    mixer.render(&mut frames[..BLOCK]);
    let length = (sound.length * u64::from(RATE)).div_ceil(sound.rate.into());
    for at in (0..length).step_by(TICK) {
        let frames = &mut frames[..(length - at).min(TICK as u64) as usize];
        conductor.pump();
        mixer.render(frames);
        conductor.take_problem().and_then(|()| take(frames))?;
    }
    Ok(())
}

/// Writes 16-bit stereo at [`RATE`].
pub struct Wav {
    writer: hound::WavWriter<BufWriter<File>>,
    path: PathBuf,
}

impl Wav {
    /// Starts a file.
    pub fn create(path: &Path) -> Result<Self> {
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::create(path, format).map_err(|cause| Error::unwritable(path, cause))?;
        Ok(Self { writer, path: path.into() })
    }

    /// Adds frames.
    pub fn write(&mut self, frames: &[Frame]) -> Result {
        /// Six hours, which is within the 4 GB that a WAV can count.
        const MOST_FRAMES: usize = 6 * 3600 * RATE as usize;
        if self.writer.duration() as usize + frames.len() > MOST_FRAMES {
            return Err(Error::unwritable(&self.path, "a WAV holds up to six hours"));
        }
        let mut writer = self.writer.get_i16_writer(frames.len() as u32 * 2);
        frames.as_flattened().iter().for_each(|sample| writer.write_sample((sample * 32768.0).round() as i16));
        writer.flush().map_err(|cause| Error::unwritable(&self.path, cause))
    }

    /// Ends the file.
    pub fn finish(self) -> Result {
        self.writer.finalize().map_err(|cause| Error::unwritable(&self.path, cause))
    }
}
