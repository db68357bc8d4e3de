//! A lit dungeon: moving lights with shadows, among solid tiles and sprites that cast them.

use dacapo::prelude::*;
use dacapo_bench::{Bounce, HEIGHT, WIDTH};

fn dungeon(world: &mut World) {
    world.set_background(Color::hex(0xc8c0b0));
    world.set_lighting(Lighting::ambient(Color::hex(0x101428)));
    let mut walls = Tiles::new("walls", Grid::square([32.0, 32.0]));
    walls.solid = true;
    for cell in (0..WIDTH as i32 / 32).flat_map(|x| (0..=HEIGHT as i32 / 32).map(move |y| [x, y])) {
        walls.set(cell, world.random().chance(0.12).then(|| Tile::new("ring", 0)));
    }
    world.spawn(walls);
    let lights = dacapo_bench::orders().1.len();
    for (number, placed) in dacapo_bench::scatter(lights + 20).into_iter().enumerate() {
        let mut sprite = world.spawn("ring/0");
        sprite.at(placed.position).with(Bounce(placed.velocity));
        let light = Light::point(200.0 * placed.scale, Color::hsv(placed.angle.to_degrees(), 0.7, 0.6));
        _ = if number < lights {
            sprite.light(light).scaled(0.3)
        } else {
            sprite.hitbox(Area::circle(16.0)).casts_shadow(true)
        };
    }
}

fn main() -> dacapo::Result {
    let assets = Assets::default()
        .with("ring.png", dacapo_bench::picture(0).to_png())
        .with("ring.art.toml", &b"grid = [32, 32]"[..]);
    dacapo_bench::run_timed(dacapo_bench::game(dungeon).assets(assets))
}
