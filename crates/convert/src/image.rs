//! A picture as one-bit bytes, in the screen's own order.

use dacapo_assets::Picture;
use dacapo_core::{Error, Result};

/// A pixel is lit if it would be more than half bright on black.
pub fn convert(picture: &Picture) -> Result<(String, Vec<u8>)> {
    let (width, height) = picture.size().into();
    let size = u8::try_from(width).and_then(|width| Ok([width, u8::try_from(height)?]));
    let size = size.map_err(|_| Error::new(format!("it is {width} x {height}, and each side can be up to 255")))?;
    let is_lit = |x: u32, y: u32| {
        let [blue, green, red, _] = picture.pixels()[(y * width + x) as usize].to_le_bytes().map(u32::from);
        2 * red + 5 * green + blue >= 8 * 128
    };
    let column =
        |x, top: u32| (0..8).filter(|bit| top + bit < height && is_lit(x, top + bit)).map(|bit| 1u8 << bit).sum::<u8>();
    let bands = (0..height).step_by(8).flat_map(|top| (0..width).map(move |x| column(x, top)));
    Ok((format!("a {width} x {height} image"), size.into_iter().chain(bands).collect()))
}
