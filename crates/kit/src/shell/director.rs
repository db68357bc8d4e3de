//! What goes on whatever the screen: word from the host, the settings, changes of screen, and notices.

use std::fmt::Display;

use dacapo_core::Result;
use dacapo_core::prelude::*;
use dacapo_core::shell::{Errand, Slot};

use super::flow::{Flow, Next, WIPE, arrive, go};
use super::{game, kit, online, replays};
use crate::theme::{area, fit, unit};
use crate::{Settings, Theme};

/// How long the title waits before the bot is shown.
const PATIENCE: Ticks = Ticks::seconds(15.0);
/// A setting is stored once it has been left alone for this long.
const SETTLED: Ticks = Ticks(20);

#[behavior(name = "kit.Director")]
struct Director {
    /// The settings that are in effect, and when they are due to be stored.
    applied: Settings,
    store_at: Option<Tick>,
    idle: Ticks,
}

/// What the player is being told, from the oldest, and for how long the first has been showing.
#[data(name = "kit.Notices")]
#[derive(Default)]
struct Notices(Vec<String>, u32);

pub(super) fn add(world: &mut World) {
    let applied = world.value_mut::<Settings>().clone();
    apply(world, &applied, &Settings::default());
    world.add_layer("over", Layer { order: 1000, fixed: true, ..default() });
    world.add(Director { applied, store_at: None, idle: Ticks(0) });
    world.request(Errand::MenuControls);
    world.request(Errand::Resume);
}

pub(super) fn tell(world: &mut World, text: impl Display) {
    let (text, Notices(notices, _)) = (text.to_string(), world.value_mut());
    if notices.len() < 8 && !notices.contains(&text) {
        notices.push(text);
    }
}

/// Tells the player of a failure. Returns whether it was a success.
pub(super) fn tell_of(world: &mut World, result: Result) -> bool {
    result.map_err(|problem| tell(world, problem)).is_ok()
}

/// Whether anyone has just pressed anything.
pub(crate) fn is_stirring(world: &World) -> bool {
    let pressing = (0..world.players())
        .map(|player| world.player(player))
        .any(|player| player.controls().buttons != 0 || player.tap().is_some());
    pressing || world.events().iter().any(|event| matches!(event, Event::KeyDown(_)))
}

fn apply(world: &mut World, settings: &Settings, before: &Settings) {
    for (bus, level) in [(Bus::Master, settings.volume), (Bus::Music, settings.music), (Bus::Effects, settings.effects)]
    {
        // The square of the slider's place sounds even.
        world.set_volume(bus, Decibels((40.0 * dacapo_core::libm::log10f(level.min(1.0))).max(Decibels::SILENT.0)));
    }
    if settings.output != before.output {
        world.request(Request::Output(settings.output));
    }
    if settings.language != before.language {
        world.request(Request::Language(settings.language.clone()));
    }
    if let Some(full) = settings.fullscreen.filter(|_| settings.fullscreen != before.fullscreen) {
        world.request(Request::Fullscreen(full));
    }
}

impl Director {
    fn hear(&mut self, world: &mut World, event: Event) {
        let is_busy = online::is_busy(world);
        let is_games = matches!(&event, Event::File { name, .. } if world.rules().takes_file(name));
        let (is_match, playing, flow) = (online::is_on(world), world.state() == "play", Flow::of_mut(world));
        match event {
            Event::Focus(focused) => {
                // There may be no later tick.
                (flow.looked_away, self.store_at) =
                    (!focused || (playing && flow.looked_away), self.store_at.and(Some(Tick(0))));
            }
            Event::CannotQuit => flow.cannot_quit = true,
            // The host that this world was saved in had been told these.
            Event::Loaded => {
                flow.mail.push(event);
                apply(world, &self.applied, &Settings::default());
                if playing {
                    game::enter(world)
                } else {
                    world.request(Errand::MenuControls)
                }
                if is_busy && !is_match {
                    // It was that host that was waiting.
                    go(world, Next::Title);
                }
            }
            Event::KeyDown(_) => (flow.touching, flow.looked_away) = (false, playing && flow.looked_away),
            Event::Message(_) | Event::Saved(_) | Event::LoadFailed(_) if flow.live => flow.mail.push(event),
            Event::Online(news) => online::hear(world, news),
            // The match has the place of the played run, which comes back at the title.
            Event::Suspended(_) if is_match => {}
            Event::Notice(text) => tell(world, text),
            Event::Fullscreen(full) => world.value_mut::<Settings>().fullscreen = Some(full),
            Event::Suspended(file) => {
                game::resume(world, &file);
                if playing {
                    game::enter(world);
                }
            }
            Event::Song(name) => flow.song = Some(name),
            Event::File { .. } if is_games => flow.file = Some(event),
            Event::File { .. } if is_busy => tell(world, tr("kit-not-in-a-match")),
            Event::File { name, bytes } => replays::receive(world, &name, &bytes),
            _ => {}
        }
    }

    fn follow_settings(&mut self, world: &mut World) {
        if let Some(settings) = world.value::<Settings>().filter(|settings| **settings != self.applied).cloned() {
            apply(world, &settings, &self.applied);
            (self.applied, self.store_at) = (settings, Some(world.now() + SETTLED));
        }
        if self.store_at.take_if(|due| *due <= world.now()).is_some() {
            world.keep(|_: &mut Settings| {});
        }
    }
}

/// How long a notice shows: long enough to read.
fn reading_time(text: &str) -> u32 {
    180 + 2 * text.len().min(300) as u32
}

impl Behavior for Director {
    const LAYER: &str = "over";

    fn tick(&mut self, world: &mut World) {
        world.events().to_vec().into_iter().for_each(|event| self.hear(world, event));
        if online::is_on(world) {
            // In the menus nothing is held.
            world.request(Errand::Steer(Controls::NONE.into()));
        }
        let touched = world.input().controls().pointers[1..].iter().any(|finger| finger.is_present());
        Flow::of_mut(world).touching |= touched;
        self.follow_settings(world);
        replays::check(world);
        game::follow_song(world);
        game::follow_file(world);

        let tick = world.ticks();
        if let Some((next, _)) = Flow::of(world).change.clone().filter(|(next, since)| tick - since >= next.ticks()) {
            arrive(world, next);
        } else if Flow::of(world).backdrop {
            let ticked = world.tick_run(Slot::Watched, &Input::NONE);
            tell_of(world, ticked);
        }

        let waiting = world.state() == "title" && world.rules().bot.is_some() && !is_stirring(world);
        self.idle = Ticks(if waiting { self.idle.0 + 1 } else { 0 });
        if self.idle == PATIENCE {
            go(world, Next::Demonstration);
        }
        // One who has had time to notice it, and goes on, is done with it sooner.
        let haste = if is_stirring(world) && !matches!(world.state(), "play" | "splash") { 20 } else { 1 };
        let Notices(notices, shown) = world.value_mut();
        *shown += if notices.is_empty() {
            0
        } else if *shown > 90 {
            haste
        } else {
            1
        };
        if notices.first().is_some_and(|first| *shown > reading_time(first)) {
            (_, *shown) = (notices.remove(0), 0);
        }
    }

    fn end(&mut self, world: &mut World, _: Ending) {
        if online::is_on(world) {
            game::finish(world, crate::Outcome::lost());
        } else if Flow::of(world).live {
            game::suspend(world);
        }
        if self.store_at.is_some() || world.value() != Some(&self.applied) {
            world.keep(|_: &mut Settings| {});
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (flow, theme) = (Flow::of(world), kit(world).theme);
        let since = |tick: u64| (pen.time() - tick as f32).max(0.0) / (WIPE - 1) as f32;
        let closing = flow.change.as_ref().filter(|(next, _)| next.wipes()).map(|(_, tick)| since(*tick).min(1.0));
        if let Some(swept) = closing.or(flow.wiped.map(|tick| 1.0 + since(tick))).filter(|swept| *swept < 2.0) {
            wipe(pen, &theme, swept);
        }
        if let Some((text, shown)) =
            world.value::<Notices>().and_then(|Notices(notices, shown)| Some((notices.first()?, *shown)))
        {
            let (screen, scale) = (area(world), unit(world));
            let room = vec2(screen.size().x / scale - 70.0, 130.0).min(vec2(620.0, 130.0));
            let (presence, text) = (
                shown.min(reading_time(text).saturating_sub(shown)) as f32 / 12.0,
                theme.text(text, 17.0).wrap(room.x),
            );
            let size = pen.measure(&text).min(room);
            let rise = lerp(-size.y - 20.0, size.y + 18.0, Ease::OutCubic.at(presence)) - size.y / 2.0;
            pen.faded(presence, |pen| {
                pen.placed([screen.center().x, screen.min.y + rise * scale], 0.0, scale, |pen| {
                    theme.plate(pen, Rect::around(Vec2::ZERO, size + vec2(32.0, 18.0)), 12.0, theme.accent);
                    fit(pen, &text, Rect::around(Vec2::ZERO, size), theme.on_accent);
                });
            });
        }
    }
}

/// Slats that sweep in from the left to cover the window at 1, and out to the right by 2.
fn wipe(pen: &mut Pen, theme: &Theme, swept: f32) {
    const SLATS: u8 = 8;
    let area = pen.visible();
    let height = area.size().y / f32::from(SLATS);
    for (color, lead) in [(theme.accent, 0.12), (theme.ink, 0.0)] {
        for slat in (0..SLATS).map(f32::from) {
            let reach =
                |time: f32| lerp(area.min.x - height, area.max.x + height, Ease::InOut.at(time * 1.55 - slat * 0.05));
            let (left, right) = (reach(swept - 1.0 - lead), reach((swept + lead).min(1.0)));
            let middle = vec2((left + right) / 2.0, area.min.y + (slat + 0.5) * height);
            pen.shape(&Shape::rounded([(right - left).max(0.0), height + 2.0], height / 2.0), middle, color);
        }
    }
}
