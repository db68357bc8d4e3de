//! A sprite's flash, outline and material.

use serde::{Deserialize, Serialize};

use super::Material;
use crate::sprite::Tag;
use crate::{Color, Me, Tick, Ticks};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Dress {
    /// Its colour, when it began on the clock of the sprite's state, and how long it lasts.
    pub flash: Option<(Color, Tick, Ticks)>,
    pub outline: Option<(f32, Color)>,
    pub material: Option<Box<Material>>,
}

impl Me<'_> {
    /// Turns what the sprite shows to one colour, which then fades away. A translucent colour only tinges it.
    pub fn flash(&mut self, color: Color, time: Ticks) -> &mut Self {
        let now = self.world.states.now(self.tag().state);
        self.dress().flash = Some((color, now, time));
        self
    }

    /// Draws a border about what the sprite shows. A width of 0 takes it away.
    pub fn outline(&mut self, width: f32, color: Color) -> &mut Self {
        self.dress().outline = (width > 0.0).then_some((width, color));
        self
    }

    /// Shades the image, text, tiles or round shape that the sprite shows, or with `None` stops. Call it again to change values.
    pub fn shade(&mut self, material: impl Into<Option<Material>>) -> &mut Self {
        let material = material.into().inspect(|material| self.world.check_material(material));
        match (&mut self.dress().material, material) {
            (Some(old), Some(new)) => **old = new,
            (old, new) => *old = new.map(Box::new),
        }
        self
    }

    fn dress(&mut self) -> &mut Dress {
        self.tag_mut().flags |= Tag::DRESSED;
        self.world.sprites.tables.dresses.get_or_default(self.id)
    }
}
