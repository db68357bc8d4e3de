//! A step: what the game has changed goes to the solver, and what the solver has moved comes back to the sprites.

use std::f32::consts::TAU;

use dacapo_core::libm;
use dacapo_core::part::Collider;
use dacapo_core::prelude::*;
use rapier2d::prelude::{Pose, RigidBody, Rotation};

use crate::body::{Body, BodyKind, LARGEST, check_metre, is_sane, sane, within};
use crate::contacts::Events;
use crate::joint::JointKind;
use crate::physics::{Physics, Row, Solved};
use crate::shapes::{self, Piece};
use crate::solver::{RATE, Solver, damping};

impl Physics {
    pub(crate) fn advance(&mut self, world: &mut World) -> Events {
        self.follow_solids(world);
        let mut solver = self.solver.take().unwrap_or_else(|| self.new_solver(world));
        let (mut gone, mut wanted) = (Vec::new(), false);
        for (&id, row) in &self.bodies {
            match world.sprite(id) {
                Some(sprite) => {
                    wanted |= sprite.is_active();
                    if row.body.shape == Some(Collider::Tiles)
                        && row.solved.is_some_and(|solved| solved.tiles != sprite.tiles_stamp())
                    {
                        self.fresh.insert(id);
                    }
                }
                None => gone.push(id),
            }
        }
        self.admit_bodies(world, &mut solver, &mut gone);
        self.solver = Some(solver);
        gone.into_iter().for_each(|id| self.remove(id));
        self.admit_joints(world);

        let Some(solver) = self.solver.as_deref_mut() else { return Events::default() };
        let mut changes = Vec::new();
        // Under a menu nothing is disturbed, not even by being frozen and thawed.
        if wanted {
            self.bodies.iter_mut().for_each(|(&id, row)| row.send(id, world, solver));
            changes = solver.step(self.gravity);
            self.bodies
                .iter_mut()
                .filter(|(_, row)| row.body.is_dynamic())
                .for_each(|(&id, row)| row.receive(id, world, solver));
        }
        let events = self.sort_out(changes, wanted);
        if self.bodies.is_empty() {
            self.solver = None;
        }
        events
    }

    fn new_solver(&mut self, world: &World) -> Box<Solver> {
        if let Err(cause) = check_metre(self.metre).and(sane("gravity", self.gravity)) {
            world.report_mistake(format_args!("the physics can't start: {cause}"));
            (self.metre, self.gravity) = (Self::default().metre, Vec2::ZERO);
        }
        self.fresh = self.bodies.keys().copied().collect();
        Solver::new(self.metre).into()
    }

    fn admit_bodies(&mut self, world: &mut World, solver: &mut Solver, refused: &mut Vec<SpriteId>) {
        let mut fresh: Vec<_> = std::mem::take(&mut self.fresh).into_iter().filter_map(|id| self.party(id)).collect();
        fresh.sort_unstable();
        for (_, id) in fresh {
            let Some((row, mut sprite)) = self.bodies.get_mut(&id).zip(world.sprite_mut(id)) else { continue };
            if let Some(old) = row.solved.take() {
                solver.remove(old.handle, id);
            }
            let pieces = row.body.pieces(sprite.to_ref());
            sprite.set_driven(row.body.is_dynamic() && pieces.is_ok());
            let sprite = sprite.to_ref();
            match pieces {
                Ok((shape, pieces)) => {
                    row.body.shape = Some(shape);
                    let pose = row.pose_of(sprite);
                    let handle = solver.insert(id, &row.body, pose, pieces);
                    let (position, tiles) = (pose.translation, sprite.tiles_stamp());
                    row.solved = Some(Solved {
                        handle,
                        position,
                        motion: default(),
                        tiles,
                        active: true,
                        awake: true,
                        forced: false,
                    });
                }
                // A solid may well have no size for a while. It gets another try when that changes.
                Err(_) if row.implied && row.body.shape != Some(Collider::Tiles) => {}
                Err(cause) => {
                    sprite
                        .world()
                        .report_mistake(format_args!("{} can't have its body: {cause}", sprite.description()));
                    // A solid would only be given another.
                    refused.extend((!row.implied).then_some(id));
                }
            }
        }
    }

    fn admit_joints(&mut self, world: &World) {
        let Some(solver) = self.solver.as_deref_mut() else { return };
        self.joints.retain_mut(|link| {
            let [Some(sprite), Some(other)] = [link.sprite, link.other].map(|id| world.sprite(id)) else {
                return false;
            };
            // A body that was replaced took its joints with it.
            if link.handle.is_some_and(|handle| solver.world.impulse_joints.contains(handle)) {
                return true;
            }
            let handles = [link.other, link.sprite].map(|id| Some(self.bodies.get(&id)?.solved?.handle));
            let checked = match handles {
                [Some(a), Some(b)] if a != b => link.joint.check().map(|()| (a, b)),
                [Some(_), Some(_)] => Err("they are one sprite".into()),
                _ if link.turned.is_some() => return false,
                _ => Err("each needs a body".into()),
            };
            let Ok((a, b)) = checked.inspect_err(|cause| {
                world.report_mistake(format_args!(
                    "{} can't be joined to {}: {cause}",
                    sprite.description(),
                    other.description()
                ));
            }) else {
                return false;
            };
            if link.turned.is_none() && matches!(link.joint.kind, JointKind::Hinge { .. }) {
                let [own, others] = [sprite, other].map(|end| Pose::new(end.world_position(), end.world_angle()));
                link.joint.other_anchor = others.inverse_transform_point(own * link.joint.anchor);
            }
            let turned = *link.turned.get_or_insert(sprite.world_angle() - other.world_angle());
            link.handle =
                Some(solver.world.insert_impulse_joint(a, b, link.joint.build(libm::remainderf(turned, TAU))));
            true
        });
        let motors =
            self.joints.iter().filter(|link| matches!(link.joint.kind, JointKind::Hinge { motor: Some(_), .. }));
        solver.motorise(motors.filter_map(|link| link.handle));
    }
}

impl Body {
    /// Its shape on a sprite, and the pieces that the solver has for that; or why it can't be there.
    pub(crate) fn pieces(&self, sprite: SpriteRef) -> Result<(Collider, Vec<Piece>), String> {
        self.check()?;
        sane("position", sprite.world_position()).and(within("angle", sprite.world_angle(), -LARGEST, LARGEST))?;
        let shape = self.shape.clone().unwrap_or_else(|| sprite.collider());
        match shape {
            _ if self.is_dynamic() && sprite.parent().is_some() => {
                Err("a child can't be dynamic; join it instead".into())
            }
            Collider::Line(_) | Collider::Tiles if self.is_dynamic() => Err("a line or tiles can't be dynamic".into()),
            _ => shapes::pieces(&shape, Some(sprite)).map(|pieces| (shape, pieces)),
        }
    }
}

impl Row {
    /// Where the body is to be. It keeps the solver's own form of the angle, unless the game has turned the sprite.
    fn pose_of(&mut self, sprite: SpriteRef) -> Pose {
        let angle = if self.body.shape == Some(Collider::Tiles) { 0.0 } else { sprite.world_angle() };
        if angle != self.turn.0 || !self.turn.1.is_normalized() {
            self.turn = (angle, Vec2::from_angle(angle));
        }
        Pose::from_parts(sprite.world_position(), Rotation::from_cos_sin_unchecked(self.turn.1.x, self.turn.1.y))
    }

    fn send(&mut self, id: SpriteId, world: &mut World, solver: &mut Solver) {
        let Some((mut solved, sprite)) = self.solved.zip(world.sprite(id)) else { return };
        let (bodies, dynamic) = (&mut solver.world.bodies, self.body.is_dynamic());
        // The ground under a menu still bears what has no state.
        let active = sprite.is_active() || (!dynamic && sprite.is_shown());
        if std::mem::replace(&mut solved.active, active) != active {
            bodies[solved.handle].set_enabled(active);
            _ = if active { solver.frozen.remove(&id) } else { solver.frozen.insert(id) };
            solver.disturbed.push(id);
            self.solved = Some(solved);
        }
        let (position, angle) =
            if dynamic { (sprite.position, sprite.angle) } else { (sprite.world_position(), sprite.world_angle()) };
        let motion = if dynamic { sprite.whole_motion() } else { default() };
        let start = (self.body.kind == BodyKind::Kinematic).then(|| sprite.moved_from()).flatten();
        let start =
            start.filter(|(position, angle)| is_sane(*position) && angle.is_finite()).unwrap_or((position, angle));
        let jumped = start != (solved.position, self.turn.0);
        let moved = jumped || start != (position, angle);
        let forced = motion.acceleration != Vec2::ZERO || self.pushes != default();
        if !solved.active || !(moved || motion != solved.motion || forced || solved.forced) {
            return;
        }

        if let Err(cause) = check(position, angle, motion, self.pushes.0 + self.pushes.1, self.pushes.2 / LARGEST) {
            return self.undo(id, world, &cause);
        }
        let rigid = &mut bodies[solved.handle];
        if moved {
            let pose = self.pose_of(sprite);
            if jumped {
                rigid.set_position(if start == (position, angle) { pose } else { Pose::new(start.0, start.1) }, true);
            }
            // Only a kinematic body heeds this.
            rigid.set_next_kinematic_position(pose);
        }
        if dynamic {
            self.drive(rigid, solved.motion, motion);
        }
        self.solved = Some(Solved { position, motion, forced, awake: true, ..solved });
    }

    fn drive(&mut self, rigid: &mut RigidBody, was: Motion, motion: Motion) {
        if (motion.velocity, motion.spin) != (was.velocity, was.spin) {
            rigid.set_linvel(motion.velocity * RATE, true);
            rigid.set_angvel(motion.spin * RATE, true);
        }
        rigid.set_linear_damping(damping(motion.drag));
        let (all, pointed, moment) = std::mem::take(&mut self.pushes);
        let lever = rigid.rotation().transform_vector(rigid.local_center_of_mass());
        rigid.reset_forces(false);
        rigid.reset_torques(false);
        // A steady acceleration lets a body that has come to rest sleep, as gravity does.
        if all != Vec2::ZERO || motion.acceleration != was.acceleration {
            rigid.wake_up(true);
        }
        rigid.add_force((all + motion.acceleration * rigid.mass()) * RATE * RATE, false);
        rigid.add_torque((moment - lever.perp_dot(pointed)) * RATE * RATE, true);
    }

    fn receive(&mut self, id: SpriteId, world: &mut World, solver: &mut Solver) {
        let Some(solved) = self.solved.as_mut().filter(|solved| solved.active) else { return };
        let rigid = &solver.world.bodies[solved.handle];
        if !std::mem::replace(&mut solved.awake, !rigid.is_sleeping()) && !solved.awake {
            return;
        }
        let (position, velocity, spin) = (rigid.translation(), rigid.linvel() / RATE, rigid.angvel() / RATE);
        if !(rigid.is_enabled() && is_sane(position) && is_sane(velocity) && spin.is_finite()) {
            // What falls for ever stops at the edge of the numbers, which is no mistake.
            if let Some(sprite) = world.sprite(id).filter(|_| !rigid.is_enabled()) {
                world.report_mistake(format_args!(
                    "{} has been stopped: the forces on it gave NaN",
                    sprite.description()
                ));
            }
            let (pose, rigid) = (Pose::new(solved.position, self.turn.0), &mut solver.world.bodies[solved.handle]);
            rigid.set_position(pose, false);
            rigid.set_vels(default(), false);
            rigid.set_enabled(true);
            (solved.motion.velocity, solved.motion.spin) = default();
            return world.sprite_mut(id).into_iter().for_each(|mut sprite| *sprite.motion() = solved.motion);
        }
        let turn = vec2(rigid.rotation().cos(), rigid.rotation().sin());
        if turn != self.turn.1 {
            self.turn = (atan2(turn.y, turn.x), turn);
        }
        (solved.position, solved.motion.velocity, solved.motion.spin) = (position, velocity, spin);
        if let Some(mut sprite) = world.sprite_mut(id) {
            *sprite.at(position).rotated(self.turn.0).motion() = solved.motion;
        }
    }

    /// Reports what the game did to the sprite, and for a dynamic one takes it back.
    #[cold]
    fn undo(&mut self, id: SpriteId, world: &mut World, cause: &str) {
        self.pushes = default();
        let Some((solved, mut sprite)) = self.solved.zip(world.sprite_mut(id)) else { return };
        if self.body.is_dynamic() {
            *sprite.at(solved.position).rotated(self.turn.0).motion() = solved.motion;
        }
        let name = sprite.to_ref().description();
        world.report_mistake(format_args!("{name} can't be moved so: {cause}"));
    }
}

fn check(position: Vec2, angle: f32, motion: Motion, push: Vec2, twist: f32) -> Result<(), String> {
    let vectors =
        [("position", position), ("velocity", motion.velocity), ("acceleration", motion.acceleration), ("push", push)];
    vectors.into_iter().try_for_each(|(name, vector)| sane(name, vector))?;
    let numbers = [("angle", angle), ("spin", motion.spin), ("push", twist)];
    numbers.into_iter().try_for_each(|(name, number)| within(name, number, -LARGEST, LARGEST))?;
    within("drag", motion.drag, 0.0, 1.0)
}
