//! Sprites: the things in a world that have a place.

mod animation;
mod edits;
mod family;
mod handle;
mod look;
mod motion;
mod shape;
mod store;
mod stored;
mod table;
mod text;
mod tween;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::animation::Animate;
pub use self::handle::{Me, SpriteRef};
pub(crate) use self::look::Figure;
pub use self::look::Look;
pub use self::motion::Motion;
pub(crate) use self::shape::Geometry;
pub use self::shape::Shape;
pub(crate) use self::store::{Sprites, Tag};
pub(crate) use self::table::AnyTable;
pub use self::text::{Align, Text};
pub use self::tween::To;
use crate::Color;
use crate::facts::AssetId;
use crate::geometry::Pose;

/// Names a sprite. Once the sprite is despawned the id finds nothing, even if its storage is reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SpriteId(u32, u32);

impl SpriteId {
    /// An id that never finds a sprite.
    pub const NONE: Self = Self(u32::MAX, 0);

    pub(crate) fn slot(self) -> usize {
        self.0 as usize
    }
}

impl Default for SpriteId {
    fn default() -> Self {
        Self::NONE
    }
}

/// How a sprite's colours combine with what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Blend {
    /// Covers it.
    #[default]
    Normal,
    /// Adds light, for fire and glows.
    Add,
    /// Darkens, for shadows and stains.
    Multiply,
}

/// How an image's pixels are sampled when it is scaled, turned or between pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Filter {
    /// Crisp squares. The default in a pixel-art game.
    Nearest,
    /// Blended with their neighbours. The default in other games.
    Smooth,
}

/// The part of a sprite that changes from tick to tick. [`Me`] and [`SpriteRef`] give these fields directly.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[repr(C)]
pub struct Sprite {
    /// Where its pivot is in its layer, or for a child in its parent.
    pub position: Vec2,
    /// Its stretch in x and y.
    pub scale: Vec2,
    /// Its turn in radians, clockwise.
    pub angle: f32,
    /// Multiplies an image's colours, and is the colour of a shape or text. Children inherit only its opacity.
    pub tint: Color,
    pub(crate) image: AssetId,
    /// Mirrors it, and its children, left to right about its pivot.
    pub flip_x: bool,
    /// Mirrors it, and its children, top to bottom about its pivot.
    pub flip_y: bool,
    /// A hidden sprite and its children aren't drawn and get no pointer events, but still tick and collide.
    pub visible: bool,
    /// Draws it on every second frame only, however many frames there are to a tick.
    pub flicker: bool,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// Overrides its image's filter.
    pub filter: Option<Filter>,
}

impl Sprite {
    const NEW: Self = Self {
        position: Vec2::ZERO,
        scale: Vec2::ONE,
        angle: 0.0,
        tint: Color::WHITE,
        image: AssetId::NONE,
        flip_x: false,
        flip_y: false,
        visible: true,
        flicker: false,
        blend: Blend::Normal,
        filter: None,
    };

    /// Its pose before any flip. Flips are left out so that they are never interpolated.
    #[inline(always)]
    pub(crate) fn pose(&self) -> Pose {
        Pose { position: self.position, scale: self.scale, angle: self.angle }
    }

    /// Its pose `lag` of a tick ago, flips and all.
    #[inline(always)]
    pub(crate) fn drawn_pose(&self, before: Option<&Pose>, lag: f32) -> Pose {
        self.flipped(self.lagging_pose(before, lag))
    }

    #[inline(always)]
    pub(crate) fn lagging_pose(&self, before: Option<&Pose>, lag: f32) -> Pose {
        before.map_or(self.pose(), |before| self.pose().lagging(before, lag))
    }

    /// Whether the two are the same but for their positions.
    #[inline(always)]
    pub(crate) fn looks_like(&self, other: &Self) -> bool {
        // As integers these compare without a branch for each field.
        let words =
            |Self { position: _, scale, angle, tint, image, flip_x, flip_y, visible, flicker, blend, filter }: Self| {
                let filter = filter.map_or(2, |filter| filter as u8);
                let switches = u32::from_le_bytes([flip_x, flip_y, visible, flicker].map(u8::from));
                let pair = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
                let tint = u32::from_le_bytes([tint.b, tint.g, tint.r, tint.a]);
                [
                    pair(scale.x.to_bits(), scale.y.to_bits()),
                    pair(angle.to_bits(), tint),
                    image.bits(),
                    pair(switches, u16::from_le_bytes([blend as u8, filter]).into()),
                ]
            };
        let (a, b) = (words(*self), words(*other));
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
    }

    #[inline(always)]
    pub(crate) fn shows_on(&self, frame: u64) -> bool {
        self.visible & !(self.flicker & (frame % 2 == 1))
    }

    #[inline(always)]
    pub(crate) fn flipped(&self, mut pose: Pose) -> Pose {
        if self.flip_x | self.flip_y {
            pose.scale *= Vec2::new(if self.flip_x { -1.0 } else { 1.0 }, if self.flip_y { -1.0 } else { 1.0 });
        }
        pose
    }
}
