//! Jumper: bounce from the meadow to the stars, and don't fall.

mod bot;
mod course;
mod effects;
pub mod hazards;
pub mod hero;
mod hud;
mod mist;
pub mod pickups;
pub mod platforms;
mod screens;
mod sky;

use dacapo::prelude::*;

const WIDTH: f32 = 480.0;
const HEIGHT: f32 = 720.0;

/// The y of the meadow. Climbing makes y smaller.
pub const GROUND: f32 = 624.0;

/// Units to a metre.
pub const METRE: f32 = 20.0;

/// The outline of the art, and of the text.
const INK: Color = Color::hex(0x33234d);
const GOLD: Color = Color::hex(0xffd23f);
const CYAN: Color = Color::hex(0x7ff0ff);

/// The game, for playing or testing.
pub fn game() -> Game {
    Game::new("Jumper")
        .version(env!("CARGO_PKG_VERSION"))
        .size(WIDTH as u32, HEIGHT as u32)
        .assets(assets!())
        .setup(sky::add_layers)
        .state("title", screens::title)
        .state("play", play)
        .state("paused", screens::paused)
        .state("over", screens::over)
        .bot(bot::play)
}

/// How this climb is going.
#[data]
#[derive(Copy, Default)]
pub struct Climb {
    /// The greatest height reached.
    pub metres: u32,
    /// Coins collected.
    pub coins: u32,
}

/// The best climbs since the game was started.
#[data]
#[derive(Copy, Default)]
struct Record {
    metres: u32,
    score: i64,
}

fn play(world: &mut World) {
    world.set_score(0);
    world.set_value(Climb::default());
    meadow(world);
    world.add(course::Course::new());
    world.add(mist::Mist);
    screens::add_pauser(world);
    hud::add(world);
}

/// The start of the climb, which the title screen shows too.
fn meadow(world: &mut World) {
    world.music_with("sounds/climb", Music { fade: Ticks(12), ..default() });
    sky::add(world);
    platforms::ground(world);
    hero::spawn(world);
}

fn metres(y: f32) -> f32 {
    (GROUND - y) / METRE
}

fn label(text: impl std::fmt::Display, size: f32) -> Text {
    Text::new(text).size(size).outline(1.5 + size / 14.0, INK)
}

/// Despawns its sprite once the camera has left it behind.
#[behavior]
struct Passing;

impl SpriteBehavior for Passing {
    fn tick(&mut self, me: &mut Me) {
        if me.position.y > me.view().max.y + 80.0 {
            me.die();
        }
    }
}
