//! Colours.

use serde::{Deserialize, Serialize};

/// An sRGB colour with straight (not premultiplied) opacity, as paint programs show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[repr(C, align(4))]
pub struct Color {
    /// Blue.
    pub b: u8,
    /// Green.
    pub g: u8,
    /// Red.
    pub r: u8,
    /// Opacity: 0 is clear.
    pub a: u8,
}

impl Color {
    /// As a tint, leaves a picture as it is.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Nothing at all.
    pub const CLEAR: Self = Self::rgba(0, 0, 0, 0);
    /// A warm red.
    pub const RED: Self = Self::hex(0xe8433f);
    /// A leaf green.
    pub const GREEN: Self = Self::hex(0x52c254);
    /// A sky blue.
    pub const BLUE: Self = Self::hex(0x3f8fe8);
    /// A golden yellow.
    pub const YELLOW: Self = Self::hex(0xffd23f);

    /// An opaque colour written `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self { r, g, b, a: 255 }
    }

    /// A colour from its four channels.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from a hue in degrees (0 is red, 120 green and 240 blue), and a saturation and value from 0 to 1.
    pub fn hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let [r, g, b] = [5.0, 3.0, 1.0].map(|start: f32| {
            let place = (start + hue / 60.0).rem_euclid(6.0);
            (value * (1.0 - saturation * place.min(4.0 - place).clamp(0.0, 1.0)) * 255.0 + 0.5) as u8
        });
        Self { r, g, b, a: 255 }
    }

    /// The same colour with an opacity from 0 to 1.
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { a: (alpha * 255.0 + 0.5) as u8, ..self }
    }

    /// The opacity, from 0 to 1.
    pub fn alpha(self) -> f32 {
        f32::from(self.a) / 255.0
    }

    /// The colour `amount` of the way (0 to 1) from this one to `other`.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let mix = |from: u8, to: u8| (crate::lerp(from.into(), to.into(), amount) + 0.5) as u8;
        Self { r: mix(self.r, other.r), g: mix(self.g, other.g), b: mix(self.b, other.b), a: mix(self.a, other.a) }
    }

    /// As the renderers hold a pixel: `0xAARRGGBB`, premultiplied.
    #[inline]
    pub fn to_pixel(self) -> u32 {
        let straight = u32::from_le_bytes([self.b, self.g, self.r, self.a]);
        if self.a == 255 {
            return straight;
        }
        u32::from_le_bytes([scale(self.b, self.a), scale(self.g, self.a), scale(self.r, self.a), self.a])
    }

    /// The colour of a renderer's pixel.
    pub fn from_pixel(pixel: u32) -> Self {
        let [b, g, r, a] = pixel.to_le_bytes();
        let straight = |channel: u8| match a {
            0 | 255 => channel,
            _ => ((u32::from(channel) * 255 + u32::from(a) / 2) / u32::from(a)).min(255) as u8,
        };
        Self { r: straight(r), g: straight(g), b: straight(b), a }
    }

    pub(crate) fn faded(self, opacity: u8) -> Self {
        Self { a: scale(self.a, opacity), ..self }
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

/// `channel * by / 255`, rounded.
#[inline]
fn scale(channel: u8, by: u8) -> u8 {
    let product = u32::from(channel) * u32::from(by) + 128;
    ((product + (product >> 8)) >> 8) as u8
}
