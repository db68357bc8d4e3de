//! Where a tick's input comes from.

use std::path::PathBuf;

use dacapo_core::replay::Playback;
use dacapo_core::stored::Kept;
use dacapo_core::{Error, Input, Result, World};

use crate::flags::Flags;
use crate::monkey::Monkey;

/// Who works the controls.
pub(crate) enum Driver {
    Person,
    Bot,
    Monkey(Box<Monkey>),
    Replay(Box<Playback>, PathBuf),
    /// Input that was given to other code, with no checks; and whether it is being rushed through unheard.
    Again(Box<Playback>, bool),
    /// The recording itself, after a seek; and the kept values as they have been stored.
    Rewound(Box<Playback>, Kept),
}

impl Driver {
    pub(super) fn from(flags: &Flags, seed: u64) -> Self {
        match flags {
            Flags { bot: true, .. } => Self::Bot,
            Flags { monkey: true, .. } => Self::Monkey(Monkey::new(seed).into()),
            _ => Self::Person,
        }
    }

    /// Whether the input holds the answers to the game's requests already.
    pub fn is_recorded(&self) -> bool {
        matches!(self, Self::Replay(..) | Self::Again(..) | Self::Rewound(..))
    }

    /// Sets the input for the next tick of `world`, if the person did `live`. Returns whether there is to be a tick.
    pub(super) fn steer(&mut self, world: &World, live: &Input, input: &mut Input) -> Result<bool> {
        let given = match self {
            Self::Person => Some(live),
            Self::Again(playback, _) => {
                playback.next_input().ok().flatten().filter(|_| live.players.iter().all(|player| player.buttons == 0))
            }
            Self::Rewound(playback, _) => playback.next_input()?,
            Self::Replay(playback, path) => {
                playback.next_input().map_err(|cause| Error::about(path.display(), cause))?
            }
            Self::Bot => {
                let absent = || Error::new("this game has no bot; give it one with Game::bot");
                let bot = world.rules().bot.as_ref().ok_or_else(absent)?;
                (0..world.players()).for_each(|player| input.players[player] = bot(world, player));
                return Ok(true);
            }
            Self::Monkey(monkey) => {
                monkey.play(world, input);
                return Ok(true);
            }
        };
        if let Some(given) = given {
            input.players = given.players;
            input.events.extend_from_slice(&given.events);
        }
        Ok(given.is_some())
    }
}
