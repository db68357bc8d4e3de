//! What a shell and its host tell each other of a match over a network. The network itself is `dacapo-net`.
//!
//! The played run gets only the ticks that both sides have agreed on. The host shows, in its place, a guess that is ahead.

use dacapo_macros::data;
use serde::{Deserialize, Serialize};

use crate::{Controls, Request, Start, World};

/// The port of an address that names none.
pub const PORT: u16 = 7460;

/// One side of a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// The first player, who listens on this address.
    Host(String),
    /// The second, who calls it.
    Guest(String),
}

impl Role {
    /// Which player it is, from 0.
    pub fn seat(&self) -> usize {
        matches!(self, Self::Guest(_)).into()
    }
}

/// What a shell hears. Replays store these by place: new ones go last.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Online {
    /// This game can be played over a network here.
    Possible,
    /// The command line asks for a match.
    Asked(Role),
    /// A guest can call these addresses.
    Listening(String),
    /// The match begins.
    Began(Box<Start>),
    /// One more tick is agreed on, with each player's controls if they have changed.
    Tick([Option<Box<Controls>>; 2]),
    /// There is no match any more, for this reason.
    Ended(String),
}

/// Which player a shell's own is, while its played run is a match.
#[data(name = "dacapo.Seat")]
pub(crate) struct Seat(pub Option<u8>);

impl World {
    /// In a shell whose played run is a match, the player who is on this side.
    pub fn seat(&self) -> Option<usize> {
        self.value::<Seat>()?.0.map(usize::from)
    }
}

impl Request {
    /// What becomes of it on one side of a match, which stores and loads nothing, and has one pad.
    pub fn in_match(self, seat: usize) -> Option<Self> {
        match self {
            Self::Keep(_) | Self::Save | Self::Load => None,
            Self::Rumble { player, strength, time } => {
                (usize::from(player) == seat).then_some(Self::Rumble { player: 0, strength, time })
            }
            other => Some(other),
        }
    }
}
