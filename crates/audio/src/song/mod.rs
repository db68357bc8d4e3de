//! The tracker's scores, as sounds, and the notation that they are written in.

mod notation;
mod words;

use std::sync::Arc;

use dacapo_core::{Error, Result};
use dacapo_micro::tracker::{self, Fault, Oscillator, SLOT, Tracker};

pub use self::notation::compile;
#[cfg(feature = "recipes")]
pub(crate) use self::words::note;
pub use self::words::note_name;
use crate::{Decoder, Format, Frame, Sound};

/// The voice that an effect is played on.
const EFFECT_VOICE: u8 = 1;

/// A score that has neither ended nor restarted after this many ticks is taken to go on for ever.
const LONGEST: usize = 1 << 16;

/// The state of a score after one of its ticks.
#[derive(Clone, Debug)]
pub struct Row {
    /// Each voice that the score drives: its number, the note that it began, and its oscillator.
    pub voices: Vec<(u8, Option<u8>, Oscillator)>,
    /// The tempo.
    pub tempo: u8,
    /// How long the tick lasts, in the tracker's samples.
    pub samples: u32,
    /// It hasn't ended.
    pub playing: bool,
    /// How many times it has gone back to its restart patterns.
    pub restarts: u8,
}

fn start(score: &Arc<[u8]>) -> Result<Tracker<Arc<[u8]>>, Fault> {
    let mut player = Tracker::default();
    match tracker::is_music(score) {
        true => player.play_music(score.clone()),
        false => player.play_effect(score.clone(), EFFECT_VOICE),
    }
    .map(|()| player)
}

/// A row for each tick, until the score ends or faults. No samples are made between them.
pub fn rows(score: &Arc<[u8]>) -> Result<impl Iterator<Item = Result<Row>> + use<>> {
    fn row<const N: usize>(player: &tracker::Player<Arc<[u8]>, N>, oscillators: &[Oscillator], first: u8) -> Row {
        let voices = (0..N as u8).map(|at| (first + at, player.struck(at), oscillators[usize::from(first + at)]));
        let samples = u32::from(player.slots_to_a_tick()) * SLOT as u32;
        Row {
            voices: voices.collect(),
            tempo: player.tempo(),
            samples,
            playing: player.is_playing(),
            restarts: player.restarts(),
        }
    }
    let mut player = start(score).map_err(Error::new)?;
    let ticks = (0..).map_while(move |tick| {
        let ticked = match (player.music.is_playing(), player.effect.is_playing()) {
            (true, _) => player.tick_music().map(|()| row(&player.music, &player.oscillators, 0)),
            (_, true) => player.tick_effect().map(|()| row(&player.effect, &player.oscillators, EFFECT_VOICE)),
            _ => return None,
        };
        Some(ticked.map_err(|fault| Error::about(format!("on tick {tick}"), fault)))
    });
    Ok(ticks)
}

/// The first 500 ticks as CSV, with a line for each voice.
pub fn trace(score: &Arc<[u8]>) -> Result<String> {
    let mut text = String::from("tick,channel,volume,phase_increment,duty,tempo,playing\n");
    for (tick, row) in rows(score)?.take(500).enumerate() {
        let Row { voices, tempo, playing, .. } = row?;
        for (voice, _, Oscillator { volume, duty, increment }) in voices {
            text += &format!("{tick},{voice},{volume},{increment},{duty},{tempo},{}\n", u8::from(playing));
        }
    }
    Ok(text)
}

/// Plays a score through, and for as long again if it restarts, and refuses it if it faults.
pub fn sound(score: Arc<[u8]>) -> Result<Sound> {
    if score.len() > usize::from(u16::MAX) {
        return Err(Error::new(format!("it is {} bytes, and a score can be up to {}", score.len(), u16::MAX)));
    }
    let (mut length, mut looped, mut first_time, mut endless) = (0, 0, LONGEST, false);
    for (tick, row) in rows(&score)?.take(LONGEST).enumerate() {
        let row = row?;
        endless = row.playing;
        if row.restarts > 0 {
            first_time = first_time.min(tick);
            looped += if row.restarts == 1 { u64::from(row.samples) } else { 0 };
        } else if row.playing {
            length += u64::from(row.samples);
        }
        if tick > first_time * 2 + 1000 {
            break;
        }
    }
    // The first tick comes after one slot.
    let end = length + SLOT as u64;
    let repeat = Some(end.saturating_sub(looped)..end).filter(|_| looped > 0);
    let format = Format { rate: tracker::RATE, length: Some(end), repeat, endless };
    let played = score.clone();
    let open = move || -> Result<Box<dyn Decoder>> {
        let player = start(&played).map_err(Error::new)?;
        Ok(Box::new(Synthesiser { player, format: format.clone(), offset: 0.0, tail: TAIL }))
    };
    let sound = Sound::from_decoder(open)?;
    let sound = if endless { sound } else { sound.repeating(Some(0..end))? };
    Ok(Sound { score: Some(score), ..sound })
}

/// The slots after a score's end, in which its level settles to 0.
const TAIL: u32 = 80;

struct Synthesiser {
    player: Tracker<Arc<[u8]>>,
    format: Format,
    /// The level's slow part, which is taken out. A rest or a narrow pulse isn't centred on 0.
    offset: f32,
    tail: u32,
}

impl Decoder for Synthesiser {
    fn format(&self) -> Format {
        self.format.clone()
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> Result<bool> {
        /// A high-pass at 25 Hz.
        const SETTLING: f32 = 0.01;
        let more = self.tail > 0;
        for _ in 0..32 {
            if !self.player.is_playing() {
                let Some(tail) = self.tail.checked_sub(1) else { break };
                self.tail = tail;
            }
            for _ in 0..SLOT {
                // Four voices at full volume leave room for the filters' overshoot.
                let level = f32::from(self.player.sample()) / 768.0 - self.offset;
                self.offset += if level.abs() > 1e-9 { level * SETTLING } else { 0.0 };
                frames.push([level; 2]);
            }
            self.player.slot().map_err(Error::new)?;
        }
        Ok(more)
    }

    fn skip(&mut self, frames: u64) -> Result<u64> {
        let mut skipped = 0;
        while skipped + SLOT as u64 <= frames && self.player.is_playing() {
            self.player.slot().map_err(Error::new)?;
            skipped += SLOT as u64;
        }
        Ok(skipped)
    }
}
