//! Timing one of the seven games. Each has a program of its own, since their types' names would clash in one.

use std::hint::black_box;

use dacapo::prelude::*;
use dacapo::replay::{Playback, Recorder};

use crate::{number, run_timed, take_turns, time};

/// Plays the game; with the stopwatch if FRAMES is set; or with REPLAYS prints figures, each with what it is of.
pub fn run(game: fn() -> Game) -> dacapo::Result {
    if number("REPLAYS").is_none() {
        return if number("FRAMES").is_some() { run_timed(game()) } else { game().run() };
    }
    replays(game());
    typing(game());
    Ok(())
}

/// A minute of a busy player's keys, with the menus: one goes down or up eight times a second.
fn typing(game: Game) {
    let (mut test, mut random, mut held) = (game.test_menus(None), Random::new(1), [false; 6]);
    test.bot(true).run_until(900, |shell| shell.state() == "play").bot(false);
    for _ in 0..480 {
        let which = random.range(0..held.len());
        held[which] ^= true;
        test.key([Key::Left, Key::Right, Key::Up, Key::Down, Key::Z, Key::X][which], held[which])
            .run(random.range(5..=10));
    }
    println!("{} KB for a minute of keys", test.replay().to_bytes().len() as f64 / 1000.0);
}

/// Two minutes of the bot's play, from the game's start.
fn replays(game: Game) {
    const TICKS: u32 = 7200;
    let mut test = game.seed(1).test();
    let replay = test.bot(true).run(TICKS).replay();
    let start = || Playback::new(replay.clone(), test.rules().clone()).expect("it has just been recorded");
    let mut playback = start().0;
    let inputs: Vec<Input> = std::iter::from_fn(|| playback.next_input().expect("it can be read").cloned()).collect();
    let [checked, bare, recorded] = take_turns(
        25,
        [
            &mut || time(|| _ = black_box(test.check_replay(replay.clone()).expect("it checks"))),
            &mut || {
                let mut world = start().1;
                time(|| inputs.iter().for_each(|input| world.tick(input)))
            },
            &mut || {
                let mut world = start().1;
                let mut recorder = Recorder::new(replay.origin().clone(), &world);
                let mut tick = |input| {
                    recorder.record(&mut world, input, |world| {
                        world.tick(input);
                        Ok(())
                    })
                };
                time(|| inputs.iter().try_for_each(&mut tick).expect("it can be recorded"))
            },
        ],
    );
    println!("{} times real time", f64::from(TICKS) / 0.06 / checked);
    println!("{} microseconds a tick", bare * 1000.0 / f64::from(TICKS));
    println!("{} % more with recording and hashing", (recorded / bare - 1.0) * 100.0);
}
