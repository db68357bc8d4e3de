//! A torch that follows the mouse and a turning beacon, among walls and a pillar that cast shadows.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Lights").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    world.set_background(Color::hex(0xb8b0a0));
    world.set_lighting(Lighting::ambient(Color::hex(0x1c2040)));
    let mut walls = Tiles::new("walls", Grid::square([16.0, 16.0]));
    walls.solid = true;
    for [x, y] in [[8, 5], [15, 15], [27, 4], [31, 14]] {
        (0..6).for_each(|at| walls.set([x + at % 3, y + at / 3], Tile::new("meadow/tiles", 1)));
    }
    world.spawn(walls);
    world.spawn(Shape::circle(16.0)).at([330.0, 110.0]).tinted(Color::RED).casts_shadow(true);
    let beacon = Light::cone(420.0, 0.7, Color::hex(0x80c8ff));
    world.spawn("rocket").at([400.0, 200.0]).light(beacon).moving_with(Motion { spin: 0.01, ..default() });
    world.spawn("spark").at([220.0, 150.0]).light(Light::point(260.0, Color::hex(0xffc070))).with(Torch);
}

#[behavior]
struct Torch;

impl SpriteBehavior for Torch {
    fn tick(&mut self, me: &mut Me) {
        me.position = me.mouse().unwrap_or(me.position);
    }
}
