//! Text: one layout serves both measuring and drawing, for every kind of font.

pub(crate) mod bmfont;
mod fonts;
mod glyphs;
mod languages;
mod layout;
#[cfg_attr(not(feature = "fonts"), path = "strokes.rs")]
mod outlines;

use std::sync::Arc;

use dacapo_core::draw::{Page, Piece, Regions};
use dacapo_core::facts::AssetId;
use dacapo_core::{Filter, Rect, Result, Text, Vec2, uvec2, vec2};

pub(crate) use self::fonts::Font;
use self::fonts::Fonts;
use self::glyphs::{GlyphKey, Glyphs};
use self::languages::Languages;
pub(crate) use self::languages::{BuiltIn, Wording};
use self::layout::Layouts;
use self::outlines::Outlines;
use crate::Picture;
use crate::importer::Imported;

pub(crate) fn import_outlines(bytes: Vec<u8>) -> Result<Imported> {
    Ok(Imported { font: Some(Font::Outlines(Outlines::new(Arc::new(bytes))?.into())), ..Imported::default() })
}

/// A hollow box, which stands in for a glyph that a font of this size lacks.
fn missing_glyph(size: f32) -> Picture {
    let (extent, line) =
        ((vec2(0.5, 0.7) * size).round().as_uvec2().max(uvec2(3, 4)), ((size / 14.0).round() as u32).max(1));
    Picture::from_fn(extent, |at| if at.min(extent - 1 - at).min_element() < line { u32::MAX } else { 0 })
}

pub(crate) struct Typesetter {
    fonts: Fonts,
    layouts: Layouts,
    pub glyphs: Glyphs,
    pub languages: Languages,
}

/// Where a text's glyphs are to go.
pub(crate) struct Setting<'a> {
    pub density: f32,
    pub pivot: Vec2,
    pub outline: bool,
    pub regions: &'a Regions,
    pub pages: &'a mut Vec<Page>,
}

impl Typesetter {
    pub fn new(default: Option<&str>) -> Self {
        Self {
            fonts: Fonts::new(default),
            layouts: Layouts::default(),
            glyphs: Glyphs::default(),
            languages: Languages::default(),
        }
    }

    pub fn set_fonts(&mut self, named: Vec<(AssetId, Font)>) {
        self.fonts.all.splice(1.., named);
        self.layouts = Layouts::default();
        self.glyphs.forget();
    }

    pub fn choose_language(&mut self, tags: &[String]) -> bool {
        self.layouts = Layouts::default();
        self.languages.choose_from(tags)
    }

    pub fn gaps(&self) -> Vec<dacapo_core::Error> {
        self.languages.gaps(|letter| fonts::is_unseen(letter) || self.fonts.for_letter(0, letter).is_some())
    }

    /// Empties the caches that have grown large, and returns whether that freed pages. Only between frames.
    pub fn tidy(&mut self) -> bool {
        self.layouts.tidy();
        self.glyphs.tidy()
    }

    pub fn font_size(&self, text: &Text) -> f32 {
        self.fonts.all[self.fonts.of(text)].1.size_of(text)
    }

    pub fn measure(&mut self, text: &Text) -> Vec2 {
        self.layouts.get(text, &self.fonts, &self.languages).0 * self.font_size(text)
    }

    pub fn set(
        &mut self,
        text: &Text,
        Setting { density, pivot, outline, regions, pages }: Setting,
        emit: &mut dyn FnMut(&Piece, Filter),
    ) {
        let size = self.font_size(text) * density;
        let border = text
            .outline
            .filter(|_| outline)
            .map_or(0.0, |(width, _)| ((width * density * 8.0).round() / 8.0).max(0.0).min(size / 2.0));
        let (block, placed) = self.layouts.get(text, &self.fonts, &self.languages);
        let corner = (-block * pivot * size).round();
        let moved = |piece: &Piece, scale: f32, by: Vec2| Piece {
            place: Rect { min: piece.place.min * scale + by, max: piece.place.max * scale + by },
            ..*piece
        };
        for glyph in placed {
            let &(id, ref font) = &self.fonts.all[glyph.font];
            match font {
                Font::Outlines(font) => {
                    // Baselines sit on whole pixels to stay crisp. Across, quarter pixels keep small text evenly spaced.
                    let steps = if size < 40.0 { 4.0 } else { 1.0 };
                    let pen = corner
                        + vec2((glyph.position.x * size * steps).round() / steps, (glyph.position.y * size).round());
                    if let Some(piece) =
                        self.glyphs.get(font, GlyphKey::new(id, glyph.id, size, pen.x - pen.x.floor(), border), pages)
                    {
                        emit(&moved(&piece, 1.0, pen.floor()), Filter::Smooth);
                    }
                }
                Font::Bitmap(font) => {
                    let Some(region) = regions.images.get(&font.glyphs[glyph.id as usize].image) else { continue };
                    // A bitmap's border is eight more of it.
                    let around = (0..9u8)
                        .map(|at| vec2(f32::from(at % 3), f32::from(at / 3)) - 1.0)
                        .filter(|step| (*step != Vec2::ZERO) == outline);
                    for (step, piece) in around.flat_map(|step| region.pieces.iter().map(move |piece| (step, piece))) {
                        emit(
                            &moved(piece, size, corner + (glyph.position * size + step * border).round()),
                            region.filter,
                        );
                    }
                }
            }
        }
    }
}
