//! Fuel tanks.

use dacapo::prelude::*;

use crate::mission::{self, Mission};
use crate::shots::Struck;
use crate::{AMBER, effects};

/// How far from a tank's foot the beam can hold it.
pub const REACH: f32 = 120.0;
/// A tank has this many sips of this much fuel.
const SIPS: u32 = 29;
const SIP: f32 = 10.0;

/// A tank on the ground.
#[behavior]
pub struct Tank {
    sips: u32,
}

/// Tells a sprite that the beam is on it.
#[data]
pub(crate) struct Drain;

pub(crate) fn fit(me: &mut Me) {
    me.show("tank").body(Body::FIXED).with(Tank { sips: SIPS });
}

impl SpriteBehavior for Tank {
    fn message(&mut self, me: &mut Me, message: &Message) {
        let middle = me.area().bounds().center();
        if message.is::<Struck>() {
            effects::blow_up(me, AMBER);
            mission::reward(me.world(), middle, 150);
        }
        if message.is::<Drain>() {
            me.value_mut::<Mission>().fuel += SIP;
            self.sips = self.sips.saturating_sub(1);
            me.tint = Color::WHITE.with_alpha(0.4 + 0.6 * self.sips as f32 / SIPS as f32);
            if self.sips == 0 {
                me.emit("sounds/refuel");
                effects::ring(me.world(), middle, AMBER, 1.2);
                mission::reward(me.world(), middle, 300);
                me.die();
            }
        }
    }
}
