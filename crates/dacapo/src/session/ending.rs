//! The end of a session, well or badly.

use std::path::PathBuf;

use dacapo_core::replay::Replay;
use dacapo_core::{Error, Event, Request, Result};
use web_time::{SystemTime, UNIX_EPOCH};

use super::{Driver, Session};
use crate::crash;
use crate::platform::warn;
use crate::storage::{self, Folder};

impl Session {
    /// Runs some of the game. If it panics, the error says where the replay that leads to the panic is.
    pub fn guard<T>(&mut self, play: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        crash::guard(|| play(self)).unwrap_or_else(|crash| {
            let tick = self.ticks + u64::from(self.torn);
            let replay = match &self.driver {
                Driver::Replay(_, path) => Ok(path.display().to_string()),
                _ => match self.crashed_guess() {
                    // The recording is of the agreed ticks, and is still to be written.
                    Some(replay) => self.write_evidence("crash", &replay, None),
                    None => self.write_evidence("crash", &self.replay(), self.flags.record.clone()),
                },
            };
            Err(Error::new(match replay {
                Ok(path) => format!("on tick {tick} {crash}\nTo see it again, run with --replay {path}"),
                Err(cause) => format!("on tick {tick} {crash}\nIts replay is lost: {cause}"),
            }))
        })
    }

    /// Writes the replay of something that went wrong, to the `chosen` file or else one that will last, and says where.
    #[allow(clippy::disallowed_methods, reason = "the time only names the file")]
    pub(super) fn write_evidence(&mut self, kind: &str, replay: &Replay, chosen: Option<PathBuf>) -> Result<String> {
        let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis();
        let name = format!("{}-{kind}-{time}.replay", storage::file_name(&self.world.rules().name));
        let replay = replay.to_bytes();
        let write = |path: PathBuf| storage::write(&path, &replay).map(|()| path.display().to_string());
        let place = &mut self.storage.place;
        let own = || (place.lasts() && place.put(&name, &replay).is_ok()).then(|| place.describe(&name));
        let written = chosen.and_then(|path| write(path).ok()).or_else(own);
        written.map_or_else(|| write(std::env::temp_dir().join(name)), Ok)
    }

    /// Ends the game, however it went: sends `end`, writes the replay, and if it went well finishes verifying.
    pub fn finish(&mut self, played: Result) -> Result {
        if self.torn {
            self.hang_up();
            return played.and(self.flags.dev.iter().try_for_each(|folder| self.hand_over(&mut Folder::at(folder))));
        }
        let played = played.and(match &self.flags.replay {
            Some(path) => self.departure.take().map_or(Ok(()), |cause| Err(Error::about(path.display(), cause))),
            // Looking back loses nothing.
            None => self.catch_up(),
        });
        let played = played.and(self.wind_up());
        self.hang_up();
        played.and(self.soundtrack.finish())?;
        if let Some(verifier) = &self.verifier {
            #[cfg(not(target_arch = "wasm32"))]
            std::thread::sleep(std::time::Duration::from_millis(1050));
            verifier.finish()?;
        }
        Ok(())
    }

    /// Sends `end`, and stores all that outlives the program.
    pub(super) fn wind_up(&mut self) -> Result {
        let handed = self.flags.dev.iter().try_for_each(|folder| self.hand_over(&mut Folder::at(folder)));
        // A save that is asked for on the way out must be of the world while it still had its behaviors.
        let mut ending = self.world.clone();
        // And what it keeps then must go on from the values as they have been stored.
        for event in &self.answers {
            if let Event::Kept(kept) = event {
                ending.take_kept(kept);
            }
        }
        let ended = crash::guard(|| ending.shut_down()).and_then(|()| {
            self.serve(ending.requests().iter().filter(|request| !matches!(request, Request::Load)).cloned().collect())
        });

        let replay = self.replay().to_bytes();
        // Playing part of a replay must not cut it short.
        let own = self
            .flags
            .record
            .iter()
            .filter(|path| !self.flags.replay.iter().any(|played| storage::is_same(played, path)));
        let recorded = own.into_iter().try_for_each(|path| storage::write(path, &replay));
        self.keep().unwrap_or_else(|cause| warn(&cause));
        self.storage.place.put("last.replay", &replay).unwrap_or_else(|cause| warn(&cause));
        handed.and(ended).and(recorded)
    }

    /// The line of JSON that ends a run.
    pub fn summary(&self) -> serde_json::Value {
        let world = &self.world;
        serde_json::json!({
            "tick": world.ticks(),
            "hash": format!("{:016x}", world.hash()),
            "state": world.state(),
            "score": world.best_score(),
            "seed": world.start().seed,
            "sprites": world.game().sprite_count(),
            "proof": self.replay().is_proof(),
        })
    }
}
