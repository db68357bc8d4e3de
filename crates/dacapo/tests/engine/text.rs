//! Text.

use std::cell::Cell;

use dacapo::Picture;
use dacapo::prelude::*;

use crate::scenes::game;

thread_local! {
    static MEASURED: Cell<Vec2> = const { Cell::new(Vec2::ZERO) };
}

#[behavior]
struct Measured(Text);

impl Behavior for Measured {
    fn draw(&self, _: &World, pen: &mut Pen) {
        MEASURED.set(pen.measure(&self.0));
        pen.text(&self.0, [100.0, 60.0], Color::WHITE);
    }
}

/// The text's measured size, and the rectangle around its ink, in units.
fn drawn(text: Text, density: u32) -> (Vec2, Rect, Picture) {
    let mut test = game().setup(move |world| _ = world.add(Measured(text.clone()))).test();
    let picture = test.picture_with(Shot { size: Some((200 * density, 120 * density)), ..default() });
    let pixels = (0..120 * density).flat_map(|y| (0..200 * density).map(move |x| (x, y)));
    let inked = pixels.filter(|&(x, y)| picture.pixel(x, y).r > 100).map(|(x, y)| vec2(x as f32, y as f32));
    let (min, max) = inked.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at + 1.0)));
    (MEASURED.get(), Rect { min: min / density as f32, max: max / density as f32 }, picture)
}

#[test]
fn text_is_drawn_where_it_is_measured_at_any_density_and_alignment() {
    for (align, density) in [(Align::Left, 1), (Align::Center, 2), (Align::Right, 4)] {
        let (size, ink, _) = drawn(Text::new("HAVE H").size(20.0).align(align), density);
        let left = 100.0 - size.x * align.fraction();
        assert!(
            (0.0..2.5).contains(&(ink.min.x - left)) && (0.0..2.5).contains(&(left + size.x - ink.max.x)),
            "{align:?}: {ink:?}"
        );
        assert!((ink.center().y - 60.0).abs() <= 1.0, "{ink:?}");
    }
}

#[test]
fn text_is_rasterised_at_the_physical_size() {
    let (.., picture) = drawn(Text::new("I").size(20.0), 6);
    let grey = (0..1200).filter(|&x| (1..255).contains(&picture.pixel(x, 360).r)).count();
    assert!(grey <= 2, "{grey} pixels of a stem's edges are grey");
}

#[test]
fn lines_break_between_words_at_line_ends_and_failing_that_anywhere() {
    let size = |text: &str, wrap: f32| drawn(Text::new(text).size(16.0).wrap(wrap), 1).0;
    assert!(size("one two three", 70.0).abs_diff_eq(size("one two\r\nthree", 999.0), 0.01));
    assert_eq!(size("one two three", 70.0).y, 40.0);
    let broken = size("mmmmmmmmmm", 50.0);
    assert!(broken.x <= 50.0 && broken.y == 80.0, "{broken}");
}

#[test]
fn a_missing_glyph_shows_a_stand_in() {
    assert!(drawn(Text::new("語"), 1).1.size().min_element() > 5.0);
}

#[test]
fn text_survives_the_glyph_cache_filling_up() {
    let mut test = game().setup(|world| _ = world.spawn(Text::new("Same")).at([100.0, 60.0])).test();
    let first = test.picture();
    for size in 200..260u16 {
        let id = test.spawn(Text::new("ABCDEFGHIJKLM").size(size.into())).id();
        test.picture();
        test.despawn(id);
    }
    assert_eq!(test.picture(), first);
}
