//! Tile maps and solid sprites, which bodies meet by themselves.

use dacapo::prelude::*;

use crate::{assert_near, block, place};

/// `#` is a solid tile of 16 x 16 and `-` a one-way one.
fn level(rows: &[&str]) -> Test {
    let sheet = dacapo::Picture::new(dacapo::uvec2(32, 16)).unwrap().to_png();
    let assets = Assets::default()
        .with("t.png", sheet)
        .with("t.art.toml", b"grid = [16, 16]\nsolid = [0]\none_way = [1]".to_vec());
    let (mut test, mut tiles) =
        (Game::new("Physics").assets(assets).test(), Tiles::new("ground", Grid::square([16.0, 16.0])));
    for (y, row) in (0..).zip(rows) {
        tiles.set_row([0, y], row.chars().map(|sign| "#-".find(sign).map(|id| Tile::new("t", id as u32))));
    }
    test.spawn(tiles);
    test
}

#[test]
fn a_box_slides_along_a_tiled_floor_without_a_bump() {
    for (speed, upright) in [(0.4, false), (3.0, false), (3.0, true), (17.0, false)] {
        let mut test = level(&[&"#".repeat(300), &"#.".repeat(150)]);
        let id = block(&mut test, [20.0, -10.0]).body(Body { upright, friction: 0.0, ..Body::DYNAMIC }).id();
        test.run(30);
        for _ in 0..250 {
            let before = test.sprite_mut(id).unwrap().moving([speed, 0.0]).position;
            let after = test.run(1).sprite(id).unwrap();
            assert_near(after.position - before, [speed, 0.0], 0.07);
            assert!(
                after.angle.abs() < 0.002 && after.velocity().y.abs() < 0.01,
                "{} {}",
                after.angle,
                after.velocity()
            );
        }
    }
}

#[test]
fn the_inside_of_a_room_holds_and_a_dug_tile_lets_a_body_through() {
    let mut test = level(&["#####", "#...#", "#...#", "#####"]);
    let ball = test
        .spawn(Shape::circle(5.0))
        .at([40.0, 30.0])
        .moving([40.0, -25.0])
        .body(Body { bounce: 0.9, ..Body::DYNAMIC })
        .id();
    assert!((0..300).all(|_| Rect::new(16.0, 16.0, 48.0, 32.0).contains(place(test.run(1), ball))));
    test.sprite_mut(ball).unwrap().body(Body::DYNAMIC).at([40.0, 43.0]).moving_with(default());
    test.run(300).tiles_mut("ground").unwrap().set([2, 3], None);
    assert!(place(test.run(40), ball).y > 100.0);
}

#[test]
fn one_way_tiles_and_sprites_stop_only_what_comes_down() {
    for (tiles, speed) in [(true, 7.0), (false, 7.0), (true, 30.0), (false, 30.0)] {
        let mut test = level(&[if tiles { "------" } else { "" }]);
        if !tiles {
            test.spawn(Shape::rect([96.0, 16.0])).at([48.0, 8.0]).with(Solid::OneWay);
        }
        let id = block(&mut test, [48.0, 50.0]).moving([0.0, -speed]).id();
        assert_near(place(test.run(400), id), [48.0, -10.0], 0.6);
    }
}

#[test]
fn a_solid_sprite_is_a_body_for_as_long_as_it_is_solid() {
    let mut test = level(&[]);
    let ledge = test.spawn(Shape::rect([96.0, 16.0])).at([0.0, 8.0]).with(Solid::Full).id();
    let id = block(&mut test, [0.0, -40.0]).id();
    assert_near(place(test.run(100), id), [0.0, -10.0], 0.6);
    test.sprite_mut(ledge).unwrap().without::<Solid>();
    assert!(place(test.run(40), id).y > 100.0);
}

#[test]
fn a_solid_sprite_stops_fast_bodies_follows_its_size_and_carries_once_it_moves() {
    let mut test = level(&[]);
    let ledge = test.spawn(Shape::rect([96.0, 16.0])).at([0.0, 8.0]).scaled(0.0).with(Solid::Full).id();
    let ball = test.spawn(Shape::circle(3.0)).at([0.0, -500.0]).moving([0.0, 60.0]).body(Body::DYNAMIC).id();
    test.run(2).sprite_mut(ledge).unwrap().scaled(1.0);
    assert_near(place(test.run(60), ball), [0.0, -3.0], 0.6);
    test.sprite_mut(ledge).unwrap().moving([0.0, -4.0]);
    assert_near(place(test.run(25), ball), [0.0, -103.0], 0.6);
}
