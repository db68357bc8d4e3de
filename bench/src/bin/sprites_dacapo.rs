//! Moving sprites in Dacapo, with a behavior on each, as a game would write it.

use dacapo::prelude::*;
use dacapo_bench::{HEIGHT, Stopwatch, TIMED, WARM_UP, WIDTH};

#[behavior]
struct Bounce {
    velocity: Vec2,
}

impl SpriteBehavior for Bounce {
    fn tick(&mut self, me: &mut Me) {
        dacapo_bench::bounce(&mut me.position, &mut self.velocity);
    }
}

#[behavior]
struct Timekeeper;

#[data]
struct Click;

impl Behavior for Timekeeper {
    fn tick(&mut self, world: &mut World) {
        if [WARM_UP, WARM_UP + TIMED].contains(&world.ticks()) {
            world.request(Click);
        }
    }
}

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
            world.spawn("ring").at(sprite.position).with(Bounce { velocity: sprite.velocity });
        }
    });
    game.on_request(move |_| {
        stopwatch.click();
        None
    })
    .run()
}
