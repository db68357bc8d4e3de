//! Rigid bodies and joints, as a part of the world: they are cloned, hashed, saved and replayed with it.
//!
//! [`BodyVerbs`] has what a sprite can do, [`PhysicsVerbs`] what the world can, and [`PhysicsQueries`] what either can ask.

// The macros name the engine as a game does.
extern crate dacapo_core as dacapo;

mod body;
mod cast;
mod contacts;
mod joint;
mod physics;
mod shapes;
mod solids;
mod solver;
mod sync;
mod verbs;
mod view;

pub use self::prelude::*;

/// All of the physics.
pub mod prelude {
    pub use dacapo_core::part::Collider;

    pub use crate::body::{Body, BodyKind, Groups};
    pub use crate::cast::Cast;
    pub use crate::joint::{Joint, JointKind};
    pub use crate::verbs::{BodyVerbs, PhysicsQueries, PhysicsVerbs};
    pub use crate::view::PhysicsView;
}
