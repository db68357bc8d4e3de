//! Tiled's maps, tilesets and templates. Their XML and JSON forms are read into one tree, which the rest works from.

mod cells;
mod element;
mod json;
mod map;
mod object;
mod tileset;
pub(crate) mod world;

use dacapo_core::{Error, Result};

use self::element::Element;
use crate::files::{self, Reader};
use crate::importer::Imported;

/// Whether a file with a general extension is one of Tiled's.
pub(crate) fn is_tiled(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let has = |marks: &[&str]| marks.iter().all(|mark| text.contains(mark));
    has(&["\"tilewidth\"", "\"tileheight\""])
        || has(&["tilewidth=", "tileheight="])
        || has(&["\"tiledversion\""])
        || has(&["\"type\"", "\"template\"", "\"object\""])
}

pub(crate) fn import(path: &str, bytes: &[u8], reader: &mut Reader) -> Result<Imported> {
    let (root, mut imported) = (Element::read(bytes)?, Imported::default());
    match root.tag.as_str() {
        "map" => map::import(path, &root, reader, &mut imported)?,
        "tileset" => tileset::import(files::name(path), path, &root, reader, &mut imported)?,
        // A template is part of the maps that use it.
        "template" => {}
        other => return Err(Error::new(format!("it holds a <{other}>, and not a Tiled map, tileset or template"))),
    }
    Ok(imported)
}
