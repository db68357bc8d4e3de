//! Jumper: bounce from the meadow to the stars, and don't fall.

mod bot;
mod course;
mod effects;
pub mod hazards;
pub mod hero;
mod hud;
mod menus;
mod mist;
pub mod pickups;
pub mod platforms;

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

dacapo::android_main!(game);

/// The game, for playing or testing.
pub fn game() -> Game {
    Game::new("Jumper")
        .version(env!("CARGO_PKG_VERSION"))
        .size(WIDTH as u32, HEIGHT as u32)
        .assets(assets!())
        .setup(sky::add_layers)
        .state("climb", climb)
        .state("meadow", |world| meadow(world, 100.0))
        .keep::<Record>()
        .kit(menus::kit())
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

/// The highest climb ever.
#[data]
#[derive(Copy, Default)]
pub struct Record {
    /// How high it went.
    pub metres: u32,
}

fn climb(world: &mut World) {
    world.music_with("sounds/climb", Music { fade: Ticks(12), ..default() });
    world.set_value(Climb::default());
    meadow(world, WIDTH / 2.0);
    world.add(course::Course::new(world.start().seed));
    world.add(mist::Mist);
    hud::add(world);
}

/// The start of the climb, which is also what is behind the menus.
fn meadow(world: &mut World, hero_x: f32) {
    sky::add(world);
    platforms::ground(world);
    hero::spawn(world, hero_x);
}

fn keep_record(world: &mut World) {
    let metres = world.value_mut::<Climb>().metres;
    if metres > world.value_mut::<Record>().metres {
        world.keep(|record: &mut Record| record.metres = metres);
    }
}

fn end(world: &mut World) {
    let Climb { metres, coins } = *world.value_mut();
    keep_record(world);
    world.game_over(Outcome::lost().line(tr("height"), tr("climbed").with("count", metres)).line(tr("coins"), coins));
}

fn metres(y: f32) -> f32 {
    (GROUND - y) / METRE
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
