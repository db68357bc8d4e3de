//! Writing an animated GIF.

use std::io::Write;

use color_quant::NeuQuant;
use dacapo_core::{Error, Result, UVec2};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::Picture;

/// The index of a pixel that stays as it was. The other 255 are a frame's own colours.
const SAME: u8 = 255;

/// A GIF that loops. Each frame holds only the pixels that have changed, in a palette of its own.
pub struct Gif<W: Write> {
    encoder: Encoder<W>,
    last: Option<Picture>,
}

impl<W: Write> Gif<W> {
    /// Starts one whose frames are all of `size`.
    pub fn new(to: W, size: UVec2) -> Result<Self> {
        let mut encoder = Encoder::new(to, size.x as u16, size.y as u16, &[]).map_err(Error::new)?;
        encoder.set_repeat(Repeat::Infinite).map_err(Error::new)?;
        Ok(Self { encoder, last: None })
    }

    /// Adds opaque frames, each with the hundredths of a second that it shows for. They are compressed side by side.
    pub fn add(&mut self, mut frames: Vec<(Picture, u16)>) -> Result {
        let encoded = frames.par_iter().enumerate().map(|(at, (picture, delay))| {
            let before = at.checked_sub(1).map(|before| &frames[before].0).or(self.last.as_ref());
            let mut frame = Frame { delay: *delay, ..changes(picture, before) };
            frame.make_lzw_pre_encoded();
            frame
        });
        for frame in encoded.collect::<Vec<_>>() {
            self.encoder.write_lzw_pre_encoded_frame(&frame).map_err(Error::new)?;
        }
        self.last = frames.pop().map(|(picture, _)| picture).or(self.last.take());
        Ok(())
    }

    /// Ends it, and gives back what it was written to.
    pub fn finish(self) -> Result<W> {
        self.encoder.into_inner().map_err(Error::new)
    }
}

fn changes(picture: &Picture, before: Option<&Picture>) -> Frame<'static> {
    let (pixels, width) = (picture.pixels(), picture.size().x as usize);
    let is_new = |at: usize| before.is_none_or(|before| before.pixels()[at] != pixels[at]);
    let top = (0..pixels.len()).position(is_new).unwrap_or(0) / width;
    let bottom = (0..pixels.len()).rposition(is_new).unwrap_or(0) / width + 1;
    let area = top * width..bottom * width;
    let new: Vec<_> = area.clone().filter(|&at| is_new(at)).map(|at| pixels[at]).collect();
    let (mut palette, indices) = quantise(&new);
    palette.resize(256 * 3, 0);
    let mut indices = indices.into_iter();
    let buffer = area.map(|at| if is_new(at) { indices.next().unwrap_or(SAME) } else { SAME });
    Frame {
        top: top as u16,
        width: width as u16,
        height: (bottom - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(SAME),
        palette: Some(palette),
        buffer: buffer.collect(),
        ..Frame::default()
    }
}

/// A palette, and each pixel's place in it. Up to 255 colours are kept exactly.
fn quantise(pixels: &[u32]) -> (Vec<u8>, Vec<u8>) {
    /// How many pixels the palette is trained on.
    const SAMPLES: usize = 20_000;
    let rgba = |pixel: u32| pixel.rotate_left(8).to_be_bytes();
    let (mut palette, mut known) = (Vec::new(), FxHashMap::default());
    let exact = pixels.iter().map(|&pixel| {
        let next = known.len();
        let index = *known.entry(pixel).or_insert_with(|| (palette.extend(&rgba(pixel)[..3]), next).1);
        u8::try_from(index).ok().filter(|&index| index != SAME)
    });
    if let Some(indices) = exact.collect() {
        return (palette, indices);
    }
    // A prime stride doesn't keep to the same columns, and a few pixels are gone over several times.
    let samples = (0..SAMPLES).flat_map(|sample| rgba(pixels[sample * 7919 % pixels.len()]));
    let (network, mut nearest) = (NeuQuant::new(1, SAME.into(), &samples.collect::<Vec<_>>()), vec![SAME; 1 << 18]);
    let indices = pixels.iter().map(|&pixel| {
        let [r, g, b, _] = rgba(pixel).map(|channel| usize::from(channel >> 2));
        let index = &mut nearest[r << 12 | g << 6 | b];
        if *index == SAME {
            *index = network.index_of(&rgba(pixel)) as u8;
        }
        *index
    });
    (network.color_map_rgb(), indices.collect())
}
