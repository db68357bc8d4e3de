//! The ship's shots and the guns' bolts.

use dacapo::prelude::*;

use crate::ship::{self, Bubble, Ship};
use crate::{BOLTS, CARGO, CYAN, RED, SHIP, SHOTS, effects};

/// How much faster than the ship a shot goes.
pub const SPEED: f32 = 9.0;
const BOLT_SPEED: f32 = 2.4;

/// A shot of either side.
#[behavior]
#[derive(Copy, PartialEq)]
pub enum Shot {
    /// The ship's.
    Ours,
    /// A gun's.
    Theirs,
}

/// Tells a sprite that the ship has shot it.
#[data]
pub(crate) struct Struck;

fn body(groups: Groups, meets: Groups) -> Body {
    Body {
        mass: Some(0.001),
        gravity: 0.0,
        bullet: true,
        upright: true,
        groups,
        meets,
        ..Body::DYNAMIC.shaped(Collider::circle(3.0))
    }
}

pub(crate) fn fire(ship: &mut Me) {
    let (nose, velocity) = (ship.forward() * 16.0, ship.velocity() + ship.forward() * SPEED);
    ship.play("sounds/fire");
    let mut shot = ship.launch("shot", SPEED);
    shot.move_by(nose).moving(velocity).with(Shot::Ours).body(body(SHOTS, Groups::DEFAULT));
    shot.sequence(Step::fade(Ticks(50), Ticks(8)));
}

/// Fires a gun's bolt.
pub fn bolt(world: &mut World, from: Vec2, way: Vec2) {
    let mut bolt = world.spawn("bolt");
    bolt.at(from).moving(way * BOLT_SPEED).with(Shot::Theirs).body(body(BOLTS, Groups::DEFAULT | SHIP | CARGO));
    bolt.sequence([Step::Wait(Ticks(230)), Step::Tween(To::Scale(Vec2::ZERO), Ticks(10), Ease::In), Step::Despawn]);
    bolt.emit("sounds/enemy_fire");
}

impl SpriteBehavior for Shot {
    fn begin_contact(&mut self, me: &mut Me, contact: Contact) {
        let (bubble, hull) = (me.get::<Bubble>(contact.other).is_some(), me.get::<Ship>(contact.other).is_some());
        let deflected = (bubble || hull) && ship::is_shielded(me.world());
        if bubble && !deflected {
            return;
        }
        let (at, ours) = (me.position, *self == Self::Ours);
        effects::sparks(me.world(), at, contact.normal, if ours { CYAN } else { RED });
        me.emit(if deflected { "sounds/deflect" } else { "sounds/ricochet" });
        if ours {
            me.send(contact.other, Struck);
        }
        me.die();
    }
}
