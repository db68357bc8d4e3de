//! A bitmap font and a TrueType one, wrapped and aligned by the same layout.

use dacapo::prelude::*;

const STORY: &str = "The fox went up, and up, and up, until the meadow was a green crumb far below.";

fn main() -> dacapo::Result {
    // A font in the assets folder needs no such line. This one is borrowed from the engine's own.
    let assets =
        assets!("examples/assets").with("nunito.ttf", include_bytes!("../../assets/font/Nunito-ExtraBold.ttf"));
    Game::new("Fonts").assets(assets).setup(setup).run()
}

fn setup(world: &mut World) {
    for (font, size, y) in [("pixel", 16.0, 110.0), ("nunito", 18.0, 250.0)] {
        for (align, x) in [(Align::Left, 20.0), (Align::Center, 320.0), (Align::Right, 620.0)] {
            world.spawn(Text::new(STORY).font(font).size(size).wrap(180.0).align(align)).at([x, y]);
        }
    }
}
