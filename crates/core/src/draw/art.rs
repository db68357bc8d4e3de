//! What drawing needs from the assets: where images are in the atlas, and glyphs for text.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use glam::{UVec2, Vec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::facts::{AssetId, ImageFacts};
use crate::{Filter, Rect, Text};

/// The source of a frame's images and glyphs.
pub trait Art {
    /// Where the images are.
    fn regions(&self) -> Arc<Regions>;

    /// How much of the groups that are wanted has been loaded, from 0 to 1.
    fn loaded(&self) -> f32;

    /// The size of the font that a text is set in.
    fn font_size(&self, text: &Text) -> f32;

    /// The size of a text in logical units, from the layout that draws it.
    fn measure(&mut self, text: &Text) -> Vec2;

    /// Gives each glyph of `text` to `emit`, rasterised at `density` pixels to a unit, in whole pixels from the
    /// `pivot` (a fraction of the text's size). With `outline`, it gives their borders instead.
    fn glyphs(&mut self, text: &Text, density: f32, pivot: Vec2, outline: bool, emit: &mut dyn FnMut(&Piece, Filter));
}

/// A rectangle of texels, and where it goes.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// Where it goes. For an image this is in logical units from the pivot.
    pub place: Rect,
    /// Its left, top, right and bottom on the page, in half texels. A texel of border lies around it.
    pub source: [u16; 4],
    /// Its page.
    pub page: u16,
}

/// An image in the atlas.
#[derive(Clone, Debug)]
pub struct Region {
    /// One piece for most images, none for a clear one, and several for one that is larger than a page.
    pub pieces: SmallVec<[Piece; 1]>,
    /// Its size and pivot.
    pub facts: ImageFacts,
    /// The filter for sprites that don't choose one.
    pub filter: Filter,
}

impl Region {
    /// Its untrimmed top left corner, relative to its pivot.
    pub(super) fn corner(&self) -> Vec2 {
        -self.facts.size * self.facts.pivot
    }
}

/// Every image in the atlas.
#[derive(Clone, Debug)]
pub struct Regions {
    /// By id.
    pub images: FxHashMap<AssetId, Region>,
    /// What an unknown image shows.
    pub stand_in: Region,
}

impl Regions {
    #[inline]
    pub(super) fn get(&self, image: AssetId) -> &Region {
        self.images.get(&image).unwrap_or(&self.stand_in)
    }
}

/// A page of the atlas.
pub struct Page {
    size: UVec2,
    pixels: Vec<u32>,
    stamps: Vec<u64>,
}

impl Page {
    /// The longest side of a page: the most that every WebGL2 device takes.
    pub const MOST: u32 = 2048;
    /// Changes are tracked in strips of this many rows.
    pub const STRIP: u32 = 32;
    /// Clear texels after the last row, so that a renderer can read a whole vector from any texel.
    const SLACK: usize = 32;

    /// A clear page.
    pub fn new(size: UVec2) -> Self {
        let pixels = vec![0; size.element_product() as usize + Self::SLACK];
        Self { size, pixels, stamps: vec![fresh_stamp(); size.y.div_ceil(Self::STRIP) as usize] }
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Its texels, row by row, as premultiplied `0xAARRGGBB`, and then a few spare ones.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// A number for each strip, which changes when the strip does. Strips of different pages never share one.
    pub fn stamps(&self) -> &[u64] {
        &self.stamps
    }

    /// All its texels, without the spare ones, to draw on.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        self.stamps.fill(fresh_stamp());
        &mut self.pixels[..self.size.element_product() as usize]
    }

    /// The rows of a rectangle, to fill.
    pub fn rows_mut(&mut self, at: UVec2, size: UVec2) -> impl Iterator<Item = &mut [u32]> {
        self.stamps[(at.y / Self::STRIP) as usize..(at.y + size.y).div_ceil(Self::STRIP) as usize].fill(fresh_stamp());
        let rows = self.pixels.chunks_exact_mut(self.size.x as usize).skip(at.y as usize).take(size.y as usize);
        rows.map(move |row| &mut row[at.x as usize..(at.x + size.x) as usize])
    }
}

fn fresh_stamp() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(1);
    LAST.fetch_add(1, Relaxed)
}
