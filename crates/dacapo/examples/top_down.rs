//! A view from above, where what is lower is drawn in front. The arrows walk through the crowd.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Top down").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    world.set_background(Color::hex(0xa8d890));
    // Sprites are sorted by their pivots, which `walker.art.toml` puts at the feet.
    world.layer("world").sort_by_y = true;
    world.spawn("walker").at([320.0, 220.0]).with(Walk);
    for _ in 0..20 {
        let at = world.random().inside(Rect::new(40.0, 90.0, 560.0, 260.0));
        world.spawn("walker/red").at(at);
    }
}

#[behavior]
struct Walk;

impl SpriteBehavior for Walk {
    fn tick(&mut self, me: &mut Me) {
        me.move_by(me.input().stick() * 2.0);
    }
}
