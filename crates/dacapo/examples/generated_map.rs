//! A map made in code, which the mouse can dig into.

use dacapo::prelude::*;

const GRASS: u32 = 0;
const SOIL: u32 = 1;

fn main() -> dacapo::Result {
    Game::new("Generated map").assets(assets!("examples/assets")).pixel_art(320, 180).setup(setup).run()
}

fn setup(world: &mut World) {
    let mut ground = Tiles::new("ground", Grid::square([16.0, 16.0]));
    let mut surface: i32 = 6;
    for x in 0..1000 {
        surface = world.random().range(surface - 1..=surface + 1).clamp(3, 9);
        for y in surface..12 {
            ground.set([x, y], Tile::new("meadow/tiles", if y == surface { GRASS } else { SOIL }));
        }
    }
    world.set_background(Color::hex(0x8fd3ff));
    world.spawn(ground).with(Dig);
}

#[behavior]
struct Dig;

impl SpriteBehavior for Dig {
    fn tick(&mut self, me: &mut Me) {
        me.camera().position.x += 0.5;
        if let Some((mouse, ground)) = me.mouse().zip(me.tiles_mut("ground")) {
            ground.set(ground.grid.cell_at(mouse), None);
        }
    }
}
