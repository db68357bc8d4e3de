//! Replays: a start, the input, and hashes that prove the same game came of them.

mod playback;
mod recorder;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::playback::Playback;
pub use self::recorder::Recorder;
use crate::error::ensure;
use crate::rules::Rules;
use crate::stored::Envelope;
use crate::tuning::TUNED;
use crate::{Error, Event, Pointer, Result, Start, World};

const REPLAY: Envelope = Envelope { name: "replay", magic: b"DACAPOrp", version: 1 };

/// A replay holds the world's hash after every so many ticks.
const HASH_EVERY: u64 = 120;

/// What a recording begins from.
#[derive(Clone, Serialize, Deserialize)]
pub enum Origin {
    /// A new run.
    Start(Start),
    /// A loaded save.
    Save(Vec<u8>),
}

impl Origin {
    /// The world before the first recorded tick.
    pub fn world(&self, rules: Arc<Rules>) -> Result<World> {
        match self {
            Self::Start(start) => start.check().map(|()| World::new(rules, start.clone())),
            Self::Save(save) => World::load(rules, save),
        }
    }
}

/// A recorded run.
#[derive(Clone, Serialize, Deserialize)]
pub struct Replay {
    game: String,
    game_version: String,
    engine_version: String,
    facts: u64,
    /// It is of the menus, and of whatever was played from them.
    shell: bool,
    origin: Origin,
    ticks: u64,
    /// The best score that it claims to reach.
    score: i64,
    /// `Change`s in postcard, back to back.
    changes: Vec<u8>,
    /// Before the first tick, and then after every `HASH_EVERY`.
    hashes: Vec<[u8; 8]>,
    /// Missing if the game crashed in its last tick.
    last_hash: Option<[u8; 8]>,
}

/// Input is stored as what differs from the tick before.
#[derive(Serialize, Deserialize)]
enum Change<E> {
    /// This many ticks run before the next change.
    Run(u64),
    Buttons(u8, u32),
    Sticks(u8, [[i8; 2]; 2]),
    Pointer(u8, u8, Pointer),
    Event(E),
    /// An `Event::Message`, as RON, which a later version of its type can read.
    Message(String),
}

impl Replay {
    /// The replay as a file's contents.
    pub fn to_bytes(&self) -> Vec<u8> {
        REPLAY.seal(&postcard::to_allocvec(self).expect("a replay holds only plain data of known length"))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let replay: Self = postcard::from_bytes(REPLAY.open(bytes)?)
            .map_err(|cause| Error::about("the replay is malformed", cause))?;
        // Only a crash on the very tick that a hash is due can leave that one out.
        ensure(
            replay.hashes.len() as u64 > replay.sound_ticks() / HASH_EVERY,
            "the replay is malformed: it lacks some of its hashes",
        )?;
        Ok(replay)
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The best score that it says that it reaches. Playing it to its end checks that.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// Whether playing it to its end proves its score: it is a whole run, from the game's own start, with nothing tuned
    /// and no message from outside, which could be any that the game sends itself.
    pub fn is_proof(&self) -> bool {
        let whole = matches!(&self.origin, Origin::Start(Start { state: None, kept, .. }) if !kept.contains_key(TUNED));
        let mut unread = &self.changes[..];
        let mut changes = std::iter::from_fn(|| {
            postcard::take_from_bytes(unread).ok().map(|(change, rest)| (unread = rest, change).1)
        });
        !self.shell
            && self.last_hash.is_some()
            && whole
            && !changes
                .any(|change| matches!(change, Change::Message(_) | Change::Event(Event::Tune(..) | Event::Message(_))))
    }

    /// How many of its ticks ran to their end: all, unless the game crashed in the last.
    #[doc(hidden)]
    pub fn sound_ticks(&self) -> u64 {
        self.ticks.saturating_sub(self.last_hash.is_none().into())
    }

    /// About how many bytes it takes.
    pub(crate) fn weight(&self) -> usize {
        self.changes.len() + self.hashes.len() * 8 + if let Origin::Save(save) = &self.origin { save.len() } else { 0 }
    }

    /// Whether it is of a game's menus, and of whatever was played from them.
    #[doc(hidden)]
    pub fn is_of_shell(&self) -> bool {
        self.shell
    }

    /// What it begins from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }
}
