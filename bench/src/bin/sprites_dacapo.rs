//! Moving sprites in Dacapo, with a behavior on each, as a game would write it.

use dacapo::prelude::*;
use dacapo_bench::{Bounce, HEIGHT, Stopwatch, Timekeeper, WIDTH};

fn main() -> dacapo::Result {
    let (sprites, mut stopwatch) = (dacapo_bench::scatter(dacapo_bench::sprite_count()), Stopwatch::default());
    let game = dacapo_bench::game(move |world| {
        world.add(Timekeeper);
        if dacapo_bench::wants_particles() {
            let (count, color) = (sprites.len() as u32, [Color::WHITE, Color::CLEAR]);
            let particles =
                Particles { count, life: Ticks(3600), speed: 0.1..2.0, drag: 0.0, color, ..Particles::of("ring") };
            world.burst([WIDTH as f32 / 2.0, HEIGHT as f32 / 2.0], particles);
            return;
        }
        for sprite in &sprites {
            world.spawn("ring").at(sprite.position).with(Bounce(sprite.velocity));
        }
    });
    game.on_request(move |_| {
        stopwatch.click();
        None
    })
    .run()
}
