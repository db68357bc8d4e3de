//! The stars, and what grows on a planet.

use std::f32::consts::TAU;

use dacapo::prelude::*;

use crate::NIGHT;
use crate::looks::FLORA;
use crate::planet::{NORTH, Planet, RADII, polar};

pub fn add(world: &mut World) {
    world.set_background(NIGHT);
    world.add_layer("stars", Layer { order: -20, parallax: Vec2::splat(0.25), ..default() });
    world.add_layer("sky", Layer { order: -15, ..default() });
    world.add_layer("planet", Layer { order: -10, ..default() });
    world.add(Stars);
}

#[behavior]
struct Stars;

impl Behavior for Stars {
    const LAYER: &str = "stars";

    fn draw(&self, world: &World, pen: &mut Pen) {
        const FIELD: Rect = Rect::new(-560.0, -700.0, 1840.0, 1840.0);
        let (mut random, time) = (Random::new(3), pen.time());
        let drift = if world.state() == "planet" { 0.0 } else { time * 0.25 };
        let stars = (0..420).map(|_| {
            let (at, near) = (random.inside(FIELD), random.range(0.0..1.0));
            let at = vec2(FIELD.min.x + (at.x - drift * near).rem_euclid(FIELD.size().x), at.y);
            let color = Color::hsv(random.range(190.0..330.0), 0.3, 1.0);
            (at, 0.0, lerp(0.3, 0.95, near * near), color.with_alpha(0.55 + 0.3 * sin(time * 0.03 + near * 90.0)))
        });
        pen.images("star", stars);
    }
}

/// Plants sprout as the planet grows, and each sways to its band.
pub fn draw_flora(planet: &Planet, pen: &mut Pen) {
    /// The golden angle leaves room for each between those before it.
    const GAP: f32 = TAU * 0.381_966;
    let (mut random, time, looks) = (Random::new(11), pen.time(), &planet.looks);
    let count = 24.0 * planet.radius / RADII[0];
    for plant in 0..count.ceil() as u16 {
        let (angle, band) = (NORTH + 0.5 + f32::from(plant) * GAP, looks.flora[usize::from(plant % 2)]);
        let (image, size) = (if plant % 5 < 2 { FLORA[band] } else { "flora/tuft" }, random.range(0.7..1.0));
        let grown = Ease::OutBack.at((count - f32::from(plant)).min(1.0));
        let sway = sin(time * 0.04 + angle * 5.0) * (0.04 + 0.14 * planet.swell[band]);
        let tint = looks.ground(0.78).mix(looks.glow(), random.range(0.0..0.5));
        let place = (polar(angle, planet.ground(angle) - 4.0), angle - NORTH + sway);
        pen.images(image, [(place.0, place.1, size * grown * (0.85 + 0.2 * planet.swell[band]), tint)]);
    }
}
