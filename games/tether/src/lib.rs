//! Tether: fly down into a planet's caves, take its orb on a tractor rod, and haul it out.

mod bot;
pub mod doors;
mod effects;
pub mod guns;
mod hud;
mod menus;
pub mod mission;
pub mod orb;
pub mod planet;
pub mod reactor;
mod scenery;
pub mod ship;
pub mod shots;
pub mod tanks;

use dacapo::prelude::*;

const SCREEN: Vec2 = vec2(960.0, 600.0);

/// The outline of the art, and of the text.
const INK: Color = Color::hex(0x0a0d1f);
const CYAN: Color = Color::hex(0x6ff3ff);
const RED: Color = Color::hex(0xff5a48);
const AMBER: Color = Color::hex(0xffc94a);
const PINK: Color = Color::hex(0xff7be5);

/// Fires.
pub const FIRE: Button = Button::A;
/// Burns the engine.
pub const THRUST: Button = Button::B;
/// Raises the shield, or with fuel or the orb in range works the beam.
pub const SHIELD: Button = Button::X;

/// The groups of bodies. The rock and all that stands on it are in the default one.
const SHIP: Groups = Groups::number(1);
const CARGO: Groups = Groups::number(2);
const SHOTS: Groups = Groups::number(3);
const BOLTS: Groups = Groups::number(4);

dacapo::android_main!(game);

/// The game, for playing or testing.
pub fn game() -> Game {
    Game::new("Tether")
        .version(env!("CARGO_PKG_VERSION"))
        .size(SCREEN.x as u32, SCREEN.y as u32)
        .assets(assets!())
        .option("mission", "1")
        .setup(scenery::add_layers)
        .state("mission", mission::begin)
        .state("vista", scenery::vista)
        .bot(bot::play)
        .kit(menus::kit())
}
