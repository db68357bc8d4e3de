//! Files in; facts, atlas pages and glyphs out.

#[cfg(feature = "aseprite")]
mod aseprite;
mod atlas;
mod data;
mod files;
mod gallery;
mod groups;
mod image;
mod importer;
mod library;
mod markup;
mod material;
mod memory;
mod sidecar;
mod sound;
mod text;
#[cfg(feature = "tiled")]
mod tiled;

pub use self::data::DataTypes;
pub use self::files::Assets;
pub use self::gallery::Gallery;
pub use self::image::Gif;
pub use self::image::Picture;
pub use self::importer::TUNING;
pub use self::library::{Library, Settings};
pub use self::material::MATERIALS;
