//! The loop points that editors store in a sound file.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use dacapo_core::{Error, Result};
use symphonia::core::meta::MetadataRevision;

/// The first loop of a WAV's `smpl` chunk.
pub(super) fn of_wav(file: &mut (impl Read + Seek)) -> io::Result<Option<Range<u64>>> {
    fn words<const N: usize>(file: &mut impl Read) -> io::Result<[u32; N]> {
        let mut words = [[0; 4]; N];
        file.read_exact(words.as_flattened_mut()).map(|()| words.map(u32::from_le_bytes))
    }
    if words::<3>(file)?[2].to_le_bytes() != *b"WAVE" {
        return Ok(None);
    }
    loop {
        let [name, size] = words(file)?;
        if name.to_le_bytes() == *b"smpl" && size >= 60 {
            let [.., count, _, _, _, first, last] = words::<13>(file)?;
            return Ok((count > 0 && last > first).then(|| first.into()..u64::from(last) + 1));
        }
        file.seek(SeekFrom::Current(i64::from(size) + i64::from(size % 2)))?;
    }
}

/// `LOOPSTART`, with `LOOPLENGTH` or `LOOPEND`, in samples.
pub(super) fn of_tags(metadata: Option<&MetadataRevision>) -> Result<Option<Range<u64>>> {
    let number = |name: &str| {
        let tracks = metadata.iter().flat_map(|all| &all.per_track).map(|track| &track.metadata);
        let mut tags = tracks.chain(metadata.map(|all| &all.media)).flat_map(|container| &container.tags);
        let text = tags
            .find(|tag| tag.raw.key.replace('_', "").eq_ignore_ascii_case(name))
            .map(|tag| tag.raw.value.to_string());
        let refuse = |text| Error::new(format!("its tag {name} is {text:?}, and must be a count of samples"));
        text.map(|text| text.trim().parse::<u64>().map_err(|_| refuse(text))).transpose()
    };
    let (start, length, end) = (number("LOOPSTART")?, number("LOOPLENGTH")?, number("LOOPEND")?);
    let end = length.map(|length| length.saturating_add(start.unwrap_or(0))).or(end).filter(|&end| Some(end) != start);
    Ok(start.or(end).map(|_| start.unwrap_or(0)..end.unwrap_or(u64::MAX)))
}
