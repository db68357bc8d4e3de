//! The player's ship: steering, guns, boost and shield.

use dacapo_micro::{Buttons, Host, Vec3};

use crate::things::Kind;
use crate::{CRUISE, Voidrun, art, hud};

/// How much faster than the ship a shot goes.
pub const SHOT_SPEED: i16 = 190;

impl Voidrun {
    #[inline(never)]
    pub(crate) fn fly(&mut self, pressed: Buttons, host: &mut impl Host) {
        if pressed.has(Buttons::B) && self.power > 40 {
            self.boosting = true;
            self.sound(host, art::BOOST, 12);
        }
        self.boosting &= self.held.has(Buttons::B) && self.power > 1;
        self.power = if self.boosting { self.power - 2 } else { self.power.saturating_add(self.clock & 1) };

        let ((x, y), speed) = (self.held.pad(), if self.boosting { 72 } else { 40 });
        let forward = if self.banner == hud::Banner::Cleared {
            140
        } else if self.boosting {
            64
        } else {
            CRUISE
        };
        let Vec3 { x: vx, y: vy, z: vz } = &mut self.camera.velocity;
        ease(vx, i16::from(x) * speed);
        ease(vy, i16::from(y) * speed);
        ease(vz, forward);

        self.reload = self.reload.saturating_sub(1);
        if self.reload == 0 && self.held.has(Buttons::A) {
            (self.reload, self.left_gun) = (10, !self.left_gun);
            // The guns are low on either side, and their shots meet some way ahead.
            let side = if self.left_gun { -1 } else { 1 };
            let velocity = Vec3::new(-16 * side, -16, SHOT_SPEED + self.camera.velocity.z - CRUISE);
            self.spawn(Kind::Shot, 0, Vec3::new(300 * side, 300, 0), velocity, 14);
            self.sound(host, art::FIRE, 1);
        }
    }

    #[inline(never)]
    pub(crate) fn hurt(&mut self, damage: u8, host: &mut impl Host) {
        (self.shield, self.reeling) = (self.shield.saturating_sub(damage), 24);
        self.sound(host, art::HURT, 26);
    }
}

#[inline(never)]
fn ease(speed: &mut i16, toward: i16) {
    *speed += toward.wrapping_sub(*speed).clamp(-4, 4);
}
