//! What a game says of a body.

use std::ops::{BitOr, Not};

use dacapo_core::part::Collider;
use dacapo_core::prelude::*;

/// What moves a body.
#[data(name = "physics.BodyKind")]
#[derive(Copy, PartialEq, Eq)]
pub enum BodyKind {
    /// Gravity, pushes, joints and knocks do. Its sprite's velocity and spin are the body's, to read and to set.
    Dynamic,
    /// Its sprite does, by any means. It shoves and carries dynamic bodies, and nothing stops it.
    Kinematic,
    /// Nothing does. If its sprite is moved, it is simply there.
    Fixed,
}

/// Some of 32 groups. Combine them with `|`, and take all but some with `!`.
#[data(name = "physics.Groups")]
#[derive(Copy, PartialEq, Eq)]
pub struct Groups(pub u32);

impl Groups {
    /// Every group.
    pub const ALL: Self = Self(u32::MAX);
    /// No group.
    pub const NONE: Self = Self(0);
    /// Group 0, which bodies are in unless they say otherwise.
    pub const DEFAULT: Self = Self::number(0);

    /// One group, from 0 to 31.
    pub const fn number(number: u8) -> Self {
        assert!(number < 32, "groups are numbered from 0 to 31");
        Self(1 << number)
    }
}

impl BitOr for Groups {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Groups {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// A sprite's body. Start from [`DYNAMIC`](Self::DYNAMIC), [`KINEMATIC`](Self::KINEMATIC) or [`FIXED`](Self::FIXED).
#[data(name = "physics.Body")]
#[derive(PartialEq)]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// Its shape, in the world's units. Without one it takes its sprite's, as that is on the body's first tick.
    pub shape: Option<Collider>,
    /// Its mass. Without one, each square metre of it weighs 1.
    pub mass: Option<f32>,
    /// From 0 for ice to about 1 for rubber. Two bodies use their mean.
    pub friction: f32,
    /// The share of its speed that a knock gives back. Two bodies use the greater.
    pub bounce: f32,
    /// How much of the world's gravity it feels.
    pub gravity: f32,
    /// The share of its spin that is lost on each tick.
    pub spin_drag: f32,
    /// Nothing turns it but the game.
    pub upright: bool,
    /// It hears of what overlaps it, and stops nothing.
    pub sensor: bool,
    /// However fast it goes, it can't pass through a moving body that isn't a bullet. No body passes through a fixed one.
    pub bullet: bool,
    /// It stops only what comes down on it.
    pub one_way: bool,
    /// The groups that it is in.
    pub groups: Groups,
    /// The groups that it meets. Two bodies meet only if each is in a group that the other meets.
    pub meets: Groups,
}

impl Body {
    /// A body that falls, and is knocked about.
    pub const DYNAMIC: Self = Self::of(BodyKind::Dynamic);
    /// A body that follows its sprite, such as a lift or a paddle.
    pub const KINEMATIC: Self = Self::of(BodyKind::Kinematic);
    /// A body that stays where it is put.
    pub const FIXED: Self = Self::of(BodyKind::Fixed);

    const fn of(kind: BodyKind) -> Self {
        Self {
            kind,
            shape: None,
            mass: None,
            friction: 0.5,
            bounce: 0.0,
            gravity: 1.0,
            spin_drag: 0.0,
            upright: false,
            sensor: false,
            bullet: false,
            one_way: false,
            groups: Groups::DEFAULT,
            meets: Groups::ALL,
        }
    }

    /// The same body with this shape.
    pub fn shaped(self, shape: Collider) -> Self {
        Self { shape: Some(shape), ..self }
    }

    pub(crate) fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        within("mass", self.mass.unwrap_or(1.0), 1e-6, 1e9)?;
        within("friction", self.friction, 0.0, 1000.0)?;
        within("bounce", self.bounce, 0.0, 10.0)?;
        within("gravity", self.gravity, -1000.0, 1000.0)?;
        within("spin_drag", self.spin_drag, 0.0, 1.0)
    }
}

/// No place, length or speed may be larger. Beyond it an `f32` can't tell an eighth of a unit.
pub(crate) const LARGEST: f32 = 1e6;

pub(crate) fn within(name: &str, value: f32, least: f32, most: f32) -> Result<(), String> {
    if (least..=most).contains(&value) {
        Ok(())
    } else {
        Err(format!("its {name} is {value}, and must be from {least} to {most}"))
    }
}

pub(crate) fn check_metre(metre: f32) -> Result<(), String> {
    within("metre", metre, 0.01, 10_000.0)
}

#[inline]
pub(crate) fn is_sane(vector: Vec2) -> bool {
    vector.abs().cmple(Vec2::splat(LARGEST)).all()
}

pub(crate) fn sane(name: &str, vector: Vec2) -> Result<(), String> {
    vector.to_array().into_iter().try_for_each(|value| within(name, value, -LARGEST, LARGEST))
}
