//! The notation's words, and the commands that they make.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use dacapo_core::{Error, Result};
use dacapo_micro::tracker::op;

#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
}

impl Word<'_> {
    pub fn error(self, cause: impl std::fmt::Display) -> Error {
        Error::about(format!("line {}", self.line), cause)
    }

    /// `text`, which is a part of it, as a number.
    pub fn number(self, what: &str, text: &str, range: RangeInclusive<i32>) -> Result<i32> {
        let refuse =
            || self.error(format!("{what} must be a number from {} to {}, not {text:?}", range.start(), range.end()));
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(refuse)
    }
}

pub(super) type Words<'a, 'b> = Peekable<std::iter::Copied<std::slice::Iter<'b, Word<'a>>>>;

pub(super) const COMMANDS: [&str; 11] =
    ["volume", "duty", "tempo", "fade", "slide", "lfo", "glide", "arpeggio", "cut", "buzz", "bytes"];

/// The bytes that end the effect which a command starts.
pub(super) fn off(command: &str) -> Option<&'static [u8]> {
    match command {
        "fade" | "slide" => Some(&[op::SLIDE, 0]),
        "lfo" => Some(&[op::LFO, 0]),
        "glide" => Some(&[op::GLISSANDO_OFF]),
        // A cut comes back with the next note unless it is replaced first.
        "arpeggio" | "cut" => Some(&[op::ARPEGGIO, 0, op::ARPEGGIO_OFF]),
        "buzz" => Some(&[op::RESEED_OFF]),
        _ => None,
    }
}

/// A note's number, from `C2`, which is 1. It may be outside the tracker's range.
pub(crate) fn note(text: &str) -> Option<i32> {
    let mut letters = text.chars();
    let step = "C D EF G A B".find(letters.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase())? as i32;
    let octave = letters.next_back()?.to_digit(10)? as i32;
    let accidental = match letters.as_str() {
        "" => 0,
        "#" | "♯" => 1,
        "b" | "♭" => -1,
        _ => return None,
    };
    Some((octave - 2) * 12 + step + accidental + 1)
}

/// A note's name, such as `C#4`. Note 0 is a rest.
pub fn note_name(note: u8) -> String {
    const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
    note.checked_sub(1).map_or(".".into(), |step| format!("{}{}", NAMES[usize::from(step % 12)], step / 12 + 2))
}

pub(super) fn playable(word: Word, note: i32) -> Result<u8> {
    let note = u8::try_from(note).ok().filter(|note| (1..=op::LAST_NOTE).contains(note));
    note.ok_or_else(|| word.error(format!("{} is out of range here; notes go from C2 to D7", word.text)))
}

pub(super) fn wait(ticks: i32) -> Vec<u8> {
    match (ticks as u16 - 1).to_be_bytes() {
        [0, short @ ..32] => vec![op::WAIT + short],
        [0, long] => vec![op::LONG_WAIT, long],
        [high, low] => vec![op::LONG_WAIT + op::MORE, high, low],
    }
}

/// What follows a command.
struct Operands<'a, 'b, 'c> {
    command: Word<'a>,
    words: &'c mut Words<'a, 'b>,
}

impl<'a> Operands<'a, '_, '_> {
    fn next(&mut self) -> &'a str {
        self.words.next_if(|word| word.line == self.command.line).map_or("", |word| word.text)
    }

    fn takes(&mut self, text: &str) -> bool {
        self.words.next_if(|word| word.text.eq_ignore_ascii_case(text)).is_some()
    }

    fn number(&mut self, range: RangeInclusive<i32>) -> Result<u8> {
        self.command.number(self.command.text, self.next(), range).map(|number| number as u8)
    }

    fn choice(&mut self, choices: &[&str]) -> Result<u8> {
        let text = self.next();
        let place = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text)).map(|place| place as u8);
        place.ok_or_else(|| {
            self.command.error(format!("{} takes {} or off, not {text:?}", self.command.text, choices.join(", ")))
        })
    }

    /// `every N`, as a divider's limit.
    fn every(&mut self, range: RangeInclusive<i32>) -> Result<u8> {
        let ticks =
            if self.takes("every") { self.command.number("every", self.next(), range)? } else { *range.start() };
        Ok(ticks as u8 - 1)
    }
}

/// The bytes of one of the [`COMMANDS`], called `name`.
pub(super) fn command<'a>(name: &str, command: Word<'a>, words: &mut Words<'a, '_>) -> Result<Vec<u8>> {
    const TARGETS: [&str; 3] = ["volume", "pitch", "duty"];
    let mut it = Operands { command, words };
    if let Some(off) = off(name).filter(|_| it.takes("off")) {
        return Ok(off.into());
    }
    let slide = |target, amount, limit| match limit {
        0 => vec![op::SLIDE + op::MORE, target, amount],
        _ => vec![op::SLIDE + 2 * op::MORE, target, amount, limit],
    };
    Ok(match name {
        "volume" => vec![op::VOLUME, it.number(0..=127)?],
        "duty" => vec![op::DUTY, it.number(1..=255)?],
        "tempo" => vec![op::TEMPO, it.number(8..=255)?],
        "fade" => slide(0, it.number(1..=127)?.wrapping_neg(), it.every(1..=64)?),
        "slide" => slide(it.choice(&TARGETS)?, it.number(-128..=127)?, it.every(1..=64)?),
        "lfo" => vec![op::LFO + 2 * op::MORE, it.choice(&TARGETS)?, it.number(1..=127)?, it.every(1..=32)?],
        "glide" => {
            // Up on every tick would be the byte that means off.
            let down = it.choice(&["up", "down"])?;
            vec![op::GLISSANDO, down << 7 | it.every(2 - i32::from(down)..=128)?]
        }
        "arpeggio" => {
            let second = it.number(0..=14)?;
            let has_third = it.words.peek().is_some_and(|word| word.text.parse::<i32>().is_ok());
            let (third, two_notes) = if has_third { (it.number(0..=14)?, 0) } else { (0, 0x40) };
            vec![op::ARPEGGIO + op::MORE, two_notes | it.every(1..=32)?, second << 4 | third]
        }
        "cut" => vec![op::ARPEGGIO, 0x60 | (it.number(1..=32)? - 1)],
        "buzz" => {
            let text = it.next();
            let seed = note(text).ok_or_else(|| command.error(format!("buzz takes a note or off, not {text:?}")))?;
            vec![op::RESEED, playable(Word { text, ..command }, seed)? << 2 | it.every(1..=4)?]
        }
        _ => {
            let text = it.next();
            let byte = |at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok();
            let bytes = (0..text.len().max(1)).step_by(2).map(byte).collect::<Option<_>>();
            bytes
                .ok_or_else(|| command.error(format!("bytes takes pairs of hex digits, such as 7302, not {text:?}")))?
        }
    })
}
