//! One channel's way through a score.

#[allow(unused_imports, reason = "every effect may be left out")]
use super::effects;
use super::oscillator::{Oscillator, increment};
use super::score::{self, Fault, Score, op};

/// The wait that never ends.
const FOR_EVER: u16 = u16::MAX;

/// How deep calls can nest.
pub const DEEPEST_CALL: usize = 2;

#[derive(Clone, Copy)]
struct Frame {
    pattern: u8,
    at: u16,
    repeats: u8,
}

/// What the channels of one score share during a tick.
pub(super) struct Turn<'a, S> {
    pub score: &'a S,
    pub tempo: &'a mut u8,
    /// How many more commands the tick may run, so that no score can hang the player.
    pub fuel: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Channel {
    pub running: bool,
    /// The note that began on this tick.
    pub struck: Option<u8>,
    note: u8,
    volume: u8,
    duty: u8,
    wait: u16,
    transposition: u8,
    restart: Option<u8>,
    stack: [Frame; DEEPEST_CALL + 1],
    depth: u8,
    #[cfg(feature = "reseed")]
    reseed: effects::Reseed,
    #[cfg(feature = "glissando")]
    glissando: effects::Glissando,
    #[cfg(feature = "slide")]
    slide: effects::Slide,
    #[cfg(feature = "arpeggio")]
    arpeggio: effects::Arpeggio,
    #[cfg(feature = "lfo")]
    lfo: effects::Lfo,
}

impl Channel {
    pub const IDLE: Self = Self {
        running: false,
        struck: None,
        note: 0,
        volume: 0,
        duty: 0,
        wait: 0,
        transposition: 0,
        restart: None,
        stack: [Frame { pattern: 0, at: 0, repeats: 0 }; _],
        depth: 0,
        #[cfg(feature = "reseed")]
        reseed: effects::Reseed::new(0),
        #[cfg(feature = "glissando")]
        glissando: effects::Glissando::new(0),
        #[cfg(feature = "slide")]
        slide: effects::Slide::new(0, 0, 0),
        #[cfg(feature = "arpeggio")]
        arpeggio: effects::Arpeggio::IDLE,
        #[cfg(feature = "lfo")]
        lfo: effects::Lfo::new(0, 0, 0),
    };

    pub fn new(score: &impl Score, pattern: u8) -> Result<Self, Fault> {
        let frame = Frame { pattern, at: score::pattern(score, pattern)?, repeats: 0 };
        Ok(Self { running: true, duty: 127, stack: [frame; _], ..Self::IDLE })
    }

    /// Goes to its restart pattern, and returns whether it has one.
    pub fn restart(&mut self, score: &impl Score) -> Result<bool, Fault> {
        if let Some(pattern) = self.restart {
            (self.stack[0].at, self.wait, self.running) = (score::pattern(score, pattern)?, 0, true);
        }
        Ok(self.running)
    }

    pub fn step<S: Score>(
        &mut self,
        turn: &mut Turn<S>,
        oscillator: &mut Oscillator,
        _is_noise: bool,
    ) -> Result<(), Fault> {
        #[cfg(feature = "reseed")]
        if _is_noise {
            self.reseed.step(oscillator);
        }
        #[cfg(feature = "glissando")]
        self.glissando.step(&mut self.note, oscillator);
        #[cfg(feature = "slide")]
        self.slide.step(oscillator);
        #[cfg(feature = "arpeggio")]
        if let Some(note) = self.arpeggio.step(self.note) {
            self.sound(note, oscillator);
        }
        #[cfg(feature = "lfo")]
        self.lfo.step(oscillator);

        while self.wait == 0 {
            turn.fuel = turn.fuel.checked_sub(1).ok_or(Fault::NoWait)?;
            self.run_command(turn, oscillator)?;
        }
        self.wait -= u16::from(self.wait != FOR_EVER);
        Ok(())
    }

    fn sound(&mut self, note: u8, oscillator: &mut Oscillator) {
        (oscillator.increment, oscillator.duty) = (increment(note.wrapping_add(self.transposition)), self.duty);
        #[cfg(feature = "slide")]
        if note != 0 && !self.slide.restart() {
            return;
        }
        oscillator.volume = self.volume;
    }

    fn run_command<S: Score>(&mut self, turn: &mut Turn<S>, oscillator: &mut Oscillator) -> Result<(), Fault> {
        let (score, frame) = (turn.score, &mut self.stack[usize::from(self.depth)]);
        let (start, first) = (frame.at, score::read(score, frame.at)?);
        let (command, operands) = match first {
            ..0x70 => (first, 0),
            0x70..0x80 => (first, 1),
            _ => (first & 0x8f, (first >> 4) - 7),
        };
        frame.at = start.checked_add(u16::from(operands) + 1).ok_or(Fault::CutOff)?;
        score::read(score, frame.at - 1)?;
        let operand = |number: u8| score.byte(start.wrapping_add(number.into())).filter(|_| number <= operands);
        let (a, b) = (operand(1).unwrap_or(0), operand(2));

        match command {
            ..=op::LAST_NOTE => {
                (self.note, self.struck) = (command, Some(command.wrapping_add(self.transposition) % 64));
                self.sound(command, oscillator);
                #[cfg(feature = "arpeggio")]
                self.arpeggio.hear_note();
            }
            op::WAIT..op::UNTRANSPOSE => self.wait = u16::from(command - op::WAIT) + 1,
            op::LONG_WAIT => self.wait = b.map_or(a.into(), |b| u16::from_be_bytes([a, b])).wrapping_add(1),
            op::END if frame.repeats > 0 => {
                (frame.repeats, frame.at) = (frame.repeats - 1, score::pattern(score, frame.pattern)?)
            }
            op::END if self.depth > 0 => self.depth -= 1,
            op::END => (self.running, self.wait, oscillator.volume) = (false, FOR_EVER, 0),
            op::CALL if usize::from(self.depth) < DEEPEST_CALL && a != frame.pattern => {
                self.depth += 1;
                self.stack[usize::from(self.depth)] =
                    Frame { pattern: a, at: score::pattern(score, a)?, repeats: b.unwrap_or(0) };
            }
            op::RESTART => self.restart = Some(a).filter(|&pattern| pattern != 255),
            op::TRANSPOSE | op::UNTRANSPOSE => self.transposition = a,
            op::TRANSPOSE_BY => self.transposition = self.transposition.wrapping_add(a),
            op::TEMPO => *turn.tempo = a,
            op::TEMPO_BY => *turn.tempo = turn.tempo.wrapping_add(a),
            op::VOLUME => (self.volume, oscillator.volume) = (a, a),
            op::DUTY => (self.duty, oscillator.duty) = (a, a),
            #[cfg(feature = "reseed")]
            op::RESEED | op::RESEED_OFF => self.reseed = effects::Reseed::new(a),
            #[cfg(feature = "glissando")]
            op::GLISSANDO | op::GLISSANDO_OFF => self.glissando = effects::Glissando::new(a),
            #[cfg(feature = "slide")]
            op::SLIDE => self.slide = effects::Slide::new(a, b.unwrap_or(0), operand(3).unwrap_or(0)),
            #[cfg(feature = "arpeggio")]
            op::ARPEGGIO => self.arpeggio = effects::Arpeggio::new(a, b.unwrap_or(0xff)),
            #[cfg(feature = "arpeggio")]
            op::ARPEGGIO_OFF => self.arpeggio.stop(),
            // With two operands, it takes the next command's first byte for its third.
            #[cfg(feature = "lfo")]
            op::LFO => self.lfo = effects::Lfo::new(a, b.unwrap_or(0), score.byte(start.wrapping_add(3)).unwrap_or(0)),
            _ => {}
        }
        Ok(())
    }
}
