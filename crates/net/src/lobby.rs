//! Meeting: finding the other side, and making sure that it has the same game.

use std::hash::{BuildHasher, RandomState};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use dacapo_core::online::Role;
use dacapo_core::{Error, Result, Start, World};

use crate::duet::{Duet, REPEAT, SILENCE};
use crate::rollback::Rollback;
use crate::wire::{Identity, Packet, Peer, Wire};
use crate::{News, Terms, address};

/// How long a guest calls for.
const CALLING: Duration = Duration::from_secs(20);

pub struct Lobby {
    terms: Terms,
    identity: Identity,
    opened: Instant,
    /// The address that was typed, while it is being looked up.
    lookup: Option<JoinHandle<Result<SocketAddr>>>,
    wire: Option<Wire>,
    /// Whom a guest is calling, and when it next does.
    host: Option<(Peer, Instant)>,
    /// The last who was turned away, so that the player is told once.
    refused: Option<Peer>,
    met: Option<Met>,
}

/// One who has the same game, and has yet to show that packets get through both ways.
struct Met {
    peer: Peer,
    rollback: Rollback,
    since: Instant,
}

impl Lobby {
    pub fn new(mut terms: Terms) -> Self {
        // Whatever either side has saved stays out of it.
        terms.start = Start { players: 2, kept: Default::default(), state: None, ..terms.start };
        let (text, usual) = match terms.role.clone() {
            Role::Host(text) => (text, Ipv4Addr::UNSPECIFIED),
            Role::Guest(text) => (text, Ipv4Addr::LOCALHOST),
        };
        Self {
            identity: Identity::of(&terms.rules),
            terms,
            opened: Instant::now(),
            lookup: Some(std::thread::spawn(move || address::resolve(&text, usual))),
            wire: None,
            host: None,
            refused: None,
            met: None,
        }
    }

    /// Returns the match once it can begin.
    pub fn poll(&mut self, news: &mut Vec<News>) -> Result<Option<Duet>> {
        if let Some(lookup) = self.lookup.take_if(|lookup| lookup.is_finished()) {
            self.bind(lookup.join().map_err(|_| Error::new("the address can't be looked up"))??, news)?;
        }
        self.check_time()?;
        let Some(wire) = self.wire.take() else { return Ok(None) };
        for (from, packet) in wire.receive() {
            match (packet, &mut self.met) {
                (Packet::Rollback(message), Some(met)) if met.peer == from => met.rollback.receive(message),
                (packet, _) if self.host.is_some_and(|(host, _)| host == from) => {
                    self.hear_host(&wire, from, packet)?
                }
                (packet, _) if self.host.is_none() => self.hear_guest(&wire, from, packet, news)?,
                _ => {}
            }
        }
        if let Some((host, due)) = self.host.as_mut().filter(|(_, due)| self.met.is_none() && *due <= Instant::now()) {
            wire.send(*host, &Packet::Hello(self.identity.clone()));
            *due = Instant::now() + REPEAT;
        }
        let is_ready = self.met.as_mut().map(|met| met.rollback.poll());
        match self.met.take_if(|met| is_ready != Some(Ok(false)) || met.since.elapsed() > SILENCE) {
            Some(Met { peer, rollback, .. }) if is_ready == Some(Ok(true)) => {
                news.push(News::Began(self.terms.start.clone()));
                return Ok(Some(Duet::new(wire, peer, rollback)));
            }
            _ => self.wire = Some(wire),
        }
        Ok(None)
    }

    fn bind(&mut self, address: SocketAddr, news: &mut Vec<News>) -> Result {
        if let Role::Host(_) = self.terms.role {
            let (wire, own) = Wire::bind(address)?;
            news.push(News::Listening(address::describe(own)));
            self.wire = Some(wire);
            return Ok(());
        }
        let own = match address.ip() {
            own if own.is_loopback() => own,
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        self.wire = Some(Wire::bind((own, 0).into())?.0);
        self.host = Some((Peer { address, key: RandomState::new().hash_one(address) }, Instant::now()));
        Ok(())
    }

    fn check_time(&self) -> Result {
        let (most, failure) = match &self.terms.role {
            Role::Host(_) => (self.terms.patience, "nobody has joined".into()),
            Role::Guest(host) => (Some(CALLING), format!("no host has answered at {host:?}")),
        };
        match most.filter(|most| self.opened.elapsed() > *most) {
            Some(most) => Err(Error::new(format!("{failure} in {} seconds", most.as_secs()))),
            None => Ok(()),
        }
    }

    fn hear_guest(&mut self, wire: &Wire, from: Peer, packet: Packet, news: &mut Vec<News>) -> Result {
        let difference = match packet {
            Packet::Hello(other) if other != self.identity => {
                wire.send(from, &Packet::Differs(self.identity.clone()));
                self.identity.difference(&other)
            }
            Packet::Hello(_) => {
                if self.met.is_none() {
                    self.meet(wire, from)?;
                }
                if let Some(met) = self.met.as_ref().filter(|met| met.peer == from) {
                    wire.send(from, &Packet::Welcome(self.terms.start.clone(), met.rollback.world.hash()));
                }
                return Ok(());
            }
            Packet::Bye(..) if self.met.take_if(|met| met.peer == from).is_some() => OTHER_START.into(),
            _ => return Ok(()),
        };
        if self.refused.replace(from) != Some(from) {
            news.push(News::Notice(format!("{} can't join: they have {difference}", from.address.ip())));
        }
        Ok(())
    }

    fn hear_host(&mut self, wire: &Wire, host: Peer, packet: Packet) -> Result {
        let difference = match packet {
            Packet::Differs(other) => self.identity.difference(&other),
            Packet::Full => return Err(Error::new("the host has a match going already")),
            Packet::Welcome(start, hash) if self.met.is_none() => {
                let own = &mut self.terms.start;
                if start.options.keys().eq(own.options.keys()) {
                    (own.seed, own.options) = (start.seed, start.options);
                }
                if self.meet(wire, host)?.rollback.world.hash() == hash {
                    return Ok(());
                }
                wire.send(host, &Packet::Bye(0, None));
                OTHER_START.into()
            }
            _ => return Ok(()),
        };
        Err(Error::new(format!("can't join: the host has {difference}")))
    }

    fn meet(&mut self, wire: &Wire, peer: Peer) -> Result<&Met> {
        let Terms { role, rules, start, delay, .. } = &self.terms;
        let world = World::new(rules.clone(), start.clone());
        let rollback = Rollback::new(world, role.seat(), *delay, wire.try_clone()?, peer)?;
        Ok(self.met.insert(Met { peer, rollback, since: Instant::now() }))
    }
}

const OTHER_START: &str = "another build of the game, whose world starts differently";
