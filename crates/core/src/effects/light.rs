//! Lights, and what casts shadows.

use std::f32::consts::TAU;

use compact_str::CompactString;
use dacapo_macros::verbs;
use serde::{Deserialize, Serialize};

use crate::sprite::AnyTable;
use crate::{Color, Me, World};

/// A light on a sprite. It shows once the world has [`Lighting`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    /// Its colour. Where lights add up to white, things have their own colours.
    pub color: Color,
    /// How far it reaches. The sprite's scale doesn't change this.
    pub radius: f32,
    /// Multiplies it, by up to 255. Above 1 its middle is fully lit.
    pub intensity: f32,
    /// How it dims toward its edge, from 0 to 3: 0 is a disc, 1 dims evenly, and 2 is usual.
    pub falloff: f32,
    /// The angle that it fills, about the way that the sprite faces. A whole turn is a point light.
    pub spread: f32,
    /// Whether solid tiles and [casters](Me::casts_shadow) stop it.
    pub shadows: bool,
}

impl Light {
    /// One that shines every way.
    pub const fn point(radius: f32, color: Color) -> Self {
        Self { color, radius, intensity: 1.5, falloff: 2.0, spread: TAU, shadows: true }
    }

    /// One that shines the way that its sprite faces, with soft sides.
    pub const fn cone(radius: f32, spread: f32, color: Color) -> Self {
        Self { spread, falloff: 1.0, ..Self::point(radius, color) }
    }
}

/// How a world is lit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lighting {
    /// The light that is everywhere.
    pub ambient: Color,
    /// The layer whose space the lights are in. It is lit with all under it; higher ones, such as flames, keep their colours.
    pub layer: CompactString,
    /// How far light goes into solid tiles, so that walls can be seen.
    pub depth: f32,
}

impl Lighting {
    /// For `"world"` and the layers under it.
    pub fn ambient(ambient: Color) -> Self {
        Self { ambient, layer: "world".into(), depth: 6.0 }
    }
}

#[verbs(world)]
impl World {
    /// Darkens the world to an ambient light, to which its sprites' lights add; or with `None` shows it as it is drawn.
    pub fn set_lighting(&mut self, lighting: impl Into<Option<Lighting>>) {
        self.effects.lighting = lighting.into().inspect(|lighting| _ = self.layer_index(&lighting.layer));
    }
}

impl Me<'_> {
    /// Gives the sprite a light, which shines while it is visible, or with `None` takes that away.
    pub fn light(&mut self, light: impl Into<Option<Light>>) -> &mut Self {
        let lights = &mut self.world.sprites.tables.lights;
        match light.into() {
            Some(light) => lights.insert(self.id, light),
            None => lights.remove(self.id),
        }
        self
    }

    /// Has its [own shape](crate::SpriteRef::collider) stop every light but its own and its children's. It stays lit itself.
    pub fn casts_shadow(&mut self, casts: bool) -> &mut Self {
        let casters = &mut self.world.sprites.tables.casters;
        if casts {
            casters.insert(self.id, ())
        } else {
            casters.remove(self.id)
        }
        self
    }
}
