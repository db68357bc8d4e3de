//! Lights and shadows.

use std::f32::consts::PI;

use dacapo::Picture;
use dacapo::prelude::*;

use crate::scenes::{art, game, png};

/// Tiles of 10 x 10, of which the first is solid.
pub fn with_walls(assets: Assets) -> Assets {
    assets
        .with("wall.png", png(20, 10, |_, _| Color::WHITE))
        .with("wall.art.toml", &b"grid = [10, 10]\nsolid = [0]"[..])
}

fn walls(world: &mut World, cells: impl IntoIterator<Item = [i32; 2]>) -> Me<'_> {
    let mut tiles = Tiles::new("walls", Grid::square([10.0, 10.0]));
    cells.into_iter().for_each(|cell| tiles.set(cell, Tile::new("wall", 0)));
    world.spawn(tiles)
}

/// A white floor in the dark.
fn dark(scene: impl Fn(&mut World) + Send + Sync + 'static) -> Test {
    let darken = |world: &mut World| {
        world.set_background(Color::WHITE);
        world.set_lighting(Lighting::ambient(Color::BLACK));
    };
    game().assets(with_walls(art())).setup(darken).setup(scene).test()
}

/// A light that is as bright all over.
const FLOOD: Light = Light { falloff: 0.0, intensity: 0.5, ..Light::point(400.0, Color::WHITE) };

fn levels<const N: usize>(picture: &Picture, places: [[u32; 2]; N]) -> [u8; N] {
    places.map(|[x, y]| picture.pixel(x, y).g)
}

pub fn dungeon(world: &mut World) {
    world.set_background(Color::hex(0xd8d0c0));
    world.set_lighting(Lighting::ambient(Color::hex(0x181c38)));
    walls(world, [[6, 3], [7, 3], [7, 4], [12, 8], [13, 8], [14, 8], [3, 9]]).tinted(Color::hex(0xc08050));
    world.spawn(Shape::circle(7.0)).at([120.0, 35.0]).tinted(Color::RED).casts_shadow(true);
    world.spawn("box").at([45.0, 60.0]).rotated(0.5).tinted(Color::BLUE).casts_shadow(true);
    world.spawn(()).at([95.3, 60.6]).light(Light::point(110.0, Color::hex(0xffc070)));
    world
        .spawn("ship")
        .at([180.0, 20.0])
        .rotated(2.3)
        .light(Light::cone(150.0, 0.8, Color::hex(0x70b0ff)))
        .casts_shadow(true);
    world.spawn(()).at([15.0, 20.0]).light(Light { falloff: 0.0, shadows: false, ..Light::point(16.0, Color::GREEN) });
    world.spawn(Text::new("unlit").size(14.0)).on("ui").at([175.0, 108.0]);
}

#[test]
fn a_dungeon_is_as_it_was_and_lighting_it_allocates_nothing() {
    let mut test = dark(dungeon);
    test.assert_screenshot("tests/screenshots/lights.png");
    let mut picture = test.picture();
    assert_eq!(allocation_counter::measure(|| test.draw(Shot::default(), &mut picture)).count_total, 0);
}

#[test]
fn a_light_falls_off_as_asked_adds_to_others_and_leaves_higher_layers_alone() {
    for (falloff, halfway) in [(0.0, 255), (1.0, 128), (2.0, 64), (3.0, 32)] {
        let light = Light { falloff, intensity: 1.0, ..Light::point(80.0, Color::WHITE) };
        let picture = dark(move |world| _ = world.spawn(()).at([100.5, 60.5]).light(light)).picture();
        let [near, above, beyond] = levels(&picture, [[140, 60], [100, 20], [183, 60]]);
        assert!(
            near.abs_diff(halfway) <= 3 && above.abs_diff(halfway) <= 3 && beyond == 0,
            "{falloff}: {near}, {above}"
        );
    }
    let mut test = dark(|world| {
        world.set_lighting(Lighting::ambient(Color::hex(0x000040)));
        world.spawn(()).light(Light { color: Color::hex(0xff0000), ..FLOOD });
        world.spawn(()).light(FLOOD).visible = false;
        world.spawn("box").on("ui").at([50.0, 50.0]);
    });
    assert_eq!([test.picture().pixel(100, 60), test.picture().pixel(50, 50)], [Color::hex(0x800040), Color::WHITE]);
}

#[test]
fn a_cone_faces_the_way_of_its_sprite_and_its_flip() {
    for (angle, flip, lit) in [(0.0, false, 0), (PI / 2.0, false, 1), (0.0, true, 2), (-PI / 2.0, false, 3)] {
        let mut test = dark(move |world| {
            world.spawn(()).at([100.0, 60.0]).rotated(angle).light(Light { spread: 1.0, ..FLOOD }).flip_x = flip
        });
        let expected: [u8; 4] = std::array::from_fn(|side| if side == lit { 128 } else { 0 });
        assert_eq!(levels(&test.picture(), [[150, 60], [100, 110], [50, 60], [100, 10]]), expected);
    }
}

#[test]
fn walls_and_casters_cast_shadows_are_lit_themselves_and_a_dug_wall_lets_light_by() {
    let mut test = dark(|world| {
        walls(world, (4..8).flat_map(|y| [[12, y], [13, y]]));
        world.spawn("box").at([60.0, 60.0]).casts_shadow(true);
        world.spawn(Shape::circle(6.0)).at([100.0, 60.0]).casts_shadow(true).child(()).light(FLOOD);
    });
    // The wall's face, its inside and behind it; the box and behind it; and past the wall's corner.
    let places = [[122, 60], [135, 60], [170, 60], [55, 60], [20, 60], [125, 10]];
    assert_eq!(levels(&test.picture(), places), [128, 0, 0, 128, 0, 128]);
    (5..7).for_each(|y| (12..14).for_each(|x| test.tiles_mut("walls").unwrap().set([x, y], None)));
    assert_eq!(test.picture().pixel(170, 60).g, 128);
}

#[test]
fn among_many_walls_a_pixel_is_lit_just_when_nothing_is_in_its_way_and_wedges_leave_no_seams() {
    for seed in 0..40 {
        let mut random = Random::new(seed);
        let cells: Vec<_> = (0..22).map(|_| [random.range(0..20), random.range(0..12)]).collect();
        // Some are in line with the walls' sides, or on their corners.
        let source = random.inside(Rect::new(0.0, 0.0, 200.0, 120.0));
        let source = if seed % 3 == 0 { (source / 5.0).round() * 5.0 } else { source };
        let boxes: Vec<_> =
            cells.iter().map(|&[x, y]| Rect::new(x as f32 * 10.0, y as f32 * 10.0, 10.0, 10.0)).collect();
        if boxes.iter().any(|wall| wall.grown(0.01).contains(source)) {
            continue;
        }
        let mut test = dark(move |world| {
            world.set_lighting(Lighting { depth: 0.0, ..Lighting::ambient(Color::BLACK) });
            walls(world, cells.clone());
            world.spawn(()).at(source).light(FLOOD);
        });
        let sees = |point: Vec2| {
            boxes.iter().all(|wall| {
                let [a, b] = [wall.min, wall.max].map(|corner| (corner - source) / (point - source));
                a.min(b).max_element().max(0.0) > a.max(b).min_element().min(1.0)
            })
        };
        let picture = test.picture();
        for (x, y) in (0..200).flat_map(|x| (0..120).map(move |y| (x, y))) {
            let near =
                (0..81).map(|at| vec2(x as f32, y as f32) + ivec2(at % 9 - 4, at / 9 - 4).as_vec2() * 0.95 + 0.501);
            let (level, lit) = (picture.pixel(x, y).g, sees(vec2(x as f32, y as f32) + 0.501));
            let is_right = level.abs_diff(if lit { 128 } else { 0 }) <= 4;
            // Or else it is at a shadow's edge, which may be a sliver between these points.
            assert!(
                is_right || near.into_iter().any(|point| sees(point) != lit) || (!lit && level < 40),
                "{level} at ({x}, {y}) with seed {seed}, lit from {source}"
            );
        }
    }
}
