//! A title, a level that restarts, and a menu over it.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("States")
        .assets(assets!("examples/assets"))
        .state("title", title)
        .state("level", level)
        .state("menu", menu)
        .run()
}

fn title(world: &mut World) {
    world.spawn(Text::new("Space to start")).at([320.0, 180.0]).with(Keys);
}

fn level(world: &mut World) {
    world.spawn("hero").at([40.0, 260.0]).moving([1.0, 0.0]).with(Keys);
    world.spawn(Text::new("Space restarts; Enter opens the menu")).at([320.0, 40.0]);
}

fn menu(world: &mut World) {
    world.spawn(Text::new("Enter to go on").size(48.0)).at([320.0, 180.0]).with(Keys);
}

#[behavior]
struct Keys;

impl SpriteBehavior for Keys {
    fn tick(&mut self, me: &mut Me) {
        match me.state() {
            "level" if me.input().pressed(Button::START) => me.push_state("menu"),
            "menu" if me.input().pressed(Button::START) => me.pop_state(),
            _ if me.input().pressed(Button::A) => me.restart("level"),
            _ => {}
        }
    }
}
