//! A camera that slides, and never turns.

use crate::{PIXEL, Point, Vec3};

/// Things are half their size this far away.
const FOCUS: u16 = 64 * PIXEL as u16;

/// Looks along z from the middle of the screen.
#[derive(Clone, Copy, Debug, Default, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    /// Where it is.
    pub position: Vec3,
    /// How far it goes on a [`step`](Self::step).
    pub velocity: Vec3,
}

/// Where something shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Its middle, which may be off the screen.
    pub at: Point,
    /// Its size, as for a [`Pose`](crate::Pose).
    pub scale: i16,
}

impl Camera {
    /// Moves it on by a tick.
    pub fn step(&mut self) {
        self.position = self.position + self.velocity;
    }

    /// Where a place shows, if it is ahead. At a depth of z pixels, offsets and sizes shrink to 64 / (z + 64).
    #[inline(never)]
    pub fn project(&self, position: &Vec3) -> Option<Place> {
        let Vec3 { x, y, z } = *position - self.position;
        let share = fraction(FOCUS, FOCUS + u16::try_from(z).ok().filter(|z| *z > 0)?);
        Some(Place { at: Point::CENTER.moved(shrink(x, share), shrink(y, share)), scale: (share / 16) as i16 })
    }
}

/// `part / whole` in 65,536ths, for a part that is less than the whole. It is long division, without the leading zeros.
#[inline(always)]
fn fraction(mut part: u16, whole: u16) -> u16 {
    let (mut quotient, mut left) = (0u16, 16u8);
    while left != 0 {
        let rest = whole - part;
        (quotient, left) = (quotient << 1, left - 1);
        if part >= rest { (part, quotient) = (part - rest, quotient | 1) } else { part *= 2 }
    }
    quotient
}

/// `value * share / 65536`, to within 1, by three 8-bit multiplications.
#[inline(never)]
fn shrink(value: i16, share: u16) -> i16 {
    let ([low, high], [fine, coarse]) = (value.unsigned_abs().to_le_bytes(), share.to_le_bytes());
    let product = |a: u8, b: u8| u16::from(a) * u16::from(b);
    let size = (product(high, coarse) + ((product(high, fine) / 2 + product(low, coarse) / 2) >> 7)) as i16;
    if value < 0 { -size } else { size }
}
