//! Text that a sprite can show.

use std::fmt::Display;

use compact_str::{CompactString, format_compact};
use serde::{Deserialize, Serialize};

use crate::Color;

/// Which side of a text lines up with its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Align {
    /// It starts there.
    Left,
    /// It is centred there.
    #[default]
    Center,
    /// It ends there.
    Right,
}

impl Align {
    /// How far along a line its position is: 0, a half or 1.
    pub fn fraction(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// Text and its style. It is centred vertically on its position unless the sprite has a pivot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Text {
    /// What it says. Up to 24 bytes are held without allocating.
    pub string: CompactString,
    /// The font's name, or `None` for the game's default.
    pub font: Option<CompactString>,
    /// The font's size in logical units, or `None` for its own: that which a bitmap font was made at, or else 24.
    pub size: Option<f32>,
    /// Which side lines up with its position.
    pub align: Align,
    /// The width at which lines break.
    pub wrap: Option<f32>,
    /// The width and colour of a border around the letters.
    pub outline: Option<(f32, Color)>,
}

impl Text {
    /// Centred text. A number or `format_args!(..)` works as well as a string.
    pub fn new(text: impl Display) -> Self {
        Self {
            string: format_compact!("{text}"),
            font: None,
            size: None,
            align: Align::Center,
            wrap: None,
            outline: None,
        }
    }

    /// Sets the font's size.
    pub fn size(self, size: f32) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Sets the font, by its file's name without the extension.
    pub fn font(self, name: &str) -> Self {
        Self { font: Some(name.into()), ..self }
    }

    /// Sets which side lines up with the position.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Breaks lines that are wider than `width`.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Puts a border around the letters, to keep them readable on any background.
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }
}
