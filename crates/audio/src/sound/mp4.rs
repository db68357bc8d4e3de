//! Which of an M4A's frames are the sound. The rest are the encoder's padding, which would put a gap in a loop.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

fn words<const N: usize>(file: &mut impl Read) -> io::Result<[u32; N]> {
    let mut words = [[0; 4]; N];
    file.read_exact(words.as_flattened_mut()).map(|()| words.map(u32::from_be_bytes))
}

/// The frames of its edit list, if that has one edit. Any other kind of file has none.
pub(super) fn edit(file: &mut (impl Read + Seek)) -> io::Result<Option<Range<u64>>> {
    let (mut movie_rate, mut edit) = (0, None);
    loop {
        let start = file.stream_position()?;
        let [size, name] = words(file)?;
        match &name.to_be_bytes() {
            name if size < 8 || (start == 0 && name != b"ftyp") => return Ok(None),
            b"moov" | b"trak" | b"edts" | b"mdia" => continue,
            b"elst" => edit = Some(words::<4>(file)?),
            b"mvhd" => movie_rate = words::<4>(file)?[3],
            b"mdhd" => {
                let ([0, _, _, rate], Some([0, 1, length @ (1..), first @ ..0x10000]), 1..) =
                    (words(file)?, edit, movie_rate)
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
