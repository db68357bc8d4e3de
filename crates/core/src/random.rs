//! Seeded random numbers. The helpers are our own, so that no library update can change a replay.

use std::ops::{Range, RangeInclusive};

use glam::{Vec2, vec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

use crate::Rect;

/// A stream of random numbers that is the same for the same seed on every platform.
///
/// The world has one, in [`World::random`](crate::World::random). A behavior can keep another, so that
/// its numbers don't depend on what else draws them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Place", into = "Place")]
pub struct Random {
    generator: Pcg32,
    place: Place,
}

/// All that a save needs to find its place in the stream again.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Place {
    seed: u64,
    drawn: u64,
}

impl From<Place> for Random {
    fn from(place: Place) -> Self {
        // Neighbouring seeds would otherwise begin with related numbers.
        let mut generator = Pcg32::new(xxhash_rust::xxh3::xxh3_64(&place.seed.to_le_bytes()), 0xdaca90);
        generator.advance(place.drawn);
        Self { generator, place }
    }
}

impl From<Random> for Place {
    fn from(random: Random) -> Self {
        random.place
    }
}

impl Random {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Place { seed, drawn: 0 }.into()
    }

    /// 32 random bits.
    #[inline]
    pub fn bits(&mut self) -> u32 {
        self.place.drawn = self.place.drawn.wrapping_add(1);
        self.generator.next_u32()
    }

    /// A number in a range of floats or integers, such as `0.0..1.0` or `1..=6`. An empty range gives its start.
    pub fn range<T>(&mut self, range: impl RandomRange<T>) -> T {
        range.draw(self)
    }

    /// True with the given probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// -1 or 1.
    pub fn sign(&mut self) -> f32 {
        if self.chance(0.5) { -1.0 } else { 1.0 }
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * std::f32::consts::TAU)
    }

    /// A point in `area`.
    pub fn inside(&mut self, area: Rect) -> Vec2 {
        vec2(self.range(area.min.x..area.max.x), self.range(area.min.y..area.max.y))
    }

    /// One of the choices.
    ///
    /// # Panics
    /// If there are none.
    #[track_caller]
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        assert!(!choices.is_empty(), "random().pick() was given nothing to pick from");
        &choices[self.range(0..choices.len())]
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    #[inline]
    fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// An integer from `first` to `last`. It takes 64 bits whatever the type, so `usize` draws alike everywhere.
    fn integer(&mut self, first: i128, last: i128) -> i128 {
        let bits = u128::from(self.bits()) << 32 | u128::from(self.bits());
        first + ((bits * (last - first + 1).max(1) as u128) >> 64) as i128
    }
}

/// A range that [`Random::range`] can draw a `T` from.
pub trait RandomRange<T> {
    #[doc(hidden)]
    fn draw(self, random: &mut Random) -> T;
}

impl RandomRange<f32> for Range<f32> {
    #[inline]
    fn draw(self, random: &mut Random) -> f32 {
        let number = (self.start..=self.end).draw(random);
        if number < self.end { number } else { self.start }
    }
}

impl RandomRange<f32> for RangeInclusive<f32> {
    #[inline]
    fn draw(self, random: &mut Random) -> f32 {
        let (start, end) = self.into_inner();
        (start + (end - start) * random.unit()).min(end).max(start)
    }
}

macro_rules! integer_ranges {
    ($($integer:ty)*) => {$(
        impl RandomRange<$integer> for Range<$integer> {
            fn draw(self, random: &mut Random) -> $integer {
                random.integer(self.start as i128, self.end as i128 - 1) as $integer
            }
        }

        impl RandomRange<$integer> for RangeInclusive<$integer> {
            fn draw(self, random: &mut Random) -> $integer {
                random.integer(*self.start() as i128, *self.end() as i128) as $integer
            }
        }
    )*};
}

integer_ranges!(u8 u16 u32 u64 usize i8 i16 i32 i64);
