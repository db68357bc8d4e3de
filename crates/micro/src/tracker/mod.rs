//! A player for ATMLib2 scores: three pulse channels and noise, with an effect that borrows one of them.
//!
//! Call [`Tracker::sample`] 16,000 times a second, and [`Tracker::slot`] after every eighth.

mod channel;
mod effects;
mod oscillator;
mod score;

pub use self::channel::DEEPEST_CALL;
use self::channel::{Channel, Turn};
pub use self::oscillator::{NOISE, Oscillator};
pub use self::score::{Fault, Score, is_music, op};

/// Samples a second.
pub const RATE: u32 = 16_000;

/// Samples to a slot.
pub const SLOT: usize = 8;

/// The most commands in one tick.
const FUEL: u16 = 4096;

/// One score's channels and clock.
pub struct Player<S, const CHANNELS: usize> {
    /// `None` once it has ended.
    score: Option<S>,
    channels: [Channel; CHANNELS],
    tempo: u8,
    /// Slots to pass before the next tick.
    rest: u8,
    restarts: u8,
}

impl<S: Score, const CHANNELS: usize> Player<S, CHANNELS> {
    const fn new(score: Option<S>, channels: [Channel; CHANNELS]) -> Self {
        Self { score, channels, tempo: 25, rest: 0, restarts: 0 }
    }

    /// Whether it has a score that hasn't ended.
    pub fn is_playing(&self) -> bool {
        self.score.is_some()
    }

    /// About how many ticks there are to a second.
    pub fn tempo(&self) -> u8 {
        self.tempo
    }

    /// How many slots the last tick lasts.
    pub fn slots_to_a_tick(&self) -> u16 {
        (2000 / u16::from(self.tempo.max(1)) - 1) % 256 + 1
    }

    /// How many times the music has gone back to its restart patterns, up to 255.
    pub fn restarts(&self) -> u8 {
        self.restarts
    }

    /// The note that a channel began on the last tick, transposed; 0 is a rest.
    pub fn struck(&self, channel: u8) -> Option<u8> {
        self.channels.get(usize::from(channel))?.struck
    }

    fn is_due(&mut self) -> bool {
        let due = self.rest == 0;
        self.rest = self.rest.saturating_sub(1);
        due && self.is_playing()
    }

    /// Steps its channels, which drive the oscillators from `first` on. A fault ends it.
    fn tick(&mut self, oscillators: &mut [Oscillator], first: u8) -> Result<(), Fault> {
        let Some(score) = self.score.take() else { return Ok(()) };
        let mut turn = Turn { score: &score, tempo: &mut self.tempo, fuel: FUEL };
        self.channels.iter_mut().for_each(|channel| channel.struck = None);
        loop {
            for (number, (channel, oscillator)) in (first..).zip(self.channels.iter_mut().zip(&mut *oscillators)) {
                channel.step(&mut turn, oscillator, number == NOISE)?;
            }
            if self.channels.iter().any(|channel| channel.running) {
                break;
            }
            // Only music restarts.
            let restart = |any, channel: &mut Channel| Ok(channel.restart(&score)? | any);
            if CHANNELS == 1 || !self.channels.iter_mut().try_fold(false, restart)? {
                return Ok(());
            }
            self.restarts = self.restarts.saturating_add(1);
        }
        if self.tempo == 0 {
            return Err(Fault::NoTempo);
        }
        (self.score, self.rest) = (Some(score), (self.slots_to_a_tick() - 1) as u8);
        Ok(())
    }
}

/// The synthesiser, with its two players.
pub struct Tracker<S> {
    /// The four voices as they sound now.
    pub oscillators: [Oscillator; 4],
    /// The music.
    pub music: Player<S, 4>,
    /// The effect.
    pub effect: Player<S, 1>,
    phases: [u16; 3],
    /// The voice that the effect has, and what the music takes it to be meanwhile.
    borrowed: Option<(u8, Oscillator)>,
    paused: bool,
}

impl<S: Score> Default for Tracker<S> {
    fn default() -> Self {
        Self::SILENT
    }
}

/// Whether music goes back to its restart patterns, rather than ending.
pub fn loops(score: impl Score) -> bool {
    let mut tracker = Tracker::SILENT;
    _ = tracker.play_music(score);
    (0..=u16::MAX).all(|_| !tracker.music.is_playing() || tracker.music.restarts > 0 || tracker.tick_music().is_ok())
        && tracker.music.is_playing()
}

impl<S: Score> Tracker<S> {
    /// One that is playing nothing.
    pub const SILENT: Self = {
        let pulse = Oscillator { volume: 0, duty: 127, increment: 0 };
        Self {
            oscillators: [pulse, pulse, pulse, Oscillator { increment: 1, ..pulse }],
            music: Player::new(None, [Channel::IDLE; _]),
            effect: Player::new(None, [Channel::IDLE; _]),
            phases: [0; 3],
            borrowed: None,
            paused: false,
        }
    };

    /// Whether music or an effect is playing.
    pub fn is_playing(&self) -> bool {
        self.music.is_playing() || self.effect.is_playing()
    }

    /// Replaces the music. A fault changes nothing.
    pub fn play_music(&mut self, score: S) -> Result<(), Fault> {
        if !is_music(&score) {
            return Err(Fault::Format);
        }
        let mut channels = [Channel::IDLE; 4];
        for (number, channel) in (0..).zip(&mut channels) {
            *channel = Channel::new(&score, score::entry(&score, number)?)?;
        }
        (self.music, self.paused) = (Player::new(Some(score), channels), false);
        Ok(())
    }

    /// Ends the music, and silences its voices.
    pub fn stop_music(&mut self) {
        self.music.score = None;
        self.set_paused(true);
    }

    /// Holds the music still and silent, or lets it go on. Each voice comes back with its next note.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        if paused {
            self.as_music_sees(|tracker| tracker.oscillators.iter_mut().for_each(|voice| voice.volume = 0));
        }
    }

    /// Plays an effect on a voice, from 0 to 3, in place of any other. The music there goes on unheard until it ends.
    pub fn play_effect(&mut self, score: S, voice: u8) -> Result<(), Fault> {
        let (channel, voice) = (Channel::new(&score, 0)?, voice % 4);
        self.stop_effect();
        self.borrowed = Some((voice, core::mem::replace(&mut self.oscillators[usize::from(voice)], Oscillator::OFF)));
        self.effect = Player::new(Some(score), [channel]);
        Ok(())
    }

    /// Ends the effect, and hands its voice back.
    pub fn stop_effect(&mut self) {
        self.swap_borrowed();
        (self.borrowed, self.effect.score) = (None, None);
    }

    /// The next sample, about 0. With volumes up to 127 it is within 508 of that.
    pub fn sample(&mut self) -> i16 {
        if !self.is_playing() {
            return 0;
        }
        let [pulses @ .., noise] = &mut self.oscillators;
        pulses.iter().zip(&mut self.phases).map(|(pulse, phase)| pulse.pulse(phase)).sum::<i16>() + noise.noise()
    }

    /// Passes a two-thousandth of a second, with any tick that falls in it.
    pub fn slot(&mut self) -> Result<(), Fault> {
        let music = if !self.paused && self.music.is_due() { self.tick_music() } else { Ok(()) };
        music.and(if self.effect.is_due() { self.tick_effect() } else { Ok(()) })
    }

    /// Runs the music's next tick now.
    pub fn tick_music(&mut self) -> Result<(), Fault> {
        let ticked = self.as_music_sees(|tracker| tracker.music.tick(&mut tracker.oscillators, 0));
        ticked.inspect_err(|_| self.stop_music())
    }

    /// Runs the effect's next tick now.
    pub fn tick_effect(&mut self) -> Result<(), Fault> {
        let Some((voice, _)) = self.borrowed else { return Ok(()) };
        let ticked = self.effect.tick(&mut self.oscillators[usize::from(voice)..], voice);
        if !self.effect.is_playing() {
            self.stop_effect();
        }
        ticked
    }

    fn as_music_sees<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.swap_borrowed();
        let result = work(self);
        self.swap_borrowed();
        result
    }

    fn swap_borrowed(&mut self) {
        if let Some((voice, shadow)) = &mut self.borrowed {
            core::mem::swap(&mut self.oscillators[usize::from(*voice)], shadow);
        }
    }
}
