//! Curves: their geometry, following them, and drawing them.

use std::f32::consts::{PI, TAU};

use dacapo::prelude::*;
use proptest::prelude::*;

use crate::scenes::{game, start};

const SPLINES: [Spline; 3] = [Spline::Through, Spline::Near, Spline::Straight];

fn ring(knots: u8, radius: impl Fn(u8) -> f32) -> impl Iterator<Item = Vec2> {
    (0..knots).map(move |knot| Vec2::from_angle(f32::from(knot) / f32::from(knots) * TAU) * radius(knot))
}

#[test]
fn a_ring_of_knots_has_a_circles_length_area_and_normals() {
    // A cubic B-spline lies inside its knots, by (2 + cos(step)) / 3.
    for (spline, radius) in [(Spline::Through, 100.0), (Spline::Near, 100.0 * (2.0 + cos(TAU / 16.0)) / 3.0)] {
        let curve = Curve::closed(spline, ring(16, |_| 100.0));
        assert!(
            (curve.length() / (TAU * radius) - 1.0).abs() < 1e-3
                && (curve.area() / (PI * radius * radius) - 1.0).abs() < 2e-3
        );
        assert!(curve.spaced(77).all(|place| place.normal().distance(place.position / radius) < 0.01));
        assert!(curve.at(-10.0).position.distance(curve.at(curve.length() * 3.0 - 10.0).position) < 0.01);
    }
}

#[test]
fn smoothing_takes_out_a_zigzag_and_keeps_the_ends() {
    let mut zigzag = Curve::open(
        Spline::Straight,
        [0.0, 8.0, -8.0, 8.0, 0.0].into_iter().zip(0u8..).map(|(y, x)| vec2(x.into(), y)),
    );
    assert_eq!(zigzag.smooth(1).points().map(|point| point.y).collect::<Vec<_>>(), [0.0, 2.0, 0.0, 2.0, 0.0]);
    let mut star = Curve::closed(Spline::Straight, ring(40, |knot| 90.0 + 20.0 * f32::from(knot % 2)));
    assert!(star.smooth(2).points().all(|point| (point.length() - 98.8).abs() < 0.1) && star.points().len() == 40);
}

#[test]
fn a_corner_keeps_each_sides_own_normal() {
    let square = Curve::closed(Spline::Straight, [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]].map(Vec2::from));
    assert_eq!([square.nearest([9.0, -3.0]).normal(), square.at(11.0).normal()], [Vec2::NEG_Y, Vec2::X]);
}

#[test]
fn too_few_knots_and_repeated_ones_give_finite_places() {
    for (spline, count) in SPLINES.into_iter().flat_map(|spline| (0..5).map(move |count| (spline, count))) {
        for make in [Curve::open, Curve::closed] {
            let mut curve = make(spline, vec![vec2(3.0, 4.0); count]);
            curve.smooth(2).space_evenly(count);
            let places = [curve.at(5.0), curve.at(f32::NAN), curve.nearest([9.0, 9.0])];
            let expected = Place {
                position: if count > 0 { vec2(3.0, 4.0) } else { Vec2::ZERO },
                direction: Vec2::X,
                distance: 0.0,
            };
            assert_eq!(places, [expected; 3]);
        }
    }
}

proptest! {
    #[test]
    fn any_curve_meets_its_knots_is_spaced_evenly_and_finds_the_nearest_point(
        knots in prop::collection::vec([-200.0f32..200.0, -200.0f32..200.0].prop_map(Vec2::from), 2..12),
        point in [-300.0f32..300.0, -300.0f32..300.0].prop_map(Vec2::from),
        closed: bool,
        spline in 0..3usize,
    ) {
        let mut curve = [Curve::open, Curve::closed][usize::from(closed)](SPLINES[spline], knots.clone());
        let ends = [curve.at(-1.0).position, curve.at(1e9).position];
        prop_assert!(closed || (ends[0].distance(knots[0]) < 1e-3 && ends[1].distance(knots[knots.len() - 1]) < 1e-3));
        prop_assert!(spline == 1 || knots.iter().all(|&knot| curve.nearest(knot).position.distance(knot) < 1e-2));

        let (nearest, step) = (curve.nearest(point), curve.length() / 4000.0);
        let sampled = curve.spaced(4001).map(|place| place.position.distance(point)).fold(f32::MAX, f32::min);
        prop_assert!((sampled - step - 0.01..sampled + 0.01).contains(&nearest.position.distance(point)));
        prop_assert!(curve.at(nearest.distance).position.distance(nearest.position) < 0.01);

        let gap = curve.length() / if closed { 500.0 } else { 499.0 };
        let even: Vec<_> = curve.space_evenly(500).points().collect();
        let gaps: Vec<_> = even.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
        prop_assert!(gaps.iter().all(|own| *own < gap + 0.01) && gaps.iter().filter(|own| **own < gap * 0.9 - 0.01).count() < 30);
    }
}

#[test]
fn a_sprite_travels_evenly_and_does_as_told_at_the_end() {
    let ends =
        [(AtEnd::Stop, Some(10.0)), (AtEnd::Reverse, Some(5.0)), (AtEnd::Restart, Some(5.0)), (AtEnd::Despawn, None)];
    for (at_end, expected) in ends {
        let way = Curve::open(Spline::Straight, [Vec2::ZERO, vec2(0.0, 1.0), vec2(0.0, 10.0)]);
        let mut test = start(|_| {});
        let id = test.spawn("ship").with(Travel { at_end, ..Travel::along(way, 3.0) }).id();
        assert_eq!(test.run(2).position_of(id), Some(vec2(0.0, 6.0)));
        assert_eq!(test.run(3).position_of(id).map(|at| at.y), expected, "{at_end:?}");
        assert!(test.sprite(id).is_none_or(|sprite| (sprite.angle < 0.0) == (at_end == AtEnd::Reverse)));
    }
}

/// Curves that are reshaped on each tick, in each kind of paint.
#[behavior]
#[derive(Default)]
pub struct Blobs {
    blob: Curve,
    wave: Curve,
}

impl Behavior for Blobs {
    fn begin(&mut self, _: &mut World) {
        self.blob = Curve::closed(Spline::Through, []);
    }

    fn tick(&mut self, world: &mut World) {
        let swing = world.now().wave(Ticks(50));
        self.blob
            .reshape(ring(10, |knot| 20.0 + (5.0 + swing) * (f32::from(knot % 2) * 2.0 - 1.0)))
            .smooth(1)
            .space_evenly(80);
        self.wave.reshape(
            (0..6u8).map(|knot| vec2(10.0 + 36.0 * f32::from(knot), 85.0 + swing + 22.0 * f32::from(knot % 2))),
        );
    }

    fn draw(&self, _: &World, pen: &mut Pen) {
        let paints = [
            Paint::Linear((vec2(-12.0, -9.0), Color::RED), (vec2(9.0, 12.0), Color::BLUE)),
            Paint::Radial(Vec2::ZERO, (4.0, Color::YELLOW), (22.0, Color::RED.with_alpha(0.3))),
            Paint::Radial(vec2(-25.0, -20.0), (10.0, Color::WHITE), (55.0, Color::GREEN)),
        ];
        for (x, paint) in [35.0, 100.0, 165.0].into_iter().zip(paints) {
            pen.placed([x, 35.0], x, 1.2, |pen| {
                pen.fill(&self.blob, paint);
                pen.stroke(&self.blob, x / 80.0, Color::WHITE);
            });
        }
        pen.stroke(&self.wave, 14.0, Paint::Across(Color::YELLOW, Color::BLUE.with_alpha(0.2)));
        pen.stroke(&self.wave, 3.0, Paint::Along(Color::GREEN, Color::RED));
    }
}

pub fn blobs(world: &mut World) {
    world.add(Blobs::default());
}

#[test]
fn curves_are_drawn_as_they_were_and_reshaping_them_allocates_nothing() {
    let mut test = start(blobs);
    test.run(1).assert_screenshot("tests/screenshots/curves.png");
    let mut picture = dacapo::Picture::new(dacapo::uvec2(200, 120)).unwrap();
    let mut play = || (0..100).for_each(|_| test.run(1).draw(Shot::default(), &mut picture));
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[behavior]
struct Glow(Vec2);

impl Behavior for Glow {
    fn draw(&self, _: &World, pen: &mut Pen) {
        let screen = [[-5.0, -5.0], [205.0, -5.0], [205.0, 125.0], [-5.0, 125.0]].map(Vec2::from);
        pen.fill(
            &Curve::closed(Spline::Straight, screen),
            Paint::Radial(self.0, (20.0, Color::WHITE), (90.0, Color::BLACK)),
        );
    }
}

#[test]
fn a_radial_gradient_is_round_and_has_no_cracks_however_few_the_corners() {
    for center in [vec2(100.0, 60.0), vec2(31.0, 17.0), vec2(-30.0, 70.0), vec2(-5.0, -5.0)] {
        let picture = game().setup(move |world| _ = world.add(Glow(center))).test().picture();
        let error = |x: u32, y: u32| {
            let share = (vec2(x as f32 + 0.5, y as f32 + 0.5).distance(center) - 20.0) / 70.0;
            picture.pixel(x, y).g.abs_diff(Color::WHITE.mix(Color::BLACK, share.clamp(0.0, 1.0)).g)
        };
        let worst = (0..200 * 120).map(|at| error(at % 200, at / 200)).max();
        assert!(worst <= Some(6), "{worst:?} about {center}");
    }
}

#[behavior]
struct Spots;

impl Behavior for Spots {
    fn draw(&self, _: &World, pen: &mut Pen) {
        let spot = |x, y| Paint::Radial(vec2(x, y), (2.0, Color::WHITE), (9.0, Color::BLUE));
        let bent = [[0.0, 0.0], [200.0, 0.0], [200.0, 100.0], [190.0, 100.0], [190.0, 50.0], [0.0, 50.0]];
        pen.fill(&Curve::closed(Spline::Straight, bent.map(Vec2::from)), spot(30.0, 25.0));
        pen.stroke(&Curve::open(Spline::Straight, [vec2(0.0, 110.0), vec2(200.0, 110.0)]), 6.0, spot(40.0, 110.0));
    }
}

#[test]
fn a_small_gradient_shows_in_a_large_piece() {
    let picture = start(|world| _ = world.add(Spots)).picture();
    assert!([picture.pixel(30, 25), picture.pixel(40, 110)].iter().all(|pixel| pixel.r > 245));
    assert_eq!([picture.pixel(30, 36), picture.pixel(52, 110)], [Color::BLUE; 2]);
}
