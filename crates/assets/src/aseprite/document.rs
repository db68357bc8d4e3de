//! The chunks of an Aseprite file that matter for drawing it.
//!
//! aseprite-loader reads each. Walking the file here skips those that it would trip over and that nothing needs,
//! such as a palette of over 256 colours in an RGB sprite.

use std::collections::BTreeMap;

use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::header::{Header, parse_header};
use dacapo_core::{Error, Result, UVec2, uvec2};

use crate::image::{MOST_PIXELS, check_size};

pub(super) struct Document<'a> {
    pub header: Header,
    pub size: UVec2,
    /// The bytes in a pixel: 4, 2 for grey, or 1 for an index.
    pub depth: usize,
    pub layers: Vec<LayerChunk<'a>>,
    pub frames: Vec<Frame<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    /// By layer.
    pub cels: BTreeMap<usize, CelChunk<'a>>,
    pub palette: Box<[[u8; 4]; 256]>,
}

impl<'a> Document<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if bytes.get(4..6).is_some_and(|magic| magic != [0xe0, 0xa5]) {
            return Err(Error::new("this isn't an Aseprite file"));
        }
        let (mut rest, header) =
            parse_header(bytes).map_err(|_| Error::new("the Aseprite file's header is damaged or cut off"))?;
        let (size, count) = (uvec2(header.width.into(), header.height.into()), header.frames);
        let depth = header.color_depth.pixel_size().ok_or_else(|| Error::new("its colour mode is unknown"))?;
        check_size(size)?;
        if count == 0 || u64::from(size.element_product()) * u64::from(count) > MOST_PIXELS {
            return Err(Error::new(format!(
                "it has {count} frames of {} x {}; it needs one, and can have {MOST_PIXELS} pixels in all",
                size.x, size.y
            )));
        }

        let mut document = Self {
            header,
            size,
            depth,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        let mut has_new_palette = false;
        for number in 1..=count {
            let cut_off = || Error::new(format!("it is cut off in frame {number}"));
            let frame = take_block(&mut rest).ok_or_else(cut_off)?;
            let ([0xfa, 0xf1, _, _, low, high, ..], mut chunks) = frame.split_at_checked(12).ok_or_else(cut_off)?
            else {
                return Err(Error::new(format!("frame {number} is damaged")));
            };
            let palette = document.frames.last().map_or(Box::new([[0; 4]; 256]), |last| last.palette.clone());
            let mut frame = Frame { milliseconds: u16::from_le_bytes([*low, *high]), cels: BTreeMap::new(), palette };
            while !chunks.is_empty() {
                let (kind, chunk) = take_block(&mut chunks).and_then(<[u8]>::split_first_chunk).ok_or_else(cut_off)?;
                let kind = u16::from_le_bytes(*kind);
                has_new_palette |= kind == 0x2019;
                if !(has_new_palette && matches!(kind, 0x0004 | 0x0011)) {
                    document.read_chunk(kind, chunk, &mut frame).ok_or_else(|| {
                        Error::new(format!("a chunk of type {kind:#06x} in frame {number} is damaged"))
                    })?;
                }
            }
            document.frames.push(frame);
        }
        Ok(document)
    }

    fn read_chunk(&mut self, kind: u16, chunk: &'a [u8], frame: &mut Frame<'a>) -> Option<()> {
        match kind {
            0x2004 => self.layers.push(parse_layer_chunk(chunk).ok()?.1),
            0x2005 => {
                let cel = parse_cel_chunk(chunk).ok()?.1;
                frame.cels.insert(cel.layer_index.into(), cel);
            }
            0x2018 => self.tags.extend(parse_tags_chunk(chunk).ok()?.1.tags),
            0x2022 => self.slices.push(parse_slice_chunk(chunk).ok()?.1),
            0x2023 => self.tilesets.push(parse_tileset_chunk(chunk).ok()?.1),
            0x2019 if self.depth == 1 => {
                let (head, mut rest) = chunk.split_first_chunk::<20>()?;
                let [first, last] = [1, 2].map(|at| u32::from_le_bytes(head.as_chunks().0[at]) as usize);
                for color in frame.palette.get_mut(first..=last.min(255))? {
                    let entry;
                    (rest, entry) = parse_palette_entry(rest).ok()?;
                    *color = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
                }
            }
            0x0004 | 0x0011 if self.depth == 1 => {
                let mut colors = frame.palette.iter_mut();
                // The older of the two has six bits to a channel.
                let widen = |channel: u8| if kind == 0x0011 { channel << 2 | channel >> 4 } else { channel };
                for packet in parse_old_palette_chunk(chunk).ok()?.1.packets {
                    for (new, color) in packet.colors.iter().zip(colors.by_ref().skip(packet.entries_to_skip.into())) {
                        *color = [widen(new.red), widen(new.green), widen(new.blue), 255];
                    }
                }
            }
            _ => {}
        }
        Some(())
    }
}

/// Takes a frame or a chunk, which starts with its own length, and gives what follows that.
fn take_block<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
    bytes.split_off(..length)?.get(4..)
}
