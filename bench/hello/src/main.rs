//! One sprite in Dacapo, which needs none of its features: the CPU renderer is always there.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Hello")
        .size(800, 600)
        .assets(assets!())
        .setup(|world| _ = world.spawn("square").at([100.0, 100.0]))
        .run()
}
