//! The three bosses' manoeuvres.

use dacapo_micro::{Object, Vec3, cos, part, sin};

use crate::things::{Kind, Thing};
use crate::{CRUISE, Voidrun};

impl Voidrun {
    /// The boss that ends this wave.
    pub(crate) fn boss(&self) -> Kind {
        match self.wave % 3 {
            1 => Kind::Warden,
            2 => Kind::Gyre,
            _ => Kind::Maw,
        }
    }

    pub(crate) fn boss_hull(&self) -> u8 {
        24 + 6 * self.difficulty()
    }
}

/// Steers a boss that is at an offset from the player, and returns whether it fires.
#[inline(never)]
pub fn fly(ship: &mut Object<Thing>, offset: &Vec3, age: u8, difficulty: u8) -> bool {
    let twice = age.wrapping_mul(2);
    let (goal, fires) = match ship.data.kind {
        // From side to side, with bursts of three.
        Kind::Warden => (Vec3::new(part(7000, sin(twice)), 0, 1900), age % 64 >= 52 && age.is_multiple_of(4)),
        // Round and round, with a steady stream.
        Kind::Gyre => (Vec3::new(part(6000, sin(twice)), part(4000, cos(twice)), 2000), age.is_multiple_of(16)),
        // It hangs back, and then lunges and bites twice.
        _ => {
            let goal = Vec3::new(part(5000, sin(age)), part(4000, sin(twice)), if age % 128 < 80 { 4200 } else { 700 });
            (goal, matches!(age % 128, 24 | 56 | 96 | 104))
        }
    };
    let way = goal - *offset;
    ship.velocity = Vec3::new(way.x >> 7, way.y >> 7, CRUISE + (way.z >> 5));
    ship.roll = if ship.data.kind == Kind::Gyre { ship.roll.wrapping_add(3) } else { (ship.velocity.x / 2) as u8 };
    offset.z < 5000 && (fires || (difficulty > 0 && age % (128 >> (difficulty / 2)) == 30))
}
