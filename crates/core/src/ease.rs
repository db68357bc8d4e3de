//! Easing curves.

use std::f32::consts::{PI, TAU};

use serde::{Deserialize, Serialize};

/// How a change is spread over its time. `In` curves start gently, and `Out` curves end gently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ease {
    /// At an even pace.
    #[default]
    Linear,
    /// Speeds up (quadratic).
    In,
    /// Slows down (quadratic).
    Out,
    /// Speeds up, then slows down (a half cosine).
    InOut,
    /// Speeds up sharply.
    InCubic,
    /// Slows down sharply.
    OutCubic,
    /// Speeds up and slows down sharply.
    InOutCubic,
    /// Pulls back before it leaves.
    InBack,
    /// Overshoots, and comes back.
    OutBack,
    /// Wobbles like a spring around its goal.
    OutElastic,
    /// Bounces like a ball on its goal.
    OutBounce,
}

impl Ease {
    /// How far the change has come when `time` (0 to 1) has passed. Exactly 0 and 1 at the ends.
    pub fn at(self, time: f32) -> f32 {
        if time <= 0.0 || time >= 1.0 {
            return time.clamp(0.0, 1.0);
        }
        let t = time;
        match self {
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => 1.0 - Self::In.at(1.0 - t),
            Self::InOut => 0.5 - 0.5 * libm::cosf(t * PI),
            Self::InCubic => t * t * t,
            Self::OutCubic => 1.0 - Self::InCubic.at(1.0 - t),
            Self::InOutCubic if t < 0.5 => Self::InCubic.at(2.0 * t) / 2.0,
            Self::InOutCubic => 0.5 + Self::OutCubic.at(2.0 * t - 1.0) / 2.0,
            Self::InBack => t * t * (2.7 * t - 1.7),
            Self::OutBack => 1.0 - Self::InBack.at(1.0 - t),
            Self::OutElastic => 1.0 - libm::exp2f(-8.0 * t) * libm::cosf(t * 2.75 * TAU),
            Self::OutBounce => {
                // A fall of one unit of time, then arcs that each last half as long as the one before.
                let time = t * 2.75;
                let (peak, reach) = match time {
                    ..1.0 => (0.0, 1.0),
                    ..2.0 => (1.5, 0.5),
                    ..2.5 => (2.25, 0.25),
                    _ => (2.625, 0.125),
                };
                1.0 - reach * reach + (time - peak) * (time - peak)
            }
        }
    }
}
