//! Buttons of a game's own, which ask the host to save and load the whole world.

use dacapo::prelude::*;

const SAVE: Button = Button::new(0, "save");
const LOAD: Button = Button::new(1, "load");

fn main() -> dacapo::Result {
    let game = Game::new("Quick save").assets(assets!("examples/assets"));
    game.bind(SAVE, [Key::F5, Key::PadLeftShoulder]).bind(LOAD, [Key::F9, Key::PadRightShoulder]).setup(setup).run()
}

fn setup(world: &mut World) {
    world.spawn("hero").at([320.0, 200.0]).motion().spin = 0.01;
    world.spawn(Text::new("F5 saves, and F9 loads")).at([320.0, 60.0]).with(Status);
}

#[behavior]
struct Status;

impl SpriteBehavior for Status {
    fn tick(&mut self, me: &mut Me) {
        if me.input().pressed(SAVE) {
            me.request(Request::Save);
        } else if me.input().pressed(LOAD) {
            me.request(Request::Load);
        }
        for event in me.events().to_vec() {
            match event {
                Event::Saved(Ok(())) => me.set_text("Saved"),
                Event::Loaded => me.set_text("Loaded"),
                Event::Saved(Err(cause)) | Event::LoadFailed(cause) => me.set_text(cause),
                _ => continue,
            };
        }
    }
}
