//! From one file to the assets in it.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use dacapo_audio::Sound;
use dacapo_core::effects::Program;
use dacapo_core::facts::{AnimationFacts, AssetId, DataFacts, ImageFacts};
use dacapo_core::map::{Map, TilesetFacts};
use dacapo_core::{Error, Filter, Result};

use crate::files::{self, Reader};
use crate::sidecar::{self, Sidecar, Timing};
use crate::text::{Font, Wording};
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
    /// How many cells the map's layers have.
    #[cfg(feature = "tiled")]
    pub cells: u64,
    pub tilesets: Vec<(String, Arc<TilesetFacts>)>,
    pub data: Option<DataFacts>,
    pub tuning: BTreeMap<String, f32>,
    pub sound: Option<(String, Arc<Sound>)>,
    /// The name of its sound, once that has been dropped for its group to load.
    pub absent_sound: Option<String>,
    pub material: Option<Arc<Program>>,
    pub wording: Option<Wording>,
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
    /// They come with their group.
    Absent,
    Fixed(Picture),
    /// Rasterises at a density.
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    Drawn(Box<dyn Fn(f32) -> Result<Picture> + Send + Sync>),
}

impl Imported {
    /// Drops what is loaded with its group, and keeps the facts. Returns whether there was any.
    pub fn drop_bulk(&mut self) -> bool {
        self.absent_sound = self.sound.take().map(|(name, _)| name);
        let images = self.images.iter_mut().filter(|image| image.role != Role::Glyph);
        images.map(|image| image.pixels = Some(Pixels::Absent)).count() > 0 || self.absent_sound.is_some()
    }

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

/// A parser that we depend on may panic over a damaged file. That is the file's error like any other.
pub(crate) fn import_guarded(path: &str, reader: &mut Reader, types: &DataTypes) -> Result<Imported> {
    let imported = catch_unwind(AssertUnwindSafe(|| import(path, reader, types)));
    imported.unwrap_or_else(|_| Err(Error::new("it is damaged in a way that its reader didn't expect")))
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
        "wgsl" => Ok(Imported {
            material: Some(crate::material::import(crate::markup::text(&bytes)?)?.into()),
            ..Imported::default()
        }),
        "ftl" => {
            Ok(Imported { wording: Some(Wording::import(path, crate::markup::text(&bytes)?)?), ..Imported::default() })
        }
        _ if dacapo_files::marked_group(path).is_some() => {
            #[derive(serde::Deserialize)]
            #[serde(deny_unknown_fields)]
            struct Nothing {}
            let hint =
                |cause| Error::new(format!("{cause}; it only makes its folder a group, so give data another name"));
            crate::markup::toml(crate::markup::text(&bytes)?).map(|Nothing {}| Imported::default()).map_err(hint)
        }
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
        _ => Err(Error::new("it has no picture")),
    }
}
