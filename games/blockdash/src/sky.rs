//! The backdrop, which scrolls from floor to floor and goes from morning round to dawn.
//!
//! The mountains and buildings are drawn unfiltered, as their `.art.toml`s say, so that windows don't shimmer as they
//! pass. The sun, the clouds and the stars are filtered, so that they creep along without jumps.

use dacapo::prelude::*;

use crate::SCREEN;
use crate::stage::Stage;

/// The floor at which each light is reached, with the top and bottom of its sky, the tint of its land, and how dark it is.
const LIGHTS: [(f32, [u32; 3], f32); 7] = [
    (1.0, [0x58aef0, 0xd9f1ff, 0xffffff], 0.0),
    (14.0, [0x3f93e6, 0xffeccb, 0xfff6e4], 0.0),
    (22.0, [0x6a74d2, 0xffc590, 0xffd9c0], 0.0),
    (29.0, [0x4a3b9c, 0xf58a86, 0xc794b8], 0.45),
    (33.0, [0x0d1038, 0x33307a, 0x4b4c8f], 1.0),
    (43.0, [0x15133f, 0x54398a, 0x5a4c94], 1.0),
    (50.0, [0x5a5cc4, 0xffb58f, 0xe9b9c4], 0.15),
];

/// How buildings stand together, on a 3 x 3 grid.
const CLUSTERS: [&[[i32; 2]]; 8] = [
    &[[1, 1]],
    &[[0, 1], [1, 1]],
    &[[1, 0], [1, 2]],
    &[[1, 0], [0, 1], [1, 1]],
    &[[0, 0], [2, 1], [1, 2]],
    &[[0, 1], [1, 1], [2, 1]],
    &[[0, 0], [1, 0], [0, 1], [1, 1]],
    &[[1, 0], [0, 1], [2, 1], [1, 2]],
];
/// The width after which the city repeats.
const CITY: f32 = 1800.0;

#[behavior]
struct Sky {
    /// From the back, each with its letter.
    buildings: Vec<(Vec2, char)>,
}

pub fn add(world: &mut World) {
    let (mut random, mut buildings) = (Random::new(world.start().seed), Vec::new());
    for plot in 0u8..30 {
        let center = vec2(f32::from(plot) * CITY / 30.0, if plot % 2 == 0 { 552.0 } else { 585.0 });
        let iso = Iso::centered(center, IVec2::splat(3), vec2(40.0, 22.0));
        for &cell in if random.chance(0.68) { *random.pick(&CLUSTERS) } else { &[] } {
            buildings.push((iso.center_of(cell), char::from(random.range(b'a'..=b'f'))));
        }
    }
    buildings.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    world.add(Sky { buildings });
}

fn light(floor: f32) -> ([Color; 3], f32) {
    let next = LIGHTS.iter().position(|light| light.0 > floor).unwrap_or(LIGHTS.len() - 1).max(1);
    let (from, to) = (LIGHTS[next - 1], LIGHTS[next]);
    let amount = ((floor - from.0) / (to.0 - from.0)).clamp(0.0, 1.0);
    ([0, 1, 2].map(|at| Color::hex(from.1[at]).mix(Color::hex(to.1[at]), amount)), lerp(from.2, to.2, amount))
}

/// Where something is on a strip that repeats, once the strip has moved on.
fn wrapped(x: f32, moved: f32, width: f32) -> f32 {
    (x - moved).rem_euclid(width) - (width - SCREEN.x) / 2.0
}

impl Behavior for Sky {
    const LAYER: &str = "sky";

    fn draw(&self, world: &World, pen: &mut Pen) {
        let time = pen.time();
        let floor = Stage::of(world).progress(time);
        let ([top, bottom, land], dark) = light(floor);
        pen.gradient(world.screen(), top, bottom);

        let mut random = Random::new(1);
        let stars = (0..if dark > 0.0 { 80 } else { 0 }).map(|_| {
            let (at, size) = (random.inside(Rect::new(0.0, 0.0, 1000.0, 430.0)), random.range(0.2..0.6));
            let twinkle = 0.7 + 0.3 * sin(time * 0.05 + at.x);
            (
                vec2(wrapped(at.x, floor * 14.0 + time * 0.01, 1000.0), at.y),
                0.0,
                size,
                Color::WHITE.with_alpha(dark * twinkle),
            )
        });
        pen.images("spark", stars);
        // Each crosses the sky between two floors.
        for (body, rises, sets) in [("sky/sun", -7.0, 31.0), ("sky/moon", 28.0, 50.0), ("sky/sun", 46.0, 84.0)] {
            let across = (floor - rises) / (sets - rises);
            let at = vec2(lerp(30.0, SCREEN.x - 30.0, across), 540.0 - 470.0 * sin(across * std::f32::consts::PI));
            pen.images(body, (0.0..1.0).contains(&across).then_some((at, 0.0, 1.0, Color::WHITE)));
        }
        let mut random = Random::new(2);
        for (turn, cloud) in (0u8..8).zip(["sky/cloud_a", "sky/cloud_b", "sky/cloud_c"].into_iter().cycle()) {
            let (y, pace) = (random.range(40.0..360.0), random.range(0.6..1.4));
            let x = wrapped(f32::from(turn) * 610.0, (floor * 90.0 + time * 0.12) * pace, 1600.0);
            pen.image(cloud, [x, y], land.mix(bottom, 0.3).with_alpha(0.75));
        }

        for (strip, bottom, pace) in
            [("sky/mountains_far", 560.0, 70.0), ("sky/mountains_near", 580.0, 150.0), ("sky/ground", 600.0, 300.0)]
        {
            let left = -(floor * pace).rem_euclid(SCREEN.x);
            pen.images(strip, [left, left + SCREEN.x].map(|x| (vec2(x, bottom), 0.0, 1.0, land)));
        }
        for &(at, letter) in &self.buildings {
            let at = vec2(wrapped(at.x, floor * 300.0, CITY), at.y);
            pen.image(&format!("sky/building_{letter}"), at, land);
            if dark > 0.0 {
                pen.image(&format!("sky/building_{letter}_lights"), at, Color::WHITE.with_alpha(dark));
            }
        }
    }
}
