//! A shell: a world of menus that holds the game's runs. It ticks them, and is hashed, saved and replayed with them.
//!
//! The kit is made of this. A game needs it only to make a shell of its own.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::bindings::Binding;
use crate::error::ensure;
use crate::facts::Facts;
use crate::hash::Hasher;
use crate::replay::{Origin, Playback, Recorder, Replay};
use crate::rules::Rules;
use crate::stored::Envelope;
use crate::{Error, Event, Input, Request, Result, SpriteId, Start, World};

const SUSPENDED: Envelope = Envelope { name: "suspended game", magic: b"DACAPOsg", version: 1 };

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

/// What only a shell asks of the host. A failure comes back as an [`Event::Notice`](crate::Event::Notice).
#[derive(Clone, Debug)]
pub enum Errand {
    /// Stores the played run and its ghost.
    Suspend,
    /// Asks for what was suspended, if anything was, as an [`Event::Suspended`](crate::Event::Suspended).
    Resume,
    /// Deletes what was suspended.
    Discard,
    /// Stores the played run's replay under a name.
    KeepReplay(String),
    /// Asks for a stored replay, as an [`Event::File`](crate::Event::File).
    OpenReplay(String),
    /// Puts a copy of a stored replay where the player can send it from. A notice says where.
    ShareReplay(String),
    /// Deletes a stored replay.
    DropReplay(String),
    /// Lets the player choose a replay's file, which comes as an [`Event::File`](crate::Event::File).
    AskForReplay,
    /// Shares the keys and pads among so many players, with the game's bindings and then these.
    GameControls(u8, Vec<Binding>),
    /// Gives every key and pad to the first player, with the engine's own bindings, so that menus always work.
    MenuControls,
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

    pub fn set_facts(&mut self, facts: &Arc<Facts>) {
        self.slots.iter_mut().flatten().for_each(|run| run.world.set_facts(facts.clone()));
    }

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
        start.check()?;
        let rules = self.rules.of_runs()?.clone();
        let mut start = Start { kept: self.kept_for(&rules), ..start };
        self.hand_on_tuning(&mut start.kept);
        let mut world = World::build(rules, start.clone(), self.trace.take());
        self.trace = world.trace.take();
        let tape = if slot == Slot::Played {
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

    /// The tuning and the analyses that have reached the shell, and that a run lacks. A replay has its own.
    fn news_for(&mut self, slot: Slot) -> Vec<Event> {
        let Some(run) = self.runs.slots[slot as usize].take_if(|run| !matches!(run.tape, Tape::Playing(_))) else {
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

    /// The played run and its ghost, as a file's contents for [`resume_runs`](Self::resume_runs).
    pub fn suspend_runs(&self) -> Result<Vec<u8>> {
        let runs = self.runs.all().filter(|(slot, _)| matches!(slot, Slot::Played | Slot::Ghost));
        seal(&runs.map(|(slot, run)| run.save(slot)).collect::<Result<Vec<_>>>()?)
    }

    /// Goes on with what was suspended, or with a run's save. On failure nothing changes.
    pub fn resume_runs(&mut self, file: &[u8]) -> Result {
        let (played, ghost) = open(self.rules.of_runs()?, file)?;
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

    /// Sends `end` to the played run's behaviors, and takes on what they ask for.
    pub(crate) fn shut_down_runs(&mut self) {
        self.runs.slots[Slot::Played as usize].iter_mut().for_each(|run| run.world.shut_down());
        self.adopt_requests(Slot::Played);
    }

    fn adopt_requests(&mut self, slot: Slot) {
        let requests =
            self.run_in(slot).filter(|_| slot == Slot::Played).map_or(Vec::new(), |run| run.requests.clone());
        for request in requests {
            if let Request::Keep(value) = &request {
                self.put_value(value.clone());
            }
            self.requests.push(request);
        }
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
