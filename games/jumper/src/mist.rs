//! The mist that follows the hero up, ever faster, so that no climb lasts for ever.

use dacapo::prelude::*;

use crate::{HEIGHT, WIDTH, metres};

/// The height in metres at which it starts to rise.
pub const RISES_AT: u32 = 800;

#[behavior]
pub struct Mist;

/// How far past `RISES_AT` the screen is, in metres.
fn risen(world: &World) -> f32 {
    (metres(world.view().center().y) - RISES_AT as f32).max(0.0)
}

impl Behavior for Mist {
    const LAYER: &str = "ui";

    /// A good player climbs about four units a tick, and the mist matches that at 5,600 m.
    fn tick(&mut self, world: &mut World) {
        world.camera().position.y -= risen(world) / 1200.0;
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let bottom = HEIGHT + 90.0 * (1.0 - risen(world) / 25.0).max(0.0);
        let violet = Color::hex(0x8a4fd0);
        pen.gradient(Rect::new(0.0, bottom - 90.0, WIDTH, 90.0), violet.with_alpha(0.0), violet.with_alpha(0.7));
        for (row, tint) in [(0.0, Color::hex(0x6a3aa8)), (1.0, Color::hex(0xa874e8))] {
            for x in [0.0, 120.0, 240.0, 360.0, 480.0].map(|x| x + row * 60.0 - 30.0) {
                let sway = Vec2::from_angle(pen.time() * 0.03 + x) * vec2(14.0, 5.0);
                pen.image("cloud_wide", vec2(x, bottom - 2.0 + row * 14.0) + sway, tint);
            }
        }
    }
}
