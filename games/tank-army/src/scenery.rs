//! How a battlefield looks.

use dacapo::prelude::*;

use crate::ground::{self, AREA, CELL, Ground, SIZE, Terrain};

pub fn add_layers(world: &mut World) {
    for (order, name) in (1..).zip(["marks", "tanks", "canopy", "air"]) {
        world.add_layer(name, Layer { order, ..default() });
    }
    world.set_background(crate::INK);
}

/// Lays out a field, a little past the screen's edges. Its rocks stop rays.
pub fn lay_out(world: &mut World, field: &str) {
    let (ground, mut random) = (world.data::<Ground>(&format!("fields/{field}")), Random::new(field.len() as u64));
    let cells = || (-2..SIZE.y + 3).flat_map(|y| (-1..SIZE.x + 2).map(move |x| ivec2(x, y)));
    let mut grass = Tiles::new("grass", Grid::square([CELL; 2]));
    cells().for_each(|cell| {
        grass.set(cell, Tile::new("tiles", if random.chance(0.1) { random.range(13..16) } else { random.range(0..13) }))
    });
    world.spawn(grass).at(AREA.min);
    // These tiles lie on the cells' corners, and are chosen by the four cells that meet there.
    for (row, terrain) in [(2, Terrain::Mud), (3, Terrain::Water), (1, Terrain::Road)] {
        let mut tiles = Tiles::new("terrain", Grid::square([CELL; 2]));
        for corner in cells() {
            let around = [ivec2(-1, -1), ivec2(0, -1), ivec2(-1, 0), ivec2(0, 0)];
            let is_it = |cell: IVec2| {
                let is_bridge = || [IVec2::Y, IVec2::NEG_Y].iter().all(|way| ground.at(cell + *way) == Terrain::Water);
                ground.at(cell) == terrain
                    || (terrain == Terrain::Water && ground.at(cell) == Terrain::Road && is_bridge())
            };
            let column: u32 = (0..).zip(around).map(|(bit, way)| u32::from(is_it(corner + way)) << bit).sum();
            tiles.set(corner, (column > 0).then(|| Tile::new("tiles", row * 16 + column)));
        }
        world.spawn(tiles).at(AREA.min - CELL / 2.0);
    }
    for cell in ground::cells() {
        let (at, kind) = (ground::middle(cell), random.pick(&["a", "b", "c"]));
        match ground.at(cell) {
            Terrain::Woods => _ = world.spawn(&format!("props/tree_{kind}")).on("canopy").at(at).with(Tree),
            Terrain::Rock => {
                world
                    .spawn(&format!("props/rock_{kind}"))
                    .on("tanks")
                    .at(at)
                    .hitbox(Area::rect([38.0; 2]))
                    .with(Solid::Full);
            }
            _ => {}
        }
    }
}

/// It thins when a tank is under it.
#[behavior]
struct Tree;

impl SpriteBehavior for Tree {
    fn tick(&mut self, me: &mut Me) {
        let goal = if me.nearest::<crate::tank::Tank>(30.0).is_some() { 0.45 } else { 1.0 };
        me.tint = me.tint.with_alpha(me.tint.alpha() + (goal - me.tint.alpha()).clamp(-0.05, 0.05));
    }
}
