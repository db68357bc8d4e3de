//! WASD and the arrows race for a coin, which shakes its taker's pad. Also try `--host 7460` and `--join ADDRESS`.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    // Network play needs no more than `players(2)`.
    Game::new("Two players").assets(assets!("examples/assets")).players(2).setup(setup).run()
}

fn setup(world: &mut World) {
    world.spawn("coin").at([320.0, 180.0]).with(Coin);
    for (player, x, color) in [(0, 120.0, Color::RED), (1, 520.0, Color::BLUE)] {
        world.spawn(Shape::circle(20.0)).at([x, 180.0]).tinted(color).with(Racer { player, coins: 0 });
    }
}

#[behavior]
struct Coin;

impl SpriteBehavior for Coin {}

#[behavior]
struct Racer {
    player: u8,
    coins: u32,
}

impl SpriteBehavior for Racer {
    fn tick(&mut self, me: &mut Me) {
        let (push, field) = (me.player(self.player.into()).stick(), me.screen().grown(-20.0));
        me.position = (me.position + push * 4.0).clamp(field.min, field.max);
        for coin in me.touching::<Coin>() {
            self.coins += 1;
            me.request(Request::Rumble { player: self.player, strength: 0.6, time: Ticks(10) });
            let next = me.random().inside(field);
            me.sprite_mut(coin).into_iter().for_each(|mut coin| _ = coin.teleport(next));
        }
    }

    fn draw(&self, _: SpriteRef, pen: &mut Pen) {
        pen.text(&Text::new(self.coins), Vec2::ZERO, Color::WHITE);
    }
}
