//! Tiled maps.

use std::io::Write;

use base64::Engine;
use dacapo::Picture;
use dacapo::map::{ObjectShape, Property};
use dacapo::prelude::*;

use crate::cameras::columns;
use crate::scenes::{png, refusal, with_files};

const COLORS: [Color; 4] = [Color::RED, Color::GREEN, Color::BLUE, Color::WHITE];

/// Four tiles of 8 x 8, one of each colour. The last has a red top left quarter and a green top right one.
pub fn tiles() -> Vec<u8> {
    png(32, 8, |x, y| COLORS[if x >= 24 && y < 4 { (x - 24) / 4 } else { x / 8 } as usize])
}

pub const TILESET: &str = r#"<tileset name="t" tilewidth="8" tileheight="8"><image source="art/tiles.png"/>
<tile id="1" type="coin"><properties><property name="worth" type="int" value="5"/></properties></tile>
<tile id="2"><animation><frame tileid="2" duration="50"/><frame tileid="0" duration="100"/></animation></tile></tileset>"#;

pub fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        "<map width=\"2\" height=\"2\" tilewidth=\"8\" {attributes}>\n<tileset firstgid=\"1\" source=\"../t.tsx\"/>\n{layers}</map>"
    )
}

pub fn layer(data: &str) -> String {
    format!(r#"<layer id="1" name="ground" width="2" height="2">{data}</layer>"#)
}

pub fn csv(cells: &str) -> String {
    layer(&format!(r#"<data encoding="csv">{cells}</data>"#))
}

fn game(path: &'static str, map: &str) -> Game {
    let template = r#"<template><tileset firstgid="1" source="t.tsx"/><object name="gold" gid="2" width="8" height="8"/></template>"#;
    let files =
        [(path, map.into()), ("t.tsx", TILESET.into()), ("coin.tx", template.into()), ("art/tiles.png", tiles())];
    with_files(files).pixel_art(200, 120).setup(|world| _ = world.spawn_map("maps/a"))
}

fn square(layers: &str) -> Test {
    game("maps/a.tmx", &tmx(r#"tileheight="8""#, layers)).test()
}

fn quarters(picture: &Picture) -> String {
    let name = |color| COLORS.iter().position(|&known| known == color).map_or('.', |at| ['r', 'g', 'b', 'w'][at]);
    [(1, 1), (6, 1), (1, 6), (6, 6)].map(|(x, y)| name(picture.pixel(x, y))).into_iter().collect()
}

#[test]
fn every_encoding_and_both_formats_give_the_same_map() {
    let raw = [1u32, 0, 2, 4 | 1 << 31].map(u32::to_le_bytes).concat();
    let (mut zlib, mut gzip) =
        (flate2::write::ZlibEncoder::new(Vec::new(), default()), flate2::write::GzEncoder::new(Vec::new(), default()));
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd = [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, 16 << 3 | 1, 0, 0], &raw[..]].concat();
    let packed =
        [("", raw.clone()), ("zlib", zlib.finish().unwrap()), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)];
    let packed = packed.map(|(how, bytes)| (how, base64::prelude::BASE64_STANDARD.encode(bytes)));

    let expected = square(&csv("1,0,\r\n2,2147483652")).picture();
    assert_eq!(
        [(1, 1), (9, 1), (1, 9), (9, 9)].map(|(x, y)| expected.pixel(x, y)),
        [Color::RED, Color::BLACK, Color::GREEN, Color::GREEN]
    );
    assert_eq!(
        square(&layer(r#"<data><tile gid="1"/><tile/><tile gid="2"/><tile gid="2147483652"/></data>"#)).picture(),
        expected
    );
    let json = |data: &str| {
        format!(
            r#"{{"type":"map","width":2,"height":2,"tilewidth":8,"tileheight":8,"tilesets":[{{"firstgid":1,"source":"..\\t.tsx"}}],"layers":[{{"type":"tilelayer","width":2,"height":2,{data}}}]}}"#
        )
    };
    assert_eq!(game("maps/a.json", &json(r#""data":[1,0,2,2147483652]"#)).test().picture(), expected);
    for (how, text) in packed {
        assert_eq!(
            square(&layer(&format!("<data encoding=\"base64\" compression=\"{how}\">\n {text}\n</data>"))).picture(),
            expected,
            "{how}"
        );
        assert_eq!(
            game("maps/a.tmj", &json(&format!(r#""encoding":"base64","compression":"{how}","data":"{text}""#)))
                .test()
                .picture(),
            expected,
            "{how}"
        );
    }
}

#[test]
fn tiles_flip_in_all_eight_ways() {
    let flipped = [0, 4, 2, 6, 1, 5, 3, 7]
        .map(|flips: u32| quarters(&square(&csv(&format!("{},0,0,0", 4 | flips << 29))).picture()));
    assert_eq!(flipped, ["rgww", "grww", "wwrg", "wwgr", "rwgw", "wrwg", "gwrw", "wgwr"]);
}

#[test]
fn tiles_animate_by_their_own_times() {
    let mut test = square(&csv("3,0,0,0"));
    assert_eq!((0..10).map(|_| quarters(&test.run(1).picture()).remove(0)).collect::<String>(), "bbrrrrrrbb");
}

#[test]
fn each_orientation_places_its_cells_and_finds_them_again() {
    for (attributes, corner, size) in [
        (r#"tileheight="8" orientation="orthogonal""#, [8.0, 8.0], [16.0, 16.0]),
        (r#"tileheight="4" orientation="isometric""#, [4.0, 4.0], [16.0, 8.0]),
        (r#"tileheight="4" orientation="staggered" staggeraxis="y" staggerindex="odd""#, [12.0, 2.0], [20.0, 6.0]),
        (
            r#"tileheight="8" orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="4""#,
            [8.0, 6.0],
            [20.0, 14.0],
        ),
        (
            r#"tileheight="8" orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="4""#,
            [6.0, 12.0],
            [14.0, 20.0],
        ),
    ] {
        let mut test = game("maps/a.tmx", &tmx(attributes, &csv("0,0,0,2"))).test();
        let grid = test.tiles("ground").unwrap().grid;
        assert_eq!(
            (grid.rect([1, 1]).min, test.spawn_map("maps/a").bounds.size()),
            (corner.into(), size.into()),
            "{attributes}"
        );
        let bottom = grid.rect([1, 1]).max.y as u32 - 1;
        assert_eq!(
            columns(&test.picture(), bottom, Color::GREEN),
            Some((corner[0] as u32, corner[0] as u32 + 7)),
            "{attributes}"
        );
        for (cell, nudge) in (-40..40)
            .map(|at| ivec2(at / 3, at % 7))
            .zip([vec2(2.5, 0.0), vec2(0.0, -1.5), vec2(-2.5, 0.0)].into_iter().cycle())
        {
            assert_eq!(grid.cell_at(grid.rect(cell).center() + nudge), cell, "{attributes}");
        }
    }
}

#[test]
fn an_infinite_map_has_chunks_anywhere() {
    let chunks = layer(
        r#"<data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,2</chunk><chunk x="64" y="0" width="1" height="1">4</chunk></data>"#,
    );
    let mut test = game("maps/a.tmx", &tmx(r#"tileheight="8" infinite="1""#, &chunks)).test();
    let cells: Vec<_> = test.tiles("ground").unwrap().iter().map(|(cell, tile)| (cell.x, cell.y, tile.id)).collect();
    assert_eq!(
        (cells, test.spawn_map("maps/a").bounds),
        (vec![(-2, -1, 0), (-1, -1, 1), (64, 0, 3)], Rect::new(-16.0, -8.0, 536.0, 16.0))
    );
}

#[test]
fn groups_pass_on_their_offset_tint_and_parallax_and_images_repeat() {
    let sky =
        r#"<imagelayer id="3" offsety="40" repeatx="1"><image source="../art/tiles.png" trans="ffffff"/></imagelayer>"#;
    let mut test = square(&format!(
        r##"<group offsetx="30" parallaxx="0.5" tintcolor="#ff0000">{}</group>{sky}"##,
        csv("4,0,0,0")
    ));
    test.camera().teleport([120.0, 60.0]);
    let picture = test.picture();
    // The view's centre is 120 from the origin, and the layer keeps up with half of that.
    assert_eq!(columns(&picture, 6, Color::hex(0xff0000)), Some((70, 77)));
    assert_eq!([columns(&picture, 46, Color::RED), columns(&picture, 46, Color::WHITE)], [Some((12, 179)), None]);
}

#[test]
fn sprites_go_between_the_layers_under_and_over_the_objects() {
    let mut test = square(&format!("{}<objectgroup id=\"2\"/>{}", csv("1,1,0,0"), csv("0,2,0,0")));
    test.spawn(Shape::rect([99.0, 99.0]));
    assert_eq!([4, 12].map(|x| test.picture().pixel(x, 4)), [Color::WHITE, Color::GREEN]);
}

#[test]
fn objects_have_their_templates_tiles_and_properties() {
    let objects = r#"<objectgroup id="2" offsetx="100">
<object id="1" template="../coin.tx" x="10" y="30"><properties><property name="note">two
lines</property></properties></object>
<object id="2" gid="1" x="0" y="60" width="16" height="8"/>
<object id="3" name="path" x="1" y="90"><polyline points="0,0 5,-2.5"/><properties><property name="to" type="object" value="1"/></properties></object>
</objectgroup>"#;
    let mut test = square(objects);
    let map = test.spawn_map("maps/a");
    let coin = map.objects_of("coin").next().unwrap();
    assert_eq!((coin.name.as_str(), coin.center()), ("gold", vec2(114.0, 26.0)));
    assert_eq!((coin.properties.number("worth"), coin.properties.text("note")), (Some(5.0), Some("two\nlines")));
    let path = map.object("path").unwrap();
    assert_eq!(
        (&path.shape, path.properties.get("to")),
        (&ObjectShape::Polyline(vec![Vec2::ZERO, vec2(5.0, -2.5)]), Some(&Property::Object(1)))
    );

    assert_eq!(
        [(55, Color::RED), (26, Color::GREEN)].map(|(y, color)| columns(&test.picture(), y, color)),
        [Some((100, 115)), None]
    );
    test.spawn_object(coin);
    assert_eq!(columns(&test.picture(), 26, Color::GREEN), Some((110, 117)));
    assert!(test.rules().facts.images.named("art/tiles").is_err(), "the tileset's image is a sprite too");
}

#[test]
fn a_collection_has_tiles_of_any_size_standing_on_their_cells() {
    let set = r#"<tileset firstgid="9" name="props"><tile id="7"><image source="../art/tiles.png"/></tile></tileset>"#;
    let mut test = square(&format!("{set}{}", csv("0,0,0,16")));
    // Its own cell is out of sight.
    test.camera().teleport([130.0, 60.0]);
    assert_eq!(columns(&test.picture(), 15, Color::WHITE), Some((2, 9)));
}

#[test]
fn a_world_is_its_maps_in_their_places() {
    let (map, world) =
        (tmx(r#"tileheight="8""#, &csv("2,0,0,0")), r#"{"maps":[{"fileName":"m/b.tmx","x":40,"y":0}],"patterns":[]}"#);
    let mut test = with_files([
        ("m/b.tmx", map.into()),
        ("all.world", world.into()),
        ("t.tsx", TILESET.into()),
        ("art/tiles.png", tiles()),
    ])
    .test();
    assert_eq!(test.spawn_map("all").bounds, Rect::new(40.0, 0.0, 16.0, 16.0));
    assert_eq!(columns(&test.picture(), 3, Color::GREEN), Some((40, 47)));
}

fn large(world: &mut World) {
    let mut tiles = Tiles::new("large", Grid::square([8.0, 8.0]));
    let flipped =
        |x: i32, y: i32| Tile { flip_x: x % 2 == 0, flip_diagonal: y % 3 == 0, ..Tile::new("t", ((x + y) % 2) as u32) };
    (0..1000).for_each(|y| tiles.set_row([0, y], (0..1000).map(|x| Some(flipped(x, y)))));
    world.spawn(tiles);
}

#[test]
fn a_large_map_has_no_seams_at_any_offset_or_zoom() {
    let mut test = with_files([("t.tsx", TILESET.into()), ("art/tiles.png", tiles())]).setup(large).test();
    for step in (0..80u8).map(f32::from) {
        test.camera().teleport([7000.0 + step * 0.173, 3000.0 + step * 3.311]).zoom = 0.5 + step * 0.0437;
        let picture = test.picture_with(Shot { size: Some((335, 201)), ..default() });
        assert!(
            picture.pixels().iter().all(|&pixel| [Color::RED, Color::GREEN].contains(&Color::from_pixel(pixel))),
            "at step {step}"
        );
    }
}

#[test]
fn a_snapshot_shares_the_chunks_that_have_not_changed() {
    let mut test = with_files([("t.tsx", TILESET.into()), ("art/tiles.png", tiles())]).setup(large).test();
    let mut copy = None;
    let taken = allocation_counter::measure(|| {
        copy = Some(test.clone());
        test.tiles_mut("large").unwrap().set([500, 500], None);
    });
    assert!(taken.bytes_total < 100_000, "{} bytes, for a map of 4 MB", taken.bytes_total);
    let copy = copy.unwrap();
    assert!(copy.tiles("large").unwrap().get([500, 500]).is_some() && copy.hash() != test.hash());
    let loaded = World::load(test.rules().clone(), &test.save().unwrap()).unwrap();
    assert_eq!((loaded.hash(), loaded.tiles("large").unwrap().get([500, 500])), (test.hash(), None));
}

#[test]
fn a_bad_map_names_its_line_and_cause() {
    for (layers, expected) in [
        (csv("1,2,3"), "maps/a.tmx: line 3: there are only 3 of the layer's 4 tiles"),
        (csv("1,2,x,4"), r#"maps/a.tmx: line 3: "x" isn't a tile's number"#),
        (
            r#"<layer width="65535" height="65535"><data>x</data></layer>"#.into(),
            "maps/a.tmx: line 3: a map's layers can have up to 67108864 cells in all",
        ),
        ("<group>".repeat(100_000), "maps/a.tmx: line 3: elements can nest up to 200 deep"),
        (
            r#"<imagelayer><image source="../../x.png"/></imagelayer>"#.into(),
            "maps/a.tmx: line 3: it needs ../x.png, which is outside the assets folder, and so wouldn't ship with the game",
        ),
    ] {
        assert_eq!(refusal(game("maps/a.tmx", &tmx(r#"tileheight="8""#, &layers))), expected);
    }
}
