//! Blockdash: dash between floating platforms, stun the bugs, and collect them before they wake.

pub mod board;
mod bolt;
mod bot;
pub mod bug;
mod comet;
mod effects;
pub mod floor;
pub mod hero;
mod hud;
pub mod instinct;
mod menus;
mod orders;
mod scenery;
mod score;
mod sky;
pub mod stage;

use dacapo::prelude::*;

const SCREEN: Vec2 = vec2(960.0, 600.0);
/// The outline of the art, and of the text.
const INK: Color = Color::hex(0x1f1a3d);
const GOLD: Color = Color::hex(0xffc940);

dacapo::android_main!(game);

/// The game, for playing or testing.
pub fn game() -> Game {
    Game::new("Blockdash")
        .version(env!("CARGO_PKG_VERSION"))
        .size(SCREEN.x as u32, SCREEN.y as u32)
        .assets(assets!())
        .data::<floor::Floor>("floors/*")
        .option("floor", "1")
        .setup(scenery::add_layers)
        .state("floors", stage::begin)
        .state("skyline", scenery::skyline)
        .bot(bot::play)
        .kit(menus::kit())
}
