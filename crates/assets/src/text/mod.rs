//! Text: one layout serves both measuring and drawing, for every kind of font.

pub(crate) mod bmfont;
mod glyphs;
mod layout;
mod outlines;

use std::sync::Arc;

use dacapo_core::draw::{Page, Piece, Regions};
use dacapo_core::facts::AssetId;
use dacapo_core::{Filter, Rect, Result, Text, Vec2, uvec2, vec2};
use rustc_hash::FxHashMap;

use self::bmfont::Bitmap;
use self::glyphs::{GlyphKey, Glyphs};
use self::layout::Layouts;
use self::outlines::Outlines;
use crate::Picture;
use crate::importer::Imported;

/// Nunito ExtraBold, under the SIL Open Font License; see `font/OFL.txt`.
static BUILT_IN: &[u8] = include_bytes!("../../font/Nunito-ExtraBold.ttf");

#[derive(Clone)]
pub(crate) enum Font {
    Outlines(Arc<Outlines>),
    Bitmap(Arc<Bitmap>),
}

impl Font {
    fn size_of(&self, text: &Text) -> f32 {
        text.size.unwrap_or(if let Self::Bitmap(font) = self { font.size } else { 24.0 })
    }
}

pub(crate) fn import_outlines(bytes: Vec<u8>) -> Result<Imported> {
    Ok(Imported { font: Some(Font::Outlines(Outlines::new(Arc::new(bytes))?.into())), ..Imported::default() })
}

/// A hollow box, which stands in for a glyph that a font of this size lacks.
fn missing_glyph(size: f32) -> Picture {
    let (extent, line) =
        ((vec2(0.5, 0.7) * size).round().as_uvec2().max(uvec2(3, 4)), ((size / 14.0).round() as u32).max(1));
    Picture::from_fn(extent, |at| if at.min(extent - 1 - at).min_element() < line { u32::MAX } else { 0 })
}

struct Fonts {
    named: FxHashMap<AssetId, Font>,
    default: AssetId,
    built_in: Font,
}

impl Fonts {
    fn of(&self, text: &Text) -> (AssetId, &Font) {
        let id = text.font.as_deref().map_or(self.default, AssetId::font);
        (id, self.named.get(&id).unwrap_or(&self.built_in))
    }
}

pub(crate) struct Typesetter {
    fonts: Fonts,
    layouts: Layouts,
    pub glyphs: Glyphs,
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
        let built_in = Font::Outlines(Outlines::new(Arc::new(BUILT_IN)).expect("the built-in font is sound").into());
        let fonts =
            Fonts { named: FxHashMap::default(), default: default.map_or(AssetId::NONE, AssetId::font), built_in };
        Self { fonts, layouts: Layouts::default(), glyphs: Glyphs::default() }
    }

    pub fn set_fonts(&mut self, named: FxHashMap<AssetId, Font>) {
        (self.fonts.named, self.layouts) = (named, Layouts::default());
        self.glyphs.forget();
    }

    /// Empties the caches that have grown large, and returns whether that freed pages. Only between frames.
    pub fn tidy(&mut self) -> bool {
        self.layouts.tidy();
        self.glyphs.tidy()
    }

    pub fn font_size(&self, text: &Text) -> f32 {
        self.fonts.of(text).1.size_of(text)
    }

    pub fn measure(&mut self, text: &Text) -> Vec2 {
        let (id, font) = self.fonts.of(text);
        self.layouts.get(text, id, font).0 * font.size_of(text)
    }

    pub fn set(
        &mut self,
        text: &Text,
        Setting { density, pivot, outline, regions, pages }: Setting,
        emit: &mut dyn FnMut(&Piece, Filter),
    ) {
        let (id, font) = self.fonts.of(text);
        let size = font.size_of(text) * density;
        let border = text
            .outline
            .filter(|_| outline)
            .map_or(0.0, |(width, _)| ((width * density * 8.0).round() / 8.0).max(0.0).min(size / 2.0));
        let (block, placed) = self.layouts.get(text, id, font);
        let corner = (-block * pivot * size).round();
        let moved = |piece: &Piece, scale: f32, by: Vec2| Piece {
            place: Rect { min: piece.place.min * scale + by, max: piece.place.max * scale + by },
            ..*piece
        };
        for glyph in placed {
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
