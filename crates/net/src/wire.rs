//! Packets, and the socket that carries them.
//!
//! A packet is `MAGIC`, then a key and a [`Packet`] in postcard, then the XXH3 of all that. The guest picks the key at random.
//! It tells a match's packets from strays, and hides nothing.

use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};

use dacapo_core::rules::Rules;
use dacapo_core::{Error, Result, Start};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8] = b"DACAPOnt";

/// The first two keep their places and their shapes for good, so that any two versions can say how they differ.
#[derive(Serialize, Deserialize)]
pub enum Packet {
    Hello(Identity),
    /// The host is this instead.
    Differs(Identity),
    Full,
    /// The start, and the hash of the world that the host has made of it.
    Welcome(Start, u64),
    Rollback(ggrs::Message),
    /// A tick, and the hash after it.
    Check(u64, u64),
    /// The sender is leaving after so many ticks, perhaps for a desync after this one.
    Bye(u64, Option<u64>),
}

/// What two sides must have in common.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    game: String,
    version: String,
    engine: String,
    facts: u64,
}

impl Identity {
    pub fn of(rules: &Rules) -> Self {
        let (game, version) = (rules.name.clone(), rules.version.clone());
        Self { game, version, engine: env!("CARGO_PKG_VERSION").into(), facts: rules.facts.fingerprint() }
    }

    /// How `other` differs, to follow "has".
    pub fn difference(&self, other: &Self) -> String {
        let pairs = [
            ("the game", &other.game, &self.game),
            ("version", &other.version, &self.version),
            ("Dacapo", &other.engine, &self.engine),
        ];
        match pairs.into_iter().find(|(_, theirs, ours)| theirs != ours) {
            Some((what, theirs, ours)) => {
                format!("{what} {:?}, and this is {ours:?}", theirs.chars().take(60).collect::<String>())
            }
            None => "other assets: their names, sizes, timings or numbers differ".into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Peer {
    pub address: SocketAddr,
    pub key: u64,
}

pub struct Wire(UdpSocket);

impl Wire {
    pub fn bind(own: SocketAddr) -> Result<(Self, SocketAddr)> {
        let bound = UdpSocket::bind(own).and_then(|socket| {
            socket.set_nonblocking(true)?;
            socket.local_addr().map(|own| (Self(socket), own))
        });
        bound.map_err(|cause| Error::about(format!("can't listen on {own}"), cause))
    }

    pub fn try_clone(&self) -> Result<Self> {
        self.0.try_clone().map(Self).map_err(Error::new)
    }

    /// One that can't be sent is as good as lost on the way.
    pub fn send(&self, to: Peer, packet: &Packet) {
        if let Ok(mut bytes) = postcard::to_extend(&(to.key, packet), MAGIC.to_vec()) {
            bytes.extend(xxh3_64(&bytes).to_le_bytes());
            _ = self.0.send_to(&bytes, to.address);
        }
    }

    /// What has come, but for anything that isn't a packet.
    pub fn receive(&self) -> Vec<(Peer, Packet)> {
        /// A flood mustn't hold up the frame.
        const MOST: usize = 512;
        let (mut buffer, mut packets) = ([0; 16 << 10], Vec::new());
        for _ in 0..MOST {
            match self.0.recv_from(&mut buffer) {
                Ok((size, address)) => {
                    packets.extend(open(&buffer[..size]).map(|(key, packet)| (Peer { address, key }, packet)))
                }
                Err(cause) if cause.kind() == ErrorKind::WouldBlock => break,
                // Windows reports here a packet that was too long, or one of ours that found nobody.
                Err(_) => {}
            }
        }
        packets
    }
}

fn open(bytes: &[u8]) -> Option<(u64, Packet)> {
    let (sealed, _) = bytes.split_last_chunk().filter(|(sealed, sum)| xxh3_64(sealed) == u64::from_le_bytes(**sum))?;
    postcard::from_bytes(sealed.strip_prefix(MAGIC)?).ok()
}
