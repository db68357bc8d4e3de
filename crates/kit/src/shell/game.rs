//! The start and the end of a player's game.

use dacapo_core::analysis::SONG;
use dacapo_core::prelude::*;
use dacapo_core::replay::{Origin, Replay};
use dacapo_core::shell::{Errand, Slot};

use super::director::tell_of;
use super::flow::{Flow, Next, arrive, go, is_changing, show};
use super::{kit, online};
use crate::records::Progress;
use crate::verbs::Reached;
use crate::{Outcome, Score, Scores, Settings};

/// Starts a game: as the player has chosen, or as the `rival`'s was.
pub(super) fn begin(world: &mut World, rival: Option<Replay>) {
    let chosen = next_start(world);
    let start =
        if let Some(Origin::Start(start)) = rival.as_ref().map(Replay::origin) { start.clone() } else { chosen };
    Flow::of_mut(world).mail.clear();
    world.end_run(Slot::Ghost);
    let started = rival
        .map_or(Ok(()), |rival| world.replay_run(Slot::Ghost, rival))
        .and_then(|()| world.start_run(Slot::Played, start));
    if !tell_of(world, started) {
        return arrive(world, Next::Title);
    }
    take_up(world);
    enter(world);
}

/// The start that the player has chosen, with a new seed.
pub(super) fn next_start(world: &mut World) -> Start {
    let flow = Flow::of_mut(world);
    flow.games += 1;
    Start { seed: flow.choice.seed.wrapping_add(flow.games - 1), ..flow.choice.clone() }
}

/// Works toward a game of a song that the player has brought. If one is in progress, they are asked first.
pub(super) fn follow_song(world: &mut World) {
    let Some(song) = Flow::of(world).song.clone().filter(|_| !is_changing(world) && !online::is_engaged(world)) else {
        return;
    };
    match world.state() {
        // It has been brought again, to be heard.
        _ if Flow::of(world).live && world.game().option(SONG) == Some(&song) => Flow::of_mut(world).song = None,
        "play" => pause(world),
        "splash" | "attract" | "watch" => arrive(world, Next::Title),
        _ => {
            let level = kit(world).levels.as_ref().map(|levels| (levels.option.clone(), levels.values[0].clone()));
            Flow::of_mut(world).song = None;
            Flow::of_mut(world).choice.options.extend(level.into_iter().chain([(SONG.into(), song)]));
            go(world, Next::NewGame);
        }
    }
}

/// Works toward giving the game a file that the player has brought.
pub(super) fn follow_file(world: &mut World) {
    if Flow::of(world).file.is_none() || is_changing(world) || online::is_engaged(world) {
        return;
    }
    match world.state() {
        "play" => {
            let flow = Flow::of_mut(world);
            flow.mail.extend(flow.file.take());
        }
        "splash" | "attract" | "watch" => arrive(world, Next::Title),
        _ => go(world, if Flow::of(world).live { Next::Resume } else { Next::NewGame }),
    }
}

/// Has the next game take the song that a start has, in a game that takes songs.
pub(super) fn choose_song_of(flow: &mut Flow, start: &Start) {
    flow.choice.options.extend(start.options.get(SONG).map(|song| (SONG.into(), song.clone())));
}

/// Takes up a game that was suspended or saved.
pub(super) fn resume(world: &mut World, file: &[u8]) {
    let resumed = world.resume_runs(file);
    if tell_of(world, resumed) {
        Flow::of_mut(world).mail = vec![Event::Loaded];
        take_up(world);
    }
}

pub(super) fn take_up(world: &mut World) {
    let (run, kit) = (world.game(), kit(world));
    let first = kit.levels.as_ref().and_then(|levels| run.option(&levels.option)).map(String::from);
    let (reached, choice) = (run.value::<Reached>().map(|reached| reached.0.clone()).or(first), run.start().clone());
    let (is_match, flow) = (world.seat().is_some(), Flow::of_mut(world));
    (flow.live, flow.reached) = (true, reached);
    if !is_match {
        flow.choice.players = choice.players;
    }
}

/// Hands the controls to the played run.
pub(super) fn enter(world: &mut World) {
    let start = world.game().start().clone();
    choose_song_of(Flow::of_mut(world), &start);
    // The menus, or a later game that was cut short, may have kept more than this run knows of.
    let (run, players) = (world.game(), if world.seat().is_some() { 1 } else { start.players });
    let kept = Some(world.kept_for(run.rules())).filter(|kept| *kept != run.kept_for(run.rules()));
    Flow::of_mut(world).mail.extend(kept.map(Event::Kept));
    let rebound = world.value_mut::<Settings>().rebound(players).into();
    world.request(Errand::GameControls(players, rebound));
    show(world, Slot::Played);
    arrive(world, Next::Root("play".into()));
}

/// Saves the game. A match can't be gone on with alone, and leaves what was saved before it.
pub(super) fn suspend(world: &mut World) {
    if world.seat().is_none() {
        world.request(Errand::Suspend);
    }
}

/// Stops the game where it is, and saves it. A match goes on behind the menu.
pub(super) fn pause(world: &mut World) {
    suspend(world);
    world.request(Errand::MenuControls);
    arrive(world, Next::Root("pause".into()));
}

/// Acts on what the played run's last tick has led to.
pub(super) fn follow(world: &mut World) {
    world.set_score(world.game().best_score());
    note_progress(world);
    if let Some(outcome) = world.game().value::<Outcome>().cloned() {
        finish(world, outcome);
        show_ending(world);
    }
}

/// Notes a level that the played run has just reached. It is saved then, and once a minute in case of a power cut.
fn note_progress(world: &mut World) {
    let reached = world.game().value::<Reached>().filter(|new| Flow::of(world).reached.as_ref() != Some(&new.0));
    if let Some(level) = reached.map(|reached| reached.0.clone()) {
        Flow::of_mut(world).reached = Some(level.clone());
        world.keep(|progress: &mut Progress| _ = progress.reached.insert(level));
        suspend(world);
    } else if world.game().ticks().is_multiple_of(Ticks::seconds(60.0).0.into()) && world.seat().is_none() {
        world.request(Errand::SuspendSoon);
    }
}

/// Each of the game's levels, and whether it can be started from.
pub(crate) fn open_levels(world: &World) -> Vec<(String, bool)> {
    let reached = |level| world.value::<Progress>().is_some_and(|progress| progress.reached.contains(level));
    let kit = kit(world);
    let levels = kit.levels.iter().flat_map(|levels| levels.values.iter().enumerate());
    levels.map(|(index, level)| (level.clone(), index == 0 || reached(level))).collect()
}

/// Shows how the played run went.
pub(super) fn show_ending(world: &mut World) {
    let (outcome, rank) = &Flow::of(world).ending;
    if let Some(jingles) = &kit(world).jingles {
        world.music_with(&jingles[usize::from(!outcome.won && *rank != Some(0))], Music { once: true, ..default() });
    }
    arrive(world, Next::Root("over".into()));
}

/// Ends the played run, which must stay in its slot until this tick is over. Its score is stored before it has a name.
pub(super) fn finish(world: &mut World, outcome: Outcome) {
    let (kit, points) = (kit(world), world.game().best_score());
    let rank = world.value_mut::<Scores>().rank_of(points).filter(|_| !kit.no_scores);
    if let Some(rank) = rank {
        let replay = format!("{points}-{:08x}", world.game().hash() as u32);
        let name = world.value_mut::<Settings>().name.clone();
        // In this order, stopping at any point leaves no score without its replay, and no game lost.
        world.request(Errand::KeepReplay(replay.clone()));
        let (note, mut unused) = (kit.note.map(|note| note(world.game())).unwrap_or_default(), None);
        world.keep(|scores: &mut Scores| unused = scores.insert(rank, Score { name, points, note, replay }));
        unused.into_iter().for_each(|replay| world.request(Errand::DropReplay(replay)));
    }
    if world.seat().is_some() {
        online::leave(world)
    } else {
        world.request(Errand::Discard)
    }
    world.request(Errand::MenuControls);
    let flow = Flow::of_mut(world);
    (flow.live, flow.ending) = (false, (outcome, rank));
}
