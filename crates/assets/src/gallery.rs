//! All that drawing needs of the assets: the atlas, at the display's density, and text.

use std::sync::Arc;

use dacapo_core::draw::{Art, Page, Piece, Regions};
use dacapo_core::facts::{AssetId, ImageFacts};
use dacapo_core::{Color, Filter, Result, Text, UVec2, Vec2};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::atlas::{self, Entry};
use crate::importer::{Imported, Pixels};
use crate::text::{Setting, Typesetter};
use crate::{Picture, Settings};

/// The atlas and the fonts. An image's pixels are on its page, and nowhere else.
pub struct Gallery {
    /// One that nothing uses is empty, and its place is taken by the next.
    pages: Vec<Page>,
    regions: Arc<Regions>,
    /// In order of id, so that they always pack alike.
    drawings: Vec<Drawing>,
    filter: Filter,
    detail: f32,
    density: Option<f32>,
    typesetter: Typesetter,
}

struct Drawing {
    id: AssetId,
    facts: ImageFacts,
    filter: Filter,
    rasterise: Box<dyn Fn(f32) -> Result<Picture> + Send + Sync>,
    /// The density that its region was made at.
    density: Option<f32>,
}

impl Gallery {
    pub(crate) fn new(settings: &Settings) -> Self {
        let stand_in = dacapo_core::draw::Region {
            pieces: Default::default(),
            facts: ImageFacts::STAND_IN,
            filter: Filter::Nearest,
        };
        let regions = Arc::new(Regions { images: FxHashMap::default(), stand_in });
        Self {
            pages: Vec::new(),
            regions,
            drawings: Vec::new(),
            filter: settings.filter,
            detail: settings.detail,
            density: None,
            typesetter: Typesetter::new(settings.font.as_deref()),
        }
    }

    /// Takes the pixels of what has just been imported, and drops what is no longer among `files`.
    pub(crate) fn stock<'a>(&mut self, files: impl Iterator<Item = (&'a str, &'a mut Imported)>) {
        let (mut fonts, mut kept, mut replaced) = (FxHashMap::default(), FxHashSet::default(), FxHashSet::default());
        let (mut pictures, mut drawings) = (Vec::new(), Vec::new());
        for (name, imported) in files {
            fonts.extend(imported.font.clone().map(|font| (AssetId::font(name), font)));
            for image in &mut imported.images {
                let (id, facts, filter) =
                    (AssetId::image(&image.name), image.facts, image.filter.unwrap_or(self.filter));
                kept.insert(id);
                match image.pixels.take().filter(|_| replaced.insert(id)) {
                    Some(Pixels::Fixed(picture)) => pictures.push((id, facts, filter, picture)),
                    Some(Pixels::Drawn(rasterise)) => {
                        drawings.push(Drawing { id, facts, filter, rasterise, density: None })
                    }
                    None => {}
                }
            }
        }
        let stays = |id: &AssetId| kept.contains(id) && !replaced.contains(id);
        Arc::make_mut(&mut self.regions).images.retain(|id, _| stays(id));
        self.drawings.retain(|drawing| stays(&drawing.id));
        self.drawings.append(&mut drawings);
        self.drawings.sort_by_key(|drawing| drawing.id);
        self.typesetter.set_fonts(fonts);

        // Magenta and black checks, which nobody takes for their own art.
        let checks = Picture::from_fn(UVec2::splat(4), |at| {
            if at.element_sum() % 2 == 0 { Color::hex(0xff00ff) } else { Color::BLACK }.to_pixel()
        });
        Arc::make_mut(&mut self.regions).stand_in.pieces.clear();
        pictures.push((AssetId::NONE, ImageFacts::STAND_IN, Filter::Nearest, checks));
        self.pack(&pictures);
        let regions = Arc::make_mut(&mut self.regions);
        regions.stand_in = regions.images.remove(&AssetId::NONE).expect("it was just packed");
    }

    /// The pages that the last draw list refers to.
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Gives `draw` the pages with one more after them, which is none of the gallery's.
    pub fn with_page<T>(&mut self, page: &mut Page, draw: impl FnOnce(&[Page]) -> T) -> T {
        self.pages.push(std::mem::replace(page, Page::new(UVec2::ZERO)));
        let drawn = draw(&self.pages);
        self.pages.pop().into_iter().for_each(|own| *page = own);
        drawn
    }

    /// The density that the drawings were last rasterised for.
    pub fn density(&self) -> Option<f32> {
        self.density
    }

    /// Readies it for a frame with `density` pixels to a logical unit. A new density rasterises the drawings again.
    pub fn prepare(&mut self, density: f32) -> Result {
        let resized = self.density.replace(density) != Some(density);
        if resized {
            self.typesetter.glyphs.forget();
        }
        if !(self.typesetter.tidy() | resized) && self.drawings.iter().all(|drawing| drawing.density.is_some()) {
            return Ok(());
        }
        let stale = self.drawings.par_iter_mut().filter(|drawing| drawing.density != Some(density)).map(|drawing| {
            drawing.density = Some(density);
            Ok((drawing.id, drawing.facts, drawing.filter, (drawing.rasterise)(density * self.detail)?))
        });
        let pictures: Vec<_> = stale.collect::<Result<_>>()?;
        let regions = Arc::make_mut(&mut self.regions);
        pictures.iter().for_each(|(id, ..)| _ = regions.images.remove(id));
        self.pack(&pictures);
        Ok(())
    }

    /// Frees the pages that nothing uses, and puts `pictures` on new ones.
    fn pack(&mut self, pictures: &[(AssetId, ImageFacts, Filter, Picture)]) {
        let regions = Arc::make_mut(&mut self.regions);
        let pieces = regions.images.values().chain([&regions.stand_in]).flat_map(|region| &region.pieces);
        let used: FxHashSet<_> =
            pieces.map(|piece| usize::from(piece.page)).chain(self.typesetter.glyphs.pages()).collect();
        self.pages.truncate(used.iter().max().map_or(0, |last| last + 1));
        (0..self.pages.len())
            .filter(|page| !used.contains(page))
            .for_each(|page| self.pages[page] = Page::new(UVec2::ZERO));

        let entries: Vec<_> = pictures
            .iter()
            .map(|(_, facts, filter, picture)| Entry { picture, facts: *facts, filter: *filter })
            .collect();
        regions.images.extend(pictures.iter().map(|(id, ..)| *id).zip(atlas::build(&entries, &mut self.pages)));
    }
}

impl Art for Gallery {
    fn regions(&self) -> Arc<Regions> {
        self.regions.clone()
    }

    fn font_size(&self, text: &Text) -> f32 {
        self.typesetter.font_size(text)
    }

    fn measure(&mut self, text: &Text) -> Vec2 {
        self.typesetter.measure(text)
    }

    fn glyphs(&mut self, text: &Text, density: f32, pivot: Vec2, outline: bool, emit: &mut dyn FnMut(&Piece, Filter)) {
        self.typesetter.set(
            text,
            Setting { density, pivot, outline, regions: &self.regions, pages: &mut self.pages },
            emit,
        );
    }
}
