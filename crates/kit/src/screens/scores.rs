//! The best games, and their replays.

use dacapo_core::analysis::SONG;
use dacapo_core::facts::AssetId;
use dacapo_core::prelude::*;
use dacapo_core::replay::Origin;
use dacapo_core::shell::{Errand, Slot};

use super::back;
use crate::shell::{self, Flow, Next, Proof, kit};
use crate::theme::figure;
use crate::{Entry, Score, Scores, Ui};

/// A stranger's text, which mustn't pass for a phrase.
fn plain(text: &str) -> String {
    text.replace(char::is_control, "")
}

fn name(score: &Score) -> String {
    if score.name.is_empty() { tr("kit-player").into() } else { score.name.clone() }
}

/// The table of scores. Choosing one opens its replay.
pub fn scores(ui: &mut Ui) {
    let best = ui.value_mut::<Scores>().best.clone();
    ui.width(470.0);
    ui.heading(tr("kit-high-scores"));
    let entries = best.iter().enumerate().map(|(rank, score)| Entry {
        lead: (rank + 1).to_string(),
        text: name(score),
        note: score.note.clone(),
        value: figure(score.points),
    });
    let rows = if ui.screen().size().y > ui.screen().size().x { 10 } else { 7 };
    if let Some(rank) = ui.list(rows, entries) {
        shell::open_replay(ui, &best[rank].replay);
    }
    ui.note(match (best.is_empty(), kit(ui).ghost) {
        (true, _) => tr("kit-no-scores"),
        (_, Some(_)) => tr("kit-watch-race-or-share"),
        (_, None) => tr("kit-watch-or-share"),
    });
    ui.row(|ui| {
        back(ui);
        if ui.button(tr("kit-open-a-replay")) {
            ui.request(Errand::AskForReplay);
        }
    });
}

/// A score's replay or a friend's: whether it proves its score, and the ways to watch, race and share it.
pub fn replay(ui: &mut Ui) {
    let (file, stored, proof) = Flow::of(ui).opened.clone();
    let score = ui.value_mut::<Scores>().best.iter().find(|score| stored && score.replay == file).cloned();
    let playback = ui.playback_in(Slot::Opened);
    let points = score.as_ref().map(|score| score.points).or(playback.map(|playback| playback.replay().score()));
    let (played, ticks) = playback.map_or((0, 0), |playback| (playback.played(), playback.replay().ticks()));
    let start = playback.and_then(|playback| {
        if let Origin::Start(start) = playback.replay().origin() { Some(start.clone()) } else { None }
    });

    // A song of someone else's may not be here to play.
    let song = start.as_ref().and_then(|start| start.options.get(SONG)).filter(|song| !song.is_empty());
    let has_its_song = song.is_none_or(|song| ui.analysis_of(AssetId::sound(song)).is_some());

    ui.width(440.0);
    ui.heading(score.as_ref().map_or(tr("kit-a-replay").into(), name));
    ui.figure(points.map_or("?".into(), figure));
    let seconds = ticks / u64::from(Ticks::PER_SECOND);
    // What it was started with is part of what it proves.
    let options = start
        .iter()
        .flat_map(|start| &start.options)
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| tr("kit-started-with").with("option", plain(name)).with("value", plain(value)).into());
    let players = start
        .iter()
        .filter(|start| start.players > 1)
        .map(|start| tr("kit-player-count").with("count", start.players).into());
    let time = (ticks > 0).then(|| format!("{}:{:02}", seconds / 60, seconds % 60));
    ui.note(time.into_iter().chain(players).chain(options).collect::<Vec<_>>().join("  ·  "));
    match &proof {
        Proof::Checking => ui.progress(played as f32 / ticks.max(1) as f32),
        Proof::Proved => ui.label(tr("kit-proved")),
        Proof::Partial => ui.label(tr("kit-partial")),
        Proof::Failed(cause) => {
            let stands = if stored { format!("{} ", tr("kit-score-stands")) } else { String::new() };
            ui.paragraph(&(stands + &tr("kit-cant-be-played").with("cause", cause)))
        }
    }
    ui.row(|ui| {
        if ui.enabled(!matches!(proof, Proof::Failed(_)), |ui| ui.button(tr("kit-watch"))) {
            shell::go(ui, Next::Watch);
        }
        if kit(ui).ghost.is_some() && ui.enabled(proof == Proof::Proved && has_its_song, |ui| ui.button(tr("kit-race")))
        {
            shell::go(ui, Next::Race(Slot::Opened));
        }
        if stored && ui.button(tr("kit-share")) {
            ui.request(Errand::ShareReplay(file));
        }
    });
    back(ui);
}
