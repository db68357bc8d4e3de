//! Playing a replay, and checking it.

use std::sync::Arc;

use super::{Change, HASH_EVERY, Replay};
use crate::error::ensure;
use crate::rules::Rules;
use crate::stored;
use crate::{Error, Event, Input, Result, World};

/// On one tick.
const MOST_EVENTS: usize = 10_000;

/// Feeds a replay's input to a world, and checks the world against its hashes.
#[derive(Clone)]
pub struct Playback {
    pub(super) replay: Replay,
    pub(super) input: Input,
    pub(super) played: u64,
    /// How much of `changes` has been read.
    pub(super) read: usize,
    /// How much of that comes before the run of ticks that is being played.
    pub(super) settled: usize,
    /// Ticks to run before reading more.
    pub(super) run: u64,
    /// Ticks that have run since the last change was read.
    pub(super) since_change: u64,
}

impl Playback {
    /// Begins a replay, and builds the world that it starts from.
    pub fn new(replay: Replay, rules: Arc<Rules>) -> Result<(Self, World)> {
        ensure(replay.game == rules.name, &format!("this is a replay of {:?}, not of {:?}", replay.game, rules.name))?;
        let rules = if replay.shell { rules.of_runs().map(|_| &rules)? } else { rules.of_game() };
        let world = replay.origin.world(rules.clone())?;
        let playback = Self::from_tick(replay, 0)?;
        playback.check(&world)?;
        Ok((playback, world))
    }

    /// A replay of which so many ticks have been played, with no check of any world.
    pub fn from_tick(replay: Replay, played: u64) -> Result<Self> {
        let mut playback = Self { replay, input: Input::NONE, played: 0, read: 0, settled: 0, run: 0, since_change: 0 };
        while playback.played < played && playback.next_input()?.is_some() {}
        Ok(playback)
    }

    /// Ticks a world until so many ticks have been played, or all of them, with no check of its hashes.
    pub fn play_to(&mut self, world: &mut World, tick: u64) -> Result {
        while self.played < tick
            && let Some(input) = self.next_input()?
        {
            world.tick(input);
        }
        Ok(())
    }

    /// What is being played.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// How many ticks have been played.
    pub fn played(&self) -> u64 {
        self.played
    }

    /// Whether every tick has been played.
    pub fn is_over(&self) -> bool {
        self.played == self.replay.ticks
    }

    /// The next tick's input, or `None` at the end. Tick the world with it, then [`check`](Self::check).
    pub fn next_input(&mut self) -> Result<Option<&Input>> {
        if self.is_over() {
            return Ok(None);
        }
        self.input.events.clear();
        while self.run == 0 && self.read < self.replay.changes.len() {
            let room = ensure(self.input.events.len() <= MOST_EVENTS, "it has over 10,000 events");
            room.and_then(|()| self.read_change()).map_err(|cause| {
                Error::new(format!("can't read the replay's input for tick {}: {cause}", self.played + 1))
            })?;
        }
        self.run = self.run.saturating_sub(1);
        (self.played, self.since_change) = (self.played + 1, self.since_change + 1);
        Ok(Some(&self.input))
    }

    fn read_change(&mut self) -> Result {
        let unread = &self.replay.changes[self.read..];
        let (change, rest) = postcard::take_from_bytes(unread)
            .map_err(|_| Error::new("it holds an event that this version of the engine doesn't know"))?;
        let end = self.read + unread.len() - rest.len();
        self.settled = if matches!(change, Change::Run(_)) { self.read } else { end };
        (self.read, self.since_change) = (end, 0);
        let missing = || Error::new("it names a player or pointer that doesn't exist");
        let mut players = self.input.players.iter_mut();
        let mut player = |index: u8| players.nth(index.into()).ok_or_else(missing);
        match change {
            Change::Run(ticks) => self.run = ticks,
            Change::Event(event) => self.input.events.push(event),
            Change::Message(text) => self.input.events.push(Event::Message(stored::from_text(&text)?)),
            Change::Buttons(index, held) => player(index)?.buttons = held,
            Change::Sticks(index, sticks) => player(index)?.sticks = sticks,
            Change::Pointer(index, which, pointer) => {
                *player(index)?.pointers.get_mut(usize::from(which)).ok_or_else(missing)? = pointer
            }
        }
        Ok(())
    }

    /// Fails if a hash is due after the tick just played, and `world` doesn't have it.
    pub fn check(&self, world: &World) -> Result {
        let regular =
            self.played.is_multiple_of(HASH_EVERY).then(|| self.replay.hashes.get((self.played / HASH_EVERY) as usize));
        let mut expected =
            regular.flatten().into_iter().chain(self.replay.last_hash.as_ref().filter(|_| self.is_over()));
        if expected.all(|hash| u64::from_le_bytes(*hash) == world.hash()) {
            let (claimed, reached) = (self.replay.score, world.best_score());
            if self.is_over() && self.replay.last_hash.is_some() && claimed != reached {
                return Err(Error::new(format!("the replay claims a score of {claimed}, and reaches {reached}")));
            }
            return Ok(());
        }
        let when = match self.played {
            0 => "before its first tick".into(),
            played => format!("between ticks {} and {played}", (played - 1) / HASH_EVERY * HASH_EVERY),
        };
        Err(Error::new(format!("the game departs from the replay {when}: {}", self.likely_cause(world.rules()))))
    }

    fn likely_cause(&self, rules: &Rules) -> String {
        let Replay { game_version, engine_version, facts, .. } = &self.replay;
        if *game_version != rules.version {
            format!(
                "its rules have changed; it was recorded with version {game_version:?}, and this is {:?}",
                rules.version
            )
        } else if *facts != rules.facts.fingerprint() {
            "the assets' names, sizes, timings or numbers have changed since it was recorded".into()
        } else if engine_version != env!("CARGO_PKG_VERSION") {
            format!("it was recorded with Dacapo {engine_version}, and this is {}", env!("CARGO_PKG_VERSION"))
        } else {
            "either the game's rules have changed, or a behavior reads something outside the world, which --verify finds".into()
        }
    }
}
