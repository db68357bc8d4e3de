//! Tilesets: one image on a grid, or a collection of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use dacapo_core::facts::{AssetId, ImageFacts};
use dacapo_core::map::{Properties, TileFacts, TilesetFacts};
use dacapo_core::{Color, Error, Result, Tile, UVec2, uvec2};

use super::element::Element;
use super::object;
use crate::Picture;
use crate::files::{self, Reader};
use crate::image::{MOST_PIXELS, sheet};
use crate::importer::{Imported, Pixels};
use crate::sidecar::{Sidecar, timed};

/// Adds a tileset, whose tiles become the images `NAME/ID`. `path` is the file that `set` is in.
pub(super) fn import(name: &str, path: &str, set: &Element, reader: &mut Reader, imported: &mut Imported) -> Result {
    let mut pictures = BTreeMap::new();
    if let Some(image) = set.child("image") {
        let (picture, tile) =
            (picture(path, image, reader)?, uvec2(set.required("tilewidth")?, set.required("tileheight")?));
        let corners =
            sheet::grid(picture.size(), tile, set.parse("margin")?.unwrap_or(0), set.parse("spacing")?.unwrap_or(0));
        pictures.extend(
            (0..).zip(corners.map_err(|cause| set.error(cause))?.into_iter().map(|corner| picture.crop(corner, tile))),
        );
    }
    let (mut sources, mut area) = (BTreeMap::new(), 0);
    for (tile, image) in set.all("tile").filter_map(|tile| Some((tile, tile.child("image")?))) {
        // Several tiles may be parts of one image.
        let source = image.get("source").unwrap_or_default();
        if source.is_empty() || !sources.contains_key(source) {
            sources.insert(source, picture(path, image, reader)?);
        }
        let (whole, corner) = (&sources[source], tile.pair("x", "y", 0.0)?.as_uvec2());
        let size = tile.pair("width", "height", f32::MAX)?.as_uvec2().min(whole.size().saturating_sub(corner));
        let id: u32 = tile.required("id")?;
        area += u64::from(size.element_product());
        if size.min_element() == 0 || id > Tile::LAST_ID || area > MOST_PIXELS {
            return Err(tile.error(format!(
                "a tile must lie in its image and have an id up to {}, and all have up to {MOST_PIXELS} pixels",
                Tile::LAST_ID
            )));
        }
        pictures.insert(id, whole.crop(corner, size));
    }

    let filter = Sidecar::find(path, reader)?.filter();
    let mut facts = TilesetFacts {
        offset: set.child("tileoffset").map_or(Ok(Default::default()), |offset| offset.pair("x", "y", 0.0))?,
        fit: (set.get("tilerendersize") == Some("grid")).then(|| set.get("fillmode") == Some("preserve-aspect-fit")),
        largest: pictures.values().map(Picture::size).fold(UVec2::ZERO, UVec2::max).max_element() as f32,
        tiles: BTreeMap::new(),
    };
    let shared = set.properties(&Properties::default())?;
    for (id, picture) in pictures {
        let size = picture.size().as_vec2();
        let image =
            imported.add_sprite(format!("{name}/{id}"), ImageFacts::centered(size), filter, Pixels::Fixed(picture));
        facts.tiles.insert(id, TileFacts { image, size, solid: shared.flag("solid"), ..TileFacts::default() });
    }
    for element in set.all("tile") {
        // Tiled keeps what it knew of tiles that a smaller image has since lost.
        let Some(tile) = facts.tiles.get_mut(&element.required("id")?) else { continue };
        (tile.class, tile.properties) = (element.class().unwrap_or_default().into(), element.properties(&shared)?);
        (tile.solid, tile.one_way) = (tile.properties.flag("solid"), tile.properties.flag("one_way"));
        let frames = element.all("animation").flat_map(|animation| animation.all("frame"));
        let frames = frames.map(|frame| {
            Ok((
                AssetId::image(&format!("{name}/{}", frame.required::<u32>("tileid")?)),
                frame.number("duration", 100.0)?.into(),
            ))
        });
        tile.frames = timed(frames.collect::<Result<Vec<_>>>()?);
        let says_no = tile.properties.get("solid").is_some() && !tile.solid && !tile.one_way;
        for shape in element.all("objectgroup").flat_map(|group| group.all("object")).filter(|_| !says_no) {
            let shape = object::read(shape, &Properties::default())?;
            tile.shapes.extend(
                Some(shape.outline().into_iter().map(|point| shape.place(point)).collect::<Vec<_>>())
                    .filter(|points| points.len() > 1),
            );
        }
    }
    imported.tilesets.push((name.into(), Arc::new(facts)));
    Ok(())
}

/// The picture of an `image` element in the file at `path`, with its transparent colour made clear.
pub(super) fn picture(path: &str, image: &Element, reader: &mut Reader) -> Result<Picture> {
    let picture = match (image.get("source"), image.child("data")) {
        (Some(source), _) => {
            let source = files::resolve(path, source);
            reader.needed(&source, |reader, bytes| crate::importer::flatten(&source, bytes, reader))
        }
        (None, Some(data)) => {
            let bytes = base64::prelude::BASE64_STANDARD.decode(data.text.split_whitespace().collect::<String>());
            bytes.map_err(Error::new).and_then(|bytes| Picture::decode(&bytes))
        }
        (None, None) => Err(Error::new("the image has no source")),
    };
    let mut picture = picture.map_err(|cause| image.error(cause))?;
    if let Some(clear) = image.color("trans")?.map(Color::to_pixel) {
        picture.pixels_mut().iter_mut().filter(|pixel| **pixel == clear).for_each(|pixel| *pixel = 0);
    }
    Ok(picture)
}
