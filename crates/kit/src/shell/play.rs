//! The state in which the player's game runs.

use dacapo_core::prelude::*;
use dacapo_core::shell::{Errand, Slot};

use super::director::tell_of;
use super::flow::{Flow, WIPE, is_changing};
use super::{game, kit, online};
use crate::Theme;
use crate::theme::{area, figure, fill, fit, unit};
use crate::touch::Thumbs;

#[behavior(name = "kit.Play")]
#[derive(Default)]
pub(super) struct Play {
    /// Ticks until the game goes on, for the player to get ready and let go of the menu's button.
    hold: u64,
    thumbs: Thumbs,
}

/// The pause button.
fn corner(world: &World) -> Vec2 {
    vec2(area(world).max.x, area(world).min.y) + vec2(-36.0, 36.0) * unit(world)
}

impl Behavior for Play {
    const LAYER: &str = "ui";

    fn begin(&mut self, world: &mut World) {
        let from_title = world.game().ticks() > 0 && Flow::of(world).wiped == Some(world.ticks());
        self.hold = if from_title { 60 } else { WIPE };
        haunt(world);
    }

    fn tick(&mut self, world: &mut World) {
        if is_changing(world) {
            return;
        }
        let players = [0, 1, 2, 3].map(|player| world.player(player));
        let pressed = players.iter().any(|player| player.pressed(Button::START) || player.pressed(Button::BACK));
        let pressed = pressed && !world.events().iter().any(|event| crate::menu::finishes_typing(world.game(), event));
        let tapped = players[0].tap().is_some_and(|at| at.distance(corner(world)) < 32.0 * unit(world));
        let looked_away = std::mem::take(&mut Flow::of_mut(world).looked_away) && !online::is_on(world);
        if looked_away || pressed || tapped {
            crate::theme::Feedback::Back.play(world);
            return game::pause(world);
        }
        if self.hold > 0 {
            self.hold -= 1;
            return;
        }

        let mut input = Input {
            players: players.map(|player| player.controls()),
            events: std::mem::take(&mut Flow::of_mut(world).mail),
        };
        input.players.iter_mut().for_each(|controls| controls.buttons &= !(Button::START.mask() | Button::BACK.mask()));
        input.players[0] = self.thumbs.apply(&kit(world).touch, world, input.players[0]);
        if online::is_on(world) {
            return world.request(Errand::Steer(input.players[0].into()));
        }
        let typed =
            |event: &&Event| matches!(event, Event::KeyDown(_) | Event::KeyUp(_) | Event::Text(_) | Event::Wheel(_));
        input.events.extend(world.events().iter().filter(typed).cloned());
        let ticked = world.tick_run(Slot::Played, &input);
        tell_of(world, ticked);
        let raced = world.tick_run(Slot::Ghost, &Input::NONE);
        if !tell_of(world, raced) {
            world.end_run(Slot::Ghost);
        }
        haunt(world);
        game::follow(world);
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (theme, scale) = (Theme::of(world), unit(world));
        pen.placed(corner(world), 0.0, scale, |pen| {
            pen.circle(Vec2::ZERO, 22.0, theme.ink);
            pen.circle(Vec2::ZERO, 19.0, theme.button);
            for x in [-5.5, 5.5] {
                pen.line([x, -6.5], [x, 6.5], 5.5, theme.on_button);
            }
        });
        if Flow::of(world).touching {
            self.thumbs.draw(&kit(world).touch, world, pen);
            let screen = world.screen();
            if world.visible().size().y > 2.0 * screen.size().y {
                let at = [screen.center().x, screen.min.y - 40.0 * scale];
                pen.text(&theme.banner(tr("kit-turn-sideways"), 24.0 * scale), at, Color::WHITE);
            }
        }
        if let Some(ghost) = world.run_in(Slot::Ghost) {
            let lead = world.game().score().saturating_sub(ghost.score());
            pen.placed(corner(world), 0.0, scale, |pen| {
                let chip = Rect::new(-128.0, 32.0, 150.0, 30.0);
                fill(pen, chip, 15.0, theme.ink.with_alpha(0.7));
                let text =
                    tr(if lead < 0 { "kit-behind" } else { "kit-ahead" }).with("score", figure(lead.saturating_abs()));
                fit(pen, &theme.text(text, 18.0), chip.grown(-2.0), if lead < 0 { Color::WHITE } else { theme.accent });
            });
        }
        if self.hold > 0
            && world.game().ticks() > 0
            && Flow::of(world).wiped.is_some_and(|wiped| world.ticks() - wiped <= 60)
        {
            pen.placed(world.screen().center(), 0.0, scale, |pen| {
                pen.text(&theme.banner(tr("kit-get-ready"), 56.0), Vec2::ZERO, theme.accent)
            });
        }
    }
}

/// Shows the ghost, for as long as its replay lasts.
fn haunt(world: &mut World) {
    let going = world.playback_in(Slot::Ghost).is_some_and(|playback| !playback.is_over());
    let figure = world.run_in(Slot::Ghost).filter(|_| going).and_then(|ghost| kit(world).ghost?(ghost));
    world.show_ghost(figure.unwrap_or_default());
}
