//! Tiled's worlds, each read as one map that holds all its maps in their places.

use dacapo_core::map::Map;
use dacapo_core::{Error, Rect, Result, Vec2, vec2};
use serde::Deserialize;

use super::element::Element;
use super::map::MOST_CELLS;
use crate::files::{self, Reader};
use crate::importer::Imported;
use crate::markup;

#[derive(Deserialize)]
struct World {
    #[serde(default)]
    maps: Vec<Placed>,
    #[serde(default)]
    patterns: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Placed {
    file_name: String,
    x: f32,
    y: f32,
}

/// Places the maps beside the world by two numbers in their names.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: f32,
    multiplier_y: f32,
    #[serde(default)]
    offset_x: f32,
    #[serde(default)]
    offset_y: f32,
}

pub(crate) fn import(path: &str, bytes: &[u8], reader: &mut Reader) -> Result<Imported> {
    let World { maps, patterns } = markup::json(markup::text(bytes)?)?;
    let mut places: Vec<(String, Vec2)> = maps.into_iter().map(|map| (map.file_name, vec2(map.x, map.y))).collect();
    for Pattern { regexp, multiplier_x, multiplier_y, offset_x, offset_y } in patterns {
        let pattern =
            regex_lite::Regex::new(&regexp).map_err(|cause| Error::about(format!("the pattern {regexp:?}"), cause))?;
        places.extend(reader.beside(path).into_iter().filter_map(|file| {
            let [x, y] = [1, 2].map(|group| pattern.captures(&file)?.get(group)?.as_str().parse().ok());
            Some((file, vec2(x?, y?) * vec2(multiplier_x, multiplier_y) + vec2(offset_x, offset_y)))
        }));
    }

    let (mut imported, mut whole) = (Imported::default(), Map::default());
    for (file, place) in places {
        let (file, mut own) = (files::resolve(path, &file), Imported::default());
        let read =
            reader.needed(&file, |reader, bytes| super::map::import(&file, &Element::read(bytes)?, reader, &mut own));
        // Tiled too opens a world that has lost some of its maps.
        let Some(map) = read.map_err(|cause| imported.warnings.push(cause)).ok().and(own.map) else { continue };
        imported.cells += own.cells;
        if imported.cells > MOST_CELLS {
            return Err(Error::new(format!("a world's maps can have up to {MOST_CELLS} cells in all")));
        }
        imported.needs.push(file);
        let bounds = Rect { min: map.bounds.min + place, max: map.bounds.max + place };
        whole.bounds = if imported.needs.len() == 1 { bounds } else { whole.bounds.union(bounds) };
        whole.background = whole.background.or(map.background);
        for layer in &map.layers {
            let (id, mut layer) = (whole.layers.len() as u32, layer.clone());
            for mut object in map.objects.iter().filter(|object| object.layer_id == layer.id).cloned() {
                (object.layer_id, object.position) = (id, object.position + place);
                whole.objects.push(object);
            }
            // Parallax is measured from each map's own origin.
            layer.offset += place * layer.parallax - map.parallax_origin * (1.0 - layer.parallax);
            whole.layers.push(dacapo_core::map::MapLayer { id, ..layer });
        }
    }
    Ok(Imported { map: Some(whole.into()), ..imported })
}
