//! An image file as one sprite, or cut on a grid into many.

use std::sync::Arc;

use dacapo_core::facts::{AssetId, ImageFacts};
use dacapo_core::map::{TileFacts, TilesetFacts};
use dacapo_core::{Result, UVec2, uvec2};

use super::Picture;
use crate::files::{self, Reader};
use crate::importer::{Imported, Pixels};
use crate::sidecar::Sidecar;

/// The most cells that a sheet or a tileset is cut into.
pub(crate) const MOST_CELLS: u32 = 1 << 16;

pub(crate) fn import(path: &str, picture: Picture, reader: &mut Reader) -> Result<Imported> {
    let (name, sidecar, mut imported) = (files::name(path), Sidecar::find(path, reader)?, Imported::default());
    let cell = sidecar.grid.map_or(picture.size(), UVec2::from);
    if !sidecar.variants.is_empty() {
        return Err(sidecar.error("only an SVG can have variants"));
    }
    if sidecar.grid.is_none() {
        if !(sidecar.animations.is_empty() && sidecar.solid.0.is_empty() && sidecar.one_way.0.is_empty()) {
            return Err(sidecar.error("it counts frames or tiles, so it needs grid = [width, height]"));
        }
        imported.add_sprite(
            name.into(),
            sidecar.facts(ImageFacts::centered(cell.as_vec2()), sidecar.density())?,
            sidecar.filter(),
            Pixels::Fixed(picture),
        );
        return Ok(Imported { as_frame: Some(sidecar.timing(None, None)), ..imported });
    }

    let corners = grid(picture.size(), cell, sidecar.margin, sidecar.spacing).map_err(|cause| sidecar.error(cause))?;
    let facts = sidecar.facts(ImageFacts::centered(cell.as_vec2()), sidecar.density())?;
    let cells: Vec<_> = corners.into_iter().map(|corner| picture.crop(corner, cell)).collect();
    // A last row is often only partly filled.
    let filled =
        cells.iter().rposition(|cell| cell.pixels().iter().any(|&pixel| pixel != 0)).map_or(1, |last| last + 1);
    let first = Pixels::Fixed(cells[0].clone());
    of_cells(path, &sidecar, facts, first, cells.into_iter().map(Pixels::Fixed), filled)
}

/// A sheet's images, animations and tileset. Its own animation is of the `filled` cells at its start.
pub(super) fn of_cells(
    path: &str,
    sidecar: &Sidecar,
    facts: ImageFacts,
    first: Pixels,
    cells: impl Iterator<Item = Pixels>,
    filled: usize,
) -> Result<Imported> {
    let (name, mut imported) = (files::name(path), Imported::default());
    if !sidecar.animations.is_empty() {
        imported.add_sprite(name.into(), facts, sidecar.filter(), first);
    }
    let ids: Vec<_> = (0..)
        .zip(cells)
        .map(|(at, cell)| imported.add_sprite(format!("{name}/{at}"), facts, sidecar.filter(), cell))
        .collect();
    let pick = |frames: &[u32]| -> Result<Vec<AssetId>> {
        let missing = |frame| sidecar.error(format!("there is no cell {frame}; {path} has 0 to {}", ids.len() - 1));
        frames.iter().map(|&frame| ids.get(frame as usize).copied().ok_or_else(|| missing(frame))).collect()
    };

    imported.animations.push((name.into(), sidecar.timing(None, None).animation(ids[..filled].iter().copied())));
    for (own, animation) in &sidecar.animations {
        if animation.frames.0.is_empty() {
            return Err(sidecar.error(format!("the animation {own:?} has no frames")));
        }
        imported.animations.push((
            format!("{name}/{own}"),
            sidecar.timing(animation.fps, animation.once).animation(pick(&animation.frames.0)?),
        ));
    }
    let (solid, one_way) = (pick(&sidecar.solid.0)?, pick(&sidecar.one_way.0)?);
    let tile = |image| TileFacts {
        image,
        size: facts.size,
        solid: solid.contains(&image),
        one_way: one_way.contains(&image),
        ..TileFacts::default()
    };
    let tileset = TilesetFacts {
        tiles: (0..).zip(ids.into_iter().map(tile)).collect(),
        largest: facts.size.max_element(),
        ..TilesetFacts::default()
    };
    imported.tilesets.push((name.into(), Arc::new(tileset)));
    Ok(imported)
}

/// The top left corners of the whole cells in an image, row by row.
pub(crate) fn grid(image: UVec2, cell: UVec2, margin: u32, spacing: u32) -> Result<Vec<UVec2>, String> {
    let step = cell.saturating_add(UVec2::splat(spacing));
    let count = image.saturating_sub(UVec2::splat(margin)).saturating_add(UVec2::splat(spacing)) / step.max(UVec2::ONE);
    if cell.min_element() == 0 || count.min_element() == 0 || (cell + margin).cmpgt(image).any() {
        return Err(format!("no cell of {} x {} fits in an image of {} x {}", cell.x, cell.y, image.x, image.y));
    }
    if count.x * count.y > MOST_CELLS {
        return Err(format!("that makes {} cells, and an image can be cut into up to {MOST_CELLS}", count.x * count.y));
    }
    Ok((0..count.y).flat_map(|y| (0..count.x).map(move |x| uvec2(x, y) * step + margin)).collect())
}
