//! The loop points that editors store in a sound file's tags.

use std::ops::Range;

use dacapo_core::{Error, Result};
use symphonia::core::meta::MetadataRevision;

/// `LOOPSTART`, with `LOOPLENGTH` or `LOOPEND`, in samples.
pub(super) fn repeat(metadata: Option<&MetadataRevision>) -> Result<Option<Range<u64>>> {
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
