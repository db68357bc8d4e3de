//! All that drawing needs of the assets: the atlas, at the display's density, and text.

use std::sync::Arc;

use dacapo_core::draw::{Art, Page, Piece, Region, Regions};
use dacapo_core::facts::{AssetId, ImageFacts};
use dacapo_core::{Color, Filter, Result, Text, UVec2, Vec2};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::atlas::{self, Entry};
use crate::importer::{Image, Imported, Pixels};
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
    pub(crate) typesetter: Typesetter,
    /// The share that is done of the groups that are on their way.
    pub(crate) loaded: f32,
}

/// How a gallery wants its images.
#[derive(Clone, Copy)]
pub(crate) struct Finish {
    filter: Filter,
    detail: f32,
    density: Option<f32>,
}

/// Images that have been packed away from the gallery, on pages of their own.
pub(crate) struct Consignment {
    pages: Vec<Page>,
    regions: Vec<(AssetId, Region)>,
    drawings: Vec<Drawing>,
}

impl Consignment {
    pub fn pack(images: Vec<Image>, Finish { filter, detail, density }: Finish) -> Result<Self> {
        let (mut pictures, mut drawings, mut pages) = (Vec::new(), Vec::new(), Vec::new());
        for image in images {
            let (id, facts, filter) = (AssetId::image(&image.name), image.facts, image.filter.unwrap_or(filter));
            match image.pixels {
                Some(Pixels::Fixed(picture)) => pictures.push((id, facts, filter, picture)),
                Some(Pixels::Drawn(rasterise)) => {
                    pictures.extend(
                        density
                            .map(|density| rasterise(density * detail))
                            .transpose()?
                            .map(|picture| (id, facts, filter, picture)),
                    );
                    drawings.push(Drawing { id, facts, filter, rasterise, density });
                }
                _ => {}
            }
        }
        Ok(Self { regions: place(&pictures, &mut pages).collect(), pages, drawings })
    }
}

type Placed = (AssetId, ImageFacts, Filter, Picture);

/// Puts pictures on new pages.
fn place<'a>(pictures: &'a [Placed], pages: &mut Vec<Page>) -> impl Iterator<Item = (AssetId, Region)> + use<'a> {
    let entries: Vec<_> =
        pictures.iter().map(|(_, facts, filter, picture)| Entry { picture, facts: *facts, filter: *filter }).collect();
    pictures.iter().map(|(id, ..)| *id).zip(atlas::build(&entries, pages))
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
        let stand_in = Region { pieces: Default::default(), facts: ImageFacts::STAND_IN, filter: Filter::Nearest };
        let regions = Arc::new(Regions { images: FxHashMap::default(), stand_in });
        Self {
            pages: Vec::new(),
            regions,
            drawings: Vec::new(),
            filter: settings.filter,
            detail: settings.detail,
            density: None,
            typesetter: Typesetter::new(settings.font.as_deref()),
            loaded: 1.0,
        }
    }

    /// Takes the pixels of what has just been imported, and drops what is no longer among `files`.
    pub(crate) fn stock<'a>(
        &mut self,
        files: impl Iterator<Item = (&'a str, &'a mut Imported)>,
        is_grouped: impl Fn(&AssetId) -> bool,
    ) {
        let (mut fonts, mut kept, mut replaced) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
        let (mut pictures, mut drawings, mut absent) = (Vec::new(), Vec::new(), Vec::new());
        for (name, imported) in files {
            fonts.extend(imported.font.clone().map(|font| (AssetId::font(name), font)));
            for image in &mut imported.images {
                let (id, facts, filter) =
                    (AssetId::image(&image.name), image.facts, image.filter.unwrap_or(self.filter));
                kept.insert(id);
                match image.pixels.take().filter(|pixels| matches!(pixels, Pixels::Absent) || replaced.insert(id)) {
                    Some(Pixels::Absent) => absent.push((id, Region { pieces: Default::default(), facts, filter })),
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
        absent.retain(|(id, _)| is_grouped(id));
        self.drawings.retain(|drawing| stays(&drawing.id) && absent.iter().all(|(id, _)| *id != drawing.id));
        Arc::make_mut(&mut self.regions).images.extend(absent);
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
        drop(pictures);
        crate::memory::give_back();
        Ok(())
    }

    /// Frees the pages that nothing uses, and puts `pictures` on new ones.
    fn pack(&mut self, pictures: &[Placed]) {
        let regions = Arc::make_mut(&mut self.regions);
        let pieces = regions.images.values().chain([&regions.stand_in]).flat_map(|region| &region.pieces);
        let used: FxHashSet<_> =
            pieces.map(|piece| usize::from(piece.page)).chain(self.typesetter.glyphs.pages()).collect();
        self.pages.truncate(used.iter().max().map_or(0, |last| last + 1));
        (0..self.pages.len())
            .filter(|page| !used.contains(page))
            .for_each(|page| self.pages[page] = Page::new(UVec2::ZERO));

        regions.images.extend(place(pictures, &mut self.pages));
    }

    pub(crate) fn finish(&self) -> Finish {
        Finish { filter: self.filter, detail: self.detail, density: self.density }
    }

    /// Takes in a group's images, and gives their ids.
    pub(crate) fn receive(
        &mut self,
        Consignment { pages, mut regions, mut drawings }: Consignment,
    ) -> FxHashSet<AssetId> {
        let ids: FxHashSet<_> =
            regions.iter().map(|(id, _)| *id).chain(drawings.iter().map(|drawing| drawing.id)).collect();
        let places: Vec<_> = pages.into_iter().map(|page| atlas::add_page(&mut self.pages, page)).collect();
        regions
            .iter_mut()
            .flat_map(|(_, region)| &mut region.pieces)
            .for_each(|piece| piece.page = places[usize::from(piece.page)] as u16);
        Arc::make_mut(&mut self.regions).images.extend(regions);
        // The window may have changed since they were drawn.
        drawings
            .iter_mut()
            .for_each(|drawing| drawing.density = drawing.density.filter(|&own| Some(own) == self.density));
        self.drawings.retain(|drawing| !ids.contains(&drawing.id));
        self.drawings.append(&mut drawings);
        self.drawings.sort_by_key(|drawing| drawing.id);
        // This frees any pages that they were on before.
        self.pack(&[]);
        ids
    }

    /// Frees some images' pixels. They then draw nothing.
    pub(crate) fn release(&mut self, images: &FxHashSet<AssetId>) {
        let regions = Arc::make_mut(&mut self.regions);
        images.iter().for_each(|id| regions.images.get_mut(id).into_iter().for_each(|region| region.pieces.clear()));
        self.drawings.retain(|drawing| !images.contains(&drawing.id));
        self.pack(&[]);
    }

    /// Chooses the first of some languages that the game has, or else its default. Returns whether it has any.
    pub fn choose_language(&mut self, tags: &[String]) -> bool {
        self.typesetter.choose_language(tags)
    }

    /// A text as it is drawn, with its phrases in the chosen language.
    pub fn translate(&self, text: &str) -> String {
        self.typesetter.languages.translate(text).into()
    }

    /// For each language, the keys that only others have, and the letters that no font has.
    pub fn untranslated(&self) -> Vec<dacapo_core::Error> {
        self.typesetter.gaps()
    }
}

impl Art for Gallery {
    fn regions(&self) -> Arc<Regions> {
        self.regions.clone()
    }

    fn loaded(&self) -> f32 {
        self.loaded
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
