//! Guns, which fire at no one in particular.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};

use dacapo::prelude::*;

use crate::mission::{self, Mission};
use crate::reactor::Reactor;
use crate::shots::{self, Struck};
use crate::{RED, effects};

/// How long a barrel glows before it fires.
const WARNING: Ticks = Ticks(24);

/// A turret on the rock.
#[behavior]
pub struct Gun {
    barrel: SpriteId,
    /// Ticks on screen until it fires.
    wait: u32,
}

pub(crate) fn fit(me: &mut Me) {
    let barrel = me.child("barrel").at([0.0, -13.0]).rotated(-FRAC_PI_2).depth(-1).id();
    let wait = pause(me);
    me.show("gun").body(Body::FIXED).with(Gun { barrel, wait });
}

fn pause(me: &mut Me) -> u32 {
    let usual = 170 - 6 * u32::from(Mission::of(me.world()).number);
    me.random().range(usual / 2..=usual * 3 / 2)
}

impl SpriteBehavior for Gun {
    fn tick(&mut self, me: &mut Me) {
        let powered = Reactor::has_power(me.world());
        me.tint = if powered { Color::WHITE } else { Color::hex(0x8a90a8) };
        if !(powered && me.view().contains(me.position)) {
            return;
        }
        self.wait = self.wait.saturating_sub(1);
        if self.wait == WARNING.0 {
            let angle = me.random().range(-FRAC_PI_3..FRAC_PI_3) - FRAC_PI_2;
            if let Some(mut barrel) = me.sprite_mut(self.barrel) {
                barrel.tween(To::Angle(angle), Ticks(14), Ease::Out);
                let mut glow = barrel.child("glow");
                glow.at([24.0, 0.0]).scaled(0.0).tinted(RED).blended(Blend::Add);
                glow.sequence([Step::Tween(To::Scale(Vec2::splat(0.6)), WARNING, Ease::In), Step::Despawn]);
            }
        }
        if let Some((root, way)) =
            me.sprite(self.barrel).filter(|_| self.wait == 0).map(|barrel| (barrel.world_position(), barrel.forward()))
        {
            shots::bolt(me.world(), root + way * 30.0, way);
            self.wait = pause(me);
        }
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if message.is::<Struck>() {
            let (at, angle) = (me.position, me.angle);
            me.spawn("wreck").rotated(angle);
            effects::blow_up(me, RED);
            mission::reward(me.world(), at, 750);
        }
    }
}
