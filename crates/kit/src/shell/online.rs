//! A match over a network, from asking for one to its end.

use dacapo_core::online::{Online, Role};
use dacapo_core::prelude::*;
use dacapo_core::shell::{Errand, Slot};

use super::director::{tell, tell_of};
use super::flow::{Flow, Next, arrive, go};
use super::game;
use crate::Outcome;

#[data(name = "kit.Lobby")]
#[derive(Default)]
pub(crate) struct Lobby {
    /// Whether matches can be played here.
    pub is_possible: bool,
    /// The part that this side has asked for. It stays until the title, for a rematch.
    pub role: Option<Role>,
    /// It is waiting for the other side; and where a guest can call, once that is known.
    pub waiting: Option<String>,
    is_on: bool,
}

impl Lobby {
    pub fn of(world: &World) -> Option<&Self> {
        world.value()
    }
}

/// Whether a match is under way.
pub(crate) fn is_on(world: &World) -> bool {
    Lobby::of(world).is_some_and(|lobby| lobby.is_on)
}

/// Whether the player has asked for a match, and hasn't been back to the title since. Until then no other game may start, since one
/// that was suspended isn't at hand.
pub(super) fn is_engaged(world: &World) -> bool {
    Lobby::of(world).is_some_and(|lobby| lobby.role.is_some())
}

/// Whether a match is under way or being waited for.
pub(super) fn is_busy(world: &World) -> bool {
    Lobby::of(world).is_some_and(|lobby| lobby.is_on || lobby.waiting.is_some())
}

/// Starts to listen or to call.
pub(super) fn connect(world: &mut World, role: Role) {
    let start = game::next_start(world);
    let lobby = world.value_mut::<Lobby>();
    (lobby.role, lobby.waiting) = (Some(role.clone()), Some(String::new()));
    world.request(Errand::Connect(role, start.into()));
    arrive(world, Next::Root("waiting".into()));
}

/// Stops waiting, or leaves the match.
pub(crate) fn leave(world: &mut World) {
    if is_busy(world) {
        let lobby = world.value_mut::<Lobby>();
        (lobby.waiting, lobby.is_on) = (None, false);
        world.request(Errand::Leave);
    }
}

/// Back at the title, takes up again any game that was suspended before the match.
pub(super) fn forget(world: &mut World) {
    leave(world);
    if is_engaged(world) && world.value_mut::<Lobby>().role.take().is_some() && !Flow::of(world).live {
        world.request(Errand::Resume);
    }
}

pub(super) fn hear(world: &mut World, news: Online) {
    let (is_on, lobby) = (is_on(world), world.value_mut::<Lobby>());
    match news {
        Online::Possible => lobby.is_possible = true,
        Online::Asked(role) => {
            arrive(world, Next::Title);
            connect(world, role);
        }
        Online::Listening(addresses) => lobby.waiting.iter_mut().for_each(|waiting| waiting.clone_from(&addresses)),
        Online::Began(start) if lobby.waiting.is_some() => {
            let seat = lobby.role.as_ref().map_or(0, Role::seat);
            (lobby.waiting, lobby.is_on) = (None, true);
            world.end_run(Slot::Ghost);
            let started = world.start_match(*start, seat);
            if !tell_of(world, started) {
                return arrive(world, Next::Title);
            }
            game::take_up(world);
            game::enter(world);
            tell(world, tr("kit-you-are-player").with("number", seat + 1));
        }
        Online::Tick(changes) if is_on => {
            let held =
                |player: usize| changes[player].as_deref().copied().unwrap_or(world.game().player(player).controls());
            let ticked = world.tick_run(Slot::Played, &[held(0), held(1)].into());
            tell_of(world, ticked);
            game::follow(world);
        }
        Online::Ended(cause) if is_on => {
            tell(world, cause);
            game::finish(world, Outcome::lost());
            game::show_ending(world);
        }
        Online::Ended(cause) if lobby.waiting.is_some() => {
            tell(world, cause);
            leave(world);
            go(world, Next::Title);
        }
        Online::Began(_) | Online::Tick(_) | Online::Ended(_) => {}
    }
}
