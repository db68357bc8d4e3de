//! A shell: a world of menus that holds the game's runs. It ticks them, and is hashed, saved and replayed with them.
//!
//! The kit is made of this. A game needs it only to make a shell of its own.

mod errand;
mod stored;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::errand::Errand;
pub(crate) use self::stored::SavedRuns;
pub use self::stored::{check_suspended, suspended_from};
use crate::error::ensure;
use crate::facts::Facts;
use crate::hash::Hasher;
use crate::online::Seat;
use crate::replay::{Origin, Playback, Recorder, Replay};
use crate::rules::Rules;
use crate::{Error, Event, Input, Request, Result, SpriteId, Start, World};

/// A shell's places for runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slot {
    /// The player's own game. It is recorded, and only its requests reach the host.
    Played,
    /// A replay that keeps step with the played run. One of its sprites can be drawn in that.
    Ghost,
    /// Something to look at: a backdrop, a demonstration or a replay.
    Watched,
    /// A replay that is being looked into.
    Opened,
}

#[derive(Clone, Default)]
pub(crate) struct Runs {
    slots: [Option<Box<Run>>; 4],
    shown: Option<Slot>,
    /// The ghost's sprite that is drawn in the played run.
    figure: SpriteId,
    /// The last tick showed another run than the one before it did.
    pub cut: bool,
}

#[derive(Clone)]
struct Run {
    world: World,
    tape: Tape,
    /// The shell's last tick ran this too.
    ticked: bool,
}

#[derive(Clone)]
enum Tape {
    None,
    Recording(Recorder),
    Playing(Playback),
}

impl Runs {
    fn get(&self, slot: Slot) -> Option<&Run> {
        self.slots[slot as usize].as_deref()
    }

    fn all(&self) -> impl Iterator<Item = (Slot, &Run)> {
        [Slot::Played, Slot::Ghost, Slot::Watched, Slot::Opened]
            .into_iter()
            .filter_map(|slot| Some((slot, self.get(slot)?)))
    }

    fn put(&mut self, slot: Slot, run: Option<Run>) {
        self.cut |= self.shown == Some(slot);
        self.slots[slot as usize] = run.map(Box::new);
    }

    pub fn start_tick(&mut self) {
        self.cut = false;
        self.slots.iter_mut().flatten().for_each(|run| run.ticked = false);
    }

    pub fn hash(&self, hasher: &mut Hasher) {
        for (slot, run) in self.all() {
            let played = if let Tape::Playing(playback) = &run.tape { playback.played() } else { 0 };
            hasher.add(&(slot, run.world.hash(), played, self.shown, self.figure));
        }
    }

    pub fn weight(&self) -> usize {
        let tape = |run: &Run| match &run.tape {
            Tape::None => 0,
            Tape::Recording(recorder) => recorder.weight(),
            Tape::Playing(playback) => playback.replay().weight(),
        };
        self.all().map(|(_, run)| run.world.weight() + tape(run)).sum()
    }

    #[doc(hidden)]
    pub fn set_facts(&mut self, facts: &Arc<Facts>) {
        self.slots.iter_mut().flatten().for_each(|run| run.world.set_facts(facts.clone()));
    }
}

/// A run as a frame shows it, or as it is heard.
#[derive(Clone, Copy)]
pub struct Shown<'a> {
    /// The run.
    pub world: &'a World,
    /// Whether the shell's last tick ran it. One that is held isn't drawn between ticks, and its sounds wait.
    pub ticked: bool,
}

impl Rules {
    /// The rules of a shell's runs.
    pub fn of_runs(&self) -> Result<&Arc<Self>> {
        self.runs.as_ref().ok_or_else(|| Error::new("this needs the game's menus, and it was started without them"))
    }

    /// The rules of the game itself, whether these are they or its shell's.
    pub fn of_game(self: &Arc<Self>) -> &Arc<Self> {
        self.runs.as_ref().unwrap_or(self)
    }
}

impl World {
    /// The run in a slot.
    pub fn run_in(&self, slot: Slot) -> Option<&World> {
        self.runs.get(slot).map(|run| &run.world)
    }

    /// The played run if this is a shell that has one, and else this world.
    pub fn game(&self) -> &World {
        self.run_in(Slot::Played).unwrap_or(self)
    }

    /// Starts a run, with this world's kept values.
    pub fn start_run(&mut self, slot: Slot, start: Start) -> Result {
        let mut start = Start { kept: self.kept_for(self.rules.of_runs()?), ..start };
        self.hand_on_tuning(&mut start.kept);
        self.build_run(slot, start, None)
    }

    /// Starts the played run as a match, in which this side has `seat`. It gets nothing of this world's.
    pub fn start_match(&mut self, start: Start, seat: usize) -> Result {
        self.build_run(Slot::Played, start, Some(seat as u8))
    }

    /// Notes whether the played run is a match.
    fn take_seat(&mut self, seat: Option<u8>) {
        if seat.is_some() || self.seat().is_some() {
            self.set_value(Seat(seat));
        }
    }

    /// Changes places between `other` and the played run, or this world if it is no shell; and likewise whether it has
    /// just ticked. A host shows its guess at a match this way, and changes back before the next tick.
    pub fn swap_game(&mut self, other: &mut World, ticked: &mut bool) {
        match self.runs.slots[Slot::Played as usize].as_deref_mut() {
            Some(run) => {
                std::mem::swap(&mut run.world, other);
                std::mem::swap(&mut run.ticked, ticked);
            }
            None if self.rules.runs.is_none() => std::mem::swap(self, other),
            None => {}
        }
    }

    fn build_run(&mut self, slot: Slot, start: Start, seat: Option<u8>) -> Result {
        start.check()?;
        let mut world = World::build(self.rules.of_runs()?.clone(), start.clone(), self.trace.take());
        self.trace = world.trace.take();
        let tape = if slot == Slot::Played {
            self.take_seat(seat);
            Tape::Recording(Recorder::new(Origin::Start(start), &world))
        } else {
            Tape::None
        };
        self.runs.put(slot, Some(Run { world, tape, ticked: true }));
        self.adopt_requests(slot);
        Ok(())
    }

    /// Starts playing the replay of a run.
    pub fn replay_run(&mut self, slot: Slot, replay: Replay) -> Result {
        let (playback, world) = Playback::new(replay, self.rules.of_runs()?.clone())?;
        ensure(world.screen() == self.screen(), "the replay is of a screen of another size")?;
        self.runs.put(slot, Some(Run { world, tape: Tape::Playing(playback), ticked: true }));
        Ok(())
    }

    /// The replay that a slot is playing.
    pub fn playback_in(&self, slot: Slot) -> Option<&Playback> {
        if let Tape::Playing(playback) = &self.runs.get(slot)?.tape { Some(playback) } else { None }
    }

    /// Ticks a run, if there is one. A replay takes its own input, stops at its end, and fails where the game departs from it.
    pub fn tick_run(&mut self, slot: Slot, input: &Input) -> Result {
        let news = self.news_for(slot);
        let told =
            (!news.is_empty()).then(|| Input { players: input.players, events: [&input.events[..], &news].concat() });
        let input = told.as_ref().unwrap_or(input);
        let Some(Run { world, tape, ticked }) = self.runs.slots[slot as usize].as_deref_mut() else { return Ok(()) };
        let mut tick = |world: &mut World, input: &Input| {
            world.trace = self.trace.take();
            world.tick(input);
            (self.trace, *ticked) = (world.trace.take(), true);
            Ok(())
        };
        match tape {
            Tape::None => tick(world, input),
            Tape::Recording(recorder) => recorder.record(world, input, |world| tick(world, input)),
            Tape::Playing(playback) => match playback.next_input()? {
                Some(input) => tick(world, input).and_then(|()| playback.check(world)),
                None => return Ok(()),
            },
        }?;
        self.adopt_requests(slot);
        Ok(())
    }

    /// The tuning and the analyses that have reached the shell, and that a run lacks. A replay has its own, and a match none.
    fn news_for(&mut self, slot: Slot) -> Vec<Event> {
        let is_match = slot == Slot::Played && self.seat().is_some();
        let hears = |run: &mut Box<Run>| !is_match && !matches!(run.tape, Tape::Playing(_));
        let Some(run) = self.runs.slots[slot as usize].take_if(hears) else {
            return Vec::new();
        };
        let mut news = self.tuning_for(&run.world).collect();
        self.analyse_for(&run.world, &mut news);
        self.runs.slots[slot as usize] = Some(run);
        news
    }

    /// Empties a slot.
    pub fn end_run(&mut self, slot: Slot) {
        self.runs.put(slot, None);
    }

    /// Chooses the run that is heard, and drawn under the shell.
    pub fn show_run(&mut self, slot: Option<Slot>) {
        self.runs.cut |= std::mem::replace(&mut self.runs.shown, slot) != slot;
    }

    /// Chooses the sprite of the ghost that is drawn, faintly, in the played run.
    pub fn show_ghost(&mut self, sprite: SpriteId) {
        self.runs.figure = sprite;
    }

    /// The run that is heard, and drawn under the shell.
    pub fn shown_run(&self) -> Option<Shown<'_>> {
        self.runs.get(self.runs.shown?).map(|run| Shown { world: &run.world, ticked: run.ticked })
    }

    /// Whether the last tick showed another run, so that the old one's sounds are done with.
    pub fn has_cut(&self) -> bool {
        self.runs.cut
    }

    pub(crate) fn shown_ghost(&self) -> Option<(Shown<'_>, SpriteId)> {
        let ghost = self.runs.get(Slot::Ghost).filter(|_| self.runs.shown == Some(Slot::Played))?;
        Some((Shown { world: &ghost.world, ticked: ghost.ticked }, self.runs.figure))
    }

    /// The played run's recording so far.
    pub fn played_replay(&self) -> Option<Replay> {
        let Run { world, tape: Tape::Recording(recorder), .. } = self.runs.get(Slot::Played)? else { return None };
        Some(recorder.replay(Some(world)))
    }

    /// Sends `end` to the played run's behaviors, and takes on what they ask for.
    pub(crate) fn shut_down_runs(&mut self) {
        self.runs.slots[Slot::Played as usize].iter_mut().for_each(|run| run.world.shut_down());
        self.adopt_requests(Slot::Played);
    }

    fn adopt_requests(&mut self, slot: Slot) {
        let requests =
            self.run_in(slot).filter(|_| slot == Slot::Played).map_or(Vec::new(), |run| run.requests.clone());
        let seat = self.seat();
        for request in requests {
            let Some(request) = (if let Some(seat) = seat { request.in_match(seat) } else { Some(request) }) else {
                continue;
            };
            if let Request::Keep(value) = &request {
                self.put_value(value.clone());
            }
            self.requests.push(request);
        }
    }
}
