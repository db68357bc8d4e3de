//! Enter pauses and resumes. Motion stops by itself, and behaviors get `paused` instead of `tick`.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Pause").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    world.spawn("hero").at([320.0, 200.0]).motion().spin = 0.03;
    world.spawn(Text::new("Enter pauses")).at([320.0, 60.0]).with(Sign);
}

#[behavior]
struct Sign;

impl SpriteBehavior for Sign {
    fn tick(&mut self, me: &mut Me) {
        if me.input().pressed(Button::START) {
            me.set_paused(true);
        }
    }

    fn begin_pause(&mut self, me: &mut Me) {
        me.set_text("Paused: Enter goes on").tinted(Color::YELLOW);
    }

    fn paused(&mut self, me: &mut Me) {
        if me.input().pressed(Button::START) {
            me.set_paused(false);
        }
    }

    fn end_pause(&mut self, me: &mut Me) {
        me.set_text("Enter pauses").tinted(Color::WHITE);
    }
}
