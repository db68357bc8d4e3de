//! A pool keeps a fountain to 60 coins, and sliders tune it. Run it with `--features overlay`, and press F1.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Fountain").assets(assets!("examples/assets")).setup(|world| _ = world.add(Fountain)).run()
}

#[behavior]
struct Fountain;

impl Behavior for Fountain {
    fn tick(&mut self, world: &mut World) {
        world.pool::<Coin>(world.tune("coins", 60.0, 1.0..=300.0) as u32);
        let velocity = vec2(world.random().range(-2.5..2.5), -world.tune("pressure", 10.0, 2.0..=20.0));
        let motion = Motion { velocity, acceleration: vec2(0.0, world.tune("gravity", 0.25, 0.0..=1.0)), ..default() };
        world.spawn("coin_1").at([320.0, 330.0]).moving_with(motion).with(Coin);
    }
}

#[behavior]
struct Coin;

impl SpriteBehavior for Coin {
    fn end(&mut self, me: &mut Me, why: Ending) {
        if why == Ending::Recycled {
            let at = me.position;
            me.burst(at, Particles { count: 3, ..Particles::of("spark") });
        }
    }
}
