//! One sound as it plays.

use std::sync::Arc;

use dacapo_core::Bus;
use fearless_simd::Simd;
use rtrb::Consumer;
use serde::{Deserialize, Serialize};

use super::BLOCK;
use super::resample::{FASTEST, Kernel, Lanes, ONE, REACH, Side, Way};
use crate::sound::Samples;
use crate::{Frame, Sound};

/// The shortest fade, in seconds. Anything that stops or waits takes this long, so that it doesn't click.
const RAMP: f32 = 0.012;

/// Where a voice's frames come from.
pub(crate) enum Source {
    Clip { sound: Arc<Sound>, at: usize, looping: bool },
    Ring(Consumer<Frame>),
}

/// What can change while a voice plays.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setting {
    pub gains: [f32; 2],
    /// The sound's frames to each of the output's.
    pub step: f64,
    pub held: bool,
}

/// What a voice is, apart from its source.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Role {
    pub bus: Bus,
    /// The conductor's number for a lasting sound.
    pub lasting: Option<u64>,
    /// An effect waits while the game has more interruptions than this.
    pub interruptions: u16,
    /// The output frames that an effect still has to play.
    pub left: f32,
}

pub(crate) struct Voice {
    pub source: Source,
    pub role: Role,
    pub setting: Setting,
    pub ending: bool,
    /// How far it has faded in, from 0 to 1, and the seconds that a whole fade takes.
    presence: f32,
    fade: f32,
    /// As the last block left them; `None` before the first.
    gains: Option<[f32; 2]>,
    /// Its place in its window, how much of that is filled, and where in it the sound ended.
    place: u64,
    filled: usize,
    end: Option<usize>,
}

/// The frames about a voice's place, one side after the other. Loops are laid end to end here, so they resample whole.
pub(super) type Window = [Side; 2];

impl Voice {
    /// With no `fade`, it starts at once, as a sound does from its beginning.
    pub fn new(source: Source, role: Role, setting: Setting, fade: Option<f32>) -> Self {
        let (presence, fade) = fade.map_or((1.0, RAMP), |fade| (0.0, fade.max(RAMP)));
        let place = REACH as u64 * ONE;
        Self { source, role, setting, ending: false, presence, fade, gains: None, place, filled: REACH, end: None }
    }

    /// What [`new`](Self::new) was given, for one that hasn't begun.
    pub fn into_parts(self) -> (Source, Role, Setting, Option<f32>) {
        (self.source, self.role, self.setting, (self.presence == 0.0).then_some(self.fade))
    }

    pub fn has_begun(&self) -> bool {
        self.gains.is_some()
    }

    pub fn stop(&mut self, fade: f32) {
        (self.ending, self.fade) = (true, fade.max(RAMP));
    }

    /// How much of an effect would be missed if it were stopped.
    pub fn worth(&self) -> f32 {
        self.setting.gains[0].max(self.setting.gains[1]) * self.role.left
    }

    /// Adds a block of it to `sums`, and returns whether it goes on.
    #[inline(always)]
    pub(super) fn mix<S: Simd>(
        &mut self,
        simd: S,
        desk: Desk,
        window: &mut Window,
        sums: &mut [[Lanes; 2]; BLOCK],
    ) -> bool {
        let step = self.setting.step.clamp(1e-4, FASTEST);
        let (kernel, step) = (Kernel::for_step(desk.kernels, step), (step * ONE as f64) as u64);
        let needed = ((self.place + step * BLOCK as u64) / ONE) as usize + kernel.reach() + 1;
        let starved = self.is_starved(needed.saturating_sub(self.filled), desk.seconds);
        if starved {
            self.fade = RAMP;
        }

        let silenced = self.ending || starved || self.setting.held || desk.interruptions > self.role.interruptions;
        if silenced && (self.presence == 0.0 || !self.has_begun()) {
            (self.presence, self.gains) = (0.0, self.gains.map(|_| [0.0; 2]));
            return !self.ending;
        }
        let level = |presence: f32| {
            self.setting.gains.map(|gain| gain * desk.buses[self.role.bus as usize] * presence * (2.0 - presence))
        };
        let from = self.gains.unwrap_or(level(self.presence));
        let steady = self.presence == 1.0 && !silenced;
        self.presence = (self.presence + desk.seconds / if silenced { -self.fade } else { self.fade }).clamp(0.0, 1.0);
        let mut to = level(self.presence);
        if steady {
            // A new volume or pan is approached over a few blocks.
            to = [0, 1].map(|side| {
                if (to[side] - from[side]).abs() < 1e-4 {
                    to[side]
                } else {
                    from[side] + (to[side] - from[side]) * 0.35
                }
            });
            self.fade = RAMP;
        }

        let stereo = self.fill(window, needed);
        let way = Way {
            place: self.place,
            step,
            gains: from,
            slopes: [0, 1].map(|side| (to[side] - from[side]) / BLOCK as f32),
        };
        match stereo {
            _ if from == [0.0; 2] && to == from => {}
            true => kernel.add(simd, [&window[0], &window[1]], way, sums),
            false => kernel.add(simd, [&window[0]], way, sums),
        }

        self.place += step * BLOCK as u64;
        let passed = (self.place / ONE) as usize - REACH;
        window[..1 + usize::from(stereo)].iter_mut().for_each(|side| side.copy_within(passed..self.filled, 0));
        (self.place, self.filled, self.gains) = (self.place - passed as u64 * ONE, self.filled - passed, Some(to));
        (self.end, self.role.left) = (self.end.map(|end| end.saturating_sub(passed)), self.role.left - BLOCK as f32);
        self.end.is_none_or(|end| end + kernel.reach() > REACH)
    }

    /// A stream that is about to run dry fades out on what it has left, and waits.
    fn is_starved(&self, wanted: usize, seconds: f32) -> bool {
        let Source::Ring(ring) = &self.source else { return false };
        !ring.is_abandoned() && (ring.slots() as f32) < wanted as f32 * (RAMP / seconds + 2.0)
    }

    /// Fills the window up to `needed`, and returns whether it has two sides.
    fn fill(&mut self, [left, right]: &mut Window, needed: usize) -> bool {
        let (stereo, ended) = match &mut self.source {
            Source::Clip { sound, at, looping } => {
                let (Samples::Clip(first, second), Some(repeat)) = (&sound.samples, &sound.repeat) else {
                    return false;
                };
                let end = if *looping { repeat.end as usize } else { first.len() };
                while self.filled < needed && *at < end {
                    let count = (needed - self.filled).min(end - *at);
                    for (window, samples) in
                        [&mut *left, &mut *right].into_iter().zip([Some(first), second.as_ref()].into_iter().flatten())
                    {
                        window[self.filled..][..count].copy_from_slice(&samples[*at..][..count]);
                    }
                    (self.filled, *at) = (self.filled + count, *at + count);
                    if *looping && *at == end {
                        *at = repeat.start as usize;
                    }
                }
                (second.is_some(), true)
            }
            Source::Ring(ring) => {
                let ended = ring.is_abandoned();
                for frame in ring.read_chunk(needed.saturating_sub(self.filled).min(ring.slots())).into_iter().flatten()
                {
                    [left[self.filled], right[self.filled]] = frame;
                    self.filled += 1;
                }
                (true, ended)
            }
        };
        if self.filled < needed {
            self.end = self.end.or(ended.then_some(self.filled));
            [left, right].into_iter().for_each(|side| side[self.filled..needed].fill(0.0));
            self.filled = needed;
        }
        stereo
    }
}

/// What all voices share in a block.
#[derive(Clone, Copy)]
pub(super) struct Desk {
    pub kernels: &'static [Kernel],
    /// The gain of each [`Bus`], with the master's in it.
    pub buses: [f32; 3],
    pub interruptions: u16,
    /// The length of a block.
    pub seconds: f32,
}
