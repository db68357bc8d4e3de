//! rapier's world, in a game's units.

use std::collections::BTreeSet;
use std::sync::Mutex;

use dacapo_core::prelude::*;
use rapier2d::prelude::{self as rapier, *};

use crate::body::{Body, BodyKind};
use crate::shapes::Piece;

/// The solver's steps to its second. Being a power of two, it turns speeds a tick into speeds a second and back exactly.
pub(crate) const RATE: f32 = 64.0;

#[derive(Default)]
pub(crate) struct Solver {
    pub world: PhysicsWorld,
    /// Each body's sprite, by the index of its handle.
    owners: Vec<SpriteId>,
    /// Sprites whose bodies have come, gone or thawed since the last step, and whose contacts may have ended unreported.
    pub disturbed: Vec<SpriteId>,
    /// Sprites whose bodies are switched off, since their state is.
    pub frozen: BTreeSet<SpriteId>,
    motorised: Vec<RigidBodyHandle>,
}

/// Two colliders that began or ceased to touch in a step. Those that began have how, but for who they are.
pub(crate) type Change = ([SpriteId; 2], Option<dacapo_core::Contact>);

impl Solver {
    pub fn new(metre: f32) -> Self {
        let mut solver = Self::default();
        let settings = &mut solver.world.integration_parameters;
        (settings.dt, settings.length_unit, settings.normalized_max_linear_velocity) =
            (1.0 / RATE, metre, 100.0 * RATE);
        solver
    }

    pub fn owner(&self, body: RigidBodyHandle) -> SpriteId {
        self.owners[body.into_raw_parts().0 as usize]
    }

    pub fn insert(&mut self, sprite: SpriteId, body: &Body, pose: Pose, pieces: Vec<Piece>) -> RigidBodyHandle {
        let kind = match body.kind {
            BodyKind::Dynamic => RigidBodyType::Dynamic,
            BodyKind::Kinematic => RigidBodyType::KinematicPositionBased,
            BodyKind::Fixed => RigidBodyType::Fixed,
        };
        let rigid = RigidBodyBuilder::new(kind)
            .pose(pose)
            .gravity_scale(body.gravity)
            .angular_damping(damping(body.spin_drag))
            .ccd_enabled(body.bullet);
        let handle = self.world.insert_body(if body.upright { rigid.lock_rotations() } else { rigid });
        let metre = self.world.integration_parameters.length_unit;
        for Piece { shape, offset, one_way } in pieces {
            let [groups, meets] = [body.groups, body.meets].map(|groups| Group::from_bits_retain(groups.0));
            let collider = ColliderBuilder::new(shape)
                .translation(offset)
                .friction(body.friction)
                .restitution(body.bounce)
                .restitution_combine_rule(CoefficientCombineRule::Max)
                .sensor(body.sensor)
                .collision_groups(InteractionGroups::all().with_memberships(groups).with_filter(meets))
                .active_collision_types(match body.kind {
                    BodyKind::Kinematic => ActiveCollisionTypes::all(),
                    _ => default(),
                })
                .active_hooks(if one_way || body.one_way { ActiveHooks::MODIFY_SOLVER_CONTACTS } else { default() })
                .active_events(ActiveEvents::COLLISION_EVENTS)
                .density(1.0 / (metre * metre));
            self.world
                .insert_collider(if let Some(mass) = body.mass { collider.mass(mass) } else { collider }, Some(handle));
        }
        // By the solver's own measure, what drifts through space at four units a second is at rest.
        self.world.bodies[handle].activation_mut().normalized_linear_threshold = 0.005;
        self.world.bodies[handle].recompute_mass_properties_from_colliders(&self.world.colliders);
        let index = handle.into_raw_parts().0 as usize;
        self.owners.resize(self.owners.len().max(index + 1), SpriteId::NONE);
        self.owners[index] = sprite;
        self.disturbed.push(sprite);
        handle
    }

    pub fn remove(&mut self, body: RigidBodyHandle, sprite: SpriteId) {
        self.world.remove_body(body);
        self.frozen.remove(&sprite);
        self.disturbed.push(sprite);
    }

    /// Gives more iterations to the bodies that these joints hold, and to no others. With fewer, a motor sags under its load.
    pub fn motorise(&mut self, motors: impl Iterator<Item = ImpulseJointHandle>) {
        let joints = motors.filter_map(|motor| self.world.impulse_joints.get(motor));
        let bodies: Vec<_> = joints.flat_map(|joint| [joint.body1(), joint.body2()]).collect();
        if bodies != self.motorised {
            for (body, more) in self.motorised.iter().map(|body| (body, 0)).chain(bodies.iter().map(|body| (body, 28)))
            {
                self.world
                    .bodies
                    .get_mut(*body)
                    .into_iter()
                    .for_each(|body| body.set_additional_solver_iterations(more));
            }
            self.motorised = bodies;
        }
    }

    pub fn step(&mut self, gravity: Vec2) -> Vec<Change> {
        if std::mem::replace(&mut self.world.gravity, gravity * RATE * RATE) != self.world.gravity {
            self.world.wake_up_all(true);
        }
        let listener = Listener { owners: &self.owners, changes: default() };
        self.world.step_with_events(&OneWay, &listener);
        listener.changes.into_inner().unwrap_or_default()
    }

    pub fn are_touching(&self, [a, b]: [RigidBodyHandle; 2]) -> bool {
        let Self { world, .. } = self;
        let mut pairs =
            world.bodies[a].colliders().iter().flat_map(|a| world.bodies[b].colliders().iter().map(|b| (*a, *b)));
        pairs.any(|(a, b)| {
            world.contact_pair(a, b).is_some_and(ContactPair::has_any_active_contact)
                || world.intersection_pair(a, b) == Some(true)
        })
    }
}

/// The solver's damping that loses this share on each step.
pub(crate) fn damping(drag: f32) -> f32 {
    drag / (1.0 - drag).max(1e-6) * RATE
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        let world = PhysicsWorld {
            gravity: self.world.gravity,
            integration_parameters: self.world.integration_parameters,
            islands: self.world.islands.clone(),
            broad_phase: self.world.broad_phase.clone(),
            narrow_phase: self.world.narrow_phase.clone(),
            bodies: self.world.bodies.clone(),
            colliders: self.world.colliders.clone(),
            impulse_joints: self.world.impulse_joints.clone(),
            // The rest is scratch space, or isn't used.
            ..default()
        };
        let Self { world: _, owners, disturbed, frozen, motorised } = self;
        Self {
            world,
            owners: owners.clone(),
            disturbed: disturbed.clone(),
            frozen: frozen.clone(),
            motorised: motorised.clone(),
        }
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Solver")
    }
}

struct Listener<'a> {
    owners: &'a [SpriteId],
    changes: Mutex<Vec<Change>>,
}

impl EventHandler for Listener<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let handles = pair.map_or([event.collider1(), event.collider2()], |pair| [pair.collider1, pair.collider2]);
        let [Some((first, a)), Some((_, b))] =
            handles.map(|handle| colliders.get(handle).and_then(|collider| Some((collider, collider.parent()?))))
        else {
            return;
        };
        let [sprite, other] = [a, b].map(|body| self.owners[body.into_raw_parts().0 as usize]);
        let contact = event.started().then(|| {
            let (point, normal) = pair
                .and_then(|pair| touch_points(pair, bodies).next())
                .unwrap_or((bodies[if first.is_sensor() { b } else { a }].translation(), Vec2::ZERO));
            let closing = (bodies[b].velocity_at_point(point) - bodies[a].velocity_at_point(point)) / RATE;
            let speed = if event.sensor() { closing.length() } else { closing.dot(normal).max(0.0) };
            dacapo_core::Contact { sprite, other, point, normal, speed, sensor: event.sensor() }
        });
        self.changes.lock().into_iter().for_each(|mut changes| changes.push(([sprite, other], contact)));
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}

/// The middle of each stretch along which a pair touches, with the normal toward the first.
pub(crate) fn touch_points(pair: &ContactPair, bodies: &RigidBodySet) -> impl Iterator<Item = (Vec2, Vec2)> {
    pair.solver_manifolds().iter().map(|manifold| &manifold.data).filter(|data| !data.solver_contacts.is_empty()).map(
        |data| {
            let points = data.solver_contacts.iter().map(|contact| data.solver_contact_world_points(contact, bodies));
            (points.map(|(a, b)| a + b).sum::<Vec2>() / (2 * data.solver_contacts.len()) as f32, -data.normal)
        },
    )
}

struct OneWay;

impl PhysicsHooks for OneWay {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        /// As steep as a sliding sprite can stand on.
        const STEEPEST: f32 = 1.05;
        let first: &rapier::Collider = &context.colliders[context.collider1];
        let normal = if first.active_hooks().is_empty() { Vec2::Y } else { Vec2::NEG_Y };
        context.update_as_oneway_platform(first.rotation().inverse() * normal, STEEPEST);
    }
}
