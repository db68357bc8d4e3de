//! Images, sheets and drawings, and the files that describe them.

use dacapo::prelude::*;

use crate::cameras::columns;
use crate::scenes::{png, refusal, with_files};

fn text(text: &str) -> Vec<u8> {
    text.into()
}

/// Cells of 4 x 4 with a margin and spacing of 1, three across and two down. Cell `n` has `n + 1` as its red.
fn sheet() -> Vec<u8> {
    png(16, 11, |x, y| {
        if x % 5 == 0 || y % 5 == 0 || (x, y) >= (11, 0) && y > 5 {
            Color::CLEAR
        } else {
            Color::rgba((x / 5 + y / 5 * 3 + 1) as u8, 0, 0, 255)
        }
    })
}

/// The red of the pixel at the sprite's position on each of some ticks.
fn reds(test: &mut Test, ticks: usize) -> Vec<u8> {
    (0..ticks).map(|_| test.run(1).picture().pixel(0, 0).r).collect()
}

#[test]
fn a_sheet_is_cut_on_its_grid_and_plays_without_its_empty_end() {
    let mut test = with_files([
        ("hero.png", sheet()),
        ("hero.art.toml", text("grid = [4, 4]\nmargin = 1\nspacing = 1\nfps = 60")),
    ])
    .test();
    test.spawn("hero");
    assert_eq!(reds(&mut test, 7), [1, 2, 3, 4, 5, 1, 2]);
}

#[test]
fn a_sheets_animations_are_found_by_their_short_names() {
    let sidecar = "\u{feff}grid = [4, 4]\r\nmargin = 1\r\nspacing = 1\r\n[animations]\r\nrun = { frames = \"4-3, 0\", fps = 30 }\r\nhit = { frames = [1, 2], fps = 60, once = true }";
    let mut test = with_files([("My héro.PNG", sheet()), ("My he\u{301}ro.art.toml", text(sidecar))]).test();
    let id = test.spawn("My héro").animate("run").id();
    assert_eq!(reds(&mut test, 7), [5, 5, 4, 4, 1, 1, 5]);
    test.sprite_mut(id).unwrap().animate("hit");
    assert_eq!(reds(&mut test, 4), [2, 3, 3, 3]);
    test.sprite_mut(id).unwrap().animate("rnu");
    assert_eq!(test.try_run(1).unwrap_err().to_string(), r#"My héro has no animation "rnu"; it has hit, run"#);
}

#[test]
fn frames_of_different_sizes_share_their_feet() {
    let frame = |width, height| png(width, height, |_, _| Color::WHITE);
    let files = [
        ("run (1).png", frame(4, 6)),
        ("run (2).png", frame(10, 12)),
        ("run.art.toml", text("pivot = \"bottom\"\noffset = [0, -1]\nfps = 60")),
    ];
    let mut test = with_files(files).test();
    let id = test.spawn("run").at([50.0, 50.0]).id();
    let boxes = [(); 2].map(|()| test.run(1).sprite(id).unwrap().area().bounds());
    assert_eq!(boxes, [Rect::new(48.0, 45.0, 4.0, 6.0), Rect::new(45.0, 39.0, 10.0, 12.0)]);
}

#[test]
fn a_folders_file_sets_the_filter_and_density_of_its_art() {
    let halves = png(4, 4, |x, _| if x < 2 { Color::WHITE } else { Color::RED });
    let mut test =
        with_files([("ui/a.png", halves), ("ui.art.toml", text("filter = \"nearest\"\ndensity = 2\npivot = [0, 0]"))])
            .test();
    test.spawn("ui/a").scaled(20.0);
    assert_eq!(
        [Color::WHITE, Color::RED].map(|color| columns(&test.picture(), 5, color)),
        [Some((0, 19)), Some((20, 39))]
    );
}

#[test]
fn a_nine_slice_keeps_its_borders_at_any_size() {
    let panel = png(9, 9, |x, y| if !(2..=5).contains(&x) || y == 0 { Color::RED } else { Color::WHITE });
    let mut test =
        with_files([("panel.png", panel), ("panel.art.toml", text("nine_slice = [2, 1, 3, 0]\nfilter = \"nearest\""))])
            .test();
    assert_eq!(
        test.spawn("panel").at([100.0, 60.0]).sized([100.0, 40.0]).area().bounds(),
        Rect::new(50.0, 40.0, 100.0, 40.0)
    );
    let picture = test.picture();
    assert_eq!(
        [40, 41, 79, 80].map(|y| columns(&picture, y, Color::WHITE)),
        [None, Some((52, 146)), Some((52, 146)), None]
    );
    assert_eq!(columns(&picture, 60, Color::RED), Some((50, 149)));
}

#[test]
fn a_jpeg_is_turned_the_way_its_camera_was_held() {
    let mut test = with_files([("photo.JPG", include_bytes!("../files/turned.jpg"))]).test();
    assert_eq!(test.spawn("photo").pivot([0.0, 0.0]).area().bounds().size(), vec2(8.0, 16.0));
    let picture = test.picture();
    assert!(picture.pixel(4, 3).r > 240 && picture.pixel(4, 12).b > 240);
}

const SIGN: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">
<g transform="translate(20 20)"><rect id="arm" style="fill:#fff;" width="18" height="4" transform="translate(0 -2)"/></g></svg>"##;

#[test]
fn variants_recolour_a_drawing_and_make_an_animation_of_it() {
    let sidecar = "pivot = \"top-left\"\nfps = 60\n[variants]\nred.arm = { fill = \"#e8433f\", width = 9 }\nwave.arm = { rotate = [0, 180], origin = \"0 0\" }";
    let mut test = with_files([("sign.svg", SIGN), ("sign.art.toml", sidecar)]).test();
    let id = test.spawn("sign/red").id();
    assert_eq!(columns(&test.picture(), 20, Color::RED), Some((20, 28)));
    test.sprite_mut(id).unwrap().animate("wave");
    assert_eq!([(); 2].map(|()| columns(&test.run(1).picture(), 20, Color::WHITE)), [Some((20, 37)), Some((2, 19))]);
}

#[test]
fn detail_keeps_a_drawing_sharp_under_a_zoomed_camera() {
    let blurred = [1.0, 4.0].map(|detail| {
        let svg =
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M2 0H6V8H2" fill="white"/></svg>"#;
        let mut test = with_files([("bar.svg", svg)]).detail(detail).test();
        test.camera().teleport(Vec2::ZERO).zoom = 4.0;
        test.spawn("bar");
        test.picture().pixels().iter().any(|pixel| ![0xff00_0000, u32::MAX].contains(pixel))
    });
    assert_eq!(blurred, [true, false]);
}

#[test]
fn a_drawing_shows_the_pictures_that_it_links_to_and_reports_what_it_cannot() {
    let svg = |inside: &str| {
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"8\" height=\"8\">\n{inside}</svg>").into_bytes()
    };
    let linked = svg(r#"<image href="../a%20b.png" width="8" height="8"/>"#);
    let mut test = with_files([("art/x.svg", linked.clone()), ("a b.png", png(8, 8, |_, _| Color::GREEN))]).test();
    test.spawn("art/x");
    assert_eq!(test.picture().pixel(1, 1), Color::GREEN);
    assert!(test.rules().facts.images.named("a b").is_err(), "it is a sprite too");

    assert_eq!(refusal(with_files([("art/x.svg", linked)])), "art/x.svg: line 2: it needs a b.png, which is missing");
    assert_eq!(
        refusal(with_files([("x.svg", svg("<text>Hi</text>"))])),
        "x.svg: line 2: text isn't drawn; convert it to paths or outlines"
    );
}

#[test]
fn mistakes_in_describing_art_are_named() {
    let mistake = |art: &'static str, sidecar: &'static str, says: &str| {
        refusal(with_files([(art, if art.ends_with("svg") { text(SIGN) } else { sheet() }), (sidecar, text(says))]))
    };
    for (art, sidecar, says, expected) in [
        (
            "a.png",
            "a.art.toml",
            "\npivto = [1, 1]",
            "a.png: a.art.toml: line 2: unknown field `pivto`, expected one of `pivot`",
        ),
        ("a.png", "a.art.toml", "pivot = \"middle\"", "a.png: a.art.toml: line 1: a pivot is [x, y]"),
        ("a.png", "a.art.toml", "grid = [0, 99]", "a.png: a.art.toml: no cell of 0 x 99 fits in an image of 16 x 11"),
        (
            "a.png",
            "a.art.toml",
            "grid = [8, 8]\nanimations.x.frames = [2]",
            "a.png: a.art.toml: there is no cell 2; a.png has 0 to 1",
        ),
        ("a.png", "a.art.toml", "nine_slice = 6", "a.png: a.art.toml: nine_slice must leave a middle"),
        ("a.png", "b.art.toml", "fps = 3", "b.art.toml: it describes nothing"),
        ("a.png", "a.toml", "fps = 3", "a.toml: it is read as data; to describe the art, call it a.art.toml"),
        (
            "a.svg",
            "a.art.toml",
            "variants.x.amr.fill = \"red\"",
            r#"a.svg: a.art.toml: in the variant "x": there is no element "amr""#,
        ),
        (
            "a.svg",
            "a.art.toml",
            "variants.x.arm.fil = \"red\"",
            r#"a.svg: a.art.toml: in the variant "x": there is no attribute "fil"; the nearest are fill"#,
        ),
    ] {
        let said = mistake(art, sidecar, says);
        assert!(said.starts_with(expected) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn a_drawings_outlines_are_a_map_with_classes_colours_and_fine_curves() {
    let cave = r##"<svg xmlns="http://www.w3.org/2000/svg" width="40000" height="400" viewBox="0 0 20000 200">
        <g id="rock" transform="translate(5)"><rect width="10" height="20" fill="#f80" fill-opacity="0.5"/>
        <circle id="rock-2" cx="100" cy="100" r="50"/></g>
        <path id="gun_1" d="M1 2h3" fill="none" stroke="blue"/><rect width="9" height="9" display="none"/></svg>"##;
    let test = with_files([("cave.svg", cave), ("cave.art.toml", "outlines = true\npicture = false")]).test();
    let map = test.map("cave");
    let [rect, circle, gun] = &map.objects[..] else { panic!("{:?}", map.objects) };
    assert_eq!([&rect.class, &circle.class, &circle.name, &gun.class], ["rock", "rock", "rock-2", "gun"]);
    assert_eq!((rect.position, rect.size, map.bounds.max), (vec2(10.0, 0.0), vec2(20.0, 40.0), vec2(40_000.0, 400.0)));
    assert_eq!(
        [rect.properties.color("fill"), gun.properties.color("stroke")],
        [Color::rgba(255, 136, 0, 128), Color::hex(0xff)].map(Some)
    );
    assert_eq!(gun.shape, dacapo::map::ObjectShape::Polyline(vec![Vec2::ZERO, vec2(6.0, 0.0)]));
    let middles = circle.points().zip(circle.points().skip(1)).map(|(from, to)| (from + to) / 2.0);
    assert!(circle.points().chain(middles).all(|point| (point.distance(vec2(210.0, 200.0)) - 100.0).abs() < 0.25));
    assert!(test.rules().facts.images.named("cave").is_err());

    let refused =
        refusal(with_files([("a.png", png(1, 1, |_, _| Color::WHITE)), ("a.art.toml", b"outlines = true".to_vec())]));
    assert!(refused.contains("a.art.toml") && refused.contains("only an SVG has outlines"), "{refused}");
}
