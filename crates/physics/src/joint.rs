//! Joints between bodies.

use std::f32::consts::{PI, TAU};

use dacapo_core::prelude::*;
use rapier2d::prelude as rapier;

use crate::body::{LARGEST, sane, within};
use crate::solver::RATE;

/// How a joint holds.
#[data(name = "physics.JointKind")]
#[derive(Copy, PartialEq)]
pub enum JointKind {
    /// Its ends stay this far apart.
    Rod(f32),
    /// Its ends stay at most this far apart.
    Rope(f32),
    /// Its ends are drawn toward a distance, whatever the bodies weigh.
    Spring {
        /// That distance.
        length: f32,
        /// How long a bounce takes.
        period: Ticks,
        /// From 0, which bounces for long, to 1, which just settles.
        damping: f32,
    },
    /// The two turn about the anchor.
    Hinge {
        /// How far the sprite can turn either way against the other, from how they were when joined, up to a half turn.
        limits: Option<[f32; 2]>,
        /// The spin that a motor gives the sprite against the other.
        motor: Option<f32>,
    },
}

/// A joint from a sprite's body to another's.
#[data(name = "physics.Joint")]
#[derive(Copy, PartialEq)]
pub struct Joint {
    /// How it holds.
    pub kind: JointKind,
    /// Its end on the sprite, from the sprite's position, before any turn.
    pub anchor: Vec2,
    /// Its end on the other. A hinge finds its own.
    pub other_anchor: Vec2,
    /// Whether the two still knock each other. They do, unless it is a hinge.
    pub collide: bool,
}

impl Joint {
    /// A stiff rod.
    pub fn rod(length: f32) -> Self {
        JointKind::Rod(length).into()
    }

    /// A rope, which can go slack.
    pub fn rope(length: f32) -> Self {
        JointKind::Rope(length).into()
    }

    /// A lightly damped spring.
    pub fn spring(length: f32, period: Ticks) -> Self {
        JointKind::Spring { length, period, damping: 0.1 }.into()
    }

    /// A free hinge at a point of the sprite.
    pub fn hinge(anchor: impl Into<Vec2>) -> Self {
        Self { anchor: anchor.into(), ..JointKind::Hinge { limits: None, motor: None }.into() }
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        sane("anchor", self.anchor).and(sane("anchor", self.other_anchor))?;
        match self.kind {
            JointKind::Rod(length) | JointKind::Rope(length) => within("length", length, 0.01, LARGEST),
            JointKind::Spring { length, period, damping } => within("length", length, 0.0, LARGEST)
                .and(within("period", period.0 as f32, 1.0, LARGEST))
                .and(within("damping", damping, 0.0, 1000.0)),
            JointKind::Hinge { limits, motor } => {
                let [least, most] = limits.unwrap_or_default();
                within("first limit", least, -PI, PI).and(within("second limit", most, least, PI)).and(within(
                    "motor",
                    motor.unwrap_or(0.0),
                    -PI / 4.0,
                    PI / 4.0,
                ))
            }
        }
    }

    /// The solver's joint from the other body to the sprite's. `turned` is how the sprite was turned against the other.
    pub(crate) fn build(&self, turned: f32) -> rapier::GenericJoint {
        let spring = |length, period: f32, damping: f32| {
            let pace = TAU * RATE / period;
            rapier::SpringJointBuilder::new(length, pace * pace, 2.0 * damping * pace)
                .spring_model(rapier::MotorModel::AccelerationBased)
                .into()
        };
        let mut joint: rapier::GenericJoint = match self.kind {
            // The solver has no rod. This spring is so stiff that it gives by less than a thousandth.
            JointKind::Rod(length) => spring(length, 0.1, 10.0),
            JointKind::Rope(length) => rapier::RopeJointBuilder::new(length).into(),
            JointKind::Spring { length, period, damping } => spring(length, period.0 as f32, damping),
            JointKind::Hinge { limits, motor } => {
                let hinge = rapier::RevoluteJointBuilder::new();
                let hinge = limits.map_or(hinge, |limits| hinge.limits(limits));
                motor.map_or(hinge, |spin| hinge.motor_velocity(spin * RATE, 1e7)).into()
            }
        };
        joint
            .set_local_frame1(rapier::Pose::new(self.other_anchor, turned))
            .set_local_anchor2(self.anchor)
            .set_contacts_enabled(self.collide);
        joint
    }
}

impl From<JointKind> for Joint {
    fn from(kind: JointKind) -> Self {
        Self { kind, anchor: Vec2::ZERO, other_anchor: Vec2::ZERO, collide: !matches!(kind, JointKind::Hinge { .. }) }
    }
}
