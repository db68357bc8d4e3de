//! A count with its plural, in the system's language or that of `--language`. Space counts, and X changes language.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Languages").assets(assets!("examples/assets")).setup(|world| _ = world.add(Purse::default())).run()
}

#[behavior]
#[derive(Default)]
struct Purse {
    coins: u32,
    language: usize,
}

impl Behavior for Purse {
    fn tick(&mut self, world: &mut World) {
        self.coins += u32::from(world.input().pressed(Button::A));
        if world.input().pressed(Button::B) {
            self.language = (self.language + 1) % world.languages().len();
            world.request(Request::Language(Some(world.languages()[self.language].0.clone())));
        }
    }

    fn draw(&self, _: &World, pen: &mut Pen) {
        pen.text(&Text::new(tr("purse").with("count", self.coins)).size(40.0), [320.0, 180.0], Color::YELLOW);
    }
}
