//! What is in space, and the one routine for all that has no process: shots, bolts, asteroids and wreckage.

use dacapo_micro::{Flash, Host, Object, Shaped, Vec3};

use crate::{Voidrun, art};

/// How long wreckage lasts.
const BLAST: u8 = 30;
/// A bolt spins slowly while it follows the player. One that spins backward will lead them when it lets go.
const SEEKING: i8 = 4;
/// A shot reaches this far.
const RANGE: i16 = 3500;

/// What a thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Kind {
    /// The player's.
    Shot,
    /// An enemy's.
    Bolt,
    /// It only tumbles.
    Asteroid,
    /// It spins, and rushes past.
    Scout,
    /// It overtakes from behind.
    Bomber,
    /// It sweeps a half circle.
    Assault,
    /// A boss that strafes.
    Warden,
    /// A boss that circles.
    Gyre,
    /// A boss that lunges.
    Maw,
}

/// What the game keeps on each object.
#[derive(Clone, Copy, Debug, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Thing {
    /// What it is.
    pub kind: Kind,
    /// How many more shots it can take.
    pub hull: u8,
}

impl Kind {
    /// Whether it ends a wave.
    pub fn is_boss(self) -> bool {
        self >= Self::Warden
    }

    /// How near its middle a shot must pass to hit it; or for a bolt, how near the player it must pass.
    pub fn reach(self) -> u16 {
        match self {
            Self::Shot | Self::Bolt => 330,
            _ if self.is_boss() => 760,
            _ => 520,
        }
    }

    fn points(self) -> u8 {
        match self {
            Self::Asteroid => 5,
            _ if self.is_boss() => 200,
            _ => (self as u8 - Self::Asteroid as u8) * 10,
        }
    }
}

impl Shaped for Thing {
    #[inline(never)]
    fn shape(&self) -> Flash {
        match self.kind {
            Kind::Shot => art::SHOT,
            Kind::Bolt => art::BOLT,
            Kind::Asteroid => art::ASTEROID,
            Kind::Scout => art::SCOUT,
            Kind::Bomber => art::BOMBER,
            Kind::Assault => art::ASSAULT,
            Kind::Warden => art::WARDEN,
            Kind::Gyre => art::GYRE,
            Kind::Maw => art::MAW,
        }
    }
}

impl Voidrun {
    /// Adds a thing at an offset from the player, going along with them but for `velocity`.
    #[inline(never)]
    pub(crate) fn spawn(&mut self, kind: Kind, hull: u8, offset: Vec3, velocity: Vec3, spin: i8) -> Option<u8> {
        let velocity = velocity + Vec3::new(0, 0, crate::CRUISE);
        self.things.add(&Object { spin, ..Object::new(Thing { kind, hull }, self.camera.position + offset, velocity) })
    }

    /// Fires at the player, from an offset from them. The bolt takes about a second.
    #[inline(never)]
    pub(crate) fn fire_bolt(&mut self, from: Vec3, host: &mut impl Host) {
        let velocity = Vec3::new(-(from.x >> 6), -(from.y >> 6), -(from.z >> 6).max(12));
        let spin = if self.random.below(8) <= self.difficulty() { -SEEKING } else { SEEKING };
        if self.spawn(Kind::Bolt, 0, from, velocity, spin).is_some() {
            self.sound(host, art::BOLT_SOUND, 2);
        }
    }

    /// Returns whether a thing is still wanted.
    #[inline(never)]
    pub(crate) fn drift(&mut self, thing: &mut Object<Thing>, host: &mut impl Host) -> bool {
        let (offset, kind) = (thing.position - self.camera.position, thing.data.kind);
        match kind {
            // A process looks after these.
            _ if kind > Kind::Asteroid => true,
            Kind::Shot => offset.z < RANGE && !self.strike(thing.position, host),
            _ if thing.blast != 0 => thing.blast < BLAST,
            Kind::Bolt if thing.spin.abs() == SEEKING => {
                let slide = Vec3 { z: 0, ..self.camera.velocity };
                thing.position = thing.position + slide;
                // It leaves less time to get out of its way on later waves.
                let closing = self.camera.velocity.z.wrapping_sub(thing.velocity.z);
                if offset.z < closing.wrapping_mul(i16::from(26 - 2 * self.difficulty())) {
                    thing.velocity = thing.velocity + if thing.spin < 0 { slide } else { Vec3::ZERO };
                    thing.spin *= 4;
                }
                true
            }
            _ if offset.z > 0 => true,
            _ => {
                if offset.is_within(kind.reach()) {
                    self.hurt(if kind == Kind::Bolt { 10 } else { 30 }, host);
                }
                false
            }
        }
    }

    /// Returns whether a shot hits anything.
    #[inline(always)]
    fn strike(&mut self, at: Vec3, host: &mut impl Host) -> bool {
        let is_hit = |thing: &&mut Object<Thing>| {
            let offset = thing.position - at;
            thing.data.hull != 0 && offset.z.unsigned_abs() < 200 && offset.is_within(thing.data.kind.reach())
        };
        let Some(thing) = self.things.iter_mut().find(is_hit) else { return false };
        thing.data.hull -= 1;
        if thing.data.hull != 0 {
            thing.roll = thing.roll.wrapping_add(8);
            self.sound(host, art::HIT, 5);
            return true;
        }
        (thing.blast, thing.velocity) = (1, Vec3::new(0, 0, crate::CRUISE));
        let kind = thing.data.kind;
        self.quota = self.quota.saturating_sub(u8::from(kind != Kind::Asteroid));
        self.score = self.score.saturating_add(u16::from(kind.points()) << u8::from(self.boosting));
        self.sound(host, art::BOOM, 20);
        true
    }
}

/// Whether an enemy's wreckage has flown far enough to be cleared away.
pub(crate) fn is_spent(thing: &Object<Thing>) -> bool {
    thing.blast >= if thing.data.kind.is_boss() { 2 * BLAST } else { BLAST }
}
