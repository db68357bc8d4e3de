//! Two players over UDP. Each runs ahead on a guess at the other's controls, and goes back when the guess was wrong.
//!
//! A [`Link`] gives the controls that both sides have agreed on, tick by tick, and a world to show meanwhile.

#![allow(clippy::disallowed_methods, reason = "the clock times packets, and reaches no tick")]

mod address;
mod duet;
mod lobby;
mod rollback;
mod wire;

use std::sync::Arc;
use std::time::Duration;

use dacapo_core::online::Role;
use dacapo_core::rules::Rules;
use dacapo_core::{Controls, Error, Start, World};

use self::duet::Duet;
use self::lobby::Lobby;

/// What one side brings to a match.
pub struct Terms {
    /// Who it is, and where.
    pub role: Role,
    /// The game's rules.
    pub rules: Arc<Rules>,
    /// What a host offers. A guest takes the host's instead, if it has the same size and options.
    pub start: Start,
    /// How many ticks its own controls wait, which makes for fewer wrong guesses.
    pub delay: usize,
    /// How long a host waits for a guest, if not for ever.
    pub patience: Option<Duration>,
}

/// What has come of a link, in order.
#[derive(Debug)]
pub enum News {
    /// The host is listening, and can be reached at these addresses.
    Listening(String),
    /// Something to tell the player, which ends nothing.
    Notice(String),
    /// The match has begun.
    Began(Start),
    /// Both players' controls for the next tick.
    Tick([Controls; 2]),
    /// There will be no more.
    Ended(End),
}

/// Why a link has ended.
#[derive(Debug)]
pub enum End {
    /// The two worlds differed after this tick.
    Desync(u64),
    /// Anything else.
    Other(Error),
}

/// One side of a match, from before it begins until the other has heard goodbye.
pub struct Link(Stage);

enum Stage {
    Meeting(Box<Lobby>),
    Playing(Box<Duet>),
    Over,
}

impl Link {
    /// Starts to listen or to call. A failure comes as news.
    pub fn open(terms: Terms) -> Self {
        Self(Stage::Meeting(Lobby::new(terms).into()))
    }

    /// Sends and receives, and runs a tick ahead with these `controls` unless that would be too far. It never waits.
    ///
    /// `again` is given the world after each tick that is run again.
    pub fn advance(&mut self, controls: Controls, again: &mut dyn FnMut(&World)) -> Vec<News> {
        let mut news = Vec::new();
        match &mut self.0 {
            Stage::Meeting(lobby) => match lobby.poll(&mut news) {
                Ok(None) => {}
                Ok(Some(duet)) => self.0 = Stage::Playing(duet.into()),
                Err(cause) => {
                    news.push(News::Ended(End::Other(cause)));
                    self.0 = Stage::Over;
                }
            },
            Stage::Playing(duet) if duet.has_parted() => self.0 = Stage::Over,
            Stage::Playing(duet) => duet.advance(controls, again, &mut news),
            Stage::Over => {}
        }
        news
    }

    /// The world as it is guessed to be now, and whether the last [`advance`](Self::advance) ticked it.
    pub fn ahead(&mut self) -> Option<(&mut World, bool)> {
        if let Stage::Playing(duet) = &mut self.0 { duet.ahead() } else { None }
    }

    /// The controls of the ticks that have been run ahead, up to any that panicked.
    pub fn guesses(&self) -> Vec<[Controls; 2]> {
        if let Stage::Playing(duet) = &self.0 { duet.rollback.guesses().collect() } else { Vec::new() }
    }

    /// Starts to say goodbye. Go on calling [`advance`](Self::advance) until it [is over](Self::is_over), so that the other
    /// side gets all the ticks that this one has had.
    pub fn leave(&mut self) {
        match &mut self.0 {
            Stage::Playing(duet) => duet.leave(None),
            _ => self.0 = Stage::Over,
        }
    }

    /// Whether its socket is closed.
    pub fn is_over(&self) -> bool {
        matches!(self.0, Stage::Over)
    }
}
