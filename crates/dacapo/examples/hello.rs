//! A sprite that the player steers.

use dacapo::prelude::*;

#[behavior]
struct Walk {
    speed: f32,
}

impl SpriteBehavior for Walk {
    fn tick(&mut self, me: &mut Me) {
        me.move_by(me.input().stick() * self.speed);
    }
}

fn main() -> dacapo::Result {
    Game::new("Hello").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    world.spawn("hero").at([320.0, 180.0]).with(Walk { speed: 3.0 });
}
