//! The parts of Dacapo that run on an 8-bit chip: no standard library, no allocator, and only whole numbers.
//!
//! A [`Game`] is written once. `arduboy::run` plays it on the handheld, and `dacapo::micro` in the big engine.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(abi_avr_interrupt, asm_experimental_arch))]

#[cfg(target_arch = "avr")]
pub mod arduboy;
mod camera;
mod canvas;
mod flash;
mod font;
mod frame;
mod game;
mod maths;
mod object;
mod process;
mod shape;
mod stars;
pub mod tracker;

pub use self::camera::{Camera, Place};
pub use self::canvas::{Canvas, HEIGHT, PIXEL, Point, WIDTH, clip};
pub use self::flash::Flash;
pub use self::font::{Number, Text};
pub use self::frame::Frame;
pub use self::game::{Buttons, Game, Host, checksum};
pub use self::maths::{Random, Vec3, cos, part, sin};
pub use self::object::{Object, Objects, Shaped};
pub use self::process::{Next, Processes};
pub use self::shape::Pose;
pub use self::stars::Stars;
