//! Songworlds: each song is a planet. Gather its notes until it outgrows its atmosphere, and drift on to the next.

mod bot;
mod effects;
mod ending;
mod foes;
mod hero;
mod hud;
mod journey;
mod looks;
mod menus;
mod notes;
mod planet;
mod scenery;
mod sky;
#[cfg(test)]
mod tests;
mod visit;
mod void;

use dacapo::prelude::*;

const SCREEN: Vec2 = vec2(960.0, 600.0);

/// Space, and the outline of the art.
const NIGHT: Color = Color::hex(0x0b0920);
const GOLD: Color = Color::hex(0xffd75e);
const CYAN: Color = Color::hex(0x8ff2ff);
const PINK: Color = Color::hex(0xff8fb8);
const RED: Color = Color::hex(0xff4057);

/// How long the screen takes to darken, and to clear.
const FADE: Ticks = Ticks(30);

/// Jumps, and in the air jumps once more.
pub const JUMP: Button = Button::A;

dacapo::android_main!(game);

/// The game, for playing or testing.
pub fn game() -> Game {
    Game::new("Songworlds")
        .version(env!("CARGO_PKG_VERSION"))
        .size(SCREEN.x as u32, SCREEN.y as u32)
        .assets(assets!())
        .option("planet", "1")
        .takes_songs()
        .setup(journey::begin)
        .setup(scenery::add)
        .state("void", void::begin)
        .state("planet", visit::begin)
        .state("ending", ending::begin)
        .state("title", void::title)
        .bot(bot::play)
        .kit(menus::kit())
}
