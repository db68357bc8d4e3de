//! Sound files, through symphonia.

use std::borrow::Cow;
use std::f32::consts::FRAC_1_SQRT_2;
use std::io::{self, Cursor, ErrorKind, Read};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use dacapo_core::{Error, Result};
use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, Track, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::units::{TimeBase, Timestamp};

use super::{Decoder, Format, mp4, tags, wav};
use crate::Frame;

/// Where a sound file is. A long one is read from there as it plays.
#[derive(Clone)]
pub enum Media {
    /// On disk.
    Disk(PathBuf),
    /// In the program, or made by it.
    Memory(Arc<Cow<'static, [u8]>>),
}

struct Shared(Arc<Cow<'static, [u8]>>);

impl AsRef<[u8]> for Shared {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

struct File {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: Track,
    format: Format,
    edit: Option<Range<u64>>,
    open_ended: bool,
    /// Decoded, and not yet handed out.
    frames: Vec<Frame>,
    interleaved: Vec<f32>,
}

pub(super) fn open(media: &Media) -> Result<Box<dyn Decoder>> {
    let mut source: Box<dyn MediaSource> = match media {
        Media::Disk(path) => Box::new(std::fs::File::open(path).map_err(Error::new)?),
        Media::Memory(bytes) => Box::new(Cursor::new(Shared(bytes.clone()))),
    };
    let edit = mp4::edit(&mut source).unwrap_or(None);
    source.rewind().map_err(Error::new)?;
    let header = wav::Header::read(&mut source);
    source.rewind().map_err(Error::new)?;
    if header.low_aligned {
        return Ok(Box::new(wav::LowAligned::new(source, header)?));
    }
    let source = MediaSourceStream::new(source, Default::default());
    let probed =
        symphonia::default::get_probe().probe(&Default::default(), source, Default::default(), Default::default());
    let mut reader = probed.map_err(unreadable)?;
    let track = reader.default_track(TrackType::Audio).cloned();
    let parameters = track.as_ref().and_then(|track| track.codec_params.as_ref()?.audio().cloned());
    let (track, parameters) = track.zip(parameters).ok_or_else(|| Error::new("it holds no sound"))?;
    let codec = symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default());
    let codec = codec.map_err(unreadable)?;
    let format = Format {
        rate: codec.codec_params().sample_rate.unwrap_or(0),
        length: track.num_frames.filter(|_| !header.open_ended),
        repeat: header.repeat.or(tags::repeat(reader.metadata().skip_to_latest())?),
        endless: false,
    };
    Ok(Box::new(File {
        reader,
        codec,
        track,
        format,
        edit,
        open_ended: header.open_ended,
        frames: Vec::new(),
        interleaved: Vec::new(),
    }))
}

/// The next numbers of a header, whose bytes are in `order`.
pub(super) fn words<const N: usize>(file: &mut impl Read, order: fn([u8; 4]) -> u32) -> io::Result<[u32; N]> {
    let mut words = [[0; 4]; N];
    file.read_exact(words.as_flattened_mut()).map(|()| words.map(order))
}

fn unreadable(cause: Fault) -> Error {
    match cause {
        Fault::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => Error::new("the sound is cut off"),
        Fault::Unsupported(cause) => {
            Error::new(format!("not a whole WAV, Ogg Vorbis, FLAC, MP3 or AAC file ({cause})"))
        }
        cause => Error::about("not a readable sound", cause),
    }
}

impl File {
    /// Decodes one packet into `frames`, and returns its time.
    fn decode(&mut self) -> Result<Option<u64>> {
        let packet = loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track.id => {}
                Ok(Some(packet)) => break packet,
                Ok(None) => return Ok(None),
                Err(Fault::IoError(_)) if self.open_ended => return Ok(None),
                Err(cause) => return Err(unreadable(cause)),
            }
        };
        let decoded = self.codec.decode(&packet).map_err(unreadable)?;
        decoded.copy_to_vec_interleaved(&mut self.interleaved);
        let channels = decoded.spec().channels();
        self.frames.clear();
        match channels.count() {
            1 => self.frames.extend(self.interleaved.iter().map(|&sample| [sample; 2])),
            2 => self.frames.extend(self.interleaved.as_chunks().0),
            count => {
                let weights = downmix(channels);
                let side = |frame: &[f32], side: usize| {
                    frame.iter().zip(&weights).map(|(sample, weight)| sample * weight[side]).sum()
                };
                self.frames.extend(self.interleaved.chunks(count.max(1)).map(|frame| [side(frame, 0), side(frame, 1)]));
            }
        }
        let time = packet.pts.get().max(0) as u64;
        let Some(edit) = &self.edit else { return Ok(Some(time)) };
        let [start, end] =
            [edit.start, edit.end].map(|edge| edge.saturating_sub(time).min(self.frames.len() as u64) as usize);
        self.frames.truncate(end);
        self.frames.drain(..start);
        Ok(Some(time.saturating_sub(edit.start)))
    }
}

/// How much of each of a surround sound's channels goes left and right.
fn downmix(channels: &Channels) -> Vec<Frame> {
    let Channels::Positioned(positions) = channels else {
        return vec![[1.0 / channels.count() as f32; 2]; channels.count()];
    };
    let weights = positions.iter().map(|position| match position {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::REAR_LEFT | Position::SIDE_LEFT => [FRAC_1_SQRT_2, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT => [0.0, FRAC_1_SQRT_2],
        Position::LFE1 => [0.0; 2],
        _ => [FRAC_1_SQRT_2; 2],
    });
    weights.collect()
}

impl Decoder for File {
    fn format(&self) -> Format {
        self.format.clone()
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool> {
        let more = !self.frames.is_empty() || self.decode()?.is_some();
        frames.append(&mut self.frames);
        Ok(more)
    }

    fn skip(&mut self, frames: u64) -> Result<u64> {
        /// A codec's output depends on the packets before, so it gets a run-up of this many frames.
        const RUN_UP: u64 = 1 << 15;
        if frames < 2 * RUN_UP || self.track.time_base != TimeBase::try_from_recip(self.format.rate) {
            return Ok(0);
        }
        let to = SeekTo::Timestamp { ts: Timestamp::new((frames - RUN_UP) as i64), track_id: self.track.id };
        self.reader.seek(SeekMode::Accurate, to).map_err(unreadable)?;
        self.codec.reset();
        loop {
            let time = self.decode()?.ok_or_else(|| Error::new("the sound is cut off"))?;
            if time + self.frames.len() as u64 > frames {
                return Ok(time);
            }
        }
    }
}
