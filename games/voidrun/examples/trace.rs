//! Records a run on the desktop, plays its replay back, and writes what the handheld must do with the same buttons.
//!
//! It waits through the attract mode, lets the bot beat six waves, and then lets the ship be lost and the title come back.

use dacapo::micro::{self, Tracer};
use dacapo::prelude::*;
use dacapo::replay::Playback;
use voidrun::Cockpit;
use voidrun_rules::{Mode, Voidrun};

fn game(world: &World) -> &Voidrun {
    &world.the::<Cockpit>().expect("it is always there").game
}

fn main() -> dacapo::Result {
    let path = std::env::args().nth(1).ok_or_else(|| dacapo::Error::new("name the file to write"))?;
    // A simulator's noise reads as 0.
    let mut test = voidrun::game().seed(0).option("boot", "title").test();
    test.run(2000).bot(true).run_until(40_000, |world| game(world).wave == 7).bot(false);
    test.run_until(20_000, |world| game(world).mode == Mode::Title).run_until(600, |world| world.ticks() % 256 == 0);

    let (mut playback, mut world) = Playback::new(test.replay(), test.rules().clone())?;
    let mut tracer = Tracer::default();
    while let Some(input) = playback.next_input()? {
        let before = game(&world).clone();
        world.tick(input);
        playback.check(&world)?;
        tracer.add(before, micro::buttons(world.input()), game(&world));
    }
    std::fs::write(&path, tracer.0).map_err(|cause| dacapo::Error::about(path, cause))
}
