//! The way into a game.

use dacapo_core::prelude::*;

use super::{back, links};
use crate::shell::online::Lobby;
use crate::shell::{self, Flow, kit};
use crate::theme::{area, figure, unit};
use crate::{Scores, Theme, Ui};

/// Who made the game, and with what. Anything skips it.
pub fn splash(ui: &mut Ui) {
    ui.bare(0.62);
    if ui.is_new() {
        sign(ui);
    }
    match kit(ui).author.clone() {
        Some(author) => ui.heading(author),
        None => ui.heading(ui.rules().name.clone()),
    }
    ui.label(tr("kit-made-with-dacapo"));
    if ui.age() > Ticks::seconds(1.8) || shell::is_stirring(ui) {
        ui.go_to_title();
    }
}

/// The sign that tells a musician to play it again.
fn sign(world: &mut World) {
    let (theme, scale, at) = (Theme::of(world), unit(world), area(world).min + area(world).size() * vec2(0.5, 0.6));
    let mut sign = world.spawn(Shape::rounded([118.0; 2], 32.0));
    sign.on("ui").at(at - vec2(0.0, 122.0 * scale)).tinted(theme.ink).scaled(0.0).rotated(-0.8);
    sign.tween(To::Scale(Vec2::splat(scale)), Ticks(26), Ease::OutBack).tween(To::Angle(0.0), Ticks(26), Ease::OutBack);
    sign.child(Shape::rounded([110.0; 2], 28.0)).tinted(theme.accent);
    for (shape, at) in
        [(Shape::rounded([15.0, 66.0], 4.0), [22.0, 0.0]), (Shape::rounded([6.0, 66.0], 3.0), [3.0, 0.0])]
    {
        sign.child(shape).at(at).tinted(theme.on_accent);
    }
    for (y, wait) in [(-14.0, 20), (14.0, 27)] {
        let pop = [Step::Wait(Ticks(wait)), Step::Tween(To::Scale(Vec2::ONE), Ticks(14), Ease::OutBack)];
        sign.child(Shape::circle(8.5)).at([-20.0, y]).tinted(theme.on_accent).scaled(0.0).sequence(pop);
    }
}

/// The logo, and the way to everything. Left alone, it gives way to the bot.
pub fn title(ui: &mut Ui) {
    let kit = kit(ui);
    let tall = ui.screen().size().y > ui.screen().size().x;
    ui.bare(if tall { 0.1 } else { 0.4 });
    ui.width(340.0);
    match &kit.logo {
        Some(logo) => ui.image(logo, 160.0),
        None => ui.title(ui.rules().name.clone()),
    }
    let best = ui
        .value_mut::<Scores>()
        .best
        .first()
        .map(|best| tr("kit-best-score").with("score", figure(best.points)).to_string());
    ui.label(best.unwrap_or_default());
    ui.row(|ui| {
        let resumes = ui.game_in_progress().is_some();
        if resumes && ui.button(tr("kit-resume")) {
            ui.resume_game();
        }
        if ui.button(if resumes { tr("kit-new-game") } else { tr("kit-play") }) {
            if offers_players(ui) || offers_levels(ui) { ui.go("start") } else { ui.start_game() }
        }
        if Lobby::of(ui).is_some_and(|lobby| lobby.is_possible) && ui.button(tr("kit-online")) {
            ui.go("online");
        }
    });
    links(ui, [(tr("kit-scores"), "scores"), (tr("kit-help"), "help")].into_iter().skip(kit.no_scores.into()));
    links(ui, [(tr("kit-settings"), "settings"), (tr("kit-credits"), "credits")]);

    if Flow::of(ui).cannot_quit {
        return;
    }
    ui.row(|ui| {
        ui.gap(0.0);
        if ui.small_button(tr("kit-quit")) {
            ui.request(Request::Quit);
        }
        ui.gap(0.0);
    });
}

fn offers_players(world: &World) -> bool {
    kit(world).players.as_ref().is_some_and(|players| players.len() > 1)
}

/// A level that the command line has chosen isn't asked for again, and a song of the player's has none.
fn offers_levels(world: &World) -> bool {
    let first = |levels: &crate::kit::Levels| world.option(&levels.option) == Some(&levels.values[0]);
    kit(world).levels.as_ref().is_some_and(first) && world.option(dacapo_core::analysis::SONG).is_none_or(str::is_empty)
}

/// How many play, and from which level.
pub fn start(ui: &mut Ui) {
    /// Past this many, levels go in a list.
    const MOST_BUTTONS: usize = 25;
    let kit = kit(ui);
    ui.heading(tr("kit-new-game"));
    if let Some(players) = kit.players.clone().filter(|_| offers_players(ui)) {
        let mut chosen = ui.next_game().players;
        ui.choice(tr("kit-players"), &mut chosen, &players.map(|players| (players, players)).collect::<Vec<_>>());
        ui.next_game().players = chosen;
    }
    let Some(levels) = kit.levels.as_ref().filter(|_| offers_levels(ui)) else {
        ui.focus_next();
        if ui.button(tr("kit-start")) {
            ui.start_game();
        }
        return back(ui);
    };
    ui.label(tr("kit-start-from").with("option", levels.title(ui)));
    let (all, mut chosen) = (shell::open_levels(ui), None);
    if all.len() > MOST_BUTTONS {
        let open: Vec<_> = all.iter().rev().filter(|(_, open)| *open).map(|(level, _)| level).collect();
        ui.focus_next();
        chosen = ui.list(7, open.iter().map(|level| level.as_str())).map(|at| open[at]);
    } else {
        let longest = all.iter().map(|(level, _)| level.chars().count()).max().unwrap_or(0);
        for row in all.chunks(if longest > 4 { 2 } else { 5 }) {
            ui.row(|ui| {
                for (level, open) in row {
                    if *open {
                        ui.focus_next();
                    }
                    chosen = ui.enabled(*open, |ui| ui.button(level)).then_some(level).or(chosen);
                }
            });
        }
    }
    if let Some(level) = chosen {
        ui.next_game().options.insert(levels.option.clone(), level.clone());
        ui.start_game();
    }
    back(ui);
}

/// Asks before a game in progress is given up, or another takes its place.
pub fn confirm(ui: &mut Ui) {
    ui.heading(tr("kit-end-this-game"));
    ui.paragraph(&if kit(ui).no_scores { tr("kit-no-resuming") } else { tr("kit-score-counts") });
    ui.row(|ui| {
        if ui.back(tr("kit-keep-it")) {
            ui.go_back();
        }
        if ui.button(tr("kit-end-it")) {
            shell::go_ahead(ui);
        }
    });
}
