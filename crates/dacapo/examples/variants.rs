//! One SVG, with a recolouring and a whole walk made by `walker.art.toml`.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Variants").assets(assets!("examples/assets")).size(320, 180).setup(setup).run()
}

fn setup(world: &mut World) {
    world.set_background(Color::hex(0xcfe8ff));
    world.spawn("walker").at([70.0, 130.0]);
    world.spawn("walker/red").at([160.0, 130.0]);
    world.spawn("walker").at([250.0, 130.0]).animate("walk");
}
