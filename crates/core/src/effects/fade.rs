//! Fading the screen.

use dacapo_macros::verbs;
use serde::{Deserialize, Serialize};

use crate::{Color, Ease, Ticks, World};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fade {
    colors: [Color; 2],
    began: u64,
    time: Ticks,
}

impl Fade {
    /// What covers the screen, `lag` of a tick before the end of tick number `tick`.
    pub fn color(self, tick: u64, lag: f32) -> Color {
        let share = (tick.saturating_sub(self.began) as f32 - lag) / self.time.0 as f32;
        self.colors[0].mix(self.colors[1], if self.time.0 == 0 { 1.0 } else { Ease::InOut.at(share) })
    }
}

#[verbs(world)]
impl World {
    /// Covers the screen with a colour, bit by bit, and leaves it so through any change of state.
    pub fn fade_out(&mut self, color: Color, time: Ticks) {
        let now = self.effects.fade.map(|fade| fade.color(self.ticks(), 0.0)).filter(|now| now.a > 0);
        self.effects.fade =
            Some(Fade { colors: [now.unwrap_or(color.with_alpha(0.0)), color], began: self.ticks(), time });
    }

    /// Covers the screen with a colour at once, and clears that bit by bit.
    pub fn fade_in(&mut self, color: Color, time: Ticks) {
        self.effects.fade = Some(Fade { colors: [color, color.with_alpha(0.0)], began: self.ticks(), time });
    }

    /// Whether a fade is under way. It goes on through pauses and hit-stops.
    pub fn is_fading(&self) -> bool {
        self.effects.fade.is_some_and(|fade| self.ticks().saturating_sub(fade.began) < fade.time.0.into())
    }
}
