//! Survivor: keep a lantern lit through ten minutes of night, against a garden full of creatures.

pub mod arena;
mod bot;
pub mod choice;
mod effects;
pub mod foe;
pub mod gear;
pub mod hero;
mod hud;
mod menus;
pub mod night;
pub mod pickups;
mod shot;
mod weapons;

use dacapo::prelude::*;

/// The outline of the art, and of the text.
const INK: Color = Color::hex(0x14101f);
const GOLD: Color = Color::hex(0xffc857);

dacapo::android_main!(game);

/// The game, for playing or testing.
pub fn game() -> Game {
    Game::new("Survivor")
        .version(env!("CARGO_PKG_VERSION"))
        .pixel_art(640, 360)
        .assets(assets!())
        .rows::<foe::Breed>("foes")
        .rows::<night::Wave>("waves")
        .rows::<night::Omen>("omens")
        .rows::<gear::Upgrade>("upgrades")
        .option("minute", "0")
        .setup(arena::add_layers)
        .state("night", night::begin)
        .state("choice", choice::begin)
        .state("garden", arena::garden)
        .bot(bot::play)
        .kit(menus::kit())
}
