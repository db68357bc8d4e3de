//! Kinematics.

use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Me, SpriteRef};
use crate::World;

/// How a sprite moves by itself. All of it is per tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// Added to the position, after acceleration and drag.
    pub velocity: Vec2,
    /// Added to the velocity. Gravity goes here.
    pub acceleration: Vec2,
    /// The share of the velocity that is lost, from 0 to 1.
    pub drag: f32,
    /// Added to the angle.
    pub spin: f32,
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// How far the sprite moves by itself on a tick.
    pub fn velocity(&self) -> Vec2 {
        self.world.sprites.tables.motions.get(self.id()).map_or(Vec2::ZERO, |motion| motion.velocity)
    }
}

impl Me<'_> {
    /// Sets the velocity, and leaves the rest of the motion as it is.
    pub fn moving(&mut self, velocity: impl Into<Vec2>) -> &mut Self {
        self.motion().velocity = velocity.into();
        self
    }

    /// Sets the whole motion.
    pub fn moving_with(&mut self, motion: Motion) -> &mut Self {
        *self.motion() = motion;
        self
    }

    /// The sprite's motion, to change a part of it.
    #[inline]
    pub fn motion(&mut self) -> &mut Motion {
        self.world.sprites.tables.motions.get_or_default(self.id)
    }
}

impl World {
    pub(crate) fn step_motion(&mut self) {
        let mut motions = std::mem::take(&mut self.sprites.tables.motions);
        for (id, motion) in &mut motions.rows {
            let slides = self.sprites.tables.sliders.get(*id).is_some();
            if self.sprites.tables.driven.get(*id).is_none()
                && let Some(sprite) = self.active_sprite(*id)
            {
                motion.velocity = (motion.velocity + motion.acceleration) * (1.0 - motion.drag);
                sprite.position += if slides { Vec2::ZERO } else { motion.velocity };
                sprite.angle += motion.spin;
            }
        }
        self.sprites.tables.motions = motions;
    }

    /// A sprite that is living and not frozen.
    #[inline(always)]
    pub(super) fn active_sprite(&mut self, id: super::SpriteId) -> Option<&mut super::Sprite> {
        let index = self.sprites.index(id).filter(|&index| self.states.is_active(self.sprites.tags[index].state))?;
        Some(&mut self.sprites.records[index])
    }
}
