//! Going back and forth in a recording, from snapshots that are kept in bounded memory.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use dacapo_core::facts::Facts;
use dacapo_core::replay::{Playback, Recorder, Replay};
use dacapo_core::stored::Kept;
use dacapo_core::{Event, Result, World};
use web_time::Instant;

use super::{Driver, Session};

/// About the most bytes that the snapshots take.
const ROOM: usize = 256 << 20;

/// Snapshots that are spread through a recording. When they fill their room, every other one goes.
pub(crate) struct Snapshots {
    /// Each with its weight, by tick.
    worlds: BTreeMap<u64, (World, usize)>,
    /// One is taken once the ticks since the last would take this long to run again.
    spacing: Duration,
    /// How many have been taken, and the weight of the last that was weighed.
    taken: u64,
    weight: usize,
    total: usize,
    /// What the ticks since the last one took.
    unsaved: Duration,
    /// Every tick up to this one has been offered.
    reach: u64,
}

impl Default for Snapshots {
    fn default() -> Self {
        Self {
            worlds: BTreeMap::new(),
            spacing: Duration::from_millis(5),
            taken: 0,
            weight: 0,
            total: 0,
            unsaved: Duration::ZERO,
            reach: 0,
        }
    }
}

impl Snapshots {
    #[allow(clippy::disallowed_methods, reason = "the time only spaces them")]
    pub fn now() -> Instant {
        Instant::now()
    }

    /// Hears of a tick that has been run, and when it began.
    pub fn offer(&mut self, tick: u64, world: &World, began: Instant) {
        self.unsaved += began.elapsed();
        self.reach += u64::from(tick == self.reach + 1);
        if self.unsaved < self.spacing || self.worlds.contains_key(&tick) {
            return;
        }
        self.unsaved = Duration::ZERO;
        if self.taken.is_multiple_of(4) {
            self.weight = world.weight();
        }
        self.worlds.insert(tick, (world.clone(), self.weight));
        (self.taken, self.total) = (self.taken + 1, self.total + self.weight);
        while self.total > ROOM && self.worlds.len() > 2 {
            self.spacing *= 2;
            let mut stays = true;
            self.keep(|_| (stays ^= true, stays).1);
        }
    }

    /// Gives them assets that no tick can tell from those that they had.
    pub fn set_facts(&mut self, facts: &Arc<Facts>) {
        self.worlds.values_mut().for_each(|(world, _)| world.set_facts(facts.clone()));
    }

    fn keep(&mut self, mut stays: impl FnMut(u64) -> bool) {
        self.worlds.retain(|&tick, _| stays(tick));
        self.total = self.worlds.values().map(|(_, weight)| weight).sum();
    }
}

impl Session {
    /// The tick of the recording that the world is at, and the last that it can go to.
    pub fn position(&self) -> (u64, u64) {
        let at = self.recorder.ticks();
        (at, self.ahead().map_or(at, Replay::sound_ticks).max(at))
    }

    /// The recording, if the world may be part of the way through it.
    fn ahead(&self) -> Option<&Replay> {
        match &self.driver {
            Driver::Replay(playback, _) | Driver::Rewound(playback, _) => Some(playback.replay()),
            _ => None,
        }
    }

    /// The whole recording, with what is still to come after a rewind.
    pub fn tape(&self) -> Replay {
        self.ahead().cloned().unwrap_or_else(|| self.replay())
    }

    /// The world after so many of the recording's ticks, played from the latest that is at hand.
    pub fn world_at(&mut self, tape: &Replay, tick: u64) -> Result<World> {
        let snapshot = self.snapshots.as_ref().and_then(|snapshots| snapshots.worlds.range(..=tick).next_back());
        let snapshot = snapshot.map(|(&at, (world, _))| (at, world));
        let current = Some((self.recorder.ticks(), &self.world)).filter(|(at, _)| *at <= tick);
        let (from, mut world) = match current.into_iter().chain(snapshot).max_by_key(|(at, _)| *at) {
            Some((at, world)) => (at, world.clone()),
            None => (0, tape.origin().world(self.world.rules().clone())?),
        };
        let mut playback = Playback::from_tick(tape.clone(), from)?;
        self.snapshots.iter_mut().for_each(|snapshots| snapshots.unsaved = Duration::ZERO);
        loop {
            if playback.played() == tick {
                return Ok(world);
            }
            let Some(input) = playback.next_input()? else { return Ok(world) };
            let began = Snapshots::now();
            world.tick(input);
            self.snapshots.iter_mut().for_each(|snapshots| snapshots.offer(playback.played(), &world, began));
            self.departure = self.departure.take().or(playback.check(&world).err());
        }
    }

    /// Goes to a tick of the recording. Its input plays from there until [`play_on`](Self::play_on).
    pub fn seek(&mut self, tick: u64) -> Result {
        let (tape, tick) = (self.tape(), tick.min(self.position().1));
        self.snapshots.get_or_insert_default();
        let kept = match &self.driver {
            Driver::Rewound(_, kept) => kept.clone(),
            _ => self.world.kept_for(self.world.rules()),
        };
        if matches!(self.driver, Driver::Again(..)) {
            self.history = Some(self.recorder.clone());
        }
        let world = self.world_at(&tape, tick)?;
        self.go_to(tape, tick, world, kept)
    }

    fn go_to(&mut self, tape: Replay, tick: u64, world: World, kept: Kept) -> Result {
        self.hang_up();
        self.recorder = Recorder::after(tape.clone(), tick)?;
        self.driver = Driver::Rewound(Playback::from_tick(tape, tick)?.into(), kept);
        self.verifier.iter_mut().for_each(|verifier| verifier.go_to(&world));
        self.world = world;
        Ok(())
    }

    /// After a seek, goes back to the recording's end and gives the controls back.
    pub(super) fn catch_up(&mut self) -> Result {
        if matches!(self.driver, Driver::Rewound(..)) {
            self.seek(u64::MAX)?;
        }
        self.play_on()
    }

    /// Gives the controls back after a seek, and forgets the ticks that came later.
    pub fn play_on(&mut self) -> Result {
        let (at, end) = self.position();
        let Driver::Rewound(playback, kept) = &mut self.driver else { return Ok(()) };
        let kept = Some(std::mem::take(kept)).filter(|kept| *kept != self.world.kept_for(self.world.rules()));
        if let Some(input) = playback.next_input()? {
            // The world has asked for these already, and won't again.
            let is_answer = |event: &&Event| {
                matches!(
                    event,
                    Event::Message(_)
                        | Event::Saved(_)
                        | Event::LoadFailed(_)
                        | Event::Suspended(_)
                        | Event::File { .. }
                        | Event::Online(dacapo_core::online::Online::Possible)
                )
            };
            self.answers = input.events.iter().filter(is_answer).cloned().collect();
            // A shell must tell the host again which controls and settings are in force.
            self.answers.extend(self.world.rules().runs.as_ref().map(|_| Event::Loaded));
        }
        // What has been stored since isn't undone.
        self.answers.extend(kept.map(Event::Kept));
        self.driver = Driver::from(&self.flags, self.world.start().seed);
        if let Some(snapshots) = &mut self.snapshots {
            snapshots.keep(|tick| tick <= at);
            snapshots.reach = snapshots.reach.min(at);
        }
        if let Some(history) = &mut self.history {
            *history = Recorder::after(history.replay(None), history.ticks().saturating_sub(end - at))?;
        }
        Ok(())
    }
}

#[cfg(overlay)]
impl Session {
    /// About how many bytes the snapshots take.
    pub fn snapshots_weight(&self) -> usize {
        self.snapshots.as_ref().map_or(0, |snapshots| snapshots.total)
    }

    /// Takes the first snapshots that are missing, as for a replay that has just been opened, and checks the hashes on
    /// the way. Returns the tick that they now reach without a gap, unless that is the end.
    pub fn survey(&mut self) -> Result<Option<u64>> {
        const AT_ONCE: u64 = 120;
        let (end, reach) = (self.position().1, self.snapshots.get_or_insert_default().reach);
        if reach >= end {
            return Ok(None);
        }
        let (tape, goal) = (self.tape(), end.min(reach + AT_ONCE));
        self.world_at(&tape, goal)?;
        // The game's own world may have been a nearer start than any snapshot.
        self.snapshots.get_or_insert_default().reach = goal;
        Ok(Some(goal))
    }

    /// Ends the game as closing the window would, and puts a replay in its place. From then on nothing is stored, as with `--replay`.
    pub fn open_tape(&mut self, path: &std::path::Path) -> Result {
        let named = |cause| dacapo_core::Error::about(path.display(), cause);
        let tape = Replay::from_bytes(&crate::storage::read(path)?).map_err(named)?;
        let (_, world) = Playback::new(tape.clone(), self.rules.clone()).map_err(named)?;
        self.catch_up().and_then(|()| self.put_away()).and_then(|()| self.wind_up())?;
        (self.flags.replay, self.flags.record, self.flags.dev, self.departure, self.quit) =
            (Some(path.into()), None, None, None, false);
        self.suspending = None;
        self.storage = crate::storage::Storage::new(Box::<crate::storage::Memory>::default());
        (self.snapshots, self.history, self.verifier, self.answers) =
            (Some(Snapshots::default()), None, None, Vec::new());
        self.devices.bind(&world.rules().bindings, world.players(), &[]);
        self.go_to(tape, 0, world.clone(), world.kept_for(world.rules()))
    }
}

#[cfg(all(test, overlay))]
mod tests {
    use crate::prelude::*;

    #[behavior]
    struct Breeder;

    impl Behavior for Breeder {
        fn tick(&mut self, world: &mut World) {
            let (litter, at) = (world.tune("litter", 0.0, 0.0..=9.0), world.random().direction());
            (0..litter as u32).for_each(|_| _ = world.spawn(()).at(at));
        }
    }

    fn game(seed: u64) -> Test {
        Game::new("Timeline").seed(seed).setup(|world| _ = world.add(Breeder)).test()
    }

    #[test]
    fn an_opened_replay_is_surveyed_to_its_end_in_bounded_memory() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut played, mut test) = (folder.path().join("long.replay"), game(1), game(2));
        let middle = played.set_tuning("litter", 9.0).run(2001).hash();
        std::fs::write(&path, played.run(1999).replay().to_bytes()).unwrap();
        test.run(50).session.open_tape(&path).unwrap();
        assert_eq!(test.session.position(), (0, 4000));
        // So close that they can't all fit.
        let close = std::time::Duration::from_nanos(100);
        test.session.snapshots.as_mut().unwrap().spacing = close;
        while test.session.survey().unwrap().is_some() {}

        let snapshots = test.session.snapshots.as_ref().unwrap();
        assert!(snapshots.spacing > close && snapshots.total <= super::ROOM, "{} bytes", snapshots.total);
        assert!(snapshots.worlds.len() > 10 && snapshots.reach == 4000);
        assert_eq!([test.seek(4000).hash(), test.seek(2001).hash()], [played.hash(), middle]);
    }
}
