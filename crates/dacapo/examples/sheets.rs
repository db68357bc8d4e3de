//! A sprite sheet and a nine-slice panel, each described by an `.art.toml` file beside it.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Sheets").assets(assets!("examples/assets")).pixel_art(160, 90).setup(setup).run()
}

fn setup(world: &mut World) {
    world.spawn("panel").at([80.0, 45.0]).sized([130.0, 60.0]);
    world.spawn("gem").at([80.0, 35.0]);
    for (cell, x) in ["gem/0", "gem/1", "gem/2", "gem/3"].into_iter().zip([50.0, 70.0, 90.0, 110.0]) {
        world.spawn(cell).at([x, 55.0]);
    }
}
