//! Text by key. A world holds only the key and its arguments, and drawing puts them in the player's language.

use std::fmt::{self, Display, Write};
use std::ops::Deref;

use compact_str::CompactString;

use crate::World;

/// A phrase is text: its key and arguments between marks, which are control characters that no keyboard types.
const OPEN: char = '\u{2}';
const CLOSE: char = '\u{3}';
/// Each comes before an argument, as `name=value`.
const NUMBER: char = '\u{1e}';
const TEXT: char = '\u{1f}';

/// A message of the game's Fluent files, which goes wherever text does: alone, inside `format!`, or as an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase(CompactString);

/// The message with this key, in whichever language it comes to be drawn in.
///
/// ```
/// # use dacapo_core::prelude::*;
/// let text = Text::new(tr("coins").with("count", 3));
/// ```
pub fn tr(key: &str) -> Phrase {
    Phrase(compact_str::format_compact!("{OPEN}{key}{CLOSE}"))
}

/// What a message can be given: a number, which chooses its plural, or text.
pub trait Argument: Display {
    #[doc(hidden)]
    const IS_NUMBER: bool;
}

macro_rules! arguments {
    ($is_number:literal: $($type:ty),*) => {$(
        impl Argument for $type {
            const IS_NUMBER: bool = $is_number;
        }
    )*};
}

arguments!(true: u8, u16, u32, u64, usize, i8, i16, i32, i64, f32, f64);
arguments!(false: str, String, Phrase, fmt::Arguments<'_>);

impl<T: Argument + ?Sized> Argument for &T {
    const IS_NUMBER: bool = T::IS_NUMBER;
}

impl Phrase {
    /// Gives it the value of `{ $name }`.
    #[must_use]
    pub fn with<T: Argument>(mut self, name: &str, value: T) -> Self {
        self.0.pop();
        // Writing to a string can't fail.
        let _ = write!(self.0, "{}{name}={value}{CLOSE}", if T::IS_NUMBER { NUMBER } else { TEXT });
        self
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self)
    }
}

impl Deref for Phrase {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<Phrase> for String {
    fn from(phrase: Phrase) -> Self {
        phrase.0.into()
    }
}

/// An argument as it was given: its name, its value with any phrases in that resolved, and whether it is a number.
pub type Given<'a> = (&'a str, &'a str, bool);

/// Whether there is a phrase in a text.
#[inline]
pub fn is_in(text: &str) -> bool {
    text.contains(OPEN)
}

/// A text with what `message` makes of each phrase's key and arguments in its place.
pub fn resolve(text: &str, message: &mut dyn FnMut(&str, &[Given]) -> String) -> String {
    /// Messages that repeat their arguments, nested deep in a stranger's save, mustn't fill the memory.
    const MOST_BYTES: usize = 1 << 16;
    const DEEPEST: usize = 16;
    // The text so far, and then each phrase that is open.
    let mut open = vec![String::new()];
    let add = |open: &mut [String], text: &str| {
        if let Some(last) = open.last_mut().filter(|last| last.len() + text.len() <= MOST_BYTES) {
            last.push_str(text);
        }
    };
    for letter in text.chars() {
        match letter {
            OPEN if open.len() <= DEEPEST => open.push(String::new()),
            CLOSE if open.len() > 1 => {
                let phrase = open.pop().unwrap_or_default();
                let mut parts = phrase.split([NUMBER, TEXT]);
                let (key, marks) = (parts.next().unwrap_or_default(), phrase.matches([NUMBER, TEXT]));
                let given = parts.zip(marks).filter_map(|(part, mark)| {
                    part.split_once('=').map(|(name, value)| (name, value, mark.starts_with(NUMBER)))
                });
                add(&mut open, &message(key, &given.collect::<Vec<_>>()));
            }
            letter => add(&mut open, letter.encode_utf8(&mut [0; 4])),
        }
    }
    open.concat()
}

impl World {
    /// About how many letters a text has, in the language that it is longest in. It is the same whichever is chosen.
    #[doc(hidden)]
    pub fn letters_in(&self, text: &str) -> usize {
        let longest = |key: &str| self.rules.facts.phrases.find(key).map_or(key.len(), |letters| usize::from(*letters));
        let mut stand_in = |key: &str, given: &[Given]| {
            given.iter().fold(" ".repeat(longest(key)), |text, (_, value, _)| text + value)
        };
        resolve(text, &mut stand_in).chars().count()
    }

    /// The languages that the game has, each as its tag and its own name for itself. The game's default is the first.
    pub fn languages(&self) -> &[(String, String)] {
        &self.rules.facts.languages
    }

    /// Reports the first key that no language has.
    pub(crate) fn check_phrases(&self, text: &str) {
        let mut keys = text.split(OPEN).skip(1).filter_map(|phrase| phrase.split([NUMBER, TEXT, CLOSE]).next());
        keys.find_map(|key| self.rules.facts.phrases.named(key).err())
            .into_iter()
            .for_each(|unknown| self.report(unknown));
    }
}
