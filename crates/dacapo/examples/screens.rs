//! A button added to the kit's title leads to a screen of the game's own, which chooses who plays.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    let kit = Kit::new().screen("title", title).screen("heroes", heroes);
    Game::new("Screens").assets(assets!("examples/assets")).option("hero", "hero").kit(kit).setup(setup).run()
}

fn title(ui: &mut Ui) {
    dacapo::kit::screens::title(ui);
    if ui.button("Heroes") {
        ui.go("heroes");
    }
}

fn heroes(ui: &mut Ui) {
    ui.heading("Who plays?");
    for (name, image) in [("Hero", "hero"), ("Walker", "walker"), ("Rocket", "rocket")] {
        if ui.button(name) {
            ui.next_game().options.insert("hero".into(), image.into());
            ui.start_game();
        }
    }
    if ui.back("Back") {
        ui.go_back();
    }
}

fn setup(world: &mut World) {
    let image = world.option("hero").unwrap_or("hero").to_owned();
    world.spawn(&image).at([320.0, 180.0]);
}
