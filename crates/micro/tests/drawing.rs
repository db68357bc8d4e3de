//! The frame buffer, clipping, the camera, shapes and text.

use dacapo_micro::{Camera, Canvas, Flash, Frame, Number, Point, Pose, Stars, Text, Vec3, clip, flash, sin};
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{self as graphics, DrawTarget};
use embedded_graphics_core::primitives::Rectangle;
use proptest::prelude::*;

flash! {
    /// An L: along to the right, and then down.
    CORNER = [0, 0, 100, 0, 100, 0, 100, 20];
    DOTS = [2, 9, 0x81, 0x02, 0x00, 0x01];
}

fn lit(frame: &Frame) -> Vec<(u8, u8)> {
    (0..64).flat_map(|y| (0..128).map(move |x| (x, y))).filter(|&(x, y)| frame.is_lit(x, y)).collect()
}

/// Keeps each line, in pixels from the middle of the screen.
#[derive(Default)]
struct Lines(Vec<[f32; 4]>);

impl Canvas for Lines {
    fn line(&mut self, from: Point, to: Point) {
        let Point { x, y } = Point::CENTER;
        self.0.push([from.x - x, from.y - y, to.x - x, to.y - y].map(|at| f32::from(at) / 16.0));
    }

    fn image(&mut self, _: i16, _: i16, _: Flash) {}
}

/// How far a point is from a segment.
fn gap([x, y]: [f64; 2], [ax, ay]: [f64; 2], [bx, by]: [f64; 2]) -> f64 {
    let (dx, dy) = (bx - ax, by - ay);
    let along = (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
    let (x, y) = (ax + dx * along - x, ay + dy * along - y);
    (x * x + y * y).sqrt()
}

fn point() -> impl Strategy<Value = Point> {
    prop_oneof![(-500i16..2600, -500i16..1600), any::<(i16, i16)>()].prop_map(|(x, y)| Point { x, y })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(3000))]

    #[test]
    fn a_line_on_the_screen_has_both_ends_and_one_pixel_to_a_step(a in (0u8..128, 0u8..64), b in (0u8..128, 0u8..64)) {
        let mut frame = Frame::BLANK;
        frame.line(Point::pixel(a.0.into(), a.1.into()), Point::pixel(b.0.into(), b.1.into()));
        let (pixels, exact) = (lit(&frame), |(x, y): (u8, u8)| [f64::from(x), f64::from(y)]);
        prop_assert!(pixels.contains(&a) && pixels.contains(&b) && pixels.iter().all(|&at| gap(exact(at), exact(a), exact(b)) <= 0.51));
        prop_assert_eq!(pixels.len(), usize::from(a.0.abs_diff(b.0).max(a.1.abs_diff(b.1))) + 1);
    }

    #[test]
    fn clipping_keeps_all_that_is_on_the_screen_and_nothing_else(from in point(), to in point()) {
        let exact = |point: Point| [f64::from(point.x), f64::from(point.y)];
        let (clipped, [ax, ay], [bx, by]) = (clip(from, to), exact(from), exact(to));
        for end in clipped.into_iter().flat_map(|(a, b)| [a, b]) {
            prop_assert!(end.is_on_screen() && gap(exact(end), exact(from), exact(to)) < 8.0);
        }
        for share in (0..=500).map(|step| f64::from(step) / 500.0) {
            let [x, y] = [ax + (bx - ax) * share, ay + (by - ay) * share];
            let inside = (8.0..2040.0).contains(&x) && (8.0..1016.0).contains(&y);
            prop_assert!(!inside || clipped.is_some_and(|(a, b)| gap([x, y], exact(a), exact(b)) < 16.0));
        }
    }

    #[test]
    fn the_camera_shrinks_by_64_over_the_depth_and_64(eye: (i16, i16, i16), x in -30_000i16..30_000, y in -30_000i16..30_000, z: i16) {
        let camera = Camera { position: Vec3::new(eye.0, eye.1, eye.2), ..Camera::default() };
        let (place, share) = (camera.project(&(camera.position + Vec3::new(x, y, z))), 1024.0 / (1024.0 + f64::from(z)));
        prop_assert_eq!(place.is_some(), z > 0);
        if let Some(place) = place {
            let found = [(place.at.x - Point::CENTER.x, x), (place.at.y - Point::CENTER.y, y), (place.scale, Pose::FULL_SIZE)];
            prop_assert!(found.into_iter().all(|(found, whole)| (f64::from(found) - f64::from(whole) * share).abs() < 2.6), "{found:?}");
        }
    }

    #[test]
    fn nothing_that_can_be_asked_for_panics(at in point(), scale: i16, roll: u8, blast: u8, letter: u8) {
        let mut frame = Frame::BLANK;
        Pose { at, scale, roll, blast }.draw(&mut frame, CORNER);
        Text { at, scale: blast, flip: roll }.centered(letter.into()).write(&mut frame, [letter]);
        frame.image(at.x, at.y, DOTS);
        prop_assert!(lit(&frame).len() < 1200);
    }
}

#[test]
fn a_shape_scales_rolls_and_flies_apart_in_whole_segments() {
    let cases = [
        (4096, 0, 0, [[0.0, 0.0, 100.0, 0.0], [100.0, 0.0, 100.0, 20.0]]),
        (1024, 64, 0, [[0.0, 0.0, 0.0, 25.0], [0.0, 25.0, -5.0, 25.0]]),
        (4096, 0, 8, [[25.0, 0.0, 125.0, 0.0], [150.0, 5.0, 150.0, 25.0]]),
    ];
    for (scale, roll, blast, wanted) in cases {
        let mut lines = Lines::default();
        Pose { at: Point::CENTER, scale, roll, blast }.draw(&mut lines, CORNER);
        assert!(
            lines.0.len() == 2
                && lines.0.as_flattened().iter().zip(wanted.as_flattened()).all(|(a, b)| (a - b).abs() < 0.6),
            "{:?}",
            lines.0
        );
    }
    assert_eq!([0, 32, 64, 128, 171, 192].map(sin), [0, 90, 127, 0, -111, -127]);
}

#[test]
fn an_image_lands_on_any_row_and_is_cut_at_the_edges() {
    for (x, y, wanted) in
        [(3, 5, &[(3, 5), (4, 6), (3, 12), (4, 13)][..]), (-1, -3, &[(0, 5)]), (127, 60, &[(127, 60)])]
    {
        let mut frame = Frame::BLANK;
        frame.image(x, y, DOTS);
        assert_eq!(lit(&frame), wanted);
    }
}

#[test]
fn each_letter_is_its_own_and_text_scales_and_flips() {
    let draw = |mut text: Text, words: &[u8]| {
        let mut frame = Frame::BLANK;
        text.write(&mut frame, words.iter().copied());
        lit(&frame)
    };
    let mut letters: Vec<_> = (b' '..=b'Z').map(|letter| draw(Text::at(0, 3), &[letter])).collect();
    assert!(letters.iter().flatten().all(|&(x, y)| x < 5 && y < 7));
    letters.sort();
    letters.dedup();
    assert_eq!(letters.len(), 59);

    assert_eq!(draw(Text::at(0, 3), b"a~"), draw(Text::at(0, 3), b"A?"));
    let large = draw(Text { scale: 64, ..Text::at(64, 32) }.centered(1), b"L");
    assert_eq!([large[0], large[large.len() - 1]], [(56, 20), (72, 44)]);
    assert_eq!(draw(Text { flip: 128, ..Text::at(0, 3) }, b"L")[4], (4, 0));
    assert_eq!(
        [0, 7, 65_535].map(|value| String::from_utf8(Number::new(value).collect()).unwrap()),
        ["0", "7", "65535"]
    );
}

#[test]
fn stars_spread_outward_as_the_camera_flies_on() {
    let at = |z| {
        let mut lines = Lines::default();
        Stars { count: 1, seed: 2, streak: 0 }
            .draw(&mut lines, &Camera { position: Vec3::new(0, 0, z), ..Camera::default() });
        lines.0.first().map(|line| line[0].abs() + line[1].abs())
    };
    let path: Vec<_> = (0..32).filter_map(|step| at(step * 256)).collect();
    assert!(
        path.len() > 10 && path.windows(2).filter(|pair| pair[1] <= pair[0]).count() <= 1 && at(0) == at(8192),
        "{path:?}"
    );
}

#[test]
fn embedded_graphics_can_draw_on_a_frame() {
    let mut frame = Frame::BLANK;
    frame
        .fill_solid(&Rectangle::new(graphics::Point::new(126, -1), graphics::Size::new(9, 3)), BinaryColor::On)
        .unwrap();
    frame.draw_iter([embedded_graphics_core::Pixel(graphics::Point::new(126, 0), BinaryColor::Off)]).unwrap();
    assert_eq!(lit(&frame), [(127, 0), (126, 1), (127, 1)]);
}
