//! One of the seven games, to be timed. With ROLLBACK set, it times that.

use std::hint::black_box;

use dacapo::prelude::*;
use dacapo_bench::{take_turns, time};
use survivor::foe::Foe;

fn main() -> dacapo::Result {
    if dacapo_bench::number("ROLLBACK").is_none() {
        return dacapo_bench::games::run(survivor::game);
    }
    [(6, 3000), (9, 10_000)].into_iter().for_each(|(minute, foes)| rollback(minute, foes));
    Ok(())
}

/// The most that a frame of a match does: it goes back to a snapshot, runs eight ticks with a snapshot after each, runs one more
/// ahead and one that is agreed on, and takes a hash.
fn rollback(minute: u8, foes: usize) {
    let mut test = survivor::game().players(2).option("minute", &minute.to_string()).test();
    test.bot(true).run(1200).run_until(3000, |world| world.state() == "night" && world.each::<Foe>().count() >= foes);
    let frame = &mut || {
        let (snapshot, mut agreed) =
            (World::clone(test.run(7).run_until(300, |world| world.state() == "night")), World::clone(&test));
        time(|| {
            let (mut world, input) = (snapshot.clone(), Input::from([Controls::NONE.with(Button::LEFT); 2]));
            for _ in 0..9 {
                world.tick(&input);
                black_box(world.clone());
            }
            agreed.tick(&input);
            black_box(agreed.hash());
        })
    };
    let [ours] = take_turns(41, [frame]);
    println!("{ours} for 8 ticks with {} foes", test.each::<Foe>().count());
}
