//! The atmosphere of the planet underfoot, on a layer of its own so that it can shimmer.

use dacapo::prelude::*;

use crate::planet::Planet;

#[behavior]
pub struct Sky;

impl Behavior for Sky {
    const LAYER: &str = "sky";

    fn tick(&mut self, world: &mut World) {
        let (zoom, planet) = (world.camera().zoom, Planet::of(world));
        let shimmer = Material::new("shimmer")
            .with("center", world.to_screen(Vec2::ZERO) - world.screen().center())
            .with("sky", planet.sky() * zoom)
            .with("turn", world.view_angle())
            .with("treble", planet.swell[7])
            .with("loudness", planet.swell[3])
            .with("glow_color", planet.looks.glow());
        world.shade_layer(Self::LAYER, [shimmer]);
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        Planet::of(world).draw_sky(pen);
    }
}
