//! Filming a stretch of a replay as a GIF.

use std::io::BufWriter;
use std::ops::Range;
use std::path::{Path, PathBuf};

use dacapo_assets::Gif;
use dacapo_core::replay::Playback;
use dacapo_core::{Error, Result, Ticks, World};

use crate::Shot;
use crate::platform::Sink;
use crate::session::Session;
use crate::studio::Studio;

/// Ticks to a frame. Browsers slow down a GIF of 60 frames a second.
const STEP: u64 = 2;

pub(crate) struct Film {
    gif: Gif<BufWriter<Sink>>,
    path: PathBuf,
    playback: Playback,
    world: World,
    ticks: Range<u64>,
    shot: Shot,
}

impl Film {
    pub fn new(path: &Path, session: &mut Session, ticks: Range<u64>, shot: Shot) -> Result<Self> {
        let replay = session.tape();
        let world = session.world_at(&replay, ticks.start)?;
        let file = BufWriter::new(Sink::create(path).map_err(|cause| Error::unwritable(path, cause))?);
        let gif = Gif::new(file, shot.size.map_or(world.start().size, Into::into));
        Ok(Self {
            gif: gif.map_err(|cause| Error::unwritable(path, cause))?,
            path: path.into(),
            playback: Playback::from_tick(replay, ticks.start)?,
            world,
            ticks,
            shot,
        })
    }

    /// Films a few more frames, and gives the share that is done.
    pub fn advance(&mut self, studio: &mut Studio) -> Result<f32> {
        const AT_ONCE: usize = 8;
        let hundredths = |tick: u64| (tick - self.ticks.start) * 100 / u64::from(Ticks::PER_SECOND);
        let mut frames = Vec::new();
        for tick in (self.playback.played()..self.ticks.end).step_by(STEP as usize).take(AT_ONCE) {
            frames.push((studio.picture(&self.world, self.shot)?, (hundredths(tick + STEP) - hundredths(tick)) as u16));
            self.playback.play_to(&mut self.world, self.ticks.end.min(tick + STEP))?;
        }
        self.gif.add(frames).map_err(|cause| Error::unwritable(&self.path, cause))?;
        Ok((self.playback.played() - self.ticks.start) as f32 / (self.ticks.end - self.ticks.start) as f32)
    }

    pub fn is_done(&self) -> bool {
        self.playback.played() >= self.ticks.end || self.playback.is_over()
    }

    /// Puts the file in its place, and gives that.
    pub fn finish(self) -> Result<PathBuf> {
        let file = self.gif.finish().and_then(|file| file.into_inner().map_err(Error::new));
        let written = file.and_then(|file| file.commit().map_err(Error::new));
        written.map_err(|cause| Error::unwritable(&self.path, cause)).map(|()| self.path)
    }
}
