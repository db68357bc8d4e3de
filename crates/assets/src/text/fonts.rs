//! A game's fonts, and which of them draws a letter.

use std::sync::Arc;

use dacapo_core::Text;
use dacapo_core::facts::AssetId;

use super::bmfont::Bitmap;
use super::outlines::Outlines;

#[derive(Clone)]
pub(crate) enum Font {
    Outlines(Arc<Outlines>),
    Bitmap(Arc<Bitmap>),
}

impl Font {
    pub fn size_of(&self, text: &Text) -> f32 {
        text.size.unwrap_or(if let Self::Bitmap(font) = self { font.size } else { 24.0 })
    }

    pub fn line_height(&self) -> f32 {
        match self {
            Self::Outlines(font) => font.line_height,
            Self::Bitmap(font) => font.line_height,
        }
    }

    pub fn has(&self, letter: char) -> bool {
        match self {
            Self::Outlines(font) => font.has(letter),
            Self::Bitmap(font) => font.characters.contains_key(&letter),
        }
    }
}

/// Whether a letter has no ink, and so needs no font.
pub(super) fn is_unseen(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || is_format(letter)
}

/// Whether it only steers joining, direction or the choice of a variant.
pub(super) fn is_format(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

pub(super) struct Fonts {
    /// The built-in one, and then the game's in order of name.
    pub all: Vec<(AssetId, Font)>,
    default: AssetId,
}

impl Fonts {
    pub fn new(default: Option<&str>) -> Self {
        let built_in = Font::Outlines(Outlines::built_in().into());
        Self { all: vec![(AssetId::NONE, built_in)], default: default.map_or(AssetId::NONE, AssetId::font) }
    }

    fn place(&self, id: AssetId) -> usize {
        self.all.iter().position(|(other, _)| *other == id).unwrap_or(0)
    }

    /// The place of a text's own font.
    pub fn of(&self, text: &Text) -> usize {
        self.place(text.font.as_deref().map_or(self.default, AssetId::font))
    }

    /// The first that has a letter: the text's own, the game's default, the built-in one, and then the game's others.
    pub fn for_letter(&self, own: usize, letter: char) -> Option<usize> {
        [own, self.place(self.default)].into_iter().chain(0..self.all.len()).find(|&font| self.all[font].1.has(letter))
    }
}
