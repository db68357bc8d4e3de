//! The backdrop: from morning in the meadow, through sunset and dusk, to space.

use dacapo::prelude::*;

use crate::{GROUND, HEIGHT, METRE, WIDTH};

/// The height in metres at which each sky is reached, and its colours at the top and bottom of the screen.
const SKIES: [(f32, u32, u32); 5] = [
    (0.0, 0x5fb8f0, 0xd8f3ff),
    (250.0, 0x4f9fe8, 0xbfe6ff),
    (600.0, 0x7a6bd6, 0xffb48a),
    (1150.0, 0x2b2a72, 0xb0609e),
    (1750.0, 0x0b0c2a, 0x27245e),
];

const FAR: f32 = 0.06;
const CLOUDS: f32 = 0.5;

pub fn add_layers(world: &mut World) {
    world.add_layer("sky", Layer { order: -50, fixed: true, ..default() });

    for (name, order, parallax) in
        [("far", -40, FAR), ("peaks", -30, 0.14), ("hills", -20, 0.32), ("clouds", -10, CLOUDS)]
    {
        world.add_layer(name, Layer { order, parallax: Vec2::splat(parallax), ..default() });
    }
}

pub fn add(world: &mut World) {
    world.add(Sky);
    world.spawn("peaks").on("peaks").pivot([0.5, 1.0]).at([WIDTH / 2.0, GROUND + 72.0]).scaled(1.03);
    world.spawn("hills").on("hills").pivot([0.5, 1.0]).at([WIDTH / 2.0, GROUND + 72.0]).scaled(1.03);

    // Where on a layer something must be, to be in the middle of the screen at a height.
    let level = |metres: f32, parallax: f32| HEIGHT / 2.0 - metres * METRE * parallax;
    world.spawn("sun").on("far").at([385.0, level(40.0, FAR)]).moving_with(Motion { spin: 0.002, ..default() });
    world.spawn("moon").on("far").at([110.0, level(1150.0, FAR)]);
    for (step, image) in (0u8..12).zip(["planet", "comet"].into_iter().cycle()) {
        let (x, size) = (world.random().range(90.0..390.0), world.random().range(0.6..1.0));
        let y = level(1750.0 + f32::from(step) * 450.0, FAR);
        world.spawn(image).on("far").at([x, y]).scaled(size).tinted(Color::WHITE.with_alpha(0.75));
    }

    let mut metres = 22.0;
    while metres < 1350.0 {
        let random = world.random();
        let (x, speed) = (random.range(0.0..WIDTH), random.range(0.08..0.3));
        let balloon = metres > 60.0 && metres < 800.0 && random.chance(0.14);
        let image = if balloon { "balloon" } else { *random.pick(&["cloud_wide", "cloud_tall", "cloud_small"]) };
        // Clouds take on the sky's colour, so that they stay behind the game.
        let tint = Color::WHITE.mix(colors(metres).1, 0.55).with_alpha(lerp(0.8, 0.25, metres / 1350.0));
        let y = level(metres, CLOUDS);
        metres += random.range(14.0..32.0);
        world.spawn(image).on("clouds").at([x, y]).tinted(tint).moving([speed, 0.0]).with(Drift);
    }
}

fn colors(metres: f32) -> (Color, Color) {
    let above = SKIES.iter().position(|sky| sky.0 > metres).unwrap_or(SKIES.len() - 1).max(1);
    let (low, high) = (SKIES[above - 1], SKIES[above]);
    let amount = ((metres - low.0) / (high.0 - low.0)).clamp(0.0, 1.0);
    (Color::hex(low.1).mix(Color::hex(high.1), amount), Color::hex(low.2).mix(Color::hex(high.2), amount))
}

#[behavior]
struct Sky;

impl Behavior for Sky {
    const LAYER: &str = "sky";

    fn draw(&self, world: &World, pen: &mut Pen) {
        let climbed = -world.view().min.y;
        let (top, bottom) = colors(climbed / METRE);
        pen.gradient(world.screen(), top, bottom);

        let night = ((climbed / METRE - 750.0) / 700.0).min(1.0);
        let mut stars = Random::new(1);
        for _ in 0..if night > 0.0 { 90 } else { 0 } {
            let (place, near) = (stars.inside(world.screen()), stars.range(0.0..1.0));
            let place = vec2(place.x, (place.y + climbed * lerp(0.008, 0.035, near)) % HEIGHT);
            let twinkle = 0.7 + 0.3 * sin(pen.time() * 0.06 + place.x);
            pen.circle(place, lerp(0.7, 1.9, near * near), Color::WHITE.with_alpha(night * twinkle));
        }
    }
}

/// Comes back on the left after leaving on the right.
#[behavior]
struct Drift;

impl SpriteBehavior for Drift {
    fn tick(&mut self, me: &mut Me) {
        let y = me.position.y;
        if me.position.x > WIDTH + 110.0 {
            me.teleport([-110.0, y]);
        }
    }
}
