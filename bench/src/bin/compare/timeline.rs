//! Seeking in a ten-minute run of tuned and pooled sprites.

use dacapo::prelude::*;
use dacapo_bench::Bounce;

use crate::{Table, take_turns, time};

/// Replaces a hundredth of the sprites on each tick.
#[behavior]
struct Source(u32);

impl Behavior for Source {
    fn tick(&mut self, world: &mut World) {
        for _ in 0..self.0 / 100 {
            let velocity = world.random().direction() * world.tune("speed", 2.0, 0.0..=9.0);
            world.spawn("ring").with(Bounce(velocity));
        }
    }
}

pub fn run(table: &mut Table) {
    const TICKS: u32 = 36_000;
    for count in [100, 1000, 10_000].into_iter().filter(|_| table.wants("timeline")).collect::<Vec<_>>() {
        let setup = move |world: &mut World| {
            world.pool::<Bounce>(count);
            world.add(Source(count));
        };
        let (mut test, mut random) = (dacapo_bench::game(setup).test(), Random::new(1));
        // The first seek starts the snapshots, as opening a window does.
        let playing = time(|| _ = test.seek(0).run(TICKS));
        let slowest =
            &mut || (0..50).map(|_| time(|| _ = test.seek(random.range(0..TICKS).into()))).fold(0.0, f64::max);
        table.row(
            "timeline",
            &format!("the slowest of 50 seeks, with {count} sprites"),
            take_turns(3, [slowest])[0],
            &[],
            false,
        );
        table.row("timeline", "a tick of that, recycling 1%", playing / f64::from(TICKS), &[], false);
    }
}
