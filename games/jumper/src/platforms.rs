//! What the hero lands on.

use dacapo::prelude::*;

use crate::{GROUND, Passing, WIDTH, effects};

/// Half the width of a platform's top.
pub(crate) const HALF: f32 = 43.0;

/// Something to bounce on. Its sprite's position is on its surface.
#[behavior]
#[derive(Copy)]
pub struct Platform {
    /// Whether it can be landed on just now.
    pub solid: bool,
    /// Whether it throws the hero high.
    pub springy: bool,
}

/// The hero has bounced on this.
#[data]
pub(crate) struct Landed;

impl SpriteBehavior for Platform {}

/// The sorts of platform.
#[data]
#[derive(Copy, PartialEq)]
pub enum Kind {
    /// Stays put.
    Ledge,
    /// Goes from side to side at this speed.
    Slider(f32),
    /// Holds for one bounce.
    Crumble,
    /// Fades out and in again.
    Ghost,
}

pub(crate) fn ground(world: &mut World) {
    let top = Rect::new(-WIDTH, 0.0, WIDTH * 2.0, 2.0);
    world
        .spawn("ground")
        .pivot([0.5, 0.2])
        .at([WIDTH / 2.0, GROUND])
        .hitbox(top)
        .with(Platform { solid: true, springy: false })
        .with(Passing);
}

/// Makes a platform with the middle of its surface at `at`.
pub fn spawn(world: &mut World, kind: Kind, at: Vec2) -> Me<'_> {
    let mut platform = world.spawn(());
    platform.pivot([0.5, 1.0 / 6.0]).at(at).hitbox(Rect::new(-HALF, 0.0, HALF * 2.0, 2.0));
    platform.with(Platform { solid: true, springy: false }).with(Wobble).with(Passing);
    let phase = platform.random().range(0..Ghost::PERIOD);
    match kind {
        Kind::Ledge => platform.show("ledge"),
        Kind::Slider(speed) => {
            platform.show("slider").moving([speed, 0.0]).with(Patrol { left: HALF + 5.0, right: WIDTH - HALF - 5.0 })
        }
        Kind::Crumble => platform.show("crumble").with(Crumble),
        Kind::Ghost => platform.show("ghost").with(Ghost { phase }),
    };
    platform
}

/// Stands a spring on a platform, `x` from its middle.
pub fn add_spring(platform: &mut Me, x: f32) {
    let mut spring = platform.child("spring");
    spring.pivot([0.5, 0.5]).at([x, -16.0]).depth(-1).hitbox(Rect::new(-16.0, 0.0, 32.0, 14.0));
    spring.with(Platform { solid: true, springy: true }).with(Spring);
}

/// Gives under the hero's weight.
#[behavior]
struct Wobble;

impl SpriteBehavior for Wobble {
    fn message(&mut self, me: &mut Me, message: &Message) {
        if message.is::<Landed>() {
            me.scale = vec2(1.14, 0.72);
            me.tween(To::Scale(Vec2::ONE), Ticks(30), Ease::OutElastic);
        }
    }
}

/// Turns round at either end of a stretch.
#[behavior]
pub(crate) struct Patrol {
    pub left: f32,
    pub right: f32,
}

impl Patrol {
    /// The sideways speed of something that is at `x`.
    pub fn turned(&self, x: f32, speed: f32) -> f32 {
        if (x < self.left && speed < 0.0) || (x > self.right && speed > 0.0) { -speed } else { speed }
    }
}

impl SpriteBehavior for Patrol {
    fn tick(&mut self, me: &mut Me) {
        me.motion().velocity.x = self.turned(me.position.x, me.velocity().x);
    }
}

#[behavior]
struct Crumble;

impl SpriteBehavior for Crumble {
    fn message(&mut self, me: &mut Me, message: &Message) {
        if message.is::<Landed>() {
            me.emit("sounds/crumble");
            effects::debris(me.spawn("crumble_left"), vec2(-1.2, 1.5));
            effects::debris(me.spawn("crumble_right"), vec2(1.2, 1.0));
            me.die();
        }
    }
}

#[behavior]
pub(crate) struct Ghost {
    phase: u32,
}

impl Ghost {
    const PERIOD: u32 = 200;

    /// How much of it is there at some time. It holds while that is above zero, which is three quarters of the time.
    pub fn presence(&self, time: Tick) -> f32 {
        ((time + Ticks(self.phase)).wave(Ticks(Self::PERIOD)) + 0.7).clamp(0.0, 1.0)
    }
}

impl SpriteBehavior for Ghost {
    fn tick(&mut self, me: &mut Me) {
        let presence = self.presence(me.now());
        me.tint = Color::WHITE.with_alpha(if presence > 0.0 { lerp(0.4, 1.0, presence) } else { 0.12 });
        if let Some(platform) = me.sibling::<Platform>() {
            platform.solid = presence > 0.0;
        }
    }
}

#[behavior]
struct Spring;

#[data]
struct Recoil;

impl SpriteBehavior for Spring {
    fn message(&mut self, me: &mut Me, message: &Message) {
        if message.is::<Landed>() {
            me.show("spring_out").after(Ticks(20), Recoil);
        } else if message.is::<Recoil>() {
            me.show("spring");
        }
    }
}
