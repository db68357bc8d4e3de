//! A timer drops coins; the hero finds those that it touches, and tells them.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Messages").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    world.spawn("hero").at([320.0, 300.0]).with(Catcher);
    world.add(Rain);
}

#[data]
struct Drop;

#[data]
struct Caught {
    points: i64,
}

#[behavior]
struct Rain;

impl Behavior for Rain {
    fn begin(&mut self, world: &mut World) {
        world.every(Ticks(20), Drop);
    }

    fn message(&mut self, world: &mut World, message: &Message) {
        if message.is::<Drop>() {
            let x = world.random().range(20.0..620.0);
            world
                .spawn("coin")
                .at([x, -20.0])
                .moving([0.0, 3.0])
                .with(Coin)
                .sequence([Step::Wait(Ticks(140)), Step::Despawn]);
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        pen.text(&Text::new(world.score()).size(40.0), [320.0, 40.0], Color::WHITE);
    }
}

#[behavior]
struct Catcher;

impl SpriteBehavior for Catcher {
    fn tick(&mut self, me: &mut Me) {
        me.position.x += me.input().axes().x * 5.0;
        for coin in me.touching::<Coin>() {
            me.send(coin, Caught { points: 10 });
        }
    }
}

#[behavior]
struct Coin;

impl SpriteBehavior for Coin {
    fn message(&mut self, me: &mut Me, message: &Message) {
        if let Some(Caught { points }) = message.get() {
            me.add_score(*points);
            me.die();
        }
    }
}
