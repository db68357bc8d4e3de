//! Saving a shell's runs, and suspending the played one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Run, Runs, Slot, Tape};
use crate::replay::{Origin, Playback, Recorder, Replay};
use crate::rules::Rules;
use crate::stored::Envelope;
use crate::{Error, Result, SpriteId, World};

const SUSPENDED: Envelope = Envelope { name: "suspended game", magic: b"DACAPOsg", version: 1 };

/// A shell's runs as they are saved.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedRuns {
    runs: Vec<SavedRun>,
    shown: Option<Slot>,
    figure: SpriteId,
}

#[derive(Serialize, Deserialize)]
struct SavedRun {
    slot: Slot,
    save: Vec<u8>,
    /// What it has recorded or is playing. It may be empty.
    replay: Vec<u8>,
    /// How far it has played.
    played: Option<u64>,
}

impl Run {
    fn save(&self, slot: Slot) -> Result<SavedRun> {
        let (replay, played) = match &self.tape {
            Tape::None => (Vec::new(), None),
            Tape::Recording(recorder) => (recorder.replay(Some(&self.world)).to_bytes(), None),
            Tape::Playing(playback) => (playback.replay().to_bytes(), Some(playback.played())),
        };
        Ok(SavedRun { slot, save: self.world.save()?, replay, played })
    }

    fn load(rules: &Arc<Rules>, SavedRun { slot, save, replay, played }: SavedRun) -> Result<Self> {
        let (world, replay) = (World::load(rules.clone(), &save)?, Replay::from_bytes(&replay));
        let tape = match played {
            // A save lacks a part's caches, which the rest of the replay counts on.
            Some(played) if world.has_parts() => return Self::replayed(rules, replay?, played),
            Some(played) => Tape::Playing(Playback::from_tick(replay?, played)?),
            None if slot != Slot::Played => Tape::None,
            // If the game has changed since, the recording so far no longer leads here.
            None => Tape::Recording(
                replay
                    .ok()
                    .and_then(|replay| Recorder::go_on(replay, &world))
                    .unwrap_or_else(|| Recorder::new(Origin::Save(save), &world)),
            ),
        };
        Ok(Self { world, tape, ticked: false })
    }

    fn replayed(rules: &Arc<Rules>, replay: Replay, ticks: u64) -> Result<Self> {
        let (mut playback, mut world) = Playback::new(replay, rules.clone())?;
        playback.play_to(&mut world, ticks)?;
        Ok(Self { world, tape: Tape::Playing(playback), ticked: false })
    }
}

impl Runs {
    pub fn save(&self) -> Result<SavedRuns> {
        let runs = self.all().map(|(slot, run)| run.save(slot)).collect::<Result<_>>()?;
        Ok(SavedRuns { runs, shown: self.shown, figure: self.figure })
    }

    pub fn load(rules: &Rules, SavedRuns { runs, shown, figure }: SavedRuns) -> Result<Self> {
        let mut loaded = Self::default();
        for run in runs {
            loaded.put(run.slot, Some(Run::load(rules.of_runs()?, run)?));
        }
        Ok(Self { shown, figure, ..loaded })
    }
}

impl World {
    /// The played run and its ghost, as a file's contents for [`resume_runs`](Self::resume_runs).
    pub fn suspend_runs(&self) -> Result<Vec<u8>> {
        let runs = self.runs.all().filter(|(slot, _)| matches!(slot, Slot::Played | Slot::Ghost));
        seal(&runs.map(|(slot, run)| run.save(slot)).collect::<Result<Vec<_>>>()?)
    }

    /// Goes on with what was suspended, or with a run's save. On failure nothing changes.
    pub fn resume_runs(&mut self, file: &[u8]) -> Result {
        let (played, ghost) = open(self.rules.of_runs()?, file)?;
        self.take_seat(None);
        self.runs.put(Slot::Played, Some(played));
        self.runs.put(Slot::Ghost, ghost);
        Ok(())
    }

    /// Makes this and its runs what saving and loading would. Returns whether that can have changed anything.
    pub(crate) fn forget_what_saves_lack(&mut self) -> bool {
        self.forget_caches();
        let parts = self.has_parts();
        let runs = self.runs.slots.iter_mut().flatten().filter(|run| !matches!(run.tape, Tape::Playing(_)));
        runs.fold(parts, |any, run| run.world.forget_what_saves_lack() | any)
    }
}

/// A run's save, in the form that [`World::resume_runs`] takes.
pub fn suspended_from(save: Vec<u8>) -> Result<Vec<u8>> {
    seal(&[SavedRun { slot: Slot::Played, save, replay: Vec::new(), played: None }])
}

/// Fails unless a shell whose runs have these rules could resume from `file`.
pub fn check_suspended(rules: &Arc<Rules>, file: &[u8]) -> Result {
    open(rules, file).map(drop)
}

fn seal(runs: &[SavedRun]) -> Result<Vec<u8>> {
    Ok(SUSPENDED.seal(&postcard::to_allocvec(runs).map_err(Error::new)?))
}

/// The played run, and its ghost if that still opens.
fn open(rules: &Arc<Rules>, file: &[u8]) -> Result<(Run, Option<Run>)> {
    let malformed = || Error::new("the suspended game is malformed");
    let mut runs = postcard::from_bytes::<Vec<SavedRun>>(SUSPENDED.open(file)?).map_err(|_| malformed())?.into_iter();
    let played = Run::load(rules, runs.next().filter(|run| run.slot == Slot::Played).ok_or_else(malformed)?)?;
    Ok((played, runs.next().and_then(|ghost| Run::load(rules, ghost).ok())))
}
