//! Sparks, rings and dust.

use std::f32::consts::FRAC_PI_2;

use dacapo::prelude::*;

use crate::PINK;

pub fn ring(world: &mut World, at: Vec2, color: Color, scale: f32) {
    let mut ring = world.spawn("ring");
    ring.at(at).depth(3).scaled(scale * 0.2).tinted(color).blended(Blend::Add);
    ring.swell(scale, Ticks(24));
}

/// A ring that spreads from the planet's middle to a radius.
pub fn shockwave(world: &mut World, radius: f32, color: Color) {
    let mut wave = world.spawn(Shape::circle(radius).outline(10.0));
    wave.scaled(0.3).tinted(color).blended(Blend::Add).swell(1.0, Ticks(50));
}

pub fn sparks(world: &mut World, at: Vec2, color: Color, count: u32) {
    let sparks =
        Particles { count, life: Ticks(26), speed: 1.2..4.0, spin: 0.2, blend: Blend::Add, ..Particles::of("spark") };
    world.burst(at, Particles { color: [color.mix(Color::WHITE, 0.6), color], ..sparks }).depth(3);
}

/// A gathered note's light, on its way down to the core.
pub fn sink(world: &mut World, at: Vec2, color: Color) {
    let mut light = world.spawn("orb");
    light.at(at).scaled(0.4).tinted(color).blended(Blend::Add);
    light.sequence([Step::Tween(To::Position(Vec2::ZERO), Ticks(36), Ease::In), Step::Despawn]);
}

/// Puffs from under a sprite's feet.
pub fn dust(me: &mut Me) {
    let (at, up) = (me.position, me.position.to_angle());
    for direction in [up - FRAC_PI_2 + 0.3, up + FRAC_PI_2 - 0.3] {
        let puffs =
            Particles { count: 2, life: Ticks(22), direction, spread: 0.4, speed: 0.8..2.4, ..Particles::of("puff") };
        me.burst(at, Particles { scale: [0.7, 0.1], color: [Color::WHITE.with_alpha(0.7); 2], ..puffs }).depth(3);
    }
}

/// Despawns a sprite in a burst.
pub fn vanish(world: &mut World, sprite: SpriteId) {
    if let Some(at) = world.position_of(sprite) {
        sparks(world, at, PINK, 14);
        ring(world, at, Color::WHITE, 0.9);
        world.despawn(sprite);
    }
}
