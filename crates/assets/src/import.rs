//! Reading every file, and naming what is in them.

use std::collections::BTreeMap;
use std::sync::Arc;

use dacapo_core::facts::{AnimationFacts, AssetId, Facts, ImageFacts};
use dacapo_core::{Error, Filter, Result, Ticks, Vec2};
use rayon::prelude::*;

use crate::files::File;
use crate::{Assets, Gallery, Picture};

/// How long each of a run of numbered images shows.
const FRAME_TIME: Ticks = Ticks(6);

/// A game's assets, imported.
pub struct Library {
    /// What ticks may know.
    pub facts: Arc<Facts>,
    /// What drawing needs.
    pub gallery: Gallery,
}

pub(crate) struct Image {
    pub id: AssetId,
    pub facts: ImageFacts,
    pub pixels: Pixels,
}

pub(crate) enum Pixels {
    Fixed(Picture),
    #[cfg(feature = "svg")]
    Drawn(Box<crate::image::svg::Drawing>),
}

impl Library {
    /// Imports every file of a known kind. It fails with a line for each file that has a problem.
    pub fn import(assets: &Assets, filter: Filter) -> Result<Self> {
        let files = assets.list()?;
        let read: Vec<_> = files.par_iter().map(read_image).collect();

        let (mut facts, mut images, mut problems) = (Facts::default(), Vec::new(), Vec::new());
        let mut claims = BTreeMap::new();
        for (file, pixels) in files.iter().zip(read) {
            match pixels {
                Ok(None) => {}
                Err(cause) => problems.push(Error::about(&file.path, cause).to_string()),
                Ok(Some(pixels)) => {
                    if let Some(other) = claims.insert(file.name(), &file.path) {
                        problems.push(format!(
                            "{other} and {} are both the image {:?}; rename one",
                            file.path,
                            file.name()
                        ));
                    }
                    let image = ImageFacts { size: pixels.size(), pivot: Vec2::splat(0.5) };
                    images.push(Image { id: facts.images.insert(file.name(), image), facts: image, pixels });
                }
            }
        }
        if !problems.is_empty() {
            return Err(Error::new(problems.join("\n")));
        }
        add_numbered_animations(claims.into_keys(), &mut facts);
        Ok(Self { facts: Arc::new(facts), gallery: Gallery::new(images, filter) })
    }
}

fn read_image(file: &File) -> Result<Option<Pixels>> {
    match file.extension().as_str() {
        "png" => Ok(Some(Pixels::Fixed(Picture::from_png(&file.read()?)?))),
        #[cfg(feature = "svg")]
        "svg" => Ok(Some(Pixels::Drawn(crate::image::svg::Drawing::parse(&file.read()?)?.into()))),
        #[cfg(not(feature = "svg"))]
        "svg" => Err(Error::new("reading it needs dacapo's \"svg\" feature")),
        _ => Ok(None),
    }
}

impl Pixels {
    fn size(&self) -> Vec2 {
        match self {
            Self::Fixed(picture) => picture.size().as_vec2(),
            #[cfg(feature = "svg")]
            Self::Drawn(drawing) => drawing.size(),
        }
    }
}

/// `run_1`, `run_2` and `run_10` make the animation `run`; so do `run1`, `run-01` and `run/1`.
fn add_numbered_animations<'a>(names: impl Iterator<Item = &'a str>, facts: &mut Facts) {
    let mut runs: BTreeMap<&str, Vec<(u64, &str)>> = BTreeMap::new();
    for name in names {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = name[stem.len()..].parse() {
            runs.entry(stem.trim_end_matches(['_', '-', ' ', '.', '/'])).or_default().push((number, name));
        }
    }
    for (name, mut frames) in runs.into_iter().filter(|(name, _)| !name.is_empty()) {
        frames.sort_unstable();
        let frames = frames.into_iter().map(|(_, image)| (AssetId::image(image), FRAME_TIME)).collect();
        facts.animations.insert(name, AnimationFacts { frames });
    }
}
