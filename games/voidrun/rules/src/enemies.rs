//! The three enemies' manoeuvres.

use dacapo_micro::{Object, Vec3, cos, sin};

use crate::things::{Kind, Thing};
use crate::{CRUISE, Voidrun};

impl Voidrun {
    pub(crate) fn call_enemy(&mut self) {
        let (x, y) = (self.random.across(4000), self.random.across(2000));
        // The first wave has no assault craft.
        match self.random.below(if self.wave == 1 { 2 } else { 3 }) {
            0 => self.launch(Kind::Scout, 1, Vec3::new(x, y, 8000), 5),
            1 => self.launch(Kind::Bomber, 2, Vec3::new(x / 2, if y < 0 { -600 } else { 600 }, -400), 0),
            _ => self.launch(Kind::Assault, 2, Vec3::new(if x < 0 { -2600 } else { 2600 }, y / 2, 300), 0),
        };
    }
}

/// Steers an enemy that is at an offset from the player, and returns whether it fires.
#[inline(never)]
pub fn fly(ship: &mut Object<Thing>, offset: &Vec3, age: u8, difficulty: u8) -> bool {
    let velocity = &mut ship.velocity;
    match ship.data.kind {
        Kind::Scout => {
            // It homes in from afar, and then holds its course.
            if offset.z > 3000 {
                (velocity.x, velocity.y) = (-(offset.x >> 8), -(offset.y >> 8));
            }
            velocity.z = CRUISE - 30 - 3 * i16::from(difficulty);
            age == 70 || (difficulty > 0 && age == 95)
        }
        Kind::Bomber => {
            // It slows ahead of the player, weaves, and then makes off.
            velocity.x = i16::from(sin(age.wrapping_mul(3)) / 8) - (offset.x >> 8);
            velocity.y = -(offset.y >> 8);
            velocity.z = CRUISE + if age < 190 { (2800 - offset.z) >> 6 } else { 70 };
            ship.roll = velocity.x as u8;
            (50..190).contains(&age) && age & if difficulty < 2 { 63 } else { 31 } == 0
        }
        _ => {
            // Out from one side, across in front, and back by the other.
            let (angle, leftward) = (age / 2, if age == 0 { offset.x > 0 } else { velocity.x < 0 });
            let across = i16::from(sin(angle) / 8) + 1;
            *velocity = Vec3::new(
                if leftward { -across } else { across },
                -(offset.y >> 8),
                CRUISE + i16::from(cos(angle) / 6),
            );
            ship.roll = (velocity.x * 2) as u8;
            (60..210).contains(&age) && age & if difficulty < 1 { 63 } else { 31 } == 0
        }
    }
}
