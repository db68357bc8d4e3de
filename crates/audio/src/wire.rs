//! Carrying a conductor's orders to a mixer that shares no memory with it, as a browser's audio thread doesn't.
//!
//! A short sound crosses once. A long one is sent on as it is decoded, as far ahead as the far side's receipts allow.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rtrb::{Consumer, Producer, RingBuffer};
use serde::{Deserialize, Serialize};

use crate::mixer::{Order, Remote, Role, Setting, Source, Voice};
use crate::sound::Samples;
use crate::{Frame, Levels, Mixer, Sound};

#[derive(Serialize, Deserialize)]
enum Letter<'a> {
    /// The next short sound: its sides, its rate, and the frames that repeat.
    Clip(Cow<'a, [f32]>, Option<Cow<'a, [f32]>>, u32, Option<(u64, u64)>),
    /// A long sound's number, and how many frames to make room for.
    Ring(u64, usize),
    Frames(u64, Vec<Frame>),
    Ended(u64),
    Order(Order<(Origin, Role, Setting, Option<f32>)>),
}

#[derive(Serialize, Deserialize)]
enum Origin {
    Clip {
        number: usize,
        at: usize,
        looping: bool,
    },
    /// The latest.
    Ring,
}

/// How many rings have been made, and for each that is still being played, how many of its frames have been.
type Receipt = (u64, BTreeMap<u64, usize>);

/// The conductor's side.
pub struct Sender {
    orders: Consumer<Order>,
    clips: Vec<Arc<Sound>>,
    rings: BTreeMap<u64, Sending>,
    made: u64,
}

struct Sending {
    ring: Consumer<Frame>,
    sent: usize,
    played: usize,
}

impl Sending {
    fn room(&self) -> usize {
        self.ring.buffer().capacity() / 2
    }
}

impl Sender {
    /// Takes the place of a conductor's own mixer.
    pub fn new(mixer: Mixer) -> Self {
        Self { orders: mixer.into_orders(), clips: Vec::new(), rings: BTreeMap::new(), made: 0 }
    }

    /// All that the far side should have by now, for [`Receiver::take`].
    pub fn collect(&mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let Ok(order) = self.orders.pop() {
            let order = order.map(|voice| {
                let (source, role, setting, fade) = voice.into_parts();
                (self.introduce(source, &mut bytes), role, setting, fade)
            });
            write(&Letter::Order(order), &mut bytes);
        }
        self.rings.retain(|&number, sending| {
            let (ended, wanted) =
                (sending.ring.is_abandoned(), (sending.room() + sending.played).saturating_sub(sending.sent));
            let frames: Vec<_> = std::iter::from_fn(|| sending.ring.pop().ok()).take(wanted).collect();
            sending.sent += frames.len();
            write(&Letter::Frames(number, frames), &mut bytes);
            let ended = ended && sending.ring.is_empty();
            ended.then(|| write(&Letter::Ended(number), &mut bytes));
            !ended
        });
        bytes
    }

    fn introduce(&mut self, source: Source, bytes: &mut Vec<u8>) -> Origin {
        match source {
            Source::Clip { sound, at, looping } => {
                let number = self.clips.iter().position(|known| Arc::ptr_eq(known, &sound)).unwrap_or_else(|| {
                    if let Samples::Clip(left, right) = &sound.samples {
                        let repeat = sound.repeat.as_ref().map(|repeat| (repeat.start, repeat.end));
                        write(&Letter::Clip(left.into(), right.as_ref().map(Into::into), sound.rate, repeat), bytes);
                    }
                    self.clips.push(sound.clone());
                    self.clips.len() - 1
                });
                Origin::Clip { number, at, looping }
            }
            Source::Ring(ring) => {
                let sending = Sending { ring, sent: 0, played: 0 };
                self.made += 1;
                write(&Letter::Ring(self.made, sending.room()), bytes);
                self.rings.insert(self.made, sending);
                Origin::Ring
            }
        }
    }

    /// Takes what [`Receiver::take`] gave back.
    pub fn acknowledge(&mut self, receipt: &[u8]) {
        let Ok((made, playing)) = postcard::from_bytes::<Receipt>(receipt) else { return };
        self.rings.retain(|number, sending| {
            playing.get(number).map(|played| sending.played = *played).is_some() || *number > made
        });
    }
}

fn write(letter: &Letter, bytes: &mut Vec<u8>) {
    *bytes =
        postcard::to_extend(letter, std::mem::take(bytes)).expect("a letter holds only plain data of known length");
}

/// The mixer's side.
pub struct Receiver {
    /// What makes the samples.
    pub mixer: Mixer,
    remote: Remote,
    clips: Vec<Arc<Sound>>,
    /// Each with how many frames have been put in it.
    rings: BTreeMap<u64, (Producer<Frame>, usize)>,
    /// The other end of the latest ring, and its number.
    fresh: (Option<Consumer<Frame>>, u64),
}

impl Receiver {
    /// One that makes `rate` frames a second.
    pub fn new(rate: u32) -> Self {
        let (remote, mixer) = Mixer::new(rate);
        Self { mixer, remote, clips: Vec::new(), rings: BTreeMap::new(), fresh: (None, 0) }
    }

    /// Takes what [`Sender::collect`] gave, and gives the receipt.
    pub fn take(&mut self, mut bytes: &[u8]) -> Vec<u8> {
        while let Ok((letter, rest)) = postcard::take_from_bytes(bytes) {
            self.read(letter);
            bytes = rest;
        }
        while self.remote.spent.pop().is_ok() {}
        self.rings.retain(|_, (ring, _)| !ring.is_abandoned());
        let played = |(ring, put): &(Producer<Frame>, usize)| put - (ring.buffer().capacity() - ring.slots());
        let receipt: Receipt =
            (self.fresh.1, self.rings.iter().map(|(number, ring)| (*number, played(ring))).collect());
        postcard::to_allocvec(&receipt).expect("a receipt holds only numbers")
    }

    fn read(&mut self, letter: Letter) {
        match letter {
            Letter::Clip(left, right, rate, repeat) => {
                let (length, samples) = (left.len() as u64, Samples::Clip(left.into(), right.map(Into::into)));
                let repeat = repeat.map(|(start, end)| start..end);
                self.clips.push(Arc::new(Sound {
                    levels: Levels::default(),
                    score: None,
                    rate,
                    length,
                    repeat,
                    samples,
                }));
            }
            Letter::Ring(number, room) => {
                let (producer, consumer) = RingBuffer::new(room);
                self.rings.insert(number, (producer, 0));
                self.fresh = (Some(consumer), number);
            }
            Letter::Frames(number, frames) => {
                if let Some((ring, put)) = self.rings.get_mut(&number) {
                    *put += frames.into_iter().filter(|&frame| ring.push(frame).is_ok()).count();
                }
            }
            Letter::Ended(number) => _ = self.rings.remove(&number),
            Letter::Order(order) => {
                let order = order.map(|(from, role, setting, fade)| {
                    let source = match from {
                        Origin::Clip { number, at, looping } => {
                            Source::Clip { sound: self.clips[number].clone(), at, looping }
                        }
                        Origin::Ring => {
                            Source::Ring(self.fresh.0.take().expect("a ring is made just before its voice"))
                        }
                    };
                    Voice::new(source, role, setting, fade)
                });
                _ = self.remote.orders.push(order);
            }
        }
    }
}
