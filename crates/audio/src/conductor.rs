//! From what a world says of sound to orders for the mixer.

use std::collections::VecDeque;
use std::sync::Arc;

use dacapo_core::facts::AssetId;
use dacapo_core::sound::{Cue, Lasting};
use dacapo_core::{Bus, Error, Output, Play, Result, SpriteId, World};

use crate::heard::{Going, Heard};
use crate::mixer::{ORDERS, Order, Remote, Role, Setting, Source, VOICES, Voice};
use crate::sound::Samples;
use crate::stream::Stream;
use crate::{Bank, Mixer, Sound};

/// A lasting sound that is this many seconds from where the world has it goes there.
const ADRIFT: f64 = 0.2;

/// The same for music that has been analysed, which a game may be moving to.
const OUT_OF_STEP: f64 = 0.025;

/// For how many ticks a rollback can tell what has been played.
const REMEMBERED: u64 = 120;

/// The most lasting sounds, which leaves voices for effects.
const MOST_LASTING: usize = VOICES / 2;

/// Follows a world, and keeps a [`Mixer`] playing what it says.
pub struct Conductor {
    /// The sounds. Replace one, and a loop or music of it starts again where it was.
    pub bank: Arc<Bank>,
    /// Chooses between each sound's levels.
    pub output: Output,
    rate: u32,
    remote: Remote,
    desk: ([f32; 3], u16),
    followed: Vec<Followed>,
    numbers: u64,
    /// Effects that are still to start, each with the game's interruptions when it was cued.
    delayed: Vec<(Cue, u16)>,
    /// The recent cues, with their ticks.
    played: VecDeque<(u64, AssetId)>,
    streams: Vec<(AssetId, Stream)>,
    problem: Option<(AssetId, Error)>,
}

/// A lasting sound as the mixer has it.
struct Followed {
    key: (AssetId, Option<SpriteId>, u64),
    number: u64,
    sound: Arc<Sound>,
    setting: Setting,
    /// Where it will be on the next tick.
    seconds: f64,
    /// The world has its analysis.
    in_step: bool,
}

impl Conductor {
    /// A conductor, and its mixer, which makes `rate` frames a second.
    pub fn new(bank: Arc<Bank>, rate: u32) -> (Self, Mixer) {
        let (remote, mixer) = Mixer::new(rate);
        let conductor = Self {
            bank,
            output: Output::default(),
            rate,
            remote,
            desk: ([1.0; 3], 0),
            followed: Vec::new(),
            numbers: 0,
            delayed: Vec::new(),
            played: VecDeque::new(),
            streams: Vec::new(),
            problem: None,
        };
        (conductor, mixer)
    }

    /// Call it after each tick that time has passed for. The world may be any, such as one just loaded or rewound.
    ///
    /// It fails with a sound that couldn't be decoded. The rest play on.
    pub fn hear(&mut self, world: &World) -> Result {
        // A mixer that has stopped taking orders misses the effects, and catches up with the rest when it is back.
        if self.remote.orders.slots() >= ORDERS / 2 {
            let heard = Heard::of(world);
            self.set_desk(heard);
            self.follow_lasting(heard);
            let (tick, interruptions) = (heard.game.ticks(), heard.interruptions());
            self.played.retain(|&(when, _)| when < tick && tick - when < REMEMBERED);
            for (cue, _) in self.delayed.iter_mut().filter(|(_, then)| interruptions <= *then) {
                cue.play.after.0 -= 1;
            }
            heard.game_cues().iter().take(ORDERS).for_each(|&cue| self.take(heard, cue));
            // Nothing interrupts the menus.
            self.delayed.extend(heard.shell_cues().iter().take(ORDERS).map(|&cue| (cue, u16::MAX)));
            self.start_due(world);
        }
        self.pump();
        let name = |id| world.rules().facts.sounds.name(id).unwrap_or_default();
        self.problem.take().map_or(Ok(()), |(id, cause)| Err(Error::about(format!("can't play {:?}", name(id)), cause)))
    }

    /// Call it after each tick that a rollback runs again. It starts only the effects that the first run didn't.
    pub fn hear_again(&mut self, world: &World) {
        let heard = Heard::of(world);
        let cues = heard.game_cues();
        for (at, &cue) in cues.iter().enumerate().take(ORDERS) {
            let before = self.played.iter().filter(|&&other| other == (heard.game.ticks(), cue.sound)).count();
            if before < cues[..=at].iter().filter(|other| other.sound == cue.sound).count() {
                self.take(heard, cue);
            }
        }
        self.start_due(world);
    }

    /// Says that the mixer has played on for so many seconds that will get no ticks, as in a stall. Music that has been
    /// analysed then goes back to where the world has it. Other music plays on, since a skip would do more harm.
    pub fn lose(&mut self, seconds: f64) {
        let running = self.followed.iter_mut().filter(|followed| followed.in_step && !followed.setting.held);
        running.for_each(|followed| followed.seconds += seconds);
    }

    /// Stops the music and the loops. The next world that it hears starts them where that has them.
    pub fn hush(&mut self) {
        while let Some(Followed { number, .. }) = self.followed.pop() {
            self.order(Order::Stop(number, 0.0));
        }
    }

    fn set_desk(&mut self, heard: Heard) {
        if heard.moved_on() {
            self.delayed.retain(|(_, then)| *then >= self.desk.1);
            self.order(Order::DropHeld);
        }
        let desk = (heard.gains(), heard.interruptions());
        if std::mem::replace(&mut self.desk, desk) != desk {
            self.order(Order::Desk(desk.0, desk.1));
        }
    }

    fn take(&mut self, heard: Heard, cue: Cue) {
        self.played.push_back((heard.game.ticks(), cue.sound));
        self.delayed.push((cue, heard.interruptions()));
    }

    fn start_due(&mut self, world: &World) {
        let mut delayed = std::mem::take(&mut self.delayed);
        let due = delayed.extract_if(.., |(cue, _)| cue.play.after.0 == 0);
        for (count, (cue, interruptions)) in due.enumerate() {
            let room = count < VOICES && self.remote.orders.slots() > ORDERS / 4;
            if let Some(sound) = self.bank.get(&cue.sound).cloned().filter(|_| room) {
                self.start_effect(cue.sound, &sound, cue.play, world.side(cue.play.pan), interruptions);
            }
        }
        self.delayed = delayed;
    }

    pub(crate) fn start_effect(&mut self, id: AssetId, sound: &Arc<Sound>, play: Play, side: f32, interruptions: u16) {
        let setting = self.setting(sound, play, side);
        let role =
            Role { bus: Bus::Effects, lasting: None, interruptions, left: (sound.length as f64 / setting.step) as f32 };
        if let Some(source) = self.source(id, sound, 0, false) {
            self.order(Order::Start(Voice::new(source, role, setting, None)));
        }
    }

    fn follow_lasting(&mut self, heard: Heard) {
        let key = |lasting: &Lasting| (lasting.sound, lasting.owner, lasting.began);
        let wanted = heard.music().into_iter().chain(heard.loops().take(MOST_LASTING));
        let fade = |owner: Option<SpriteId>| if owner.is_none() { heard.fade().as_seconds() } else { 0.0 };

        for at in (0..self.followed.len()).rev() {
            let followed = &self.followed[at];
            let now = wanted.clone().map(|going| going.lasting).find(|lasting| key(lasting) == followed.key);
            let is_current = self.bank.get(&followed.key.0).is_some_and(|sound| Arc::ptr_eq(sound, &followed.sound));
            let leeway = if followed.in_step { OUT_OF_STEP } else { ADRIFT };
            if !(is_current && now.is_some_and(|now| (now.seconds - followed.seconds).abs() < leeway)) {
                let Followed { number, key: (_, owner, _), .. } = self.followed.remove(at);
                self.order(Order::Stop(number, if now.is_none() { fade(owner) } else { 0.0 }));
            }
        }
        for Going { lasting, side, held } in wanted {
            let Some(sound) = self.bank.get(&lasting.sound).cloned() else { continue };
            let setting = Setting { held, ..self.setting(&sound, lasting.play, side) };
            let at = self.followed.iter().position(|followed| followed.key == key(lasting)).unwrap_or_else(|| {
                let number = self.start_lasting(lasting, &sound, setting, fade(lasting.owner));
                self.followed.push(Followed {
                    key: key(lasting),
                    number,
                    sound,
                    setting,
                    seconds: lasting.seconds,
                    in_step: false,
                });
                self.followed.len() - 1
            });
            let followed = &mut self.followed[at];
            followed.in_step = lasting.owner.is_none() && heard.game.analysis_of(lasting.sound).is_some();
            followed.seconds += if setting.held { 0.0 } else { lasting.seconds_to_a_tick() };
            if std::mem::replace(&mut followed.setting, setting) != setting {
                self.order(Order::Set(self.followed[at].number, setting));
            }
        }
    }

    fn start_lasting(&mut self, lasting: &Lasting, sound: &Arc<Sound>, setting: Setting, fade: f32) -> u64 {
        self.numbers += 1;
        let bus = if lasting.owner.is_none() { Bus::Music } else { Bus::Effects };
        let role = Role { bus, lasting: Some(self.numbers), interruptions: u16::MAX, left: 0.0 };
        // A loop needn't start from silence, and nor does anything that is joined part of the way through.
        let joined = lasting.seconds > 0.0;
        let fade =
            (joined || fade > 0.0 || bus == Bus::Effects).then_some(if lasting.seconds > ADRIFT { 0.0 } else { fade });
        if let Some(source) =
            self.source(lasting.sound, sound, sound.frame_at(lasting.seconds, !lasting.once), !lasting.once)
        {
            self.order(Order::Start(Voice::new(source, role, setting, fade)));
        }
        self.numbers
    }

    fn setting(&self, sound: &Sound, play: Play, side: f32) -> Setting {
        let gain = play.volume.gain() * sound.gain(self.output);
        let step = f64::from(sound.rate) / f64::from(self.rate) * f64::from(play.pitch.ratio());
        Setting { gains: [1.0 - side, 1.0 + side].map(|share| gain * share.min(1.0).sqrt()), step, held: false }
    }

    fn source(&mut self, id: AssetId, sound: &Arc<Sound>, from: u64, looping: bool) -> Option<Source> {
        if !looping && from >= sound.length {
            return None;
        }
        if matches!(sound.samples, Samples::Clip(..)) {
            return Some(Source::Clip { sound: sound.clone(), at: from as usize, looping });
        }
        let opened = Stream::new(sound.clone(), from, looping).and_then(|(mut stream, ring)| {
            if stream.pump()? {
                self.streams.push((id, stream));
            }
            Ok(Source::Ring(ring))
        });
        opened.map_err(|cause| self.problem = Some((id, cause))).ok()
    }

    /// Decodes ahead, and frees what the mixer is done with.
    pub(crate) fn pump(&mut self) {
        while self.remote.spent.pop().is_ok() {}
        self.streams
            .retain_mut(|(id, stream)| stream.pump().map_err(|cause| self.problem = Some((*id, cause))) == Ok(true));
    }

    pub(crate) fn take_problem(&mut self) -> Result {
        self.problem.take().map_or(Ok(()), |(_, cause)| Err(cause))
    }

    fn order(&mut self, order: Order) {
        while self.remote.spent.pop().is_ok() {}
        _ = self.remote.orders.push(order);
    }
}
