//! How things are shown.

use std::collections::VecDeque;

use dacapo::prelude::*;

use crate::GOLD;

/// A small light, too brief or too low to be worth shadows.
pub fn glow(radius: f32, color: Color) -> Light {
    Light { shadows: false, intensity: 1.2, ..Light::point(radius, color) }
}

/// A foe goes up in smoke.
pub fn puff(world: &mut World, at: Vec2, count: u32) {
    if !world.view().contains(at) {
        return;
    }
    world.play_at("sounds/pop", at);
    let color = [Color::hex(0xd8b8ff), Color::hex(0x6a4a9a).with_alpha(0.5)];
    let smoke = Particles { count, life: Ticks(22), speed: 0.4..1.6, color, ..Particles::of("bits/puff") };
    world.burst(at, Particles { gravity: vec2(0.0, -0.03), ..smoke }).on("glow").depth(-2);
}

pub fn sparks(world: &mut World, at: Vec2, color: Color, count: u32) {
    let sparks = Particles {
        count,
        life: Ticks(24),
        speed: 0.3..2.2,
        color: [Color::WHITE, color],
        ..Particles::of("bits/star")
    };
    world.burst(at, sparks).on("glow");
}

/// A ring of light that spreads to `radius`.
pub fn ring(world: &mut World, at: Vec2, radius: f32, color: Color) {
    let mut ring = world.spawn(Shape::circle(radius).outline(2.0));
    ring.on("glow").at(at).tinted(color).scaled(0.4).light(glow(radius * 1.5, color.mix(Color::BLACK, 0.5)));
    ring.tween(To::Scale(Vec2::ONE), Ticks(10), Ease::OutCubic);
    ring.sequence(Step::fade(Ticks(0), Ticks(16)));
}

/// The whole screen lights up.
pub fn blaze(world: &mut World, at: Vec2) {
    world.fade_in(Color::hex(0xfff0d0).with_alpha(0.7), Ticks(36));
    world.camera().shake(6.0, Ticks(24));
    ring(world, at, 330.0, GOLD);
    let color = [Color::WHITE, Color::hex(0xff7040)];
    world
        .burst(
            at,
            Particles {
                count: 160,
                life: Ticks(60),
                speed: 2.0..12.0,
                drag: 0.04,
                color,
                ..Particles::of("bits/star")
            },
        )
        .on("glow");
}

pub fn lightning(world: &mut World, at: Vec2, radius: f32) {
    let color = Color::hex(0xb0d8ff);
    ring(world, at, radius, color);
    sparks(world, at, color, 8);
    let mut from = Vec2::ZERO;
    let joints = [(); 9].map(|()| vec2(world.random().range(-11.0..11.0), -world.random().range(14.0..34.0)));
    let mut bolt = world.spawn(());
    bolt.on("glow").at(at).light(glow(110.0, color));
    for joint in joints {
        bolt.child(Shape::line(from, from + joint, 2.0));
        from += joint;
    }
    bolt.sequence(Step::fade(Ticks(0), Ticks(12)));
}

/// Shows how much a foe has been hurt.
pub fn number(world: &mut World, at: Vec2, damage: i32) {
    /// More would hide the game.
    const MOST: usize = 48;
    let now = world.now();
    if let Some(Numbers(shown)) = world.the_mut::<Numbers>()
        && shown.len() < MOST
        && shown.iter().all(|(other, _, born)| other.distance(at) > 12.0 || now - *born > Ticks(12))
    {
        shown.push_back((at, damage, now));
    }
}

/// Each with its place and when it appeared, oldest first.
#[behavior]
#[derive(Default)]
pub struct Numbers(VecDeque<(Vec2, i32, Tick)>);

const NUMBER: Ticks = Ticks(32);

impl Behavior for Numbers {
    const LAYER: &str = "glow";

    fn tick(&mut self, world: &mut World) {
        while self.0.pop_front_if(|(.., born)| world.now() - *born > NUMBER).is_some() {}
    }

    fn draw(&self, _: &World, pen: &mut Pen) {
        for &(at, damage, born) in &self.0 {
            let (age, digits) = ((pen.time() - born.0 as f32) / NUMBER.0 as f32, damage.to_string());
            let first = at + vec2(2.5 - 2.5 * digits.len() as f32, -8.0 - 12.0 * Ease::OutCubic.at(age));
            let color = if damage >= 40 { GOLD } else { Color::WHITE }.with_alpha(((1.0 - age) * 4.0).min(1.0));
            for (index, digit) in (0u8..).zip(digits.chars()) {
                pen.image(&format!("digits/{digit}"), first + vec2(5.0 * f32::from(index), 0.0), color);
            }
        }
    }
}
