//! Vectors, angles and chance, in whole numbers. An angle is a `u8`: 256 to a turn, clockwise.

use core::ops::{Add, Sub};

/// A place or a velocity, in sixteenths of a pixel at the camera's plane. z runs into the screen.
///
/// Space wraps, and so does the arithmetic: only differences matter, and they reach 2,048 pixels either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Vec3 {
    /// To the right.
    pub x: i16,
    /// Down.
    pub y: i16,
    /// Away.
    pub z: i16,
}

impl Vec3 {
    /// Nowhere, and still.
    pub const ZERO: Self = Self::new(0, 0, 0);

    /// A vector.
    pub const fn new(x: i16, y: i16, z: i16) -> Self {
        Self { x, y, z }
    }

    /// Whether x and y are both within `reach` of 0.
    pub fn is_within(self, reach: u16) -> bool {
        self.x.unsigned_abs() < reach && self.y.unsigned_abs() < reach
    }
}

impl Add for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y), self.z.wrapping_add(other.z))
    }
}

impl Sub for Vec3 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y), self.z.wrapping_sub(other.z))
    }
}

crate::flash! {
    QUARTER_WAVE = {
        let (mut table, mut at) = ([0; 65], 0);
        while at < table.len() {
            let x = at as f64 * core::f64::consts::PI / 128.0;
            let sine = x * (1.0 - x * x / 6.0 * (1.0 - x * x / 20.0 * (1.0 - x * x / 42.0 * (1.0 - x * x / 72.0))));
            (table[at], at) = ((sine * 127.0 + 0.5) as u8, at + 1);
        }
        table
    };
}

/// From -127 to 127.
#[inline(never)]
pub fn sin(angle: u8) -> i8 {
    let half = angle % 128;
    let size = QUARTER_WAVE.get(half.min(128 - half).into()).unwrap_or(0) as i8;
    if angle < 128 { size } else { -size }
}

/// From -127 to 127.
pub fn cos(angle: u8) -> i8 {
    sin(angle.wrapping_add(64))
}

/// `value * share / 256`, rounded down, by two 8-bit multiplications. With a sine for `share`, it is half the swing.
#[inline(always)]
pub fn part(value: i16, share: i8) -> i16 {
    let [low, high] = value.to_le_bytes();
    (i16::from(high as i8) * i16::from(share)).wrapping_add((i16::from(low) * i16::from(share)) >> 8)
}

/// A small stream of random numbers, which repeats after 65,535.
#[derive(Clone, Copy, Debug, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Random(u16);

impl Random {
    /// The stream for a seed.
    pub const fn new(seed: u16) -> Self {
        Self(if seed == 0 { 0xace1 } else { seed })
    }

    /// Eight random bits.
    #[inline(never)]
    pub fn byte(&mut self) -> u8 {
        self.0 ^= self.0 << 7;
        self.0 ^= self.0 >> 9;
        self.0 ^= self.0 << 8;
        (self.0 >> 8) as u8
    }

    /// From 0 to one less than `count`.
    pub fn below(&mut self, count: u8) -> u8 {
        ((u16::from(self.byte()) * u16::from(count)) >> 8) as u8
    }

    /// Somewhere in a span this wide about 0.
    #[inline(never)]
    pub fn across(&mut self, span: i16) -> i16 {
        part(span, self.byte() as i8)
    }
}
