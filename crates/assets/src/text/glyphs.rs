//! Rasterised glyphs, on pages of their own in the atlas.

use dacapo_core::draw::{Page, Piece};
use dacapo_core::facts::AssetId;
use dacapo_core::{Rect, UVec2, uvec2, vec2};
use etagere::{BucketedAtlasAllocator, size2};
use rustc_hash::FxHashMap;
use zeno::{Cap, Join, Mask, Origin, Placement, Scratch, Stroke, Vector};

use super::outlines::Outlines;

const PAGE_SIDE: u32 = 1024;

/// With more pages than this, the cache starts again.
const MOST_PAGES: usize = 4;

/// A font's glyph at a size, a fraction of a pixel along, and with a border of some width: all in pixels, as bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GlyphKey(AssetId, u32, [u32; 3]);

impl GlyphKey {
    pub fn new(font: AssetId, id: u32, size: f32, fraction: f32, border: f32) -> Self {
        Self(font, id, [size, fraction, border].map(f32::to_bits))
    }
}

#[derive(Default)]
pub(crate) struct Glyphs {
    scratch: Scratch,
    /// `None` for a glyph with no ink.
    known: FxHashMap<GlyphKey, Option<Piece>>,
    /// Each of its pages, and the free room on it.
    shelves: Vec<(usize, BucketedAtlasAllocator)>,
}

impl Glyphs {
    pub fn pages(&self) -> impl Iterator<Item = usize> {
        self.shelves.iter().map(|(page, _)| *page)
    }

    /// Returns whether it started again.
    pub fn tidy(&mut self) -> bool {
        (self.shelves.len() > MOST_PAGES).then(|| self.forget()).is_some()
    }

    pub fn forget(&mut self) {
        self.shelves.clear();
        self.known.clear();
    }

    /// The glyph's piece, placed relative to its origin on the baseline.
    pub(super) fn get(&mut self, font: &Outlines, key: GlyphKey, pages: &mut Vec<Page>) -> Option<Piece> {
        self.known.get(&key).copied().unwrap_or_else(|| {
            let piece = self.rasterise(font, key, pages);
            self.known.insert(key, piece);
            piece
        })
    }

    fn rasterise(&mut self, font: &Outlines, GlyphKey(_, id, bits): GlyphKey, pages: &mut Vec<Page>) -> Option<Piece> {
        let [size, fraction, border] = bits.map(f32::from_bits);
        let (coverage, placement) = if id > 0 {
            let (outline, offset) = (font.trace(id, size)?, Vector::new(fraction, 0.0));
            let mut mask = Mask::with_scratch(&outline, &mut self.scratch);
            if border > 0.0 {
                mask.style(*Stroke::new(border * 2.0).join(Join::Round).cap(Cap::Round));
            }
            // The placement is right only if the size has been worked out first.
            mask.origin(Origin::BottomLeft).offset(offset).render_offset(offset).inspect(|_, _, _| {}).render()
        } else {
            // A font's own glyph for what it lacks is often blank.
            let frame = super::missing_glyph(size);
            let (width, height) = frame.size().into();
            (
                frame.pixels().iter().map(|&pixel| pixel as u8).collect(),
                Placement { left: (size / 10.0) as i32, top: height as i32, width, height },
            )
        };
        let inked = uvec2(placement.width, placement.height);
        if inked.min_element() == 0 || inked.max_element() + 2 > PAGE_SIDE {
            return None;
        }

        let (page, corner) = self.find_room(inked + 2, pages);
        for (row, coverage) in pages[page].rows_mut(corner + 1, inked).zip(coverage.chunks_exact(inked.x as usize)) {
            row.iter_mut().zip(coverage).for_each(|(texel, &coverage)| *texel = u32::from(coverage) * 0x0101_0101);
        }
        // It reaches half a texel into its clear border, as a trimmed image does.
        let (from, to) = (corner * 2 + 1, (corner + inked) * 2 + 3);
        let min = vec2(placement.left as f32, -placement.top as f32);
        let place = Rect { min, max: min + inked.as_vec2() }.grown(0.5);
        Some(Piece { place, source: [from.x, from.y, to.x, to.y].map(|half| half as u16), page: page as u16 })
    }

    fn find_room(&mut self, size: UVec2, pages: &mut Vec<Page>) -> (usize, UVec2) {
        loop {
            if let Some((page, shelves)) = self.shelves.last_mut()
                && let Some(room) = shelves.allocate(size2(size.x as i32, size.y as i32))
            {
                return (*page, uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32));
            }
            let page = crate::atlas::add_page(pages, Page::new(UVec2::splat(PAGE_SIDE)));
            self.shelves.push((page, BucketedAtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32))));
        }
    }
}
