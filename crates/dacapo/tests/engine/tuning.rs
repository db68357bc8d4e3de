//! Tuned numbers, the timeline, and films.

use dacapo::prelude::*;

use crate::scenes::{busy, game, refusal, with_files};

#[behavior]
struct Runner;

impl SpriteBehavior for Runner {
    fn tick(&mut self, me: &mut Me) {
        me.position.x += me.tune("run speed", 2.0, 0.0..=10.0);
    }
}

fn runner(world: &mut World) {
    world.spawn(Shape::rect([8.0, 8.0])).at([0.0, 60.0]).with(Runner);
}

fn place(world: &World) -> f32 {
    world.find::<Runner>().unwrap().position.x
}

#[test]
fn a_change_is_input_so_it_replays_and_proves_no_score() {
    let mut test = game().setup(runner).test();
    assert!(test.run(5).replay().is_proof());
    assert_eq!(place(test.set_tuning("run speed", 7.0).run(2)), 24.0);
    assert_eq!(place(test.set_tuning("run speed", 99.0).run(1)), 34.0);
    assert_eq!(place(test.set_tuning("run speed", f32::NAN).run(1)), 36.0);
    assert!(!test.replay().is_proof());
    assert_eq!(place(&test.check_replay(test.replay()).unwrap()), 36.0);
}

#[test]
fn the_file_overrides_the_code_and_a_bad_one_says_why() {
    let tuned = |text: &'static str| with_files([("tuning.toml", text)]).setup(runner);
    let mut test = tuned("\u{feff}# Feel\r\n\"run speed\" = 5\r\n").test();
    assert_eq!(place(test.run(2)), 10.0);
    let departure = tuned("'run speed' = 4.5").test().check_replay(test.replay()).unwrap_err().to_string();
    assert!(departure.contains("numbers have changed"), "{departure}");

    assert!(refusal(tuned("a = 1\n'run speed' = 'fast'")).starts_with("tuning.toml: line 2"));
    let mistake = tuned("'run speed' = 11").test().try_run(1).unwrap_err().to_string();
    assert_eq!(mistake, "tuning.toml has \"run speed\" as 11, outside its range of 0 to 10");
}

/// Plays with the pointer, the stick and a slider, and gives the hash after each tick, from none.
fn fidget(test: &mut Test, seed: u64, ticks: u32) -> Vec<u64> {
    let (mut random, mut hashes) = (Random::new(seed), vec![test.hash()]);
    for _ in 0..ticks {
        match random.range(0..40) {
            0 => test.point(random.inside(Rect::new(0.0, 0.0, 200.0, 120.0))),
            1 => test.mouse(PointerButton::Left, random.chance(0.5)),
            2 => test.stick(random.direction()),
            3 => test.set_tuning("run speed", random.range(0.0..9.0)),
            _ => test,
        };
        hashes.push(test.run(1).hash());
    }
    hashes
}

#[test]
fn a_seek_reaches_the_very_world_of_any_tick_and_plays_the_rest_again() {
    let mut test = busy().setup(runner).test();
    let hashes = fidget(&mut test, 1, 700);
    let whole = test.replay().to_bytes();
    for tick in [350, 0, 699, 700, 1, 120, 119, 121, 480, 16] {
        assert_eq!(test.seek(tick).hash(), hashes[tick as usize], "at {tick}");
        assert_eq!(test.check_replay(test.replay()).unwrap().hash(), hashes[tick as usize]);
    }
    assert_eq!((test.run(684).hash(), test.replay().to_bytes()), (hashes[700], whole));
    assert_eq!(test.seek(9999).run(5).replay().ticks(), 705);
}

#[test]
fn playing_on_from_any_tick_gives_a_replay_that_checks() {
    let mut test = busy().setup(runner).test();
    fidget(&mut test, 2, 400);
    for (seed, tick) in (3..).zip([333, 240, 241, 239, 0, 57, 58]) {
        let hashes = fidget(test.seek(tick).play_on(), seed, 300);
        assert_eq!(test.check_replay(test.replay()).unwrap().hash(), hashes[300]);
        assert_eq!(test.seek(tick + 170).hash(), hashes[170], "a snapshot of the old future was used");
    }
}

#[test]
fn an_answer_that_was_on_its_way_arrives_after_a_rewind() {
    #[data]
    struct Echo;
    let asks = |world: &mut World| world.request(Echo);
    let mut test = game().setup(asks).on_request(|request| Some(request.clone())).test();
    assert!(matches!(test.run(9).seek(0).play_on().run(1).events(), [Event::Message(_)]));
}

#[test]
fn a_gif_shows_each_other_tick_of_its_stretch_exactly_and_in_time() {
    let folder = tempfile::tempdir().unwrap();
    let (replay, film) = (folder.path().join("run.replay"), folder.path().join("run.gif"));
    let mut test = game().setup(runner).test();
    std::fs::write(&replay, test.run(30).set_tuning("run speed", 0.0).run(60).replay().to_bytes()).unwrap();
    let flags =
        ["test", "--headless", "--replay", replay.to_str().unwrap(), "--gif", film.to_str().unwrap(), "--gif-from"];
    game().setup(runner).run_with(flags.into_iter().chain(["10", "--ticks", "70"])).unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut canvas, mut time) = (vec![0; 200 * 120 * 4], 0);
    for (tick, frame) in (10..).step_by(2).zip(options.read_info(std::fs::File::open(&film).unwrap()).unwrap()) {
        let frame = frame.unwrap();
        let pixels = canvas[usize::from(frame.top) * 800..].chunks_mut(4).zip(frame.buffer.chunks(4));
        pixels.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| old.copy_from_slice(new));
        assert!(canvas == test.seek(tick).picture().to_rgba(), "at {tick}");
        time += frame.delay;
    }
    assert_eq!(time, 100);
    let late = game().setup(runner).run_with(flags.into_iter().chain(["90"])).unwrap_err().to_string();
    assert!(late.contains("run.gif") && late.contains("ends at 90"), "{late}");
}
