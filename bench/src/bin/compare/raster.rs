//! Whole frames on the CPU. Our time includes making the draw list from the world.

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};
use dacapo_bench::{HEIGHT, Placed, WIDTH};
use dacapo_render::CpuRenderer;

use crate::pixman::Pixman;
use crate::sdl::Sdl;
use crate::skia::Skia;
use crate::stage::Stage;
use crate::vello::Vello;
use crate::{Table, assert_same_picture, take_turns, time};

/// What is drawn for each of a scene's sprites.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Upright,
    Tinted,
    /// Also scaled, and filtered.
    Rotated,
    /// A smooth line with round ends, in its tint, from [`line`].
    Line,
}

pub const LINE_WIDTH: f32 = 1.5;

/// Its two ends, 50 to 150 apart.
pub fn line(sprite: &Placed) -> [Vec2; 2] {
    [-50.0, 50.0].map(|half| sprite.position + Vec2::from_angle(sprite.angle) * half * sprite.scale)
}

/// Another rasteriser.
pub trait Peer {
    fn name(&self) -> String;

    /// Clears its frame to black and draws on it. Returns whether it can draw in that style.
    fn draw(&mut self, sprites: &[Placed], style: Style) -> bool;

    /// As `0xAARRGGBB`.
    fn pixels(&self) -> Vec<u32>;
}

fn spawn(world: &mut World, sprite: &Placed, style: Style) {
    let ([r, g, b], [from, to]) = (sprite.tint, line(sprite));
    match style {
        Style::Upright => _ = world.spawn("ring").at(sprite.position),
        Style::Tinted => _ = world.spawn("ring").at(sprite.position).tinted(Color::rgba(r, g, b, 255)),
        Style::Rotated => _ = world.spawn("ring").at(sprite.position).rotated(sprite.angle).scaled(sprite.scale),
        Style::Line => _ = world.spawn(Shape::line(from, to, LINE_WIDTH)).tinted(Color::rgba(r, g, b, 255)),
    }
}

pub fn run(table: &mut Table) {
    let styles = [
        ("cpu_upright", Style::Upright),
        ("cpu_tinted", Style::Tinted),
        ("cpu_rotated", Style::Rotated),
        ("cpu_lines", Style::Line),
    ];
    for (name, style) in styles {
        for count in [500, 10_000].into_iter().filter(|_| table.wants(name)).collect::<Vec<_>>() {
            let sprites = dacapo_bench::scatter(count);
            let placed = sprites.clone();
            let mut test =
                dacapo_bench::game(move |world| placed.iter().for_each(|sprite| spawn(world, sprite, style))).test();
            let (rounds, mut picture) =
                (if count < 1000 { 41 } else { 11 }, Picture::new(uvec2(WIDTH, HEIGHT)).expect("it is small"));
            let mut peers: [Box<dyn Peer>; 4] =
                [Box::new(Pixman::new()), Box::new(Vello::new()), Box::new(Skia::new()), Box::new(Sdl::new())];
            // In a game each frame follows another, so each turn begins with one that isn't timed, unless frames are long.
            let warm = |draw: &mut dyn FnMut()| {
                let first = time(&mut *draw);
                if first < 20.0 { time(draw) } else { first }
            };
            let [mut a, mut b, mut c, mut d] = peers.each_mut().map(|peer| {
                || {
                    let mut drawn = false;
                    let taken = warm(&mut || drawn = peer.draw(&sprites, style));
                    if drawn { taken } else { f64::INFINITY }
                }
            });
            // On a CPU with AVX-512, this is AVX2.
            let mut narrower =
                CpuRenderer::for_each_instruction_set().into_iter().rev().nth(1).unwrap_or_default().on_one_thread();
            let (mut stage, mut both, mut frame) = (Stage::new(), CpuRenderer::new(), picture.clone());
            let (mut second, mut other, world) = (Stage::new(), picture.clone(), World::clone(&test));
            let pair = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("threads can be started");
            let [ours, by_narrower, by_two, theirs @ ..] = take_turns(
                rounds,
                [
                    &mut || warm(&mut || test.draw(Shot::default(), &mut picture)),
                    &mut || {
                        warm(&mut || {
                            stage.paint(&world, |list, pages| narrower.render(list, pages, frame.pixels_mut()))
                        })
                    },
                    &mut || {
                        warm(&mut || {
                            second.paint(&world, |list, pages| {
                                pair.install(|| both.render(list, pages, other.pixels_mut()))
                            })
                        })
                    },
                    &mut a,
                    &mut b,
                    &mut c,
                    &mut d,
                ],
            );
            assert!(frame == picture && other == picture, "our own pictures differ");
            // tiny-skia smooths an edge with four samples, which adds up where lines cover the screen several times over.
            let is_checked = |peer: &dyn Peer| style != Style::Line || count < 1000 || peer.name() != "tiny-skia";
            let drawn = peers.iter().zip(theirs).filter(|(peer, taken)| taken.is_finite() && is_checked(peer.as_ref()));
            drawn.for_each(|(peer, _)| assert_same_picture(&peer.name(), &picture, &peer.pixels()));
            let names = peers.each_ref().map(|peer| peer.name());
            let peers: Vec<_> = names.iter().map(String::as_str).zip(theirs).collect();
            table.row(name, &count.to_string(), ours, &peers, true);
            let best = peers.iter().copied().min_by(|one, other| one.1.total_cmp(&other.1));
            table.row(name, &format!("{count}, with the next narrower vectors"), by_narrower, best.as_slice(), false);
            table.row(name, &format!("{count}, on two threads"), by_two, best.as_slice(), false);
        }
    }
}
