//! Tweens.

use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::table::AnyTable;
use super::{Me, Sprite, SpriteId, SpriteRef, Sprites};
use crate::{Color, Ease, Ticks, World, lerp};

/// A property of a sprite, and the value to take it to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum To {
    /// Its position.
    Position(Vec2),
    /// Its scale.
    Scale(Vec2),
    /// Its angle.
    Angle(f32),
    /// Its tint's colour, leaving its opacity.
    Tint(Color),
    /// Its tint's opacity, from 0 to 1.
    Alpha(f32),
}

impl To {
    pub(crate) const KINDS: usize = 5;

    fn kind(self) -> usize {
        match self {
            Self::Position(_) => 0,
            Self::Scale(_) => 1,
            Self::Angle(_) => 2,
            Self::Tint(_) => 3,
            Self::Alpha(_) => 4,
        }
    }

    fn numbers(self) -> [f32; 3] {
        match self {
            Self::Position(pair) | Self::Scale(pair) => [pair.x, pair.y, 0.0],
            Self::Angle(number) | Self::Alpha(number) => [number, 0.0, 0.0],
            Self::Tint(color) => [color.r, color.g, color.b].map(f32::from),
        }
    }

    /// This property's value in `sprite`.
    fn read(self, sprite: &Sprite) -> Self {
        match self {
            Self::Position(_) => Self::Position(sprite.position),
            Self::Scale(_) => Self::Scale(sprite.scale),
            Self::Angle(_) => Self::Angle(sprite.angle),
            Self::Tint(_) => Self::Tint(sprite.tint),
            Self::Alpha(_) => Self::Alpha(sprite.tint.alpha()),
        }
    }

    fn write(self, sprite: &mut Sprite, [x, y, z]: [f32; 3]) {
        let channel = |value: f32| (value + 0.5) as u8;
        match self {
            Self::Position(_) => sprite.position = Vec2::new(x, y),
            Self::Scale(_) => sprite.scale = Vec2::new(x, y),
            Self::Angle(_) => sprite.angle = x,
            Self::Tint(_) => sprite.tint = Color::rgba(channel(x), channel(y), channel(z), sprite.tint.a),
            Self::Alpha(_) => sprite.tint = sprite.tint.with_alpha(x),
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Tween {
    from: To,
    to: To,
    ease: Ease,
    elapsed: u32,
    time: Ticks,
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// Whether any of the sprite's properties is on its way somewhere.
    pub fn is_tweening(&self) -> bool {
        self.world.sprites.tables.tweens.iter().any(|table| table.get(self.id()).is_some())
    }
}

impl Me<'_> {
    /// Takes a property from its value now to another over `time`. It replaces any tween of the same property.
    pub fn tween(&mut self, to: To, time: Ticks, ease: Ease) -> &mut Self {
        let from = to.read(self);
        let tweens = &mut self.world.sprites.tables.tweens[to.kind()];
        if time.0 > 0 {
            tweens.insert(self.id, Tween { from, to, ease, elapsed: 0, time });
        } else {
            tweens.remove(self.id);
            to.write(self, to.numbers());
        }
        self
    }
}

impl Sprites {
    pub fn stop_tweens(&mut self, id: SpriteId) {
        self.tables.tweens.iter_mut().for_each(|table| table.remove(id));
    }
}

impl World {
    pub(crate) fn step_tweens(&mut self) {
        for kind in 0..To::KINDS {
            let mut tweens = std::mem::take(&mut self.sprites.tables.tweens[kind]);
            // Backward, since removing a row moves the last one into its place.
            for row in (0..tweens.rows.len()).rev() {
                let (id, tween) = &mut tweens.rows[row];
                let Some(sprite) = self.active_sprite(*id) else { continue };
                tween.elapsed = tween.elapsed.saturating_add(1);
                let amount = tween.ease.at(tween.elapsed as f32 / tween.time.0 as f32);
                let (from, to) = (tween.from.numbers(), tween.to.numbers());
                tween.to.write(sprite, std::array::from_fn(|axis| lerp(from[axis], to[axis], amount)));
                if tween.elapsed >= tween.time.0 {
                    let id = *id;
                    tweens.remove(id);
                }
            }
            self.sprites.tables.tweens[kind] = tweens;
        }
    }
}
