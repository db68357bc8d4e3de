//! What a channel drives, and the samples that come of it.

/// One voice. Voices 0 to 2 are pulses, and 3 is noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Oscillator {
    /// From 0 to 127.
    pub volume: u8,
    /// How much of a pulse's period is high, out of 256.
    pub duty: u8,
    /// Added to a pulse's 16-bit phase on each sample. For noise, it is the shift register.
    pub increment: u16,
}

/// The number of the voice that is noise.
pub const NOISE: u8 = 3;

impl Oscillator {
    pub(super) const OFF: Self = Self { volume: 0, duty: 0, increment: 0 };

    pub(super) fn pulse(&self, phase: &mut u16) -> i16 {
        // A rest stops the phase and restores the volume, which would be a click.
        if self.increment == 0 {
            return 0;
        }
        *phase = phase.wrapping_add(self.increment);
        self.level(((*phase >> 8) as u8) < self.duty)
    }

    pub(super) fn noise(&mut self) -> i16 {
        let shifted = self.increment << 1;
        self.increment = shifted | (((shifted >> 15) ^ (shifted >> 14)) & 1);
        self.level(!(1..=128).contains(&(self.increment >> 8)))
    }

    fn level(&self, high: bool) -> i16 {
        if high { self.volume.into() } else { -i16::from(self.volume) }
    }
}

/// Equal temperament, with note 34 at 440 Hz.
pub(super) fn increment(note: u8) -> u16 {
    crate::flash! {
        TABLE = {
            let (mut table, mut note, mut exact) = ([0; 128], 1, 267.9045789);
            while note < 64 {
                [table[2 * note], table[2 * note + 1]] = ((exact + 0.5) as u16).to_le_bytes();
                (note, exact) = (note + 1, exact * 1.059_463_094_359_295_3);
            }
            table
        };
    }
    TABLE.word((note % 64).into())
}
