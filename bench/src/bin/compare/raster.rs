//! Whole frames on the CPU, on one thread. Our time includes making the draw list from the world.

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};
use dacapo_bench::{HEIGHT, WIDTH};

use crate::pixman::Pixman;
use crate::vello::Vello;
use crate::{Table, assert_same_picture, take_turns, time};

pub fn run(table: &mut Table) {
    for (name, turned) in [("cpu_upright", false), ("cpu_rotated", true)] {
        for count in [500, 10_000].into_iter().filter(|_| table.wants(name)).collect::<Vec<_>>() {
            let sprites = dacapo_bench::scatter(count);
            let placed = sprites.clone();
            let game = dacapo_bench::game(move |world| {
                for sprite in &placed {
                    let (angle, scale) = if turned { (sprite.angle, sprite.scale) } else { (0.0, 1.0) };
                    world.spawn("ring").at(sprite.position).rotated(angle).scaled(scale);
                }
            });
            let (mut test, mut picture) =
                (game.test(), Picture::new(uvec2(WIDTH, HEIGHT)).expect("the size is modest"));
            let (mut pixman, mut vello) = (Pixman::new(), Vello::new());
            let [ours, by_pixman, by_vello] = take_turns(
                if count < 1000 { 101 } else { 21 },
                [
                    &mut || time(|| test.draw(Shot::default(), &mut picture)),
                    &mut || time(|| pixman.draw(&sprites, turned)),
                    &mut || time(|| vello.draw(&sprites, turned)),
                ],
            );
            assert_same_picture("pixman", &picture, pixman.pixels());
            assert_same_picture("vello_cpu", &picture, &vello.pixels());
            table.row(name, &count.to_string(), ours, &[(&pixman.name, by_pixman), ("vello_cpu", by_vello)], true);
        }
    }
}
