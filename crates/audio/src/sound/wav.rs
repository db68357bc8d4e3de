//! What a WAV says that symphonia passes over.

use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;

use dacapo_core::{Error, Result};

use super::file::words;
use super::{Decoder, Format};
use crate::Frame;

#[derive(Default)]
pub(super) struct Header {
    /// The first loop of its `smpl` chunk.
    pub repeat: Option<Range<u64>>,
    /// It was written to a pipe, so it couldn't state its length.
    pub open_ended: bool,
    /// Its 24-bit samples are in the low bytes of four, as ALSA records them, where the standard has the high.
    pub low_aligned: bool,
}

impl Header {
    /// Any other kind of file gives the default.
    pub fn read(file: &mut (impl Read + Seek)) -> Self {
        let mut header = Self::default();
        // It stops at the end of the file, or at damage, which the decoder will report.
        let _ = header.read_chunks(file);
        header
    }

    fn read_chunks(&mut self, file: &mut (impl Read + Seek)) -> io::Result<()> {
        let (is_wav, mut padded) = (words::<3>(file, u32::from_le_bytes)?[2].to_le_bytes() == *b"WAVE", false);
        if !is_wav {
            return Ok(());
        }
        loop {
            let [name, size] = words(file, u32::from_le_bytes)?;
            let next = file.stream_position()? + u64::from(size) + u64::from(size % 2);
            match &name.to_le_bytes() {
                b"fmt " => {
                    let [kind, _, _, sizes, extension] = words(file, u32::from_le_bytes)?;
                    let bits = if size >= 40 { extension >> 16 } else { sizes >> 16 };
                    padded = bits == 24 && sizes & 0xffff == 4 * (kind >> 16);
                }
                b"data" => {
                    self.open_ended = size >= 0x7fff_0000;
                    let mut samples = Vec::new();
                    file.take(if padded { size.min(1 << 20).into() } else { 0 }).read_to_end(&mut samples)?;
                    self.low_aligned = samples.iter().step_by(4).any(|&low| low != 0);
                }
                b"smpl" if size >= 60 => {
                    let [.., count, _, _, _, first, last] = words::<13>(file, u32::from_le_bytes)?;
                    self.repeat = (count > 0 && last > first).then(|| first.into()..u64::from(last) + 1);
                }
                _ => {}
            }
            file.seek(SeekFrom::Start(next))?;
        }
    }
}

/// The decoder for a [`low_aligned`](Header::low_aligned) file.
pub(super) struct LowAligned<R>(hound::WavReader<BufReader<R>>, Header);

impl<R: Read> LowAligned<R> {
    pub fn new(file: R, header: Header) -> Result<Self> {
        hound::WavReader::new(BufReader::new(file)).map(|reader| Self(reader, header)).map_err(Error::new)
    }
}

impl<R: Read + Send> Decoder for LowAligned<R> {
    fn format(&self) -> Format {
        Format { rate: self.0.spec().sample_rate, repeat: self.1.repeat.clone(), ..Format::default() }
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool> {
        let channels = usize::from(self.0.spec().channels);
        let samples: Result<Vec<i32>, _> = self.0.samples().take(1024 * channels).collect();
        let samples = samples.map_err(|_| Error::new("the sound is cut off"))?;
        let sides = samples.chunks_exact(channels).map(|frame| [frame[0], frame[1 % channels]]);
        frames.extend(sides.map(|sides| sides.map(|sample| sample as f32 / (1 << 23) as f32)));
        Ok(!samples.is_empty())
    }
}
