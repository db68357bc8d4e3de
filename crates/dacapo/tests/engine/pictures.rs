//! What the CPU renderer draws.

use dacapo::prelude::*;

use crate::scenes::{gallery, game, start};

#[test]
fn the_gallery_is_as_it_was() {
    game()
        .size(400, 240)
        .setup(gallery)
        .setup(|world| world.camera().teleport([100.0, 60.0]).zoom = 2.0)
        .test()
        .assert_screenshot("tests/screenshots/gallery.png");
}

#[test]
fn the_gallery_in_pixel_art_is_as_it_was() {
    game().pixel_art(200, 120).setup(gallery).test().assert_screenshot("tests/screenshots/pixel-art.png");
}

#[test]
fn blend_modes_have_their_arithmetic() {
    let blended = |pixel_art: bool, blend, tint| {
        let game = game().setup(move |world| {
            world.add_layer("far", Layer { order: -1, parallax: Vec2::splat(0.3), ..default() });
            world.camera().position.x += 0.5;
            world.spawn("box").on("far").scaled(50.0).tinted(Color::rgba(200, 100, 0, 255));
            world.spawn("box").scaled(50.0).tinted(tint).blended(blend);
        });
        let shot = Shot { size: Some((800, 480)), ..default() };
        let Color { r, g, b, .. } =
            if pixel_art { game.pixel_art(200, 120) } else { game }.test().picture_with(shot).pixel(50, 50);
        [r, g, b]
    };
    // On a canvas, the two layers are drawn in separate passes.
    for pixel_art in [false, true] {
        assert_eq!(blended(pixel_art, Blend::Normal, Color::rgba(0, 0, 255, 128)), [100, 50, 128]);
        assert_eq!(blended(pixel_art, Blend::Add, Color::rgba(100, 100, 100, 255)), [255, 200, 100]);
        assert_eq!(blended(pixel_art, Blend::Multiply, Color::rgba(128, 255, 255, 255)), [101, 100, 0]);
    }
}

#[test]
fn flicker_follows_frames_and_not_ticks() {
    let mut test = start(|world| world.spawn("box").flicker = true);
    let shown = [0, 1, 2, 3]
        .map(|frame| test.picture_with(Shot { frame: Some(frame), ..default() }).pixel(1, 1) == Color::WHITE);
    assert_eq!(shown, [true, false, true, false]);
}

#[test]
fn a_pivot_is_the_point_at_the_position_and_flips_mirror_about_it() {
    let corners = |flip_x, flip_y| {
        let mut test = game().test();
        let mut sprite = test.spawn("checks");
        sprite.at([50.0, 50.0]).pivot([0.0, 1.0]);
        (sprite.flip_x, sprite.flip_y) = (flip_x, flip_y);
        let picture = test.picture();
        [(57, 42), (42, 42), (57, 57), (42, 57)].map(|(x, y)| picture.pixel(x, y) == Color::rgba(224, 0, 40, 255))
    };
    assert_eq!(
        [corners(false, false)[0], corners(true, false)[1], corners(false, true)[2], corners(true, true)[3]],
        [true; 4]
    );
}

#[test]
fn a_crowd_is_drawn_as_its_members_would_be_alone() {
    let crowd = |separated: bool| {
        let mut test = start(move |world| {
            for index in 0..300u16 {
                let at = world.random().inside(Rect::new(-30.0, -30.0, 260.0, 180.0));
                let mut sprite = world.spawn("ship");
                sprite
                    .at(at)
                    .moving([1.5, 0.5])
                    .rotated(f32::from(index / 100))
                    .scaled(if index % 40 == 0 { 0.5 } else { 1.0 })
                    .flip_x = index % 70 < 30;
                if separated {
                    world.spawn(());
                }
            }
        });
        test.run(1).picture_with(Shot { lag: 0.3, ..default() })
    };
    assert_eq!(crowd(false), crowd(true));
}

#[test]
fn nonsense_numbers_draw_nothing_wrong_elsewhere() {
    let mut test = game().test();
    let looks = || {
        [
            Look::Image("checks"),
            Shape::circle(5.0).into(),
            Shape::polygon([[0.0, 0.0], [9.0, 0.0], [0.0, 9.0]]).into(),
            Text::new("x").into(),
        ]
    };
    for number in [f32::NAN, f32::INFINITY, -1e30, 1e9, 1e-30, 0.0] {
        for look in looks() {
            test.spawn(look.clone()).at([number, 5.0]);
            test.spawn(look.clone()).scaled(number);
            test.spawn(look.clone()).scaled(number).rotated(1.0).filtered(Filter::Nearest);
            test.spawn(look).rotated(number);
        }
        test.spawn(Text::new("x y").size(number).wrap(number).outline(number, Color::RED));
        test.spawn(Shape::circle(number).outline(number));
    }
    test.spawn("box").on("ui").at([100.0, 60.0]);
    assert_eq!(test.run(1).picture().pixel(100, 60), Color::WHITE);
}

#[test]
fn a_screenshot_that_is_missing_or_differs_fails_and_leaves_files_to_look_at() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shots/a.png");
    let passes = |x| {
        std::panic::catch_unwind(|| {
            _ = start(move |world| _ = world.spawn("box").at([x, 9.0])).assert_screenshot(&path)
        })
        .is_ok()
    };
    assert_eq!([passes(10.0), passes(10.0), passes(11.0)], [false, true, false]);
    assert!(path.with_extension("actual.png").exists() && path.with_extension("difference.png").exists());
}
