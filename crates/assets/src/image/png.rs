//! PNG.

use std::io::Cursor;

use dacapo_core::{Error, Result, uvec2};
use png::{ColorType, Decoder, Encoder, Limits, Transformations};

use super::{MOST_PIXELS, Picture, Rgba};

pub(super) fn decode(bytes: &[u8]) -> Result<Rgba> {
    let unreadable = |cause| match cause {
        png::DecodingError::IoError(_) => Error::new("the PNG is cut off"),
        cause => Error::about("not a readable PNG", cause),
    };
    let mut decoder = Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: MOST_PIXELS as usize });
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(unreadable)?.size();
    let mut picture = Rgba::new(uvec2(width, height))?;
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let count = picture.pixels.len();
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut picture.pixels);
    if reader.next_frame(bytes).map_err(unreadable)?.color_type == ColorType::GrayscaleAlpha {
        // From the end, so that each pixel widens over ones that have been read.
        for at in (0..count).rev() {
            let (gray, alpha) = (bytes[at * 2], bytes[at * 2 + 1]);
            bytes[at * 4..][..4].copy_from_slice(&[gray, gray, gray, alpha]);
        }
    }
    Ok(picture)
}

impl Picture {
    /// Encodes it as a PNG with straight alpha.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.size.x, self.size.y);
        encoder.set_color(ColorType::Rgba);
        let written =
            encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.to_rgba()).and(writer.finish()));
        written.expect("a picture has a valid size, and memory takes every write");
        file
    }
}
