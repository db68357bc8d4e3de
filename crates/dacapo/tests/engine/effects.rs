//! Targets, flashes, outlines and fades.

use dacapo::prelude::*;

use crate::cameras::columns;
use crate::scenes::{gallery, game, start};

/// The gallery, with a map of it in a corner, and a layer that is shown twice.
pub fn mirrors(world: &mut World) {
    gallery(world);
    world.add_camera("far", Rect::new(0.0, 0.0, 66.0, 40.0)).teleport([100.0, 60.0]).zoom = 0.33;
    world.set_target("map", Target::camera("far").with_layer("world").on(Color::BLACK.with_alpha(0.8)));
    world.spawn(Look::Target("map")).on("ui").at([160.0, 30.0]).rotated(0.2).outline(1.0, Color::WHITE);
    world.add_layer("ghosts", default());
    world.spawn("ship").on("ghosts").at([100.0, 40.0]).scaled(1.5);
    world.set_target("ghosts", Target::layer("ghosts"));
    for (x, flip) in [(50.0, false), (90.0, true)] {
        world.spawn(Look::Target("ghosts")).on("ui").at([x, 60.0]).tinted(Color::GREEN.with_alpha(0.7)).flip_y = flip;
    }
}

/// Each kind of look, outlined and flashing, under a fade.
pub fn dresses(world: &mut World) {
    world.set_background(Color::hex(0x284058));
    let arrow = Shape::polygon([[-10.0, -9.0], [12.0, 0.0], [-10.0, 9.0]]);
    let looks = [Look::Image("ship"), Text::new("Hi").into(), Shape::circle(11.0).into(), arrow.into()];
    for (x, look) in [25.0, 75.0, 125.0, 175.0].into_iter().zip(looks) {
        world.spawn(look.clone()).at([x, 22.0]).outline(2.0, Color::RED);
        world.spawn(look.clone()).at([x, 60.0]).rotated(0.4).flash(Color::YELLOW, Ticks(20));
        world.spawn(look).at([x, 98.0]).flash(Color::BLUE.with_alpha(0.5), Ticks(20)).outline(1.0, Color::BLACK);
    }
    world.fade_in(Color::hex(0xff00ff).with_alpha(0.15), Ticks(30));
}

#[test]
fn targets_and_dressed_sprites_are_as_they_were() {
    start(mirrors).assert_screenshot("tests/screenshots/targets.png");
    start(dresses).assert_screenshot("tests/screenshots/dresses.png");
}

#[test]
fn the_whole_screen_through_a_target_is_the_same_picture_and_can_then_be_moved() {
    for pixel_art in [false, true] {
        let mut test = if pixel_art { game().pixel_art(200, 120) } else { game() }.setup(gallery).test();
        let shot = Shot { size: Some((600, 360)), ..default() };
        let plain = test.picture_with(shot);
        test.set_target("all", Target::camera("main").on(Color::hex(0x284058)));
        assert!(test.picture().pixels().iter().all(|&pixel| pixel == 0xff28_4058), "the camera is still on the screen");
        let screen = test.spawn(Look::Target("all")).on("ui").at([100.0, 60.0]).id();
        let differing = test.picture_with(shot).pixels().iter().zip(plain.pixels()).filter(|(a, b)| a != b).count();
        assert!(differing < 200, "{differing} pixels differ, with pixel art {pixel_art}");
        assert_eq!(test.sprite(screen).unwrap().area().bounds(), test.screen());
    }
}

#[test]
fn a_target_leaves_itself_out_and_an_unknown_one_is_reported() {
    let mut test = start(|world| {
        world.add_camera("inner", Rect::new(0.0, 0.0, 200.0, 120.0));
        world.set_target("hall", Target::camera("inner").on(Color::RED));
        world.spawn(Look::Target("hall")).at([100.0, 60.0]).scaled(0.5);
    });
    assert_eq!(columns(&test.picture(), 60, Color::RED), Some((50, 149)));
    test.set_target("hall", None);
    let drawn = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test.picture()));
    assert!(drawn.unwrap_err().downcast::<String>().unwrap().contains("target"));
}

#[test]
fn a_flash_holds_and_fades_and_an_outline_is_as_wide_as_asked() {
    let mut test = start(|world| {
        _ = world.spawn("box").at([100.0, 60.0]).flash(Color::hex(0xff0000), Ticks(20)).outline(3.0, Color::BLUE)
    });
    assert_eq!(columns(&test.picture(), 60, Color::BLUE), Some((87, 112)));
    let greens = [0, 10, 5, 5].map(|ticks| test.run(ticks).picture().pixel(100, 60).g / 16);
    assert_eq!(greens, [0, 0, 8, 15]);
}

#[test]
fn a_fade_covers_every_layer_but_no_bars_and_outlasts_a_change_of_state() {
    let lit = |world: &mut World| _ = world.spawn("box").on("ui").at([100.0, 60.0]);
    let mut test = game().state("one", lit).state("two", lit).test();
    test.fade_out(Color::RED, Ticks(10));
    assert!(test.run(5).is_fading() && (150..170).contains(&test.picture().pixel(100, 60).g));
    test.run(5).goto("two");
    let wide = test.run(9).picture_with(Shot { size: Some((300, 120)), ..default() });
    assert_eq!((test.is_fading(), columns(&wide, 60, Color::RED)), (false, Some((50, 249))));
    test.fade_in(Color::RED, Ticks(4));
    assert_eq!(test.run(4).picture().pixel(100, 60), Color::WHITE);
}

#[test]
fn effects_are_saved_whole() {
    for scene in [mirrors, dresses, crate::lights::dungeon, crate::materials::shaded] {
        let mut test = crate::materials::game_with_materials().setup(scene).test();
        let (before, save) = (test.run(3).picture(), test.save().unwrap());
        test.load(&save).unwrap();
        assert!(test.picture() == before);
    }
}

#[test]
fn the_pointer_goes_through_no_camera_that_a_target_has_taken() {
    let mut test = start(|world| {
        world.add_camera("above", Rect::new(0.0, 0.0, 50.0, 50.0)).zoom = 0.1;
        world.set_target("map", Target::camera("above"));
    });
    assert_eq!(test.run(1).to_world(vec2(10.0, 10.0)), vec2(10.0, 10.0));
}

#[test]
fn any_number_of_lit_cameras_is_drawn_in_bounded_memory() {
    let mut test = start(|world| {
        world.set_lighting(Lighting::ambient(Color::RED));
        (0..2000).for_each(|at| _ = world.add_camera(&at.to_string(), Rect::new(0.0, 0.0, 200.0, 120.0)));
    });
    assert!(allocation_counter::measure(|| _ = test.picture()).bytes_max < 12 << 20);
}
