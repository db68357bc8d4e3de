//! Importing and reloading assets, and scrolling over maps.

use std::hint::black_box;
use std::path::Path;

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};
use dacapo_assets::Library;
use dacapo_bench::{HEIGHT, SIDE, WIDTH};

use crate::{Table, take_turns, time};

pub fn run(table: &mut Table) {
    if table.wants("atlas") {
        [560, 5600].into_iter().for_each(|count| atlas(table, count));
    }
    if table.wants("map") {
        [50, 1000].into_iter().for_each(|side| map(table, side));
    }
}

/// A shaded and speckled oval, with log-normal sides: the median is 29 and the most 200.
pub fn sprite(random: &mut Random) -> Picture {
    let mut side = || {
        let normal = (0..12).map(|_| random.range(0.0..1.0)).sum::<f32>() - 6.0;
        (29.0 * (normal * 0.7).exp()).clamp(2.0, 200.0) as u32
    };
    let size = uvec2(side(), side());
    let mut picture = Picture::new(size).expect("the size is small");
    for (at, pixel) in (0..).zip(picture.pixels_mut()) {
        let place = (uvec2(at % size.x, at / size.x).as_vec2() + 0.5) / size.as_vec2();
        let [red, green] = (place * 200.0).to_array().map(|shade| shade as u8 + random.range(0..8u32) as u8);
        *pixel = Color::rgba(red, green, 90, if place.distance(Vec2::splat(0.5)) < 0.55 { 255 } else { 0 }).to_pixel();
    }
    picture
}

fn open(folder: &Path) -> Library {
    let mut library = Library::open(Assets::folder(folder), default());
    library.check().and(library.gallery.prepare(1.0)).expect("the files are good");
    library
}

fn atlas(table: &mut Table, count: u32) {
    let (folder, mut random, mut area) = (tempfile::tempdir().expect("there is a temporary folder"), Random::new(3), 0);
    let paths: Vec<_> = (0..count).map(|number| folder.path().join(format!("{number}x.png"))).collect();
    let save = |path, picture: Picture| std::fs::write(path, picture.to_png()).expect("the folder takes files");
    for path in &paths {
        let picture = sprite(&mut random);
        area += (picture.size() + 2).element_product();
        save(path, picture);
    }
    let decode = |path| macroquad::texture::Image::from_file_with_format(&std::fs::read(path).ok()?, None).ok();
    let [ours, decoding] = take_turns(
        9,
        [&mut || time(|| _ = black_box(open(folder.path()))), &mut || {
            time(|| _ = black_box(paths.iter().map(decode).collect::<Option<Vec<_>>>().expect("it reads PNGs")))
        }],
    );
    let mut library = open(folder.path());
    let pages: u32 = library.gallery.pages().iter().map(|page| page.size().element_product()).sum();
    let case = format!("{count} PNGs, filling {:.1}%", f64::from(area) / f64::from(pages) * 100.0);
    table.row("atlas", &case, ours, &[("macroquad, without packing", decoding)], true);

    let [reload] = take_turns(
        9,
        [&mut || {
            save(&paths[0], sprite(&mut random));
            time(|| assert!(library.refresh() && library.gallery.prepare(1.0).is_ok()))
        }],
    );
    table.row("atlas", &format!("{count} PNGs, reloading one"), reload, &[], false);
}

fn map(table: &mut Table, side: i32) {
    let tiles = Assets::default()
        .with("tiles.png", dacapo_bench::picture(0).to_png())
        .with("tiles.art.toml", format!("grid = [{SIDE}, {SIDE}]").into_bytes());
    let game = dacapo_bench::game(move |world| {
        let mut ground = Tiles::new("ground", Grid::square([SIDE as f32; 2]));
        (0..side * side).for_each(|cell| ground.set([cell % side, cell / side], Tile::new("tiles", 0)));
        world.spawn(ground);
        world.camera().position = Vec2::splat((side * SIDE as i32 / 2) as f32);
    });
    let mut test = game.assets(tiles).test();
    let mut picture = Picture::new(uvec2(WIDTH, HEIGHT)).expect("the size is modest");
    let mut row = |case: &str, work: &mut dyn FnMut(&mut Test)| {
        let [ours] = take_turns(101, [&mut || time(|| work(&mut test))]);
        table.row("map", &format!("{side} x {side}: {case}"), ours, &[], false);
    };
    row("scroll, tick and draw on the CPU", &mut |test| {
        test.camera().position.x += 1.0;
        test.run(1).draw(Shot::default(), &mut picture);
    });
    let mut tile = None;
    row("snapshot, change a tile and hash", &mut |test| {
        let snapshot = World::clone(test);
        tile = tile.xor(Some(Tile::new("tiles", 0)));
        test.tiles_mut("ground").expect("it was spawned").set([1, 1], tile);
        black_box((snapshot, test.hash()));
    });
}
