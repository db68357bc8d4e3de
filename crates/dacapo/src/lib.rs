//! Dacapo is a 2D game engine for one or two people who want to finish a game.
//!
//! The game is a value, a [`World`], and only [`Input`] changes it. So every play is a replay and every replay
//! a test. Start with [`Game`], and with [`SpriteBehavior`] and [`Me`] for gameplay; [`Test`] plays a game
//! without a window.

// The macros name the engine as a game does.
extern crate self as dacapo;

mod controls;
mod crash;
#[cfg(not(target_arch = "wasm32"))]
mod film;
mod flags;
mod game;
mod headless;
#[cfg(feature = "micro")]
pub mod micro;
mod monkey;
#[cfg_attr(not(overlay), path = "overlay/absent.rs")]
mod overlay;
mod platform;
mod session;
mod soundtrack;
mod storage;
mod studio;
mod test;
mod window;

pub use dacapo_assets::{Assets, Picture};
pub use dacapo_audio::{Decoder, Format, Frame};
pub use dacapo_core::draw::Fit;
/// Maths functions that give the same bits on every platform, unlike those of `f32` and `f64`.
pub use dacapo_core::libm;
pub use dacapo_core::prelude::*;
pub use dacapo_core::replay::{self, Replay};
#[doc(hidden)]
pub use dacapo_core::{__private, BehaviorData};
pub use dacapo_core::{Error, PoolUse, Result, UVec2, uvec2};
pub use dacapo_core::{analysis, effects, map, part, shell};
pub use dacapo_kit as kit;
pub use dacapo_macros::assets;
#[cfg(feature = "physics")]
pub use dacapo_physics as physics;

pub use self::flags::Renderer;
pub use self::game::Game;
#[cfg(target_os = "android")]
#[doc(hidden)]
pub use self::platform::{AndroidApp, set_android_app};
pub use self::studio::Shot;
pub use self::test::Test;
pub use self::window::Window;

/// All that a game needs: `use dacapo::prelude::*;`.
pub mod prelude {
    pub use dacapo_core::prelude::*;
    pub use dacapo_kit::prelude::*;
    #[cfg(feature = "physics")]
    pub use dacapo_physics::prelude::*;

    pub use crate::{Assets, Fit, Game, Shot, Test, Window, assets};
}

#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/cheat-sheet.md")]
struct CheatSheet;
