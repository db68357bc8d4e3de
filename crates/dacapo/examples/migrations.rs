//! The next version of the `progress` example, whose coins it opens as cents. Run that first. Space earns 25 more.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    // It has the same name, so it finds the same files. Each goes through the steps that are newer than it.
    Game::new("Progress")
        .migrate(1, |old| old.rename("Purse", "Wallet"))
        .migrate(2, |old| {
            old.change("Wallet.coins", |coins: u32| u64::from(coins) * 100);
            old.rename("Wallet.coins", "cents");
        })
        .keep::<Wallet>()
        .setup(|world| _ = world.add(Earn))
        .run()
}

/// It was `Purse { coins: u32 }`.
#[data]
#[derive(Default)]
struct Wallet {
    cents: u64,
}

#[behavior]
struct Earn;

impl Behavior for Earn {
    fn tick(&mut self, world: &mut World) {
        if world.input().pressed(Button::A) {
            world.keep(|wallet: &mut Wallet| wallet.cents += 25);
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let cents = world.value::<Wallet>().map_or(0, |wallet| wallet.cents);
        pen.text(&Text::new(format_args!("{cents} cents")).size(40.0), [320.0, 180.0], Color::WHITE);
    }
}
