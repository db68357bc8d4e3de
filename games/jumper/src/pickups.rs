//! What the hero collects.

use dacapo::prelude::*;

use crate::{CYAN, GOLD, Passing, effects};

/// Something to collect.
#[behavior]
#[derive(Copy, PartialEq)]
pub enum Pickup {
    /// Ten points.
    Coin,
    /// A bubble that takes one hit.
    Charm,
    /// A short, safe, very fast ride.
    Rocket,
}

/// The hero has taken this.
#[data]
pub(crate) struct Collected;

/// Makes a pick-up.
pub fn spawn(world: &mut World, pickup: Pickup, at: Vec2) {
    let (image, glow) = match pickup {
        Pickup::Coin => ("coin", None),
        Pickup::Charm => ("charm", Some(CYAN)),
        Pickup::Rocket => ("rocket", Some(GOLD)),
    };
    let mut sprite = world.spawn(image);
    sprite.at(at).depth(1).hitbox(Area::circle(20.0)).with(pickup).with(Passing);
    if let Some(glow) = glow {
        sprite.child("glow").depth(-1).scaled(1.6).tinted(glow).blended(Blend::Add);
        sprite.repeat([
            Step::Tween(To::Position(at - vec2(0.0, 8.0)), Ticks(35), Ease::InOut),
            Step::Tween(To::Position(at), Ticks(35), Ease::InOut),
        ]);
    }
}

impl SpriteBehavior for Pickup {
    fn message(&mut self, me: &mut Me, message: &Message) {
        if message.is::<Collected>() {
            let (color, sparks, points) = match self {
                Self::Coin => (GOLD, 5, 10),
                Self::Charm => (CYAN, 10, 25),
                Self::Rocket => (GOLD, 12, 25),
            };
            match self {
                // The hero plays a coin, since it knows how many came before.
                Self::Coin => {}
                Self::Charm => me.emit("sounds/charm"),
                Self::Rocket => me.emit("sounds/launch"),
            }
            let place = me.position;
            effects::burst(me.world(), place, color, sparks);
            effects::reward(me.world(), place, points);
            me.die();
        }
    }
}
