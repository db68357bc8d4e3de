//! Which of an M4A's frames are the sound. The rest are the encoder's padding, which would put a gap in a loop.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use super::file::words;

/// The frames of its edit list, if that has one edit. Any other kind of file has none.
pub(super) fn edit(file: &mut (impl Read + Seek)) -> io::Result<Option<Range<u64>>> {
    let (mut movie_rate, mut edit) = (0, None);
    loop {
        let start = file.stream_position()?;
        let [size, name] = words(file, u32::from_be_bytes)?;
        match &name.to_be_bytes() {
            name if size < 8 || (start == 0 && name != b"ftyp") => return Ok(None),
            b"moov" | b"trak" | b"edts" | b"mdia" => continue,
            b"elst" => edit = Some(words::<4>(file, u32::from_be_bytes)?),
            b"mvhd" => movie_rate = words::<4>(file, u32::from_be_bytes)?[3],
            b"mdhd" => {
                let ([0, _, _, rate], Some([0, 1, length @ (1..), first @ ..0x10000]), 1..) =
                    (words(file, u32::from_be_bytes)?, edit, movie_rate)
                else {
                    return Ok(None);
                };
                let length = u64::from(length) * u64::from(rate) / u64::from(movie_rate);
                return Ok(Some(first.into()..u64::from(first) + length));
            }
            _ => {}
        }
        file.seek(SeekFrom::Start(start + u64::from(size)))?;
    }
}
