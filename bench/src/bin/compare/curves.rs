//! Reshaping, searching and drawing curves.

use std::f32::consts::TAU;
use std::hint::black_box;

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};
use dacapo_bench::{HEIGHT, WIDTH};

use crate::raster::Peer;
use crate::vello::Vello;
use crate::{Table, assert_same_picture, take_turns, time};

const COLORS: [Color; 2] = [Color::YELLOW, Color::BLUE];
const STROKE: f32 = 3.0;

fn knots(count: u16, middle: Vec2, radius: f32) -> Vec<Vec2> {
    let (mut random, turn) = (Random::new(count.into()), |knot| f32::from(knot) / f32::from(count) * TAU);
    (0..count).map(|knot| middle + Vec2::from_angle(turn(knot)) * radius * random.range(0.85..1.0)).collect()
}

#[behavior]
struct Blobs(Vec<(Vec2, f32, Curve)>);

impl Behavior for Blobs {
    fn draw(&self, _: &World, pen: &mut Pen) {
        for (middle, radius, curve) in &self.0 {
            pen.fill(curve, Paint::Radial(*middle, (0.0, COLORS[0]), (*radius, COLORS[1])));
            pen.stroke(curve, STROKE, Color::WHITE);
        }
    }
}

pub fn run(table: &mut Table) {
    if !table.wants("curves") {
        return;
    }
    for count in [16, 1000] {
        let (knots, mut random) = (knots(count, Vec2::ZERO, 300.0), Random::new(1));
        let (mut curve, searched) = (Curve::closed(Spline::Through, []), Curve::closed(Spline::Through, knots.clone()));
        let [reshaping, searching] = take_turns(
            51,
            [&mut || time(|| _ = black_box(curve.reshape(knots.iter().copied()).smooth(2))), &mut || {
                time(|| (0..1000).for_each(|_| _ = black_box(searched.nearest(random.direction() * 310.0))))
            }],
        );
        table.row("curves", &format!("reshaping and smoothing {count} knots"), reshaping, &[], false);
        table.row("curves", &format!("1,000 nearest points on {count} knots"), searching, &[], false);
    }
    for (count, radius, corners) in [(1, 340.0, 16), (100, 50.0, 6)] {
        let middles = dacapo_bench::scatter(count)
            .into_iter()
            .map(|placed| if count > 1 { placed.position } else { vec2(640.0, 360.0) });
        let blobs: Vec<_> = middles
            .map(|middle| (middle, radius, Curve::closed(Spline::Through, knots(corners, middle, radius))))
            .collect();
        let outlines: Vec<_> =
            blobs.iter().map(|(middle, radius, curve)| (*middle, *radius, curve.points().collect())).collect();
        let mut test = dacapo_bench::game(move |world| _ = world.add(Blobs(blobs.clone()))).test();
        let (mut picture, mut vello) = (Picture::new(uvec2(WIDTH, HEIGHT)).expect("the size is modest"), Vello::new());
        let [ours, theirs] = take_turns(
            51,
            [&mut || time(|| test.run(1).draw(Shot::default(), &mut picture)), &mut || {
                time(|| vello.draw_blobs(&outlines, COLORS, STROKE))
            }],
        );
        assert_same_picture("vello_cpu", &picture, &vello.pixels());
        table.row(
            "curves",
            &format!("filling and stroking {count} of radius {radius}"),
            ours,
            &[("vello_cpu", theirs)],
            false,
        );
    }
}
