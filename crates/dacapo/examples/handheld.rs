//! The smallest game for an 8-bit handheld, played in the big engine. The arrows fly the ship.

use dacapo::micro::{self, Buttons, Canvas, Console, Display, Game as _, Host, Point};
use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Handheld").size(640, 320).setup(setup).run()
}

fn setup(world: &mut World) {
    let ship = micro::power_on(world);
    world.add(Handheld { ship });
}

/// The game itself, in whole pixels. For the chip it would go in a `no_std` crate, as Voidrun's `rules` does.
#[data]
#[derive(Hash)]
struct Ship {
    x: i16,
    y: i16,
}

impl micro::Game for Ship {
    const STORED_AT: u16 = 16;

    fn new(_seed: u16, _stored: u32) -> Self {
        Self { x: 64, y: 32 }
    }

    fn tick(&mut self, buttons: Buttons, _: &mut impl Host) {
        let (x, y) = buttons.pad();
        self.x = (self.x + i16::from(x)).clamp(4, 123);
        self.y = (self.y + i16::from(y)).clamp(5, 59);
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let [nose, left, right] = [(0, -5), (-4, 4), (4, 4)].map(|(x, y)| Point::pixel(self.x + x, self.y + y));
        canvas.line(nose, left);
        canvas.line(left, right);
        canvas.line(right, nose);
    }
}

#[behavior]
struct Handheld {
    ship: Ship,
}

impl Behavior for Handheld {
    fn tick(&mut self, world: &mut World) {
        self.ship.tick(micro::buttons(world.input()), &mut Console { world, folder: "" });
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        self.ship.draw(&mut Display { pen, area: world.screen(), color: Color::GREEN });
    }
}
