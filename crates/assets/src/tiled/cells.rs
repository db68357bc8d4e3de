//! A tile layer's numbers, in every encoding that Tiled writes.

use std::io::Read;

use base64::Engine;
use dacapo_core::Result;

use super::element::Element;

/// The `count` global tile ids of `block`, which is a layer's `data` or one of its chunks.
pub(super) fn read(data: &Element, block: &Element, count: usize) -> Result<Vec<u32>> {
    let cells: Vec<u32> = match data.get("encoding") {
        None => block.all("tile").map(|tile| Ok(tile.parse("gid")?.unwrap_or(0))).collect::<Result<_>>()?,
        Some("csv") => {
            let numbers = block.text.split(',').map(str::trim).filter(|number| !number.is_empty());
            numbers
                .map(|number| number.parse().map_err(|_| block.error(format!("{number:?} isn't a tile's number"))))
                .collect::<Result<_>>()?
        }
        Some("base64") => {
            let digits: String = block.text.split_whitespace().collect();
            let packed = base64::prelude::BASE64_STANDARD
                .decode(digits)
                .map_err(|cause| block.error(format!("the tiles aren't valid base64: {cause}")))?;
            let bytes = unpack(&packed, data.get("compression"), count * 4)
                .map_err(|cause| block.error(format!("the tiles can't be unpacked: {cause}")))?;
            bytes.chunks(4).map(|bytes| bytes.try_into().map_or(0, u32::from_le_bytes)).collect()
        }
        Some(other) => return Err(data.error(format!("the encoding {other:?} is unknown"))),
    };
    match cells.len() {
        found if found == count => Ok(cells),
        found if found < count => Err(block.error(format!("there are only {found} of the layer's {count} tiles"))),
        _ => Err(block.error(format!("there are more than the layer's {count} tiles"))),
    }
}

/// Stops just past `length`, however much more there is.
fn unpack(packed: &[u8], compression: Option<&str>, length: usize) -> std::io::Result<Vec<u8>> {
    let reader: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(flate2::read::GzDecoder::new(packed)),
        Some("zstd") => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(std::io::Error::other)?),
        Some(other) => return Err(std::io::Error::other(format!("the compression {other:?} is unknown"))),
    };
    let mut bytes = Vec::new();
    reader.take(length as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}
