//! What the kit keeps for a player. Each is a world-wide value of the shell.

use std::collections::BTreeSet;

use dacapo_core::bindings::Binding;
use dacapo_core::prelude::*;

/// The player's settings. A screen can change them, and they then take effect and are stored.
#[data(name = "kit.Settings")]
#[derive(PartialEq)]
pub struct Settings {
    /// The volume of everything, from 0 to 1.
    pub volume: f32,
    /// That of the music.
    pub music: f32,
    /// That of the rest.
    pub effects: f32,
    /// What they listen on, unless that is left to the platform.
    pub output: Option<Output>,
    /// Whether the game fills the display, once they have chosen.
    pub fullscreen: Option<bool>,
    /// The tag of their language, unless that is left to the system.
    pub language: Option<String>,
    /// The name that their next score goes under.
    pub name: String,
    /// What they host matches on: a port, or an address with one.
    pub port: String,
    /// The host that they last joined.
    pub address: String,
    /// Their own keys, for playing alone and for playing together.
    pub(crate) rebound: [Vec<Binding>; 2],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 1.0,
            music: 1.0,
            effects: 1.0,
            output: None,
            fullscreen: None,
            language: None,
            name: String::new(),
            port: dacapo_core::online::PORT.to_string(),
            address: String::new(),
            rebound: default(),
        }
    }
}

impl Settings {
    pub(crate) fn rebound(&self, players: u8) -> &[Binding] {
        &self.rebound[usize::from(players > 1)]
    }
}

/// The best games, from the highest score.
#[data(name = "kit.Scores")]
#[derive(Default)]
pub struct Scores {
    /// Up to ten.
    pub best: Vec<Score>,
}

/// A game that is among the best.
#[data(name = "kit.Score")]
#[derive(PartialEq)]
pub struct Score {
    /// Who played it.
    pub name: String,
    /// The highest that its score was.
    pub points: i64,
    /// How far it got, in the game's words.
    pub note: String,
    /// The name that its replay is stored under.
    pub replay: String,
}

impl Scores {
    const MOST: usize = 10;

    /// Where a score would go, from 0. It goes below any that it only equals.
    pub(crate) fn rank_of(&self, points: i64) -> Option<usize> {
        Some(self.best.partition_point(|other| other.points >= points)).filter(|&rank| rank < Self::MOST && points > 0)
    }

    /// Returns the replay that no score needs any more, if there is one.
    pub(crate) fn insert(&mut self, rank: usize, score: Score) -> Option<String> {
        self.best.insert(rank, score);
        let fallen = if self.best.len() > Self::MOST { self.best.pop() } else { None };
        fallen.map(|fallen| fallen.replay).filter(|replay| self.best.iter().all(|score| score.replay != *replay))
    }
}

/// The levels that have been reached.
#[data(name = "kit.Progress")]
#[derive(Default)]
pub(crate) struct Progress {
    pub reached: BTreeSet<String>,
}
