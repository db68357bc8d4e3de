//! Dacapo's simulation: a [`World`] is a value, and [`Input`] is the only thing that changes it.
//!
//! Nothing here reads a clock, a file or a device. Games use this crate through `dacapo`.

// The macros name the engine as a game does.
extern crate self as dacapo;

pub mod analysis;
mod behavior;
pub mod bindings;
mod camera;
mod color;
mod curve;
mod data;
pub mod draw;
mod ease;
pub mod effects;
mod error;
pub mod facts;
mod geometry;
mod groups;
mod hash;
mod input;
mod inspect;
mod key;
mod layer;
pub mod map;
pub mod online;
pub mod part;
pub mod phrase;
mod pointer;
pub mod probe;
mod query;
mod random;
pub mod replay;
mod request;
pub mod rules;
mod schedule;
pub mod shell;
mod solid;
pub mod sound;
mod sprite;
mod state;
pub mod stored;
mod tables;
mod tick;
mod time;
mod tuning;
pub mod verify;
mod world;

pub use error::{Error, Result};
pub use prelude::*;

/// All that gameplay code needs.
pub mod prelude {
    pub use dacapo_macros::{behavior, data};
    pub use glam::{IVec2, Vec2, ivec2, vec2};

    pub use crate::analysis::{Analysed, Analysis, Moment};
    pub use crate::behavior::{Behavior, BehaviorId, Ending, SpriteBehavior};
    pub use crate::camera::{Camera, Follow};
    pub use crate::color::Color;
    pub use crate::curve::{Curve, Place, Spline};
    pub use crate::data::{Data, Message};
    pub use crate::draw::{Paint, Pen};
    pub use crate::ease::Ease;
    pub use crate::effects::{Light, Lighting, Material, Target};
    pub use crate::geometry::{Rect, angle_between, atan2, cos, lerp, sin};
    pub use crate::input::{Button, Controls, Event, Input, PlayerInput, Pointer, PointerButton};
    pub use crate::key::Key;
    pub use crate::layer::Layer;
    pub use crate::map::{Grid, Map, MapObject, Tile, Tiles};
    pub use crate::part::Contact;
    pub use crate::phrase::{Phrase, tr};
    pub use crate::pointer::{PointerEvent, PointerKind};
    pub use crate::query::{AnySprite, Area, Found, Searchable};
    pub use crate::random::{Random, RandomRange};
    pub use crate::request::Request;
    pub use crate::rules::Start;
    pub use crate::schedule::{Recipient, Step};
    pub use crate::solid::{Contacts, Hit, Solid};
    pub use crate::sound::{Bus, Decibels, Music, Output, Pan, Play, Semitones};
    pub use crate::sprite::{
        Align, Animate, Blend, Filter, Look, Me, Motion, Shape, Sprite, SpriteId, SpriteRef, Text, To,
    };
    pub use crate::stored::Migration;
    pub use crate::time::{Tick, Ticks};
    pub use crate::world::World;

    /// Short for `Default::default()`, to end a struct of options with `..default()`.
    pub fn default<T: Default>() -> T {
        T::default()
    }
}

pub use glam::{self, UVec2, uvec2};
pub use libm;
pub use {behavior::BehaviorData, behavior::Kind, behavior::PoolUse};

/// What the macros' output names.
#[doc(hidden)]
pub mod __private {
    pub use {inventory, serde};

    pub use crate::behavior::BehaviorData;
    pub use crate::data::{Data, Listed, Registration};
}
