//! Tank Army: design the better army, then watch it fight.

pub mod army;
pub mod battle;
mod bot;
pub mod campaign;
pub mod code;
mod effects;
mod figure;
pub mod ground;
mod gunnery;
mod menus;
mod panels;
pub mod parts;
mod scenery;
pub mod tank;
pub mod tournament;
pub mod workshop;

use dacapo::prelude::*;

/// The outline of the art, and of the text.
const INK: Color = Color::hex(0x22262e);
const GOLD: Color = Color::hex(0xffcf4a);

dacapo::android_main!(game);

/// The game, for playing or testing.
pub fn game() -> Game {
    Game::new("Tank Army")
        .version(env!("CARGO_PKG_VERSION"))
        .size(960, 600)
        .assets(assets!())
        .rows::<parts::Hull>("hulls")
        .rows::<parts::Gun>("guns")
        .rows::<parts::Armour>("armours")
        .rows::<campaign::Opponent>("campaign")
        .rows::<campaign::Posting>("armies")
        .data::<ground::Ground>("fields/*")
        .option("foe", "1")
        .option("army", "")
        .option("rival", "")
        .keep::<campaign::Garage>()
        .takes_files(code::EXTENSION)
        .setup(scenery::add_layers)
        .setup(campaign::begin)
        .setup(|world| _ = world.add(workshop::Postbox))
        .state("workshop", workshop::begin)
        .state("battle", battle::begin)
        .state("parade", battle::parade)
        .bot(bot::play)
        .kit(menus::kit())
}
