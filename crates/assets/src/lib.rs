//! Files in; facts, atlas pages and glyphs out.

mod atlas;
mod files;
mod gallery;
mod image;
mod import;
mod text;

pub use self::files::Assets;
pub use self::gallery::Gallery;
pub use self::image::Picture;
pub use self::import::Library;
