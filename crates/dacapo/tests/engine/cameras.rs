//! Cameras, layers, and how the screen fits a window.

use dacapo::Picture;
use dacapo::prelude::*;

use crate::scenes::{Mark, game, start};

/// The first and last columns of row `y` that are of a colour.
pub fn columns(picture: &Picture, y: u32, color: Color) -> Option<(u32, u32)> {
    let matching = || (0..picture.size().x).filter(|&x| picture.pixel(x, y) == color);
    matching().next().zip(matching().next_back())
}

#[test]
fn a_camera_follows_with_slack_and_stays_in_bounds() {
    let mut test = game().test();
    let target = test.spawn(()).at([100.0, 60.0]).moving([10.0, 0.0]).id();
    test.camera().follow(Follow { speed: 1.0, slack: vec2(25.0, 0.0), ..target.into() }).bounds =
        Some(Rect::new(0.0, 0.0, 230.0, 50.0));
    let seen = [(); 7].map(|()| test.run(1).view().center());
    assert_eq!(seen.map(|center| center.x), [100.0, 100.0, 105.0, 115.0, 125.0, 130.0, 130.0]);
    assert_eq!(seen[0].y, 25.0, "a view that is taller than its bounds is centred on them");
}

#[test]
fn a_shake_moves_only_the_picture_and_dies_away() {
    let mut test = start(|world| _ = world.spawn("box").at([100.0, 60.0]));
    let (still, view) = (test.picture(), test.view());
    test.camera().shake(8.0, Ticks(10));
    assert_ne!(test.run(1).picture(), still);
    assert_eq!(test.view(), view);
    assert_eq!(test.run(10).picture(), still);
}

#[test]
fn layers_move_by_their_parallax_and_a_fixed_one_not_at_all() {
    let mut test = start(|world| {
        world.add_layer("far", Layer { order: -1, parallax: Vec2::splat(0.25), ..default() });
        for (layer, y) in [("world", 10.0), ("far", 30.0), ("ui", 50.0)] {
            world.spawn("box").on(layer).at([100.0, y]);
        }
        world.camera().position.x += 40.0;
    });
    let picture = test.picture();
    assert_eq!(
        [10, 30, 50].map(|y| columns(&picture, y, Color::WHITE)),
        [Some((50, 69)), Some((80, 99)), Some((90, 109))]
    );
}

#[test]
fn order_is_by_layer_then_depth_then_y_then_age() {
    // Enough sprites for the sort that large layers get.
    for crowd in [0, 1000] {
        let mut test = start(move |world| {
            world.add_layer("world", Layer { sort_by_y: true, ..default() });
            (0..crowd).for_each(|at| _ = world.spawn("box").at([150.0, (at * 37 % 2000 - 1000) as f32]));
        });
        let mut top = |layer, depth, y: f32, color| {
            test.spawn("box").on(layer).depth(depth).at([50.0, y]).tinted(color);
            test.picture().pixel(50, 50)
        };
        assert_eq!(top("world", 0, 52.0, Color::RED), Color::RED);
        assert_eq!(top("world", 0, 50.0, Color::GREEN), Color::RED);
        assert_eq!(top("world", 0, 52.0, Color::BLUE), Color::BLUE);
        assert_eq!(top("world", 1, 48.0, Color::YELLOW), Color::YELLOW);
        assert_eq!(top("ui", -5, 48.0, Color::WHITE), Color::WHITE);
    }
}

#[test]
fn two_cameras_split_the_screen() {
    let mut test = start(|world| {
        world.add_camera("main", Rect::new(0.0, 0.0, 100.0, 120.0)).position = vec2(-45.0, 0.0);
        world.add_camera("right", Rect::new(100.0, 0.0, 100.0, 120.0)).teleport([0.0, -20.0]).zoom = 2.0;
        world.spawn("box");
    });
    let picture = test.picture();
    assert_eq!([60, 100].map(|y| columns(&picture, y, Color::WHITE)), [Some((85, 99)), Some((130, 169))]);
}

#[test]
fn a_window_of_another_shape_gets_bars_or_more_of_the_world() {
    let span = |fit, size| {
        let mut test = game().fit(fit).setup(|world| _ = world.spawn("box").scaled(99.0)).test();
        columns(&test.picture_with(Shot { size: Some(size), ..default() }), 60, Color::WHITE)
    };
    assert_eq!(span(Fit::Letterbox, (600, 240)), Some((100, 499)));
    assert_eq!(span(Fit::Expand, (600, 240)), Some((0, 599)));
}

#[test]
fn windows_of_absurd_sizes_draw() {
    for (fit, pixel_art) in [(Fit::Letterbox, false), (Fit::Expand, false), (Fit::Letterbox, true), (Fit::Expand, true)]
    {
        let game = game().fit(fit).setup(crate::scenes::gallery);
        let mut test = if pixel_art { game.pixel_art(200, 120) } else { game }.test();
        for size in [(1, 1), (3, 2000), (4000, 2), (17, 9)] {
            let picture = test.picture_with(Shot { size: Some(size), ..default() });
            assert!(picture.pixels().iter().all(|pixel| pixel >> 24 == 255), "{size:?} isn't opaque");
        }
    }
}

#[test]
fn pixel_art_scales_by_a_whole_number_and_snaps_under_a_smooth_camera() {
    let mut test = game().pixel_art(200, 120).setup(|world| _ = world.spawn("box").at([100.3, 60.0])).test();
    let lefts = [0.0, 0.25, 0.5, 0.75, 1.0].map(|shift| {
        test.camera().teleport([100.0 + shift, 60.0]);
        columns(&test.picture_with(Shot { size: Some((900, 500)), ..default() }), 250, Color::WHITE).unwrap()
    });
    // Four pixels to a unit, with a bar of 50.
    assert_eq!(lefts, [410, 409, 408, 407, 406].map(|left| (left, left + 79)));
}

#[test]
fn things_at_rest_keep_their_distance_under_a_moving_camera() {
    for pixel_art in [false, true] {
        let game = game().setup(|world| {
            world.spawn("box").at([60.3, 60.0]).filtered(Filter::Nearest);
            world.spawn("box").at([130.8, 60.0]).filtered(Filter::Nearest);
        });
        let mut test = if pixel_art { game.pixel_art(200, 120) } else { game }.test();
        let mut widths: Vec<_> = (0..40u8)
            .map(|step| {
                test.camera().teleport([100.0 + f32::from(step) * 0.137, 60.0]);
                let (first, last) =
                    columns(&test.picture_with(Shot { size: Some((500, 300)), ..default() }), 150, Color::WHITE)
                        .unwrap();
                last - first
            })
            .collect();
        widths.dedup();
        assert_eq!(widths.len(), 1, "{widths:?}");
    }
}

#[test]
fn frames_between_ticks_interpolate_sprites_and_cameras_but_not_teleports() {
    #[behavior]
    struct Jump;

    impl SpriteBehavior for Jump {
        fn tick(&mut self, me: &mut Me) {
            me.teleport([150.0, 50.0]).camera().position.x += 4.0;
        }
    }

    let mut test = start(|world| {
        world.spawn("box").at([50.0, 10.0]).moving([12.0, 0.0]).with(Mark);
        world.spawn("box").at([50.0, 50.0]).with(Jump);
    });
    test.run(1);
    let lefts = [1.0, 0.75, 0.5, 0.25, 0.0].map(|lag| {
        let picture = test.picture_with(Shot { lag, ..default() });
        [10, 50].map(|y| columns(&picture, y, Color::WHITE).unwrap().0)
    });
    assert_eq!(lefts, [[40, 140], [42, 139], [44, 138], [46, 137], [48, 136]]);
}
