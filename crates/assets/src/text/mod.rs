//! Text: one layout serves both measuring and drawing.

mod glyphs;
mod layout;

use dacapo_core::draw::{Page, Piece};
use dacapo_core::{Rect, Text, Vec2, vec2};

use self::glyphs::{GlyphKey, Glyphs};
use self::layout::Layouts;

/// Nunito ExtraBold, under the SIL Open Font License; see `font/OFL.txt`.
static BUILT_IN: &[u8] = include_bytes!("../../font/Nunito-ExtraBold.ttf");

pub(crate) struct Typesetter {
    layouts: Layouts,
    glyphs: Glyphs,
}

impl Typesetter {
    pub fn new() -> Self {
        Self { layouts: Layouts::new(BUILT_IN), glyphs: Glyphs::new(BUILT_IN) }
    }

    /// Empties the caches that have grown large. Only between frames, since a draw list points into the pages.
    pub fn tidy(&mut self, pages: &mut Vec<Page>) {
        self.layouts.tidy();
        self.glyphs.tidy(pages);
    }

    pub fn forget_glyphs(&mut self, pages: &mut Vec<Page>) {
        self.glyphs.forget(pages);
    }

    pub fn measure(&mut self, text: &Text) -> Vec2 {
        self.layouts.get(text).0 * text.size
    }

    pub fn glyphs(
        &mut self,
        text: &Text,
        density: f32,
        pivot: Vec2,
        outline: bool,
        pages: &mut Vec<Page>,
        emit: &mut dyn FnMut(&Piece),
    ) {
        let size = text.size * density;
        let border = text
            .outline
            .filter(|_| outline)
            .map_or(0.0, |(width, _)| ((width * density * 8.0).round() / 8.0).max(0.0).min(size / 2.0));
        let (block, placed) = self.layouts.get(text);
        let corner = (-block * pivot * size).round();
        for glyph in placed {
            // Baselines sit on whole pixels to stay crisp. Across, quarter pixels keep small text evenly spaced.
            let steps = if size < 40.0 { 4.0 } else { 1.0 };
            let pen =
                corner + vec2((glyph.position.x * size * steps).round() / steps, (glyph.position.y * size).round());
            if let Some(piece) = self.glyphs.get(GlyphKey::new(glyph.id, size, pen.x - pen.x.floor(), border), pages) {
                emit(&Piece {
                    place: Rect { min: piece.place.min + pen.floor(), max: piece.place.max + pen.floor() },
                    ..piece
                });
            }
        }
    }
}
