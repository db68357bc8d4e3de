//! Moving a sprite along a curve.

use std::sync::Arc;

use dacapo_core::prelude::*;

/// What a [`Travel`] does at the end of an open curve. A closed one has no end.
#[data(name = "kit.AtEnd")]
#[derive(Copy, Default, PartialEq, Eq)]
pub enum AtEnd {
    /// Stays there.
    #[default]
    Stop,
    /// Turns back.
    Reverse,
    /// Jumps to the other end.
    Restart,
    /// Despawns the sprite.
    Despawn,
}

/// Moves its sprite along a curve at an even speed: `me.with(Travel::along(curve, 2.0))`.
#[behavior(name = "kit.Travel")]
pub struct Travel {
    /// The way. Sprites that are given clones of one `Arc` share its memory.
    pub curve: Arc<Curve>,
    /// How far it goes on each tick. Below 0 it goes backward.
    pub speed: f32,
    /// How far along it is.
    pub distance: f32,
    /// Whether the sprite turns to face the way that it goes.
    pub turns: bool,
    /// What it does at an end.
    pub at_end: AtEnd,
}

impl Travel {
    /// From the curve's start to its end, facing along it.
    pub fn along(curve: impl Into<Arc<Curve>>, speed: f32) -> Self {
        Self { curve: curve.into(), speed, distance: 0.0, turns: true, at_end: AtEnd::Stop }
    }

    /// Whether it has reached the end that it was heading for.
    pub fn has_arrived(&self) -> bool {
        !self.curve.is_closed()
            && if self.speed < 0.0 { self.distance <= 0.0 } else { self.distance >= self.curve.length() }
    }

    fn place(&mut self, me: &mut Me, jumped: bool) {
        let place = self.curve.at(self.distance);
        self.distance = place.distance;
        _ = if jumped { me.teleport(place.position) } else { me.at(place.position) };
        if self.turns {
            me.angle = Place { direction: place.direction * self.speed.signum(), ..place }.angle();
        }
    }
}

impl SpriteBehavior for Travel {
    fn begin(&mut self, me: &mut Me) {
        self.place(me, true);
    }

    fn tick(&mut self, me: &mut Me) {
        self.distance += self.speed;
        let (length, arrived) = (self.curve.length(), self.has_arrived());
        match self.at_end {
            AtEnd::Reverse if arrived => {
                (self.distance, self.speed) = (self.distance.clamp(0.0, length) * 2.0 - self.distance, -self.speed);
            }
            AtEnd::Restart if arrived => self.distance -= length * self.speed.signum(),
            AtEnd::Despawn if arrived => me.die(),
            _ => {}
        }
        self.place(me, arrived && self.at_end == AtEnd::Restart);
    }
}
