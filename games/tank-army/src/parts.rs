//! What tanks are made of. Codes know a part by its row, so new ones go last.

use std::sync::Arc;

use dacapo::prelude::*;

/// A row of `hulls.csv`.
#[data]
pub struct Hull {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) cost: u32,
    pub(crate) health: f32,
    pub(crate) speed: f32,
    /// Radians to a tick.
    pub(crate) turn: f32,
    pub(crate) radius: f32,
    pub(crate) hovers: bool,
    pub(crate) about: String,
}

/// A row of `guns.csv`.
#[data]
pub struct Gun {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) cost: u32,
    pub(crate) shot: Shot,
    pub(crate) damage: f32,
    /// Ticks between shots.
    pub(crate) reload: u32,
    pub(crate) range: f32,
    /// How far round it a shot does harm.
    pub(crate) splash: f32,
    /// How far the muzzle is from the turret's middle.
    pub(crate) barrel: f32,
    pub(crate) about: String,
}

/// What a gun fires.
#[data]
#[derive(Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Shot {
    Bullet,
    Shell,
    /// Heat, which arrives at once.
    Beam,
    /// A shell that goes over everything, to where its target was.
    Bomb,
    /// Heat that woods are no cover from.
    Flame,
}

/// A row of `armours.csv`.
#[data]
pub struct Armour {
    pub(crate) name: String,
    pub(crate) title: String,
    /// As a share of the hull's.
    pub(crate) cost: f32,
    /// Multiplies the hull's speed.
    pub(crate) pace: f32,
    bullet: f32,
    shell: f32,
    heat: f32,
    pub(crate) about: String,
}

impl Armour {
    /// The share of a shot's damage that gets through.
    pub(crate) fn lets_in(&self, shot: Shot) -> f32 {
        match shot {
            Shot::Bullet => self.bullet,
            Shot::Shell | Shot::Bomb => self.shell,
            Shot::Beam | Shot::Flame => self.heat,
        }
    }
}

/// The three tables.
pub struct Parts {
    /// From `hulls.csv`.
    pub hulls: Arc<Vec<Hull>>,
    /// From `guns.csv`.
    pub guns: Arc<Vec<Gun>>,
    /// From `armours.csv`.
    pub armours: Arc<Vec<Armour>>,
}

impl Parts {
    /// The world's.
    pub fn of(world: &World) -> Self {
        Self { hulls: world.data("hulls"), guns: world.data("guns"), armours: world.data("armours") }
    }
}
