//! What a game is to whatever plays it.

use core::hash::{Hash, Hasher};

use crate::{Canvas, Flash};

/// The buttons that are held, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Buttons(pub u8);

#[expect(missing_docs, reason = "each is its name")]
impl Buttons {
    pub const NONE: Self = Self(0);
    pub const UP: Self = Self(0x80);
    pub const RIGHT: Self = Self(0x40);
    pub const LEFT: Self = Self(0x20);
    pub const DOWN: Self = Self(0x10);
    pub const A: Self = Self(0x08);
    pub const B: Self = Self(0x04);
}

impl Buttons {
    /// Whether all of these are held.
    #[inline(always)]
    pub fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// The pad as x and y, each -1, 0 or 1.
    pub fn pad(self) -> (i8, i8) {
        let axis = |less, more| i8::from(self.has(more)) - i8::from(self.has(less));
        (axis(Self::LEFT, Self::RIGHT), axis(Self::UP, Self::DOWN))
    }
}

/// What a tick can ask of the machine. Nothing comes back, so the game is the same on every one.
pub trait Host {
    /// Plays a song in place of any other.
    fn music(&mut self, song: Flash);

    /// Plays an effect in place of any other. On the handheld it borrows the third pulse channel.
    fn effect(&mut self, effect: Flash);

    /// Keeps a number, such as a high score, for the next [`Game::new`].
    fn store(&mut self, value: u32);

    /// Adds a line to the debug log.
    fn log(&mut self, label: Flash, value: u16);
}

/// A game: a value that only its buttons change, sixty times a second.
///
/// Deriving `Hash` lets one machine's run be checked against another's.
pub trait Game: Hash + Sized {
    /// Where its 14 bytes go in an EEPROM, from 16 up. Other games may write there too; it then finds nothing stored.
    const STORED_AT: u16;

    /// The game at power-on. `stored` is 0 until something has been.
    fn new(seed: u16, stored: u32) -> Self;

    /// Moves it on by a tick.
    fn tick(&mut self, buttons: Buttons, host: &mut impl Host);

    /// Draws it, on a blank canvas.
    fn draw(&self, canvas: &mut impl Canvas);
}

/// A hash that is the same on every little-endian machine, whatever the size of its `usize`.
pub fn checksum(value: &impl Hash) -> u32 {
    let mut sum = Checksum(0x4461, 0x6361);
    value.hash(&mut sum);
    sum.finish() as u32
}

/// Two running sums, the first of which is also stirred, since an 8-bit chip multiplies long numbers slowly.
struct Checksum(u16, u16);

impl Hasher for Checksum {
    #[inline(always)]
    fn finish(&self) -> u64 {
        (u32::from(self.0) << 16 | u32::from(self.1)).into()
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn write_u8(&mut self, byte: u8) {
        self.write_u16(byte.into());
    }

    #[inline(never)]
    fn write_u16(&mut self, word: u16) {
        self.0 = (self.0.swap_bytes() ^ word).wrapping_mul(0x9e35);
        self.1 = self.1.wrapping_add(self.0);
    }

    /// Lengths and enums' variants come this way.
    fn write_usize(&mut self, size: usize) {
        self.write_u16(size as u16);
    }
}
