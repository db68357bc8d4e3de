//! Files in, sprites out.

use dacapo::prelude::*;
use dacapo_assets::Library;

use crate::cameras::columns;
use crate::scenes::{art, game, png};

fn page_area(assets: &Assets) -> u32 {
    Library::open(assets.clone(), default()).gallery.pages().iter().map(|page| page.size().element_product()).sum()
}

#[test]
fn images_of_any_size_draw_exactly_even_across_pages() {
    let color = |x: u32, y: u32| Color::rgba(x as u8, (x / 256 * 9 + y) as u8, (y / 256) as u8, 255);
    let sizes = [(1, 1), (3, 777), (4500, 5), (2046, 2046), (1500, 1500)];
    let assets = sizes
        .into_iter()
        .fold(Assets::default(), |assets, (w, h)| assets.with(&format!("{w}x{h}.png"), png(w, h, color)));
    let mut test = Game::new("Test").size(4600, 2100).assets(assets).test();
    for (width, height) in sizes {
        let id = test.spawn(&format!("{width}x{height}")).pivot([0.0, 0.0]).id();
        let picture = test.picture();
        assert!((0..height).all(|y| (0..width).all(|x| picture.pixel(x, y) == color(x, y))), "{width} x {height}");
        test.despawn(id);
    }
}

#[test]
fn clear_margins_and_copies_take_no_room_and_change_no_picture() {
    let dot =
        png(500, 400, |x, y| if (300..310).contains(&x) && (7..17).contains(&y) { Color::RED } else { Color::CLEAR });
    let assets = Assets::default()
        .with("a.png", dot.clone())
        .with("b.png", dot)
        .with("clear.png", png(9, 9, |_, _| Color::CLEAR));
    assert!(page_area(&assets) < 300, "{} pixels", page_area(&assets));
    let mut test = Game::new("Test").assets(assets).test();
    test.spawn("clear");
    assert_eq!(test.spawn("b").at([250.0, 200.0]).area().bounds().size(), vec2(500.0, 400.0));
    assert_eq!(columns(&test.picture(), 7, Color::RED), Some((300, 309)));
}

#[test]
fn no_neighbour_bleeds_in_with_either_filter_at_any_scale() {
    let solid = |color| png(8, 8, move |_, _| color);
    let assets = (0..20)
        .fold(Assets::default(), |assets, n| assets.with(&format!("red{n}.png"), solid(Color::rgba(255, 0, n, 255))));
    let mut test = game().assets(assets.with("red9-green.png", solid(Color::hex(0x00ff00)))).test();
    for step in 0..200u8 {
        let (at, filter) = (
            vec2(f32::from(step % 20) * 10.03, f32::from(step / 20) * 12.07),
            [Filter::Nearest, Filter::Smooth][usize::from(step % 2)],
        );
        test.spawn("red9-green")
            .at(at)
            .scaled(0.1 + f32::from(step % 13) * 0.3)
            .rotated(f32::from(step % 3))
            .filtered(filter);
    }
    assert!(test.picture().pixels().iter().all(|pixel| [0xff00_0000, 0xff00_ff00].contains(pixel)));
}

#[test]
fn tiles_have_no_seams_at_any_offset_or_zoom() {
    let tile = r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10"><rect width="20" height="10" fill="white"/></svg>"#;
    for (image, filter) in [("box", Filter::Nearest), ("box", Filter::Smooth), ("tile", Filter::Smooth)] {
        let mut test = game().assets(art().with("tile.svg", tile.as_bytes())).test();
        for at in 0..1200u16 {
            test.spawn(image).at([f32::from(at % 30) * 20.0 + 5000.0, f32::from(at / 30) * 10.0]).filtered(filter);
        }
        for step in (0..60u8).map(f32::from) {
            test.camera().teleport([5300.0 + step * 0.173, 200.0 + step * 0.311]).zoom = 0.5 + step * 0.0437;
            let picture = test.picture_with(Shot { size: Some((335, 201)), ..default() });
            let seam = picture.pixels().iter().position(|&pixel| pixel != u32::MAX).map(|at| (at % 335, at / 335));
            assert_eq!(seam, None, "in {image} with {filter:?} at step {step}");
        }
    }
}

#[test]
fn a_drawing_is_sharp_at_any_density() {
    let half = r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><rect width="10" height="20" fill="white"/></svg>"#;
    let mut test = game()
        .assets(Assets::default().with("half.svg", half.as_bytes()))
        .setup(|world| _ = world.spawn("half").at([10.0, 10.0]))
        .test();
    for density in [1, 5, 2] {
        let picture = test.picture_with(Shot { size: Some((200 * density, 120 * density)), ..default() });
        assert_eq!([picture.pixel(10 * density - 1, 5), picture.pixel(10 * density, 5)], [Color::WHITE, Color::BLACK]);
    }
}

#[test]
fn each_bad_file_is_named_with_its_cause() {
    let good = png(30, 30, |x, y| Color::rgba(x as u8, y as u8, 0, 255));
    let huge = r#"<svg xmlns="http://www.w3.org/2000/svg" width="99999" height="1"/>"#;
    let assets = art()
        .with("box.SVG", br#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>"#)
        .with("notes.txt", b"ignored");
    let assets = assets
        .with("cut.png", good[..60].to_vec())
        .with("huge.svg", huge.as_bytes())
        .with("open.svg", b"<svg>\n<g></svg>");
    let problems = game().assets(assets).try_test().err().unwrap().to_string();
    assert_eq!(
        problems.lines().collect::<Vec<_>>(),
        [
            "cut.png: the PNG is cut off",
            "huge.svg: the picture is 99999 x 1; each side can be from 1 to 16384, with 67108864 pixels in all",
            "open.svg: line 2: expected 'g' tag, not 'svg'",
            r#"box.SVG and box.png are both the image "box"; rename one"#,
        ]
    );
}
