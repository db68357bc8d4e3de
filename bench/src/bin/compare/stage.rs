//! A world's draw list, for timing a renderer that a game's flags can't choose.

use dacapo::prelude::*;
use dacapo::uvec2;
use dacapo_assets::{Library, Settings};
use dacapo_bench::{HEIGHT, WIDTH};
use dacapo_core::draw::{DrawList, Page, Painter, Screen, View};

pub struct Stage {
    library: Library,
    painter: Painter,
}

impl Stage {
    pub fn new() -> Self {
        let mut library = Library::open(dacapo_bench::rings(), Settings { filter: Filter::Smooth, ..default() });
        library.gallery.prepare(1.0).expect("the rings can be packed");
        Self { library, painter: Painter::default() }
    }

    pub fn paint(&mut self, world: &World, render: impl FnOnce(&DrawList, &[Page])) {
        let screen = Screen::new(uvec2(WIDTH, HEIGHT), uvec2(WIDTH, HEIGHT), default(), false);
        let list =
            self.painter.paint(world, &View { screen, lag: 0.0, frame: 0, shaded: false }, &mut self.library.gallery);
        render(list, self.library.gallery.pages());
    }
}
