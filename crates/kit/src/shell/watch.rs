//! The states in which the player looks on: at the bot, or at a replay.

use dacapo_core::prelude::*;
use dacapo_core::shell::Slot;

use super::director::{is_stirring, tell_of};
use super::flow::{Flow, Next, arrive, go};
use super::kit;
use crate::theme::{fill, fit, unit};
use crate::{Outcome, Theme};

/// How long a demonstration lasts at most.
const DEMONSTRATION: Ticks = Ticks::seconds(40.0);

#[behavior(name = "kit.Watch")]
#[derive(Default)]
pub(super) struct Watch {
    /// Ticks since the run came to its end.
    ended: u32,
}

/// Starts a game for the bot. Each shows another of the first few levels.
pub(super) fn demonstrate(world: &mut World) {
    let flow = Flow::of_mut(world);
    let (count, mut start) = (flow.demonstrations, flow.choice.clone());
    (flow.demonstrations, flow.backdrop, start.seed) = (count + 1, false, !start.seed.wrapping_add(count));
    if let Some(levels) = &kit(world).levels {
        start
            .options
            .insert(levels.option.clone(), levels.values[(count % levels.values.len().min(4) as u64) as usize].clone());
    }
    let started = world.start_run(Slot::Watched, start);
    let next = if tell_of(world, started) { Next::Root("attract".into()) } else { Next::Title };
    arrive(world, next);
}

/// The bar along the bottom.
fn bar(world: &World) -> Rect {
    let size = vec2(440.0, 46.0) * unit(world);
    Rect::around([world.screen().center().x, world.screen().max.y - size.y * 0.9], size)
}

impl Behavior for Watch {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        let Some(run) = world.run_in(Slot::Watched) else { return go(world, Next::Title) };
        let (mut input, hands) = (Input::NONE, world.input());
        let (over, speed, stop, next) = match world.playback_in(Slot::Watched) {
            Some(playback) => {
                // A press on the bar hurries it on, and one anywhere else leaves.
                let on_bar = |at| bar(world).contains(at);
                let pressing =
                    hands.pointers().any(|pointer| pointer.held(PointerButton::Left) && on_bar(pointer.on_screen()));
                let leaves =
                    [Button::A, Button::B, Button::START, Button::BACK].into_iter().any(|button| hands.pressed(button));
                let speed = if pressing || hands.held(Button::RIGHT) { 6 } else { 1 };
                (playback.is_over(), speed, leaves || hands.tap().is_some_and(|at| !on_bar(at)), Next::StopWatching)
            }
            None => {
                for (player, bot) in (0..run.players()).zip(run.rules().bot.iter().cycle()) {
                    input.players[player] = bot(run, player);
                }
                (
                    run.value::<Outcome>().is_some(),
                    1,
                    is_stirring(world) || run.ticks() > DEMONSTRATION.0.into(),
                    Next::Title,
                )
            }
        };
        let ticked =
            (0..if over || self.ended > 0 { 0 } else { speed }).try_for_each(|_| world.tick_run(Slot::Watched, &input));
        self.ended += u32::from(!tell_of(world, ticked) || over || self.ended > 0);
        if stop || self.ended > 45 {
            go(world, next);
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (theme, bar, scale) = (Theme::of(world), bar(world), unit(world));
        fill(pen, bar, bar.size().y / 2.0, theme.ink);
        let text = match world.playback_in(Slot::Watched) {
            Some(playback) => {
                let [from, to] =
                    [bar.min.x + 24.0 * scale, bar.max.x - 24.0 * scale].map(|x| vec2(x, bar.max.y - 8.0 * scale));
                let done = playback.played() as f32 / playback.replay().ticks().max(1) as f32;
                pen.line(from, to, 4.0 * scale, Color::WHITE.with_alpha(0.25));
                pen.line(from, from.lerp(to, done), 4.0 * scale, theme.accent);
                tr("kit-replay-hint")
            }
            None => tr("kit-demo-hint"),
        };
        let pulse = 0.85 + 0.15 * sin(pen.time() * 0.08);
        fit(pen, &theme.text(text, 20.0 * scale), bar.grown(-8.0 * scale), Color::WHITE.with_alpha(pulse));
    }
}
