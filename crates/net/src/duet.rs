//! A match under way: agreeing on ticks, comparing the two worlds, and parting.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use dacapo_core::{Controls, Error, World};

use crate::rollback::{Rollback, lost};
use crate::wire::{Packet, Peer, Wire};
use crate::{End, News};

/// After this long with no word, the other side is taken to be gone.
pub const SILENCE: Duration = Duration::from_secs(10);
/// What must be answered is sent this often.
pub const REPEAT: Duration = Duration::from_millis(50);
/// The longest that a goodbye takes.
const PARTING: Duration = Duration::from_secs(2);
/// The player is told of a wait that is this long.
const NOTICED: Duration = Duration::from_secs(1);

pub struct Duet {
    wire: Wire,
    peer: Peer,
    pub rollback: Rollback,
    ticked: bool,
    /// When a tick was last agreed on, and whether the player has been told of the wait since.
    progress: (Instant, bool),
    /// The latest hashes by tick: this side's, and the other's.
    hashes: [BTreeMap<u64, u64>; 2],
    /// The other side has left after so many ticks, as was heard then.
    left: Option<(u64, Instant)>,
    leaving: Option<Leaving>,
}

struct Leaving {
    since: Instant,
    next_bye: Instant,
    desync: Option<u64>,
}

impl Duet {
    pub fn new(wire: Wire, peer: Peer, rollback: Rollback) -> Self {
        let progress = (Instant::now(), false);
        Self { wire, peer, rollback, ticked: false, progress, hashes: Default::default(), left: None, leaving: None }
    }

    pub fn ahead(&mut self) -> Option<(&mut World, bool)> {
        self.leaving.is_none().then_some((&mut self.rollback.world, self.ticked))
    }

    pub fn advance(&mut self, controls: Controls, again: &mut dyn FnMut(&World), news: &mut Vec<News>) {
        let heard = self.receive();
        if let Some(Leaving { next_bye, desync, .. }) = &mut self.leaving {
            // This sends again any controls that the other side lacks.
            _ = self.rollback.poll();
            if *next_bye <= Instant::now() {
                self.wire.send(self.peer, &Packet::Bye(self.rollback.agreed, *desync));
                *next_bye = Instant::now() + REPEAT;
            }
        } else if let Err(end) = self.play(controls, again, news).and(heard) {
            self.leave(if let End::Desync(tick) = end { Some(tick) } else { None });
            news.push(News::Ended(end));
        }
    }

    /// It fails if the other side has found a desync.
    fn receive(&mut self) -> Result<(), End> {
        let mut heard = Ok(());
        for (from, packet) in self.wire.receive() {
            match packet {
                Packet::Hello(_) if from != self.peer => self.wire.send(from, &Packet::Full),
                _ if from != self.peer => {}
                Packet::Rollback(message) => self.rollback.receive(message),
                Packet::Check(tick, hash) => self.note_hash(1, tick, hash),
                Packet::Bye(ticks, desync) => {
                    self.left.get_or_insert((ticks, Instant::now()));
                    heard = heard.and(desync.map_or(Ok(()), |tick| Err(End::Desync(tick))));
                }
                _ => {}
            }
        }
        heard
    }

    fn play(&mut self, controls: Controls, again: &mut dyn FnMut(&World), news: &mut Vec<News>) -> Result<(), End> {
        self.ticked = self.rollback.advance(controls, again).map_err(End::Other)?;
        while let Some((controls, hash)) = self.rollback.next_agreed() {
            news.push(News::Tick(controls));
            self.progress = (Instant::now(), false);
            if let Some(hash) = hash {
                self.wire.send(self.peer, &Packet::Check(self.rollback.agreed, hash));
                self.note_hash(0, self.rollback.agreed, hash);
            }
        }
        let [own, other] = &self.hashes;
        if let Some((tick, _)) = own.iter().find(|(tick, hash)| other.get(tick).is_some_and(|other| other != *hash)) {
            return Err(End::Desync(*tick));
        }
        if self.left.is_some_and(|(ticks, since)| self.rollback.agreed >= ticks || since.elapsed() > PARTING) {
            return Err(End::Other(Error::new("the other player has left")));
        }
        let waited = self.progress.0.elapsed();
        if waited > NOTICED && !std::mem::replace(&mut self.progress.1, true) {
            news.push(News::Notice("Waiting for the other player".into()));
        }
        if waited > SILENCE { Err(End::Other(lost())) } else { Ok(()) }
    }

    fn note_hash(&mut self, side: usize, tick: u64, hash: u64) {
        self.hashes[side].insert(tick, hash);
        if self.hashes[side].len() > 16 {
            self.hashes[side].pop_first();
        }
    }

    pub fn leave(&mut self, desync: Option<u64>) {
        self.leaving.get_or_insert(Leaving { since: Instant::now(), next_bye: Instant::now(), desync });
    }

    /// Whether both have said goodbye, this side a few times in case of loss, or else the time for that is up.
    pub fn has_parted(&self) -> bool {
        let most = if self.left.is_some() { REPEAT * 3 } else { PARTING };
        self.leaving.as_ref().is_some_and(|leaving| leaving.since.elapsed() > most)
    }
}
