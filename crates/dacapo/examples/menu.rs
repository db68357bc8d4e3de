//! Widgets in a game's own screen, which keys, pads, mice and fingers all work.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Menu").setup(|world| _ = world.add(Tavern { ale: 0.5, ..default() })).run()
}

#[behavior]
#[derive(Default)]
struct Tavern {
    menu: Menu,
    name: String,
    ale: f32,
    room: bool,
    supper: Option<usize>,
}

const DISHES: [&str; 5] = ["Stew", "Pie", "Eel", "Turnip", "Cheese"];

impl Behavior for Tavern {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        self.menu.run(world, |ui| {
            ui.heading("The Tavern");
            ui.text_entry("Name", &mut self.name, 12);
            ui.slider("Ale", &mut self.ale, 0.0..=1.0);
            ui.toggle("A room", &mut self.room);
            self.supper = ui.list(3, DISHES).or(self.supper);
            ui.row(|ui| {
                ui.label(self.supper.map_or("No supper", |dish| DISHES[dish]));
                if ui.back("Leave") {
                    ui.request(Request::Quit);
                }
            });
        });
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        self.menu.draw(world, pen);
    }
}
