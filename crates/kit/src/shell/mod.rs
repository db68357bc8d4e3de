//! The shell: a world with a state for each screen, which starts, ticks and ends the game's runs.

mod director;
mod flow;
mod game;
pub(crate) mod online;
mod play;
mod replays;
mod scenery;
mod screen;
mod watch;

use std::sync::Arc;

use dacapo_core::prelude::*;
use dacapo_core::rules::Build;
use dacapo_core::shell::Slot;

pub(crate) use self::director::is_stirring;
pub(crate) use self::flow::{Flow, Next, go, go_ahead};
pub(crate) use self::game::open_levels;
pub(crate) use self::replays::{Proof, open as open_replay};
use self::screen::Screen;
use crate::{Kit, Widget};

/// The kit of a shell.
pub(crate) fn kit(world: &World) -> Arc<Kit> {
    Kit::of(world).expect("this is for the screens of Game::kit")
}

pub(crate) fn states(kit: &Kit) -> Vec<(String, Build)> {
    let menus = kit
        .screens
        .iter()
        .map(|(name, _)| (name.clone(), Arc::new(|world: &mut World| _ = world.add(Screen::default())) as Build));
    let play: Build = Arc::new(|world| _ = world.add(play::Play::default()));
    let watch: Build = Arc::new(|world| _ = world.add(watch::Watch::default()));
    menus.chain([("play".into(), play), ("attract".into(), watch.clone()), ("watch".into(), watch)]).collect()
}

pub(crate) fn setup(world: &mut World) {
    world.set_value(Flow::new(world));
    scenery::add(world);
    director::add(world);
    world.goto("splash");
}

/// Takes what each screen offers first, and leaves the game to the game's own bot.
pub(crate) fn bot(world: &World, player: usize) -> Controls {
    match world.run_in(Slot::Played).filter(|_| world.state() == "play") {
        Some(run) => {
            let seat = player + world.seat().unwrap_or(0);
            run.rules().bot.as_ref().filter(|_| seat < run.players()).map_or(Controls::NONE, |bot| bot(run, seat))
        }
        None if world.state() == "waiting" => Controls::NONE,
        None if player == 0 && world.ticks() % 40 == 20 => Controls::NONE.with(Button::A),
        None => Controls::NONE,
    }
}

/// What the kit's current screen shows, with its phrases as keys. It is nothing while the screen is changing.
pub fn widgets(world: &World) -> Vec<Widget> {
    let screen = world.the::<Screen>().filter(|_| Flow::of(world).change.is_none());
    screen.map_or(Vec::new(), |screen| screen.menu.widgets())
}
