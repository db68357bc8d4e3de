//! Replays: a start, the input, and hashes that prove the same game came of them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::rules::Rules;
use crate::stored::{self, Envelope};
use crate::tuning::TUNED;
use crate::{Controls, Error, Event, Input, Pointer, Result, Start, World};

const REPLAY: Envelope = Envelope { name: "replay", magic: b"DACAPOrp", version: 1 };

/// A replay holds the world's hash after every so many ticks.
const HASH_EVERY: u64 = 120;

/// On one tick.
const MOST_EVENTS: usize = 10_000;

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
            && !changes.any(|change| matches!(change, Change::Message(_) | Change::Event(Event::Tune(..) | Event::Message(_))))
    }

    /// How many of its ticks ran to their end: all, unless the game crashed in the last.
    pub fn sound_ticks(&self) -> u64 {
        self.ticks.saturating_sub(self.last_hash.is_none().into())
    }

    /// About how many bytes it takes.
    pub(crate) fn weight(&self) -> usize {
        self.changes.len() + self.hashes.len() * 8 + if let Origin::Save(save) = &self.origin { save.len() } else { 0 }
    }

    /// Whether it is of a game's menus, and of whatever was played from them.
    pub fn is_of_shell(&self) -> bool {
        self.shell
    }

    /// What it begins from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }
}

/// Records a run as it is played.
#[derive(Clone)]
pub struct Recorder {
    replay: Replay,
    held: [Controls; Input::PLAYERS],
    /// Ticks since the last change.
    unwritten: u64,
}

impl Recorder {
    /// Starts recording `world`, which was just made from `origin`.
    pub fn new(origin: Origin, world: &World) -> Self {
        let rules = world.rules();
        // Room for some minutes of play, so that a steady tick doesn't allocate.
        let mut hashes = Vec::with_capacity(1024);
        hashes.push(world.hash().to_le_bytes());
        let replay = Replay {
            game: rules.name.clone(),
            game_version: rules.version.clone(),
            engine_version: env!("CARGO_PKG_VERSION").into(),
            facts: rules.facts.fingerprint(),
            shell: rules.runs.is_some(),
            origin,
            ticks: 0,
            score: 0,
            changes: Vec::with_capacity(64 << 10),
            hashes,
            last_hash: None,
        };
        Self { replay, held: Default::default(), unwritten: 0 }
    }

    /// Goes on with a recording, if it ends in `world` and was made under the same rules.
    pub(crate) fn go_on(replay: Replay, world: &World) -> Option<Self> {
        let fresh = Self::new(replay.origin.clone(), world).replay;
        let rules = |replay: &Replay| (replay.game_version.clone(), replay.facts);
        if rules(&fresh) != rules(&replay) || replay.last_hash != fresh.hashes.first().copied() {
            return None;
        }
        Self::after(replay, u64::MAX).ok()
    }

    /// Goes on with a recording from after so many of its ticks, whether or not that leads to the world that is recorded next.
    pub fn after(replay: Replay, ticks: u64) -> Result<Self> {
        let Playback { mut replay, input, since_change, played, settled, .. } = Playback::from_tick(replay, ticks)?;
        replay.changes.truncate(settled);
        replay.hashes.truncate((played / HASH_EVERY) as usize + 1);
        Ok(Self { replay: Replay { ticks: played, ..replay }, held: input.players, unwritten: since_change })
    }

    /// How many ticks it has recorded.
    pub fn ticks(&self) -> u64 {
        self.replay.ticks
    }

    pub(crate) fn weight(&self) -> usize {
        self.replay.weight()
    }

    /// Records `input`, and has `tick` apply it. The input is stored first, so a panic's replay reaches the panic.
    pub fn record(&mut self, world: &mut World, input: &Input, tick: impl FnOnce(&mut World) -> Result) -> Result {
        for (player, now) in (0u8..).zip(&input.players).take(world.players()) {
            let own = usize::from(player);
            if std::mem::replace(&mut self.held[own].buttons, now.buttons) != now.buttons {
                self.write(Change::Buttons(player, now.buttons))?;
            }
            if std::mem::replace(&mut self.held[own].sticks, now.sticks) != now.sticks {
                self.write(Change::Sticks(player, now.sticks))?;
            }
            if bytemuck::cast_slice::<_, u8>(&self.held[own].pointers) != bytemuck::cast_slice::<_, u8>(&now.pointers) {
                let were = std::mem::replace(&mut self.held[own].pointers, now.pointers);
                for (index, (was, now)) in (0u8..).zip(were.iter().zip(&now.pointers)) {
                    if was != now {
                        self.write(Change::Pointer(player, index, *now))?;
                    }
                }
            }
        }
        for event in &input.events {
            self.write(if let Event::Message(message) = event {
                Change::Message(stored::write(message)?)
            } else {
                Change::Event(event)
            })?;
        }
        self.unwritten += 1;
        self.replay.ticks += 1;
        let ticked = tick(world);
        if self.replay.ticks.is_multiple_of(HASH_EVERY) {
            self.replay.hashes.push(world.hash().to_le_bytes());
        }
        ticked
    }

    #[inline(always)]
    fn write(&mut self, change: Change<&Event>) -> Result {
        /// Postcard hands over a byte or a few at a time, which a `Vec`'s own `extend` is slow to take.
        struct Bytes<'a>(&'a mut Vec<u8>);
        impl Extend<u8> for Bytes<'_> {
            #[inline(always)]
            fn extend<I: IntoIterator<Item = u8>>(&mut self, bytes: I) {
                bytes.into_iter().for_each(|byte| self.0.push(byte));
            }
        }
        let mut put = |change| postcard::to_extend(&change, Bytes(&mut self.replay.changes)).map(drop);
        let ran = if self.unwritten > 0 { put(Change::Run(std::mem::take(&mut self.unwritten))) } else { Ok(()) };
        ran.and_then(|()| put(change)).map_err(|cause| Error::about("can't record a message", cause))
    }

    /// The recording so far. Without the `world`, as after a panic in a tick, it has no final hash.
    pub fn replay(&self, world: Option<&World>) -> Replay {
        let score = world.map_or(0, World::best_score);
        Replay { last_hash: world.map(|world| world.hash().to_le_bytes()), score, ..self.replay.clone() }
    }
}

/// Feeds a replay's input to a world, and checks the world against its hashes.
#[derive(Clone)]
pub struct Playback {
    replay: Replay,
    input: Input,
    played: u64,
    /// How much of `changes` has been read.
    read: usize,
    /// How much of that comes before the run of ticks that is being played.
    settled: usize,
    /// Ticks to run before reading more.
    run: u64,
    /// Ticks that have run since the last change was read.
    since_change: u64,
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
