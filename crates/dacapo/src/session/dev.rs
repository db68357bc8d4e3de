//! Handing a game over to a new build of itself, and playing its input again under new code.

use dacapo_core::replay::{Playback, Recorder, Replay};
use dacapo_core::{Error, Event, Input, Result};

use super::{Driver, Session};
use crate::platform::warn;
use crate::storage::{Folder, Place};

const WORLD: &str = "world.save";
const INPUT: &str = "input.replay";

impl Session {
    /// Goes on from where the last build left off in `folder`. If its world no longer fits, its input is played again.
    pub(super) fn take_over(&mut self, folder: &Folder) -> Result {
        let Some(input) = folder.get(INPUT)? else {
            self.history = Some(self.recorder.clone());
            return Ok(());
        };
        self.history = Some(Recorder::after(Replay::from_bytes(&input)?, u64::MAX)?);
        // What the new world's setup asked for has no place in the old one.
        self.answers.clear();
        let loaded =
            folder.get(WORLD)?.ok_or_else(|| Error::new("the last build crashed")).and_then(|save| self.load(save));
        loaded.or_else(|problem| {
            warn(&Error::about("playing your input again from the start", problem));
            self.play_again(true)
        })
    }

    /// Leaves what the next build needs.
    pub(super) fn hand_over(&self, folder: &mut Folder) -> Result {
        let Some(history) = &self.history else { return Ok(()) };
        folder.put(INPUT, &history.replay(None).to_bytes())?;
        if self.torn { folder.remove(WORLD) } else { folder.put(WORLD, &self.world.save()?) }
    }

    /// Starts afresh and gives the game all the input that it has had under any build: `at_once`, or else tick by tick.
    pub fn play_again(&mut self, at_once: bool) -> Result {
        self.catch_up()?;
        let Some(replay) = self.history.as_ref().map(|history| history.replay(None)) else { return Ok(()) };
        self.begin(replay.origin().clone(), self.world.rules().clone())?;
        self.answers.clear();
        self.driver = Driver::Again(Playback::from_tick(replay, 0)?.into(), at_once);
        while matches!(self.driver, Driver::Again(_, true)) {
            self.tick(&Input::NONE)?;
        }
        Ok(())
    }

    /// Gives the controls back. The input that wasn't reached is forgotten.
    pub(super) fn stop_playing_again(&mut self) {
        (self.driver, self.history) = (Driver::from(&self.flags, self.world.start().seed), Some(self.recorder.clone()));
        self.tell(Event::Loaded);
    }
}
