//! What changes a channel's sound between its commands. Each is a feature.

#![cfg_attr(
    not(all(feature = "arpeggio", feature = "glissando", feature = "lfo", feature = "reseed", feature = "slide")),
    allow(dead_code)
)]

use super::oscillator::{Oscillator, increment};
use super::score::op;

/// Counts a tick, and is true once in `limit + 1`.
fn fires(counter: &mut u8, limit: u8) -> bool {
    let fires = *counter >= limit;
    *counter = if fires { 0 } else { *counter + 1 };
    fires
}

const VOLUME: u8 = 0;

/// Adds to the volume, the increment or the duty.
fn nudge(oscillator: &mut Oscillator, target: u8, amount: i8, wrap: bool) {
    let sum = |value: u16, most: i16| {
        let sum = (value as i16).wrapping_add(amount.into());
        (if wrap { sum } else { sum.clamp(0, most) }) as u16
    };
    match target {
        VOLUME => oscillator.volume = sum(oscillator.volume.into(), 127) as u8,
        1 => oscillator.increment = sum(oscillator.increment, 16383),
        2 => oscillator.duty = sum(oscillator.duty.into(), 255) as u8,
        _ => {}
    }
}

/// Restarts the noise often enough that it has a pitch.
#[derive(Clone, Copy)]
pub(super) struct Reseed {
    setting: u8,
    counter: u8,
}

impl Reseed {
    pub const fn new(setting: u8) -> Self {
        Self { setting, counter: 0 }
    }

    pub fn step(&mut self, oscillator: &mut Oscillator) {
        if self.setting != 0 && fires(&mut self.counter, self.setting % 4) {
            oscillator.increment = increment(self.setting / 4);
        }
    }
}

/// Moves the note a semitone at a time.
#[derive(Clone, Copy)]
pub(super) struct Glissando {
    setting: u8,
    counter: u8,
}

impl Glissando {
    pub const fn new(setting: u8) -> Self {
        Self { setting, counter: 0 }
    }

    pub fn step(&mut self, note: &mut u8, oscillator: &mut Oscillator) {
        if self.setting != 0 && fires(&mut self.counter, self.setting & 0x7f) {
            *note = note.saturating_add_signed(if self.setting & 0x80 == 0 { 1 } else { -1 }).clamp(1, op::LAST_NOTE);
            oscillator.increment = increment(*note);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slide {
    target: u8,
    amount: i8,
    options: u8,
    counter: u8,
}

impl Slide {
    pub const fn new(target: u8, amount: u8, options: u8) -> Self {
        Self { target: target % 4, amount: amount as i8, options, counter: 0 }
    }

    pub fn step(&mut self, oscillator: &mut Oscillator) {
        if self.amount != 0 && fires(&mut self.counter, self.options & 0x3f) {
            nudge(oscillator, self.target, self.amount, self.options & 0x80 != 0);
        }
    }

    /// A note is sounding. Returns whether it takes the channel's volume.
    pub fn restart(&mut self) -> bool {
        if self.options & 0x40 != 0 {
            self.target = VOLUME;
        }
        self.amount == 0 || self.target == VOLUME
    }
}

/// Steps through a chord, or cuts a note short.
#[derive(Clone, Copy)]
pub(super) struct Arpeggio {
    timing: u8,
    intervals: u8,
    /// `None` while it is idle.
    stage: Option<u8>,
    counter: u8,
}

impl Arpeggio {
    pub const IDLE: Self = Self { stage: None, ..Self::new(0, 0) };
    const ONCE: u8 = 0x20;
    const TWO_NOTES: u8 = 0x40;

    pub const fn new(timing: u8, intervals: u8) -> Self {
        Self { timing, intervals, stage: Some(0), counter: 0 }
    }

    pub fn stop(&mut self) {
        self.stage = None;
    }

    pub fn hear_note(&mut self) {
        if self.timing & Self::ONCE != 0 {
            (self.stage, self.counter) = (Some(0), 0);
        }
    }

    /// The note to sound now, if any.
    pub fn step(&mut self, note: u8) -> Option<u8> {
        let stage = self.stage.filter(|_| note != 0 && fires(&mut self.counter, self.timing & 0x1f))?;
        if stage >= if self.timing & Self::TWO_NOTES == 0 { 2 } else { 1 } {
            self.stage = (self.timing & Self::ONCE == 0).then_some(0);
            return Some(self.stage.map_or(0, |_| note));
        }
        self.stage = Some(stage + 1);
        let interval = if stage == 0 { self.intervals >> 4 } else { self.intervals & 15 };
        Some(if interval == 15 { 0 } else { note + interval })
    }
}

/// Moves something up and down in a triangle.
#[derive(Clone, Copy)]
pub(super) struct Lfo {
    target: u8,
    /// Its sign is the direction.
    amount: i8,
    limit: u8,
    counter: u8,
}

impl Lfo {
    pub const fn new(target: u8, depth: u8, options: u8) -> Self {
        let limit = options % 32;
        Self { target: (target % 4) | (options / 64), amount: (depth as i8).wrapping_neg(), limit, counter: limit / 2 }
    }

    pub fn step(&mut self, oscillator: &mut Oscillator) {
        if self.amount != 0 {
            nudge(oscillator, self.target, self.amount, false);
            if fires(&mut self.counter, self.limit) {
                self.amount = self.amount.wrapping_neg();
            }
        }
    }
}
