//! What ends a climb.

use dacapo::prelude::*;

use crate::platforms::Patrol;
use crate::{Passing, effects};

/// The radius within which a wasp or a mine hurts. It is well inside the picture, so that near misses are misses.
pub(crate) const RADIUS: f32 = 17.0;

/// Hurts the hero.
#[behavior]
#[derive(Copy, PartialEq)]
pub enum Hazard {
    /// Can be stomped from above.
    Wasp,
    /// Hurts from every side.
    Mine,
    /// Hurts only when landed on.
    Thorns,
}

/// The hero has got the better of this hazard.
#[data]
pub(crate) struct Knocked;

/// Makes a wasp that flies up to `range` to either side of `at`.
pub fn wasp(world: &mut World, at: Vec2, range: f32, speed: f32) {
    let patrol = Patrol { left: at.x - range, right: at.x + range };
    world
        .spawn("wasp")
        .at(at)
        .depth(1)
        .hitbox(Area::circle(RADIUS))
        .moving([speed, 0.0])
        .with(Hazard::Wasp)
        .with(patrol)
        .with(Passing);
}

/// Makes a mine.
pub fn mine(world: &mut World, at: Vec2) {
    let mut mine = world.spawn("mine");
    mine.at(at).depth(1).hitbox(Area::circle(RADIUS)).with(Hazard::Mine).with(Passing);
    mine.child("glow").depth(-1).tinted(Color::hex(0xff3355)).repeat([
        Step::Tween(To::Scale(Vec2::splat(1.7)), Ticks(30), Ease::InOut),
        Step::Tween(To::Scale(Vec2::ONE), Ticks(30), Ease::InOut),
    ]);
}

/// Covers a platform with thorns.
pub fn add_thorns(platform: &mut Me) {
    for x in [-20.0, 20.0] {
        platform
            .child("thorns")
            .pivot([0.5, 1.0])
            .at([x, 3.0])
            .depth(-1)
            .hitbox(Rect::new(-23.0, -12.0, 46.0, 10.0))
            .with(Hazard::Thorns);
    }
}

impl SpriteBehavior for Hazard {
    fn tick(&mut self, me: &mut Me) {
        match self {
            Self::Wasp => {
                me.flip_x = me.velocity().x < 0.0;
                me.motion().velocity.y = me.now().wave(Ticks(50)) * 0.5;
            }
            Self::Mine => me.angle = me.now().wave(Ticks(140)) * 0.35,
            Self::Thorns => {}
        }
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if !message.is::<Knocked>() {
            return;
        }
        let place = me.world_position();
        effects::burst(me.world(), place, Color::WHITE, 9);
        let (image, points) = match self {
            Self::Wasp => ("wasp_1", 50),
            Self::Mine => ("mine", 50),
            Self::Thorns => ("thorns", 10),
        };
        effects::reward(me.world(), place, points);
        me.emit("sounds/knock");
        let throw = vec2(me.random().range(-3.0..3.0), -3.0);
        effects::debris(me.spawn(image), throw);
        me.die();
    }
}
