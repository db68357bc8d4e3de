//! The part: bodies and joints as plain data, which is what is hashed and saved, and the solver that is made from them.

use std::collections::{BTreeMap, BTreeSet};

use dacapo_core::part::Part;
use dacapo_core::prelude::*;
use rapier2d::prelude::{ImpulseJointHandle, RigidBodyHandle};

use crate::body::Body;
use crate::joint::Joint;
use crate::solver::Solver;

/// A sprite, and before it the number of its body, which rises with age.
pub(crate) type Party = (u64, SpriteId);

#[data(name = "physics.Physics", part)]
pub(crate) struct Physics {
    pub gravity: Vec2,
    pub metre: f32,
    pub bodies: BTreeMap<SpriteId, Row>,
    pub joints: Vec<Link>,
    /// The pairs that have been told that they touch, each with the older first, and the newest behavior that heard.
    pub touching: BTreeMap<[Party; 2], Option<BehaviorId>>,
    made: u64,
    #[serde(skip)]
    pub solver: Option<Box<Solver>>,
    /// Bodies that the solver hasn't seen as they are now. Without a solver, that is all of them.
    #[serde(skip)]
    pub fresh: BTreeSet<SpriteId>,
}

/// One sprite's body. Its place and its motion are the sprite's.
#[data(name = "physics.Row")]
pub(crate) struct Row {
    pub number: u64,
    pub body: Body,
    /// It has a body only because it is a solid.
    pub implied: bool,
    /// The sprite's angle, and the solver's own form of it, which can't be had from that to the last bit.
    pub turn: (f32, Vec2),
    /// Pushes for the next step: their sum, the sum of those that have a point, and those ones' moment about the sprite.
    pub pushes: (Vec2, Vec2, f32),
    #[serde(skip)]
    pub solved: Option<Solved>,
}

/// A body as the solver has it, for telling what the game has changed since.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solved {
    pub handle: RigidBodyHandle,
    pub position: Vec2,
    pub motion: Motion,
    pub tiles: u64,
    pub active: bool,
    pub awake: bool,
    pub forced: bool,
}

#[data(name = "physics.Link")]
pub(crate) struct Link {
    pub sprite: SpriteId,
    pub other: SpriteId,
    pub joint: Joint,
    /// How the sprite was turned against the other on the joint's first tick.
    pub turned: Option<f32>,
    #[serde(skip)]
    pub handle: Option<ImpulseJointHandle>,
}

impl Link {
    pub fn joins(&self, a: SpriteId, b: SpriteId) -> bool {
        [[a, b], [b, a]].contains(&[self.sprite, self.other])
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self {
            gravity: vec2(0.0, 0.25),
            metre: 50.0,
            bodies: default(),
            joints: Vec::new(),
            touching: default(),
            made: 0,
            solver: None,
            fresh: default(),
        }
    }
}

impl Physics {
    /// Gives a sprite a body, or another in place of the one that it has.
    pub fn put(&mut self, sprite: SpriteId, body: Body, implied: bool) {
        self.made = self.made.wrapping_add(1);
        let new = || Row {
            number: self.made,
            body: Body::FIXED,
            implied,
            turn: (0.0, Vec2::X),
            pushes: default(),
            solved: None,
        };
        let row = self.bodies.entry(sprite).or_insert_with(new);
        if !body.is_dynamic() {
            row.pushes = default();
        }
        (row.body, row.implied) = (body, implied);
        self.fresh.insert(sprite);
    }

    pub fn remove(&mut self, sprite: SpriteId) {
        self.fresh.remove(&sprite);
        if let Some((solved, solver)) = self.bodies.remove(&sprite).and_then(|row| row.solved).zip(self.solver.as_mut())
        {
            solver.remove(solved.handle, sprite);
        }
    }

    pub fn unjoin(&mut self, mut unwanted: impl FnMut(&Link) -> bool) {
        for link in self.joints.extract_if(.., |link| unwanted(link)) {
            if let Some((handle, solver)) = link.handle.zip(self.solver.as_mut()) {
                solver.world.remove_impulse_joint(handle);
            }
        }
    }

    pub fn party(&self, sprite: SpriteId) -> Option<Party> {
        self.bodies.get(&sprite).map(|row| (row.number, sprite))
    }

    /// The bodies that the solver's own queries may miss, some perhaps twice.
    pub fn unsolved(&self) -> impl Iterator<Item = SpriteId> {
        let all = self.solver.is_none().then(|| self.bodies.keys());
        let some = self.solver.as_ref().map(|solver| self.fresh.iter().chain(&solver.frozen).chain(&solver.disturbed));
        all.into_iter().flatten().chain(some.into_iter().flatten()).copied()
    }
}

impl Part for Physics {
    fn step(world: &mut World) {
        let mut physics = std::mem::take(world.value_mut::<Self>());
        let events = physics.advance(world);
        world.set_value(physics);
        events.deliver(world);
    }

    fn forget_caches(&mut self) {
        self.solver = None;
        self.fresh.clear();
        self.bodies.values_mut().for_each(|row| row.solved = None);
        self.joints.iter_mut().for_each(|link| link.handle = None);
    }
}
