//! Dust, sparks, debris and score popups.

use std::f32::consts::PI;

use dacapo::prelude::*;

use crate::{GOLD, Passing};

/// Puffs from under the hero's feet.
pub fn dust(hero: &mut Me) {
    let (at, color) = (hero.position, [Color::WHITE.with_alpha(0.85); 2]);
    for direction in [-0.15, PI + 0.15] {
        let puffs =
            Particles { count: 2, life: Ticks(24), direction, spread: 0.2, speed: 1.3..4.0, ..Particles::of("puff") };
        hero.burst(at, Particles { spin: 0.06, scale: [0.7, 0.0], color, ..puffs }).depth(3);
    }
}

/// A spark left behind by the hero.
pub fn spark(hero: &mut Me) {
    let spark =
        Particles { count: 1, radius: 18.0, speed: 0.0..0.3, spin: 0.15, color: [GOLD; 2], ..Particles::of("spark") };
    let at = hero.position;
    hero.burst(at, spark).depth(1);
}

/// Sparks in every direction.
pub fn burst(world: &mut World, at: Vec2, color: Color, count: u32) {
    world.burst(at, Particles { count, spin: 0.2, color: [color; 2], ..Particles::of("spark") }).depth(3);
}

/// Sends a sprite tumbling off the screen.
pub fn debris(mut piece: Me, velocity: Vec2) {
    piece
        .moving_with(Motion { velocity, acceleration: vec2(0.0, 0.45), spin: velocity.x * 0.04, ..default() })
        .with(Passing);
}

/// Scores points, and shows them where they were won.
pub fn reward(world: &mut World, at: Vec2, points: i64) {
    world.add_score(points);
    world.popup(at, Popup { facing: Vec2::NEG_Y, ..Popup::points(points) });
}
