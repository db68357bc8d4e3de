//! The screens over a game.

use dacapo_core::prelude::*;
use dacapo_core::shell::Slot;

use super::links;
use crate::shell::online::{self, Lobby};
use crate::shell::{self, Flow, Next, kit};
use crate::theme::figure;
use crate::{Scores, Settings, Ui};

/// The game stands still, and has been saved; but a match goes on.
pub fn pause(ui: &mut Ui) {
    ui.width(360.0);
    let is_match = online::is_on(ui);
    ui.heading(tr(if is_match { "kit-match-goes-on" } else { "kit-paused" }));
    if ui.back(tr("kit-resume")) {
        ui.resume_game();
    }
    links(ui, [(tr("kit-help"), "help"), (tr("kit-settings"), "settings")]);
    if !is_match && ui.button(tr("kit-save-and-leave")) {
        ui.go_to_title();
    }
    if ui.button(tr("kit-give-up")) {
        ui.give_up();
    }
}

/// The score, a name for it if it is among the best, and the way to another game.
pub fn over(ui: &mut Ui) {
    let (kit, (outcome, rank), points) = (kit(ui), Flow::of(ui).ending.clone(), ui.game().best_score());
    if ui.is_new() {
        ui.hush(Ticks(30));
    }
    ui.heading(match rank {
        _ if outcome.won => tr("kit-you-win"),
        Some(0) => tr("kit-new-best"),
        _ => tr("kit-game-over"),
    });
    if !kit.no_scores {
        ui.figure(figure((points as f64 * f64::from(Ease::OutCubic.at(ui.age().0 as f32 / 45.0))) as i64));
    }
    outcome.lines.iter().for_each(|(name, value)| ui.pair(name, value));
    let rival = ui.playback_in(Slot::Ghost).map(|playback| playback.replay().score());
    if let Some(rival) = rival {
        ui.pair(
            tr("kit-the-ghost"),
            if points > rival { tr("kit-beaten").with("score", figure(rival)).into() } else { figure(rival) },
        );
    }
    match rank {
        Some(rank) => name(ui, rank),
        None => ui
            .value_mut::<Scores>()
            .best
            .first()
            .map(|best| best.points)
            .into_iter()
            .for_each(|best| ui.pair(tr("kit-best"), figure(best))),
    }

    ui.focus_next();
    let level = kit.levels.as_ref().zip(Flow::of(ui).reached.clone());
    let level = level.map(|(levels, reached)| (levels, if outcome.won { levels.values[0].clone() } else { reached }));
    let text = match &level {
        _ if rival.is_some() => tr("kit-race-again"),
        Some((levels, reached)) if *reached != levels.values[0] => {
            tr("kit-continue-from").with("level", levels.name(ui, reached))
        }
        _ => tr("kit-play-again"),
    };
    if ui.button(text) {
        ui.next_game().options.extend(level.map(|(levels, reached)| (levels.option.clone(), reached)));
        if let Some(role) = Lobby::of(ui).and_then(|lobby| lobby.role.clone()) {
            shell::go(ui, Next::Connect(role));
        } else {
            ui.next_game().players = ui.game().start().players;
            shell::go(ui, if rival.is_some() { Next::Race(Slot::Ghost) } else { Next::NewGame });
        }
    }
    ui.row(|ui| {
        if !kit.no_scores && ui.button(tr("kit-scores")) {
            ui.go("scores");
        }
        if outcome.won && ui.button(tr("kit-credits")) {
            ui.go("credits");
        }
        if ui.back(tr("kit-title")) {
            ui.go_to_title();
        }
    });
}

/// The name on a score. The keyboard opens by itself for a player who has never given one.
fn name(ui: &mut Ui, rank: usize) {
    let mut name = ui.value_mut::<Settings>().name.clone();
    if name.is_empty() && ui.is_new() && !std::mem::replace(&mut Flow::of_mut(ui).asked_name, true) {
        ui.type_next();
    }
    if ui.text_entry(tr("kit-name-for").with("rank", rank + 1), &mut name, 12) {
        ui.value_mut::<Settings>().name.clone_from(&name);
        ui.keep(|scores: &mut Scores| {
            scores.best.get_mut(rank).into_iter().for_each(|score| score.name.clone_from(&name))
        });
    }
}
