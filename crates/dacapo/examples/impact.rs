//! Space throws a coin, and its hit has weight: the game stops for a moment, and the camera shakes.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Impact").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    world.spawn("hero").at([120.0, 180.0]).with(Throw);
    world.spawn("walker").at([520.0, 220.0]);
}

#[behavior]
struct Throw;

impl SpriteBehavior for Throw {
    fn tick(&mut self, me: &mut Me) {
        if me.input().pressed(Button::A) {
            me.launch("coin", 12.0).with(Coin);
        }
    }
}

#[behavior]
struct Coin;

impl SpriteBehavior for Coin {
    fn tick(&mut self, me: &mut Me) {
        if me.position.x > 490.0 {
            me.die();
            me.hit_stop(Ticks(5));
            me.camera().shake(8.0, Ticks(20));
        }
    }
}
