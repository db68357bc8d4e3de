//! JPEG.

use std::io::Cursor;

use dacapo_core::{Error, Result, UVec2};
use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder};

use super::{Rgba, check_size};

/// Decodes it, turned the way that its camera was held.
pub(super) fn decode(bytes: &[u8]) -> Result<Rgba> {
    // The decoder fills what is missing with grey. A whole file has an end marker after its last scan.
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    if last(0xd9) <= last(0xda) {
        return Err(Error::new("the JPEG is cut off"));
    }
    let unreadable = |cause| Error::about("not a readable JPEG", cause);
    let mut decoder = JpegDecoder::new(Cursor::new(bytes)).map_err(unreadable)?;
    check_size(decoder.dimensions().into())?;
    let orientation = decoder.orientation().map_err(unreadable)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
    Ok(Rgba {
        size: UVec2::from(image.dimensions()),
        pixels: image.pixels().map(|pixel| u32::from_ne_bytes(pixel.0)).collect(),
    })
}
