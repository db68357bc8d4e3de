//! A state that is a menu.

use dacapo_core::prelude::*;

use super::flow::{Flow, Next, is_changing};
use super::kit;
use crate::Menu;

#[behavior(name = "kit.Screen")]
#[derive(Default)]
pub(super) struct Screen {
    pub menu: Menu,
}

impl Screen {
    fn run(&mut self, world: &mut World, listens: bool) {
        let kit = kit(world);
        if let Some((_, widgets)) = kit.screens.iter().find(|(name, _)| name == world.state()) {
            self.menu.run_if(world, listens, |ui| widgets(ui));
        }
    }
}

impl Behavior for Screen {
    const LAYER: &str = "ui";

    fn enter_state(&mut self, world: &mut World) {
        self.menu.reopen();
        self.run(world, false);
    }

    fn tick(&mut self, world: &mut World) {
        // While it leaves it stays as it was, whatever the choice has changed.
        if !is_changing(world) {
            self.run(world, true);
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let leaving = Flow::of(world).change.as_ref().filter(|(next, _)| !next.wipes());
        let gone = leaving.map_or(0.0, |(next, since)| (world.ticks() - since) as f32 / next.ticks() as f32);
        self.menu.draw_leaving(world, pen, gone);
    }
}

/// Whether what is behind the menus should be dim.
pub(super) fn dims(world: &World) -> bool {
    let unpausing = matches!(Flow::of(world).change, Some((Next::Unpause, _)));
    world.the::<Screen>().is_some_and(|screen| screen.menu.has_card()) && !unpausing
}
