//! Recording a run.

use super::{Change, HASH_EVERY, Origin, Playback, Replay};
use crate::stored;
use crate::{Controls, Error, Event, Input, Result, World};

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

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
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
