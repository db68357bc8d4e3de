//! From one file to the assets in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use dacapo_audio::Sound;
use dacapo_core::facts::{AnimationFacts, AssetId, DataFacts, ImageFacts};
use dacapo_core::map::{Map, TilesetFacts};
use dacapo_core::{Error, Filter, Result};

use crate::files::{self, Reader};
use crate::sidecar::{self, Sidecar, Timing};
use crate::text::Font;
use crate::{DataTypes, Picture, image, sound, text};

/// The file that holds the values of a game's tuned numbers.
pub const TUNING: &str = "tuning.toml";

/// All that came of one file.
#[derive(Default)]
pub(crate) struct Imported {
    pub images: Vec<Image>,
    pub animations: Vec<(String, AnimationFacts)>,
    /// If the file is one plain image: how it plays as a frame of a numbered run.
    pub as_frame: Option<Timing>,
    pub font: Option<Font>,
    pub map: Option<Arc<Map>>,
    pub tilesets: Vec<(String, Arc<TilesetFacts>)>,
    pub data: Option<DataFacts>,
    pub tuning: BTreeMap<String, f32>,
    pub sound: Option<(String, Arc<Sound>)>,
    /// It is data that the game hasn't declared, with just the keys that describe art.
    pub reads_as_sidecar: bool,
    /// It is of no kind that is read.
    pub ignored: bool,
    /// What was left out of it.
    pub warnings: Vec<Error>,
    /// Files that must be imported too.
    pub needs: Vec<String>,
}

pub(crate) struct Image {
    pub name: String,
    pub facts: ImageFacts,
    pub filter: Option<Filter>,
    pub role: Role,
    /// Gone once the gallery has them.
    pub pixels: Option<Pixels>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A game can show it, and no other file may have its name.
    Sprite,
    /// Any number of maps can have the same one.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code))]
    Backdrop,
    /// Only its font knows of it.
    Glyph,
}

pub(crate) enum Pixels {
    Fixed(Picture),
    /// Rasterises at a density.
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    Drawn(Box<dyn Fn(f32) -> Result<Picture> + Send + Sync>),
}

impl Imported {
    pub fn add_sprite(&mut self, name: String, facts: ImageFacts, filter: Option<Filter>, pixels: Pixels) -> AssetId {
        let id = AssetId::image(&name);
        self.images.push(Image { name, facts, filter, role: Role::Sprite, pixels: Some(pixels) });
        id
    }
}

/// Whether a file is pixels that a font, a map or a drawing might use, and so is imported after those.
pub(crate) fn is_plain_image(path: &str) -> bool {
    matches!(
        dacapo_files::extension(path).as_str(),
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "bmp" | "ase" | "aseprite"
    )
}

/// Imports a file. One that holds no asset, such as a licence, gives nothing.
pub(crate) fn import(path: &str, reader: &mut Reader, types: &DataTypes) -> Result<Imported> {
    if let Some(imported) = sound::import(path, reader) {
        return imported;
    }
    let bytes = reader.whole(path)?;
    let name = files::name(path);
    match dacapo_files::extension(path).as_str() {
        _ if path.eq_ignore_ascii_case(TUNING) => {
            Ok(Imported { tuning: crate::markup::toml(crate::markup::text(&bytes)?)?, ..Imported::default() })
        }
        _ if path.to_lowercase().ends_with(sidecar::SUFFIX) => {
            crate::markup::toml::<Sidecar>(crate::markup::text(&bytes)?).map(|_| Imported::default())
        }
        "png" | "jpg" | "jpeg" | "gif" | "webp" | "bmp" => image::sheet::import(path, Picture::decode(&bytes)?, reader),
        #[cfg(feature = "svg")]
        "svg" => image::svg::import(path, &bytes, reader),
        #[cfg(feature = "aseprite")]
        "ase" | "aseprite" => crate::aseprite::import(path, &bytes, reader),
        "ttf" | "otf" => text::import_outlines(bytes.into_owned()),
        "fnt" if cfg!(feature = "bmfont") => text::bmfont::import(path, &bytes, reader),
        "xml" | "txt" | "bin" if text::bmfont::is_descriptor(&bytes) => match cfg!(feature = "bmfont") {
            true => text::bmfont::import(path, &bytes, reader),
            false => Err(needs("bmfont")),
        },
        #[cfg(feature = "tiled")]
        "tmx" | "tsx" | "tx" | "tmj" | "tsj" | "tj" => crate::tiled::import(path, &bytes, reader),
        #[cfg(feature = "tiled")]
        "world" => crate::tiled::world::import(path, &bytes, reader),
        #[cfg(feature = "tiled")]
        "json" | "xml" if !types.declares(name) && crate::tiled::is_tiled(&bytes) => {
            crate::tiled::import(path, &bytes, reader)
        }
        #[cfg(feature = "data")]
        format @ ("toml" | "ron" | "json" | "csv" | "tsv") => types.import(name, format, &bytes),
        extension => {
            let feature = match extension {
                "svg" => "svg",
                "fnt" => "bmfont",
                "ase" | "aseprite" => "aseprite",
                "tmx" | "tsx" | "tx" | "tmj" | "tsj" | "tj" | "world" => "tiled",
                _ if types.declares(name) && !matches!(extension, "txt" | "xml" | "bin") => "data",
                _ => return Ok(Imported { ignored: true, ..Imported::default() }),
            };
            Err(needs(feature))
        }
    }
}

pub(crate) fn needs(feature: &str) -> Error {
    Error::new(format!("reading it needs dacapo's {feature:?} feature"))
}

/// The one picture in a file that a tileset or an image layer names: for Aseprite's, the first frame.
#[cfg(feature = "tiled")]
pub(crate) fn flatten(path: &str, bytes: &[u8], reader: &mut Reader) -> Result<Picture> {
    if !matches!(dacapo_files::extension(path).as_str(), "svg" | "ase" | "aseprite") {
        return Picture::decode(bytes);
    }
    let images = import(path, reader, &DataTypes::default())?.images;
    let first = images.into_iter().find(|image| matches!(image.name.strip_prefix(files::name(path)), Some("" | "/0")));
    match first.and_then(|image| image.pixels) {
        Some(Pixels::Fixed(picture)) => Ok(picture),
        Some(Pixels::Drawn(rasterise)) => rasterise(1.0),
        None => Err(Error::new("it has no picture")),
    }
}
