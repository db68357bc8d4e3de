//! Sparks, rings, explosions and exhaust.

use std::f32::consts::TAU;

use dacapo::prelude::*;

use crate::{AMBER, CYAN};

/// Something that swells and fades.
fn swell(world: &mut World, image: &str, at: Vec2, color: Color, scale: f32) {
    let mut sprite = world.spawn(image);
    sprite.at(at).depth(3).scaled(scale * 0.15).tinted(color).blended(Blend::Add);
    sprite.swell(scale, Ticks(26));
}

pub fn ring(world: &mut World, at: Vec2, color: Color, scale: f32) {
    swell(world, "ring", at, color, scale);
}

/// Sparks off a surface, or with no normal all round.
pub fn sparks(world: &mut World, at: Vec2, normal: Vec2, color: Color) {
    let (direction, spread) = (normal.to_angle(), if normal == Vec2::ZERO { TAU } else { 2.4 });
    let sparks = Particles { count: 7, life: Ticks(18), speed: 1.0..3.5, blend: Blend::Add, ..Particles::of("spark") };
    world.burst(at, Particles { direction, spread, color: [Color::WHITE, color], ..sparks }).depth(3);
}

pub fn exhaust(ship: &mut Me, direction: f32) {
    if ship.now().0.is_multiple_of(3) {
        let puffs = Particles {
            count: 2,
            life: Ticks(24),
            spread: 0.45,
            speed: 1.5..3.0,
            drag: 0.04,
            blend: Blend::Add,
            ..Particles::of("puff")
        };
        let (at, color) =
            (ship.position + Vec2::from_angle(direction) * 26.0, [CYAN.with_alpha(0.45), CYAN.with_alpha(0.0)]);
        ship.burst(at, Particles { direction, scale: [0.25, 0.7], color, ..puffs });
    }
}

pub fn explosion(world: &mut World, at: Vec2, color: Color, size: f32) {
    swell(world, "glow", at, color.mix(Color::WHITE, 0.5), 3.0 * size);
    ring(world, at, color, 2.2 * size);
    let fire = Particles {
        count: 14,
        life: Ticks(34),
        speed: 0.5..2.6 * size,
        scale: [1.3, 0.2],
        blend: Blend::Add,
        ..Particles::of("puff")
    };
    world.burst(at, Particles { color: [AMBER, color.with_alpha(0.0)], ..fire }).depth(3);
    let shards = Particles {
        count: 18,
        life: Ticks(70),
        speed: 1.0..4.5 * size,
        drag: 0.03,
        spin: 0.3,
        ..Particles::of("shard")
    };
    world.burst(at, Particles { gravity: world.gravity() * 3.0, color: [Color::WHITE, color], ..shards }).depth(3);
    world.camera().shake(5.0 * size, Ticks(20));
}

/// Destroys something that stands on the rock.
pub fn blow_up(me: &mut Me, color: Color) {
    let middle = me.area().bounds().center();
    me.emit("sounds/boom");
    explosion(me.world(), middle, color, 1.0);
    me.die();
}

/// The planet goes up.
pub fn doom(world: &mut World) {
    world.play("sounds/planet_boom");
    world.camera().shake(22.0, Ticks(110));
    world.fade_in(AMBER.mix(Color::WHITE, 0.7), Ticks(80));
}
