//! The night's art is loaded on the way there, behind a progress bar, and freed by day. Space goes between them.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    let day = |world: &mut World| {
        world.unload_group("night");
        world.spawn(Text::new("Day: press Space")).at([320.0, 180.0]);
        world.add(Door("night".into()));
    };
    let night = |world: &mut World| {
        world.await_group("night");
        world.spawn("night/moon").at([320.0, 180.0]);
        world.add(Door("day".into()));
    };
    Game::new("Groups").assets(assets!("examples/assets")).state("day", day).state("night", night).run()
}

#[behavior]
struct Door(String);

impl Behavior for Door {
    fn tick(&mut self, world: &mut World) {
        if world.input().pressed(Button::A) {
            world.restart(&self.0);
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let loaded = pen.loaded();
        if loaded < 1.0 {
            pen.rect(world.screen(), Color::BLACK);
            pen.line([120.0, 180.0], [lerp(120.0, 520.0, loaded), 180.0], 12.0, Color::YELLOW);
        }
    }
}
