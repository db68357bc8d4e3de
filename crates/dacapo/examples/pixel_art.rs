//! A canvas of 320 x 180 square pixels, under a camera that glides between them.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Pixel art").assets(assets!("examples/assets")).pixel_art(320, 180).setup(setup).run()
}

fn setup(world: &mut World) {
    for x in [-30.0, 65.0, 160.0, 255.0, 350.0] {
        world.spawn("ledge").at([x, 140.0]);
    }
    world.spawn("hero").at([160.0, 97.0]);
    world.spawn("coin").at([230.0, 90.0]);
    world.add(Sway);
}

#[behavior]
struct Sway;

impl Behavior for Sway {
    fn tick(&mut self, world: &mut World) {
        world.camera().position.x = 160.0 + world.now().wave(Ticks::seconds(20.0)) * 40.0;
    }
}
