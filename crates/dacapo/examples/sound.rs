//! A song, an effect that climbs a ladder of pitches, and an engine's hum that follows its sprite.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Sound").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    world.music("tune");
    world.spawn(Text::new("Arrows fly the rocket. Space rings a coin.")).at([320.0, 40.0]);
    world.spawn("rocket").at([320.0, 200.0]).with(Fly { coins: 0 });
}

#[behavior]
struct Fly {
    coins: u8,
}

impl SpriteBehavior for Fly {
    fn tick(&mut self, me: &mut Me) {
        let (push, pan) = (me.input().stick(), Pan::Of(me.id()));
        me.move_by(push * 4.0).play_loop("engine", Play { pitch: Semitones(push.length() * 7.0), pan, ..default() });
        if me.input().pressed(Button::A) {
            me.play_with("coin", Play { pitch: Semitones(self.coins.into()), pan, ..default() });
            self.coins = (self.coins + 1) % 16;
        }
    }
}
