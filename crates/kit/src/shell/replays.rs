//! Opening a replay, and finding out whether it proves its score.

use dacapo_core::prelude::*;
use dacapo_core::replay::{Origin, Replay};
use dacapo_core::shell::{Errand, Slot};
use dacapo_core::{Error, Result};

use super::director::tell_of;
use super::flow::{Flow, Next, arrive, interject, show};
use crate::Scores;

/// How far the opened replay is trusted.
#[data(name = "kit.Proof")]
#[derive(Default, PartialEq)]
pub(crate) enum Proof {
    /// It is being played through, unseen.
    #[default]
    Checking,
    /// It reaches its score from the start of a game.
    Proved,
    /// It plays, but starts part of the way through.
    Partial,
    Failed(String),
}

/// Asks for a score's replay.
pub(crate) fn open(world: &mut World, name: &str) {
    world.request(Errand::OpenReplay(name.into()));
}

/// Takes a replay that was asked for or dropped on the window.
pub(super) fn receive(world: &mut World, name: &str, file: &[u8]) {
    let listed = world.value_mut::<Scores>().best.iter().find(|score| score.replay == name).map(|score| score.points);
    let opened = Replay::from_bytes(file).and_then(|replay| match replay.is_of_shell() {
        true => Err(Error::new("it is a recording of the menus too; play it with --replay")),
        // No limit of the engine's can vouch for a stranger's whole world.
        false if listed.is_none() && matches!(replay.origin(), Origin::Save(_)) => {
            Err(Error::new("it starts from a save; if you trust it, play it with --replay"))
        }
        false if listed.is_some_and(|points| points != replay.score()) => {
            Err(Error::new(format!("it is of a game that scored {}", replay.score())))
        }
        false => world.replay_run(Slot::Opened, replay),
    });
    let proof = failure(world, opened).unwrap_or_default();
    Flow::of_mut(world).opened = (name.into(), listed.is_some(), proof);
    let (playing, looking) = (world.state() == "play", matches!(world.state(), "splash" | "attract" | "watch"));
    if playing {
        super::game::pause(world);
    } else if looking {
        arrive(world, Next::Title);
    }
    interject(world, "replay", playing.then_some("pause").or(looking.then_some("title")));
}

fn failure(world: &mut World, result: Result) -> Option<Proof> {
    result.err().map(|cause| {
        world.end_run(Slot::Opened);
        Proof::Failed(cause.to_string())
    })
}

/// Plays some more of the opened replay: as much as a tick has time for, going by the size of its world.
pub(super) fn check(world: &mut World) {
    let Some(run) = world.run_in(Slot::Opened).filter(|_| Flow::of(world).opened.2 == Proof::Checking) else { return };
    let ticks = (30_000 / (run.sprite_count() + 50)).max(1);
    let played = (0..ticks).try_for_each(|_| world.tick_run(Slot::Opened, &Input::NONE));
    let verdict = failure(world, played).or_else(|| {
        let playback = world.playback_in(Slot::Opened).filter(|playback| playback.is_over())?;
        Some(if playback.replay().is_proof() { Proof::Proved } else { Proof::Partial })
    });
    Flow::of_mut(world).opened.2 = verdict.unwrap_or_default();
}

pub(super) fn watch(world: &mut World) {
    let Some(replay) = world.playback_in(Slot::Opened).map(|playback| playback.replay().clone()) else { return };
    let started = world.replay_run(Slot::Watched, replay);
    if tell_of(world, started) {
        show(world, Slot::Watched);
        arrive(world, Next::Screen("watch".into()));
    }
}
