//! Decoding a long sound a little ahead of the mixer, on the game's thread.

use std::sync::Arc;

use dacapo_core::{Error, Result};
use rtrb::{Consumer, Producer, RingBuffer};

use crate::sound::{Samples, tame};
use crate::{Decoder, Frame, Sound};

/// The mixer plays on through a frame of the game that takes this many seconds.
const AHEAD: u32 = 2;

/// The frames over which a sound that is cut short fades.
const ENDING: u64 = 64;

/// The most packets that a tick decodes in order to be ready for a loop.
const PREPARED_AT_ONCE: usize = 8;

/// Keeps one voice's ring full. Dropping it ends the voice, once that has played what is in the ring.
pub(crate) struct Stream {
    sound: Arc<Sound>,
    ring: Producer<Frame>,
    looping: bool,
    head: Head,
    /// A second decoder, on its way to where the loop starts.
    next: Option<Head>,
}

/// A decoder, and what it has made that is still to be used.
struct Head {
    decoder: Box<dyn Decoder>,
    frames: Vec<Frame>,
    /// The place in the sound of the first of `frames`.
    at: u64,
    /// Frames before this place are dropped.
    from: u64,
}

impl Head {
    fn open(sound: &Sound, from: u64) -> Result<Self> {
        let Samples::Stream(open) = &sound.samples else { return Err(Error::new("it isn't streamed")) };
        let mut decoder = open()?;
        Ok(Self { at: decoder.skip(from)?, decoder, frames: Vec::new(), from })
    }

    /// Decodes a packet, and returns whether there was one.
    fn read(&mut self) -> Result<bool> {
        let more = self.decoder.read(&mut self.frames)?;
        let early = self.from.saturating_sub(self.at).min(self.frames.len() as u64);
        self.at += self.frames.drain(..early as usize).len() as u64;
        Ok(more)
    }
}

impl Stream {
    pub fn new(sound: Arc<Sound>, from: u64, looping: bool) -> Result<(Self, Consumer<Frame>)> {
        let (ring, consumer) = RingBuffer::new((sound.rate * AHEAD) as usize);
        Ok((Self { head: Head::open(&sound, from)?, sound, ring, looping, next: None }, consumer))
    }

    /// Fills the ring, and returns whether there will be more to put in it.
    pub fn pump(&mut self) -> Result<bool> {
        let repeat = self.sound.repeat.clone().filter(|_| self.looping);
        let end = if self.looping { repeat.as_ref().map_or(u64::MAX, |repeat| repeat.end) } else { self.sound.length };
        let prepare = |next: Option<Head>, start| next.map_or_else(|| Head::open(&self.sound, start), Ok);
        while self.ring.slots() > 0 {
            let head = &mut self.head;
            if head.at < end && (!head.frames.is_empty() || head.read()?) {
                let count = (end.saturating_sub(head.at)).min(head.frames.len().min(self.ring.slots()) as u64);
                // An endless sound that is played once has no ending of its own.
                let gain = |at: u64| {
                    if self.sound.repeat.is_none() {
                        end.saturating_sub(at).min(ENDING) as f32 / ENDING as f32
                    } else {
                        1.0
                    }
                };
                let frames = (head.at..).zip(head.frames.drain(..count as usize));
                let frames = frames.map(|(at, frame)| frame.map(|sample| tame(sample) * gain(at)));
                self.ring.write_chunk_uninit(count as usize).map_err(Error::new)?.fill_from_iter(frames);
                head.at += count;
            } else if let Some(repeat) = repeat.as_ref().filter(|repeat| head.at > repeat.start) {
                self.head = prepare(self.next.take(), repeat.start)?;
            } else {
                return Ok(false);
            }
        }
        if let Some(repeat) = repeat {
            let mut next = prepare(self.next.take(), repeat.start)?;
            for _ in 0..PREPARED_AT_ONCE {
                if next.frames.is_empty() {
                    next.read()?;
                }
            }
            self.next = Some(next);
        }
        Ok(!self.ring.is_abandoned())
    }
}
