//! Flattening a frame's layers.

use std::io::Read;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use dacapo_core::{Error, IVec2, Result, UVec2, ivec2, uvec2};

use super::blend::{blend, multiply};
use super::document::Document;
use crate::image::{MOST_PIXELS, Rgba};

const LAYER_OPACITY_IS_VALID: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

/// The deepest that groups nest.
const DEEPEST: u16 = 32;

pub(super) fn frame(document: &Document, frame: usize) -> Result<Rgba> {
    let mut canvas = Rgba::new(document.size)?;
    let composed = Composer { document, frame }.draw_layers(0..document.layers.len(), &mut canvas);
    composed.map(|()| canvas).map_err(|cause| Error::about(format!("in frame {}", frame + 1), cause))
}

struct Composer<'a> {
    document: &'a Document<'a>,
    frame: usize,
}

impl Composer<'_> {
    /// Draws a stretch of the layers, in which each group is followed by its members.
    fn draw_layers(&self, mut range: std::ops::Range<usize>, canvas: &mut Rgba) -> Result {
        let Document { layers, header, frames, .. } = self.document;
        let mut plan = Vec::new();
        while let Some(index) = range.next() {
            let layer = &layers[index];
            let members = range.start
                ..range.clone().find(|&other| layers[other].child_level <= layer.child_level).unwrap_or(range.end);
            let shown = layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE;
            let composed = matches!(layer.layer_type, LayerType::Group) && header.flags & GROUPS_ARE_COMPOSED != 0;
            if layer.child_level > DEEPEST {
                return Err(Error::new(format!("groups can nest up to {DEEPEST} deep")));
            }
            if !shown || composed {
                range.start = members.end;
            }
            // A cel's z-index moves it that many layers up; of two that land together, the one that moved farther is on top.
            let cel = frames[self.frame].cels.get(&index);
            let z = cel.map_or(0, |cel| i64::from(cel.z_index));
            plan.extend((shown && (composed || cel.is_some())).then_some(((index as i64 + z, z), index, cel, members)));
        }
        plan.sort_by_key(|(order, ..)| *order);

        for (_, index, cel, members) in plan {
            let layer = &layers[index];
            let opacity = if header.flags & LAYER_OPACITY_IS_VALID != 0 { layer.opacity } else { 255 };
            match cel {
                Some(cel) => self
                    .draw_cel(index, cel, opacity, canvas)
                    .map_err(|cause| Error::about(format!("on the layer {:?}", layer.name), cause))?,
                None => {
                    let mut group = Rgba::new(canvas.size)?;
                    self.draw_layers(members, &mut group)?;
                    paste(canvas, IVec2::ZERO, group.size, layer.blend_mode, opacity, |at| {
                        group.pixels[(at.y * group.size.x + at.x) as usize].to_ne_bytes()
                    });
                }
            }
        }
        Ok(())
    }

    fn draw_cel(&self, index: usize, cel: &CelChunk, opacity: u8, canvas: &mut Rgba) -> Result {
        let (layer, depth) = (&self.document.layers[index], self.document.depth);
        let cel = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                let linked =
                    self.document.frames.get(usize::from(frame_position)).and_then(|frame| frame.cels.get(&index));
                linked.ok_or_else(|| Error::new("a cel links to one that isn't there"))?
            }
            _ => cel,
        };
        let (corner, opacity) = (ivec2(cel.x.into(), cel.y.into()), multiply(opacity.into(), cel.opacity.into()) as u8);
        let color = |pixels: &[u8], at: usize| self.color(&pixels[at * depth..][..depth], layer);
        match cel.content {
            CelContent::Image(ref image) => {
                let size = uvec2(image.width.into(), image.height.into());
                let pixels = unpack(image.data, image.compressed, size.element_product().into(), depth)?;
                paste(canvas, corner, size, layer.blend_mode, opacity, |at| {
                    color(&pixels, (at.y * size.x + at.x) as usize)
                });
            }
            // The file has the mask for x before the one for y, and the parser names them the other way round.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_y_flip: flip_x,
                bitmask_x_flip: flip_y,
                bitmask_diagonal_flip,
                data,
            } => {
                let tileset = self.document.tilesets.iter().find(|tileset| Some(tileset.id) == layer.tileset_index);
                let (tileset, tiles) = tileset
                    .and_then(|tileset| Some((tileset, tileset.tiles.as_ref()?)))
                    .ok_or_else(|| Error::new("its tileset isn't in the file"))?;
                let (tile, count) =
                    (uvec2(tileset.width.into(), tileset.height.into()), uvec2(width.into(), height.into()));
                let pixels = unpack(
                    tiles.data,
                    true,
                    u64::from(tile.element_product()) * u64::from(tileset.number_of_tiles),
                    depth,
                )?;
                let cells = unpack(data, true, count.element_product().into(), 4)?;
                paste(canvas, corner, count * tile, layer.blend_mode, opacity, |at| {
                    let cell =
                        u32::from_le_bytes(cells.as_chunks().0[((at.y / tile.y) * count.x + at.x / tile.x) as usize]);
                    let mirror =
                        |at: u32, side: u32, mask: u32| if cell & mask == 0 { at % side } else { side - 1 - at % side };
                    let at = uvec2(mirror(at.x, tile.x, flip_x), mirror(at.y, tile.y, flip_y));
                    let at = if cell & bitmask_diagonal_flip == 0 { at } else { uvec2(at.y, at.x) };
                    let id = cell & bitmask_tile_id;
                    let there = id < tileset.number_of_tiles && at.cmplt(tile).all();
                    if there { color(&pixels, ((id * tile.y + at.y) * tile.x + at.x) as usize) } else { [0; 4] }
                });
            }
            _ => return Err(Error::new("a cel is of an unknown kind")),
        }
        Ok(())
    }

    fn color(&self, pixel: &[u8], layer: &LayerChunk) -> [u8; 4] {
        match *pixel {
            [r, g, b, a] => [r, g, b, a],
            [grey, a] => [grey, grey, grey, a],
            [index] if index != self.document.header.transparent_index || layer.flags.bits() & BACKGROUND != 0 => {
                self.document.frames[self.frame].palette[usize::from(index)]
            }
            _ => [0; 4],
        }
    }
}

/// Exactly `count` values of `width` bytes.
fn unpack(data: &[u8], compressed: bool, count: u64, width: usize) -> Result<Vec<u8>> {
    if count > MOST_PIXELS {
        return Err(Error::new(format!("a cel or tileset can have up to {MOST_PIXELS} pixels")));
    }
    let (mut bytes, length) = (Vec::new(), count * width as u64);
    let read = if compressed {
        flate2::read::ZlibDecoder::new(data).take(length + 1).read_to_end(&mut bytes)
    } else {
        data.take(length).read_to_end(&mut bytes)
    };
    read.ok().filter(|&read| read as u64 >= length).map(|_| bytes).ok_or_else(|| Error::new("its pixels are damaged"))
}

/// Blends the part of an image that is on the canvas.
fn paste(
    canvas: &mut Rgba,
    corner: IVec2,
    size: UVec2,
    mode: BlendMode,
    opacity: u8,
    source: impl Fn(UVec2) -> [u8; 4],
) {
    let (first, end) = (corner.max(IVec2::ZERO), corner.saturating_add_unsigned(size).min(canvas.size.as_ivec2()));
    for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
        let pixel = &mut canvas.pixels[y as usize * canvas.size.x as usize + x as usize];
        *pixel =
            u32::from_ne_bytes(blend(mode, pixel.to_ne_bytes(), source((ivec2(x, y) - corner).as_uvec2()), opacity));
    }
}
