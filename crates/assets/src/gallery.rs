//! All that drawing needs of the assets: the atlas, at the display's density, and text.

use std::sync::Arc;

use dacapo_core::draw::{Art, Page, Piece, Regions};
use dacapo_core::facts::{AssetId, ImageFacts};
use dacapo_core::{Color, Filter, Result, Text, UVec2, Vec2};

use crate::Picture;
use crate::atlas::{self, Entry};
use crate::import::{Image, Pixels};
use crate::text::Typesetter;

/// The atlas and the fonts.
///
/// Its pages hold, in this order, the images with fixed pixels, the drawings, and the glyphs that have been used.
pub struct Gallery {
    pages: Vec<Page>,
    regions: Arc<Regions>,
    fixed_pages: usize,
    drawings: Vec<Image>,
    filter: Filter,
    density: Option<f32>,
    typesetter: Typesetter,
}

impl Gallery {
    pub(crate) fn new(images: Vec<Image>, filter: Filter) -> Self {
        let (fixed, drawings): (Vec<_>, Vec<_>) =
            images.into_iter().partition(|image| matches!(image.pixels, Pixels::Fixed(_)));
        let stand_in = stand_in();
        let mut entries: Vec<_> = fixed
            .iter()
            .filter_map(|image| Some(Entry { picture: image.fixed()?, facts: image.facts, filter }))
            .collect();
        entries.push(Entry { picture: &stand_in, facts: ImageFacts::STAND_IN, filter: Filter::Nearest });
        let mut pages = Vec::new();
        let mut regions = atlas::build(&entries, &mut pages);
        let stand_in = regions.pop().expect("the stand-in was the last entry");
        let regions = Arc::new(Regions { images: fixed.iter().map(|image| image.id).zip(regions).collect(), stand_in });
        Self {
            fixed_pages: pages.len(),
            typesetter: Typesetter::new(),
            pages,
            regions,
            drawings,
            filter,
            density: None,
        }
    }

    /// The pages that the last draw list refers to.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// The density that the drawings were last rasterised for.
    pub fn density(&self) -> Option<f32> {
        self.density
    }

    /// Readies it for a frame with `density` pixels to a logical unit. A new density rasterises the drawings again.
    pub fn prepare(&mut self, density: f32) -> Result {
        self.typesetter.tidy(&mut self.pages);
        if self.density == Some(density) {
            return Ok(());
        }
        self.typesetter.forget_glyphs(&mut self.pages);
        let pictures = self.rasterise(density)?;
        let entries: Vec<_> =
            pictures.iter().map(|(_, facts, picture)| Entry { picture, facts: *facts, filter: self.filter }).collect();
        self.pages.truncate(self.fixed_pages);
        let regions = atlas::build(&entries, &mut self.pages);
        Arc::make_mut(&mut self.regions).images.extend(pictures.iter().map(|(id, ..)| *id).zip(regions));
        self.density = Some(density);
        Ok(())
    }

    fn rasterise(&self, density: f32) -> Result<Vec<(AssetId, ImageFacts, Picture)>> {
        use rayon::prelude::*;
        self.drawings.par_iter().map(|image| Ok((image.id, image.facts, image.rasterise(density)?))).collect()
    }
}

impl Image {
    fn fixed(&self) -> Option<&Picture> {
        match &self.pixels {
            Pixels::Fixed(picture) => Some(picture),
            #[cfg(feature = "svg")]
            Pixels::Drawn(_) => None,
        }
    }

    fn rasterise(&self, _density: f32) -> Result<Picture> {
        match &self.pixels {
            Pixels::Fixed(picture) => Ok(picture.clone()),
            #[cfg(feature = "svg")]
            Pixels::Drawn(drawing) => drawing.rasterise(_density),
        }
    }
}

impl Art for Gallery {
    fn regions(&self) -> Arc<Regions> {
        self.regions.clone()
    }

    fn measure(&mut self, text: &Text) -> Vec2 {
        self.typesetter.measure(text)
    }

    fn glyphs(&mut self, text: &Text, density: f32, pivot: Vec2, outline: bool, emit: &mut dyn FnMut(&Piece)) {
        self.typesetter.glyphs(text, density, pivot, outline, &mut self.pages, emit);
    }
}

/// Magenta and black checks, which nobody takes for their own art.
fn stand_in() -> Picture {
    let mut picture = Picture::new(UVec2::splat(4)).expect("the size is within the limits");
    for (at, pixel) in picture.pixels_mut().iter_mut().enumerate() {
        *pixel = if (at + at / 4) % 2 == 0 { Color::hex(0xff00ff) } else { Color::BLACK }.to_pixel();
    }
    picture
}
