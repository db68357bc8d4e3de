//! A value that outlives the program. Space earns a coin; quit, run it again, and they are still there.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    let game = Game::new("Progress").assets(assets!("examples/assets"));
    game.keep::<Purse>().setup(|world| _ = world.add(Earn)).run()
}

#[data]
#[derive(Default)]
struct Purse {
    coins: u32,
}

#[behavior]
struct Earn;

impl Behavior for Earn {
    fn tick(&mut self, world: &mut World) {
        if world.input().pressed(Button::A) {
            world.keep(|purse: &mut Purse| purse.coins += 1);
            world.play("coin");
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let coins = world.value::<Purse>().map_or(0, |purse| purse.coins);
        pen.image("coin_1", [290.0, 180.0], Color::WHITE);
        pen.text(&Text::new(coins).size(40.0).align(Align::Left), [316.0, 180.0], Color::WHITE);
    }
}
