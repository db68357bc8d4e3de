//! Time, counted in ticks.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A length of time. There are 60 ticks in a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Ticks {
    /// How many ticks make a second, whatever the display does.
    pub const PER_SECOND: u32 = 60;

    /// The whole number of ticks nearest to `seconds`.
    pub const fn seconds(seconds: f32) -> Self {
        Self((seconds * Self::PER_SECOND as f32 + 0.5) as u32)
    }

    /// This length in seconds.
    pub fn as_seconds(self) -> f32 {
        self.0 as f32 / Self::PER_SECOND as f32
    }
}

/// A moment on the game's clock, from [`World::now`](crate::World::now).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// A sine wave between -1 and 1 that repeats every `period`, for things that bob and pulse.
    pub fn wave(self, period: Ticks) -> f32 {
        let period = u64::from(period.0.max(1));
        libm::sinf((self.0 % period) as f32 / period as f32 * std::f32::consts::TAU)
    }
}

impl Add<Ticks> for Tick {
    type Output = Tick;

    fn add(self, later: Ticks) -> Tick {
        Tick(self.0.saturating_add(later.0.into()))
    }
}

/// The time between two moments, or none if the second is the later one.
impl Sub for Tick {
    type Output = Ticks;

    fn sub(self, earlier: Tick) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0).try_into().unwrap_or(u32::MAX))
    }
}
