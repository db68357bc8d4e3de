//! A ship that turns, with a shield that doesn't.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Children").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    let mut ship = world.spawn("rocket");
    ship.at([320.0, 180.0]).scaled(2.0).motion().spin = 0.02;
    ship.child("spark").at([0.0, 32.0]).tinted(Color::YELLOW).depth(-1);
    let mut shield = ship.child(Shape::circle(46.0).outline(2.0));
    shield.upright().tinted(Color::BLUE).child(Text::new("100%").size(12.0)).at([0.0, -56.0]);
}
