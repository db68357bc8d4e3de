//! Voices to samples. Nothing here locks, allocates or frees once it is made.

mod limiter;
mod resample;
mod voice;

use fearless_simd::{Level, Simd, dispatch};
use rtrb::{Consumer, Producer, RingBuffer};
use serde::{Deserialize, Serialize};

use self::limiter::Limiter;
use self::resample::{KERNELS, LANES, Lanes, REACH};
use self::voice::{Desk, Window};
pub(crate) use self::voice::{Role, Setting, Source, Voice};
use crate::Frame;

/// The most sounds that play at once.
pub const VOICES: usize = 64;

/// Room for as many again that are fading out.
const SLOTS: usize = 2 * VOICES;

/// Frames mixed at a time, however many are asked for. Five make a tick at 48 kHz.
pub(crate) const BLOCK: usize = 160;

/// The most orders that can wait for the mixer.
pub(crate) const ORDERS: usize = 1024;

#[derive(Serialize, Deserialize)]
pub(crate) enum Order<V = Voice> {
    Start(V),
    Set(u64, Setting),
    /// Fades a lasting sound out over so many seconds.
    Stop(u64, f32),
    /// Each bus's gain, and the game's interruptions.
    Desk([f32; 3], u16),
    /// Ends the effects that are waiting out an interruption.
    DropHeld,
}

impl<V> Order<V> {
    /// The same order, with any voice in another form.
    pub fn map<W>(self, convert: impl FnOnce(V) -> W) -> Order<W> {
        match self {
            Self::Start(voice) => Order::Start(convert(voice)),
            Self::Set(number, setting) => Order::Set(number, setting),
            Self::Stop(number, fade) => Order::Stop(number, fade),
            Self::Desk(buses, interruptions) => Order::Desk(buses, interruptions),
            Self::DropHeld => Order::DropHeld,
        }
    }
}

/// The conductor's ends of the queues.
pub(crate) struct Remote {
    pub orders: Producer<Order>,
    /// What the mixer is done with, to be freed on another thread.
    pub spent: Consumer<Source>,
}

#[repr(align(64))]
struct Sums([[Lanes; 2]; BLOCK]);

/// Makes the samples that its [`Conductor`](crate::Conductor) asks for. They are the same on every CPU.
pub struct Mixer {
    orders: Consumer<Order>,
    spent: Producer<Source>,
    voices: Vec<Option<Voice>>,
    windows: Vec<Window>,
    order: [usize; SLOTS],
    desk: Desk,
    level: Level,
    sums: Box<Sums>,
    limiter: Limiter,
    block: [Frame; BLOCK],
    /// How much of the block has been handed out.
    given: usize,
}

impl Mixer {
    pub(crate) fn new(rate: u32) -> (Remote, Self) {
        // The conductor empties `spent` before each order, so that it can never be full.
        let ((orders, waiting), (spend, spent)) = (RingBuffer::new(ORDERS), RingBuffer::new(ORDERS + SLOTS + 1));
        let mixer = Self {
            orders: waiting,
            spent: spend,
            voices: (0..SLOTS).map(|_| None).collect(),
            windows: vec![[[0.0; _]; 2]; SLOTS],
            order: std::array::from_fn(|slot| slot),
            desk: Desk { kernels: &KERNELS, buses: [1.0; 3], interruptions: 0, seconds: BLOCK as f32 / rate as f32 },
            level: Level::new(),
            sums: Box::new(Sums([[[0.0; LANES]; 2]; BLOCK])),
            limiter: Limiter::new(),
            block: [[0.0; 2]; BLOCK],
            given: BLOCK,
        };
        (Remote { orders, spent }, mixer)
    }

    pub(crate) fn into_orders(self) -> Consumer<Order> {
        self.orders
    }

    /// Makes it use only the vector instructions that every CPU of this kind has.
    pub fn use_baseline_instructions(&mut self) {
        self.level = Level::baseline();
    }

    /// How many sounds are playing, and not on their way out.
    pub fn voices(&self) -> usize {
        self.voices.iter().flatten().filter(|voice| !voice.ending).count()
    }

    /// Fills `frames` with what comes next.
    pub fn render(&mut self, mut frames: &mut [Frame]) {
        while !frames.is_empty() {
            if self.given == BLOCK {
                while let Ok(order) = self.orders.pop() {
                    self.obey(order);
                }
                dispatch!(self.level, simd => self.mix(simd));
                self.limiter.pass(&mut self.block, self.desk.seconds);
                self.given = 0;
            }
            let (now, later) = frames.split_at_mut(frames.len().min(BLOCK - self.given));
            now.copy_from_slice(&self.block[self.given..][..now.len()]);
            (self.given, frames) = (self.given + now.len(), later);
        }
    }

    #[inline(always)]
    fn mix<S: Simd>(&mut self, simd: S) {
        if self.voices.iter().all(Option::is_none) {
            return self.block.fill([0.0; 2]);
        }
        // Voices of like pitch share a kernel, which then stays in the cache.
        self.order
            .sort_unstable_by_key(|&slot| (self.voices[slot].as_ref().map(|voice| voice.setting.step.to_bits()), slot));
        for slot in self.order {
            let Some(voice) = &mut self.voices[slot] else { continue };
            if !voice.mix(simd, self.desk, &mut self.windows[slot], &mut self.sums.0) {
                self.free(slot);
            }
        }
        // Lanes are added up once for all the voices.
        for (frame, sums) in self.block.as_flattened_mut().iter_mut().zip(self.sums.0.as_flattened_mut()) {
            let mut lanes = std::mem::take(sums);
            for half in [8, 4, 2, 1] {
                (0..half).for_each(|lane| lanes[lane] += lanes[lane + half]);
            }
            *frame = lanes[0];
        }
    }

    fn obey(&mut self, order: Order) {
        let mut voices = self.voices.iter_mut().flatten();
        let mut find = |number| voices.find(|voice| voice.role.lasting == Some(number));
        match order {
            Order::Start(voice) => self.start(voice),
            Order::Set(number, setting) => find(number).into_iter().for_each(|voice| voice.setting = setting),
            Order::Stop(number, fade) => find(number).into_iter().for_each(|voice| voice.stop(fade)),
            Order::Desk(buses, interruptions) => (self.desk.buses, self.desk.interruptions) = (buses, interruptions),
            Order::DropHeld => {
                voices
                    .filter(|voice| voice.role.interruptions < self.desk.interruptions)
                    .for_each(|voice| voice.stop(0.0));
            }
        }
    }

    /// At the limit, the effect that would be missed least gives way. A lasting sound never does.
    fn start(&mut self, voice: Voice) {
        if self.voices() >= VOICES {
            let playing = self.voices.iter_mut().enumerate().filter_map(|(slot, other)| Some((slot, other.as_mut()?)));
            let effects = playing.filter(|(_, other)| !other.ending && other.role.lasting.is_none());
            match effects.min_by(|a, b| a.1.worth().total_cmp(&b.1.worth())) {
                Some((_, least)) if least.has_begun() => least.stop(0.0),
                Some((slot, _)) => self.free(slot),
                None => return drop(self.spent.push(voice.source)),
            }
        }
        match self.voices.iter().position(Option::is_none) {
            Some(slot) => {
                self.windows[slot].iter_mut().for_each(|side| side[..REACH].fill(0.0));
                self.voices[slot] = Some(voice);
            }
            None => _ = self.spent.push(voice.source),
        }
    }

    fn free(&mut self, slot: usize) {
        if let Some(voice) = self.voices[slot].take() {
            _ = self.spent.push(voice.source);
        }
    }
}
