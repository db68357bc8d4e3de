//! What a game's cues sound like.

use dacapo::prelude::*;
use dacapo_audio::{Conductor, Tape, VOICES};

use crate::sounds::*;

fn bank() -> std::sync::Arc<dacapo_audio::Bank> {
    dacapo_assets::Library::open(sounds(), default()).sounds
}

#[test]
fn a_sound_starts_within_a_block_at_unit_gain_and_after_any_wait() {
    let heard = after(&mut studio(), 1, |world| world.play("flat"));
    assert_eq!((peak(&heard[..160]), heard[160], level(&heard)), (0.0, [0.5; 2], [0.5; 2]));
    let late = after(&mut studio(), 5, |world| world.play_with("flat", Play { after: Ticks(3), ..default() }));
    assert_eq!(late.iter().position(|frame| frame[0] > 0.25), Some(3 * 800 + 160));
}

#[test]
fn resampling_is_clean_at_each_step_of_a_ladder() {
    for step in -8..=16 {
        let heard = after(&mut studio(), 40, |world| {
            world.play_with("high", Play { pitch: Semitones(step as f32), ..default() })
        });
        let hertz = 1000.0 * f64::from(Semitones(step as f32).ratio());
        let whole_cycles = ((hertz / 2.0).floor() * 48_000.0 / hertz).round() as usize;
        let (amplitude, error) = measure(&heard[4000..][..whole_cycles], hertz);
        assert!((amplitude - 0.5).abs() < 0.001 && error < -75.0, "{step}: {amplitude}, {error} dB");
    }
}

#[test]
fn what_is_pitched_past_hearing_does_not_fold_back() {
    let assets = Assets::default().with("top.wav", wav(48_000, sine(48_000, 15_000.0, 2.0), &[]));
    for pitch in [12.0, 19.0, 36.0] {
        let mut test = Game::new("Test").assets(assets.clone()).test();
        let heard = after(&mut test, 10, |world| world.play_with("top", Play { pitch: Semitones(pitch), ..default() }));
        assert!(peak(&heard[1000..]) < 0.5 * Decibels(-70.0).gain(), "{pitch}: {}", peak(&heard[1000..]));
    }
}

#[test]
fn pans_and_buses_set_each_side() {
    let panned = |players, pan| {
        let mut test = Game::new("Test").size(200, 120).players(players).assets(sounds()).test();
        level(&after(&mut test, 1, |world| world.play_with("flat", Play { pan, ..default() })))
    };
    let by_player = [(2, 0), (2, 1), (1, 0), (3, 1)].map(|(players, player)| panned(players, Pan::Player(player)));
    assert_eq!(by_player, [[0.5, 0.0], [0.0, 0.5], [0.5; 2], [0.5; 2]]);
    assert_eq!([0.0, 100.0, 900.0].map(|x| panned(1, Pan::At(vec2(x, 0.0)))), [[0.5, 0.22], [0.5; 2], [0.0, 0.5]]);

    let mut test = studio();
    test.music("flat");
    test.play_with("flat", Play { volume: Decibels(-6.02), ..default() });
    assert_eq!(level(&test.listen(2)), [0.75; 2]);
    assert_eq!(level(&after(&mut test, 8, |world| world.set_volume(Bus::Music, Decibels::SILENT))), [0.25; 2]);
    assert_eq!(level(&after(&mut test, 8, |world| world.set_volume(Bus::Master, Decibels(-20.0 + 6.02)))), [0.05; 2]);
}

#[test]
fn a_sound_has_a_level_for_each_output() {
    let assets = sounds().with("flat.sound.toml", &b"volume = -20\nspeaker_volume = 0"[..]);
    let levels = [Output::Headphones, Output::Speaker].map(|output| {
        let mut test = Game::new("Test")
            .assets(assets.clone())
            .setup(move |world| world.request(Request::Output(Some(output))))
            .test();
        level(&after(&mut test, 1, |world| world.play("flat")))[0]
    });
    assert_eq!(levels, [0.05, 0.5]);
}

#[test]
fn stops_steals_pauses_and_changes_of_volume_are_ramped() {
    let mut test = studio();
    let mut heard = after(&mut test, 3, |world| world.music("flat")).split_off(800);
    heard.extend(after(&mut test, 5, |world| world.set_volume(Bus::Music, Decibels(-30.0))));
    heard.extend(after(&mut test, 5, |world| world.set_volume(Bus::Music, Decibels(0.0))));
    heard.extend(after(&mut test, 3, |world| world.stop_music(Ticks(0))));
    let id = test.spawn(()).play_loop("flat", default()).id();
    heard.extend(test.listen(3));
    for paused in [true, false] {
        heard.extend(after(&mut test, 3, |world| world.set_paused(paused)));
        assert_eq!(level(&heard)[0], if paused { 0.0 } else { 0.5 });
    }
    heard.extend(after(&mut test, 3, |world| _ = world.despawn(id)));
    assert!(steepest(&heard) < 0.003 && level(&heard) == [0.0; 2], "{}", steepest(&heard));

    let quiet = Play { volume: Decibels(-36.12), ..default() };
    let mut heard =
        after(&mut test, 3, |world| (0..VOICES).for_each(|_| world.play_with("flat", quiet))).split_off(800);
    assert_eq!(level(&heard), [0.5; 2]);
    heard.extend(after(&mut test, 3, |world| {
        (0..32).for_each(|_| world.play_with("ramp", Play { volume: Decibels(-20.0), ..default() }))
    }));
    assert!(steepest(&heard) < 0.003 && level(&heard) == [0.26; 2], "{} {:?}", steepest(&heard), level(&heard));
}

#[test]
fn a_hundred_at_once_neither_clip_nor_take_the_musics_voice() {
    let mut test = studio();
    test.music("flat");
    let heard = after(&mut test, 60, |world| (0..100).for_each(|_| world.play("high")));
    let (amplitude, error) = measure(&heard[24_000..], 1000.0);
    assert!(amplitude > 0.9 && peak(&heard) <= 1.0 && error < -30.0, "{amplitude}, {error} dB");
    assert_eq!(level(&test.listen(150)), [0.5; 2]);
}

#[test]
fn music_cross_fades_and_plays_on_when_it_is_asked_for_again() {
    let mut test = studio();
    after(&mut test, 5, |world| world.music("tone"));
    let heard = after(&mut test, 90, |world| world.music_with("high", Music { fade: Ticks(60), ..default() }));
    let levels = |at: usize| [440.0, 1000.0].map(|hertz| (measure(&heard[at..][..2400], hertz).0 * 10.0).round());
    assert_eq!([0, 22_800, 50_000].map(levels), [[5.0, 0.0], [4.0, 4.0], [0.0, 5.0]]);
    after(&mut test, 120, |world| world.music("ramp"));
    assert_eq!(level(&after(&mut test, 120, |world| world.music("ramp"))), [0.2; 2]);
}

#[test]
fn loops_are_exact_resampled_or_streamed_and_keep_to_a_wavs_points() {
    for seconds in [1, 11] {
        // Only the loop is a whole number of cycles.
        let samples = [0.9; 100].into_iter().chain(sine(22_050, 450.0, seconds.into())).chain([-0.9; 33]);
        let points = chunk(
            b"smpl",
            &[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 100 + 22_050 * (seconds - 1), 99 + 22_050 * seconds, 0, 0],
        );
        let mut test = Game::new("Test").assets(Assets::default().with("a.wav", wav(22_050, samples, &points))).test();
        let heard = after(&mut test, (seconds + 4) * 60, |world| world.music("a"));
        let (amplitude, error) = measure(&heard[24_000..], 450.0);
        assert!(
            (amplitude - 0.5).abs() < 0.001 && error < -70.0 && steepest(&heard[800..]) < 0.03,
            "{seconds}: {error} dB"
        );
    }
}

#[test]
fn lasting_sounds_follow_a_load_or_a_rewind() {
    let mut test = studio();
    after(&mut test, 240, |world| world.music("ramp"));
    let (save, snapshot) = (test.save().unwrap(), test.clone());
    assert_eq!(level(&test.listen(360)), [0.5; 2]);
    assert_eq!(level(&after(&mut test, 6, |world| *world = snapshot)), [0.2; 2]);

    let mut other = studio();
    other.load(&save).unwrap();
    assert_eq!(level(&other.listen(120)), [0.3; 2]);
    assert_eq!(level(&other.listen(720)), [0.1; 2], "it loops");

    after(&mut test, 1000, |world| world.music_with("ramp", Music { once: true, ..default() }));
    other.load(&test.save().unwrap()).unwrap();
    assert_eq!(level(&other.listen(5)), [0.0; 2], "what has ended stays ended");
}

#[test]
fn a_rollback_plays_only_the_effects_that_are_new() {
    let (mut world, mut tape) = (studio().clone(), Tape::new(bank()));
    let before = world.clone();
    world.play("tone");
    world.tick(&Input::NONE);
    tape.record(&world).unwrap();
    for (names, voices) in [(&["tone"][..], 1), (&["high", "tone", "tone"], 3), (&["tone", "high"], 3)] {
        world = before.clone();
        names.iter().for_each(|name| world.play(name));
        world.tick(&Input::NONE);
        tape.conductor.hear_again(&world);
        tape.mixer.render(&mut [[0.0; 2]; 800]);
        assert_eq!(tape.mixer.voices(), voices);
    }
}

#[test]
fn a_pause_or_a_pushed_state_holds_effects_but_not_music_or_its_own() {
    let interruptions: [[fn(&mut World); 2]; 2] = [
        [|world| world.set_paused(true), |world| world.set_paused(false)],
        [|world| world.push_state("menu"), World::pop_state],
    ];
    for [interrupt, resume] in interruptions {
        let mut test = studio();
        test.music_with("flat", Music { volume: Decibels(-20.0), ..default() });
        assert_eq!(level(&after(&mut test, 120, |world| world.play("ramp"))), [0.15; 2]);
        assert_eq!(level(&after(&mut test, 3, interrupt)), [0.05; 2]);
        assert_eq!(level(&after(&mut test, 60, |world| world.play("flat"))), [0.55; 2]);
        test.listen(120);
        assert_eq!(level(&after(&mut test, 3, resume)), [0.15; 2]);
        after(&mut test, 3, |world| world.push_state("menu"));
        assert_eq!(
            level(&after(&mut test, 3, |world| world.restart("play"))),
            [0.05; 2],
            "a restart drops what was held"
        );
    }
}

#[test]
fn the_mixer_allocates_nothing_and_gives_the_same_samples_on_any_cpu_in_any_pieces() {
    let renders = [(800, false), (25, true)].map(|(piece, baseline)| {
        let (mut world, (mut conductor, mut mixer)) = (studio().clone(), Conductor::new(bank(), 48_000));
        if baseline {
            mixer.use_baseline_instructions();
        }
        let mut heard = vec![[0.0; 2]; 800 * 200];
        for (tick, frames) in heard.chunks_mut(800).enumerate() {
            world.tick(&Input::NONE);
            world.music(["ramp", "tone"][tick / 20 % 2]);
            world.play_with("high", Play { pitch: Semitones(tick as f32 % 70.0 - 20.0), ..default() });
            conductor.hear(&world).unwrap();
            let counted =
                allocation_counter::measure(|| frames.chunks_mut(piece).for_each(|frames| mixer.render(frames)));
            assert_eq!((counted.count_total, counted.count_current), (0, 0));
        }
        heard
    });
    assert!(renders[0] == renders[1] && peak(&renders[0]) > 0.9);
}

#[test]
fn a_stream_outlasts_a_long_frame_and_fades_when_the_game_stalls() {
    let (mut world, Tape { mut conductor, mut mixer, .. }) = (studio().clone(), Tape::new(bank()));
    world.music("ramp");
    world.tick(&Input::NONE);
    conductor.hear(&world).unwrap();
    let mut heard = vec![[0.0; 2]; 48_000 * 4];
    mixer.render(&mut heard[..48_000 * 3]);
    world.tick(&Input::NONE);
    conductor.hear(&world).unwrap();
    mixer.render(&mut heard[48_000 * 3..]);
    assert_eq!([86_400, 48_000 * 3, 48_000 * 4].map(|end| level(&heard[..end])[0]), [0.09, 0.0, 0.15]);
    assert!(steepest(&heard) < 0.001);
}

#[test]
fn an_unknown_name_is_reported_and_no_sound_file_changes_the_hash() {
    let mut test = studio();
    test.play("tnoe");
    assert!(test.try_run(1).unwrap_err().to_string().starts_with(r#"there is no sound "tnoe""#));
    let hashes = [1.0, 0.01].map(|seconds| {
        let assets = Assets::default().with("a.wav", wav(8000, sine(8000, 100.0, seconds), &[]));
        let mut test = Game::new("Test")
            .assets(assets)
            .setup(|world| world.music_with("a", Music { once: true, ..default() }))
            .test();
        (test.run(30).hash(), test.rules().facts.fingerprint())
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_mixer_across_a_wire_makes_the_same_samples() {
    use dacapo_audio::wire::{Receiver, Sender};
    use dacapo_audio::{Conductor, RATE};
    let long = b"[[layer]]\nhz = [200, 900]\nlength = 11";
    let assets = Assets::default().with("long.sound.toml", long).with("coin.sound.toml", b"preset = 'coin'");
    let bank = dacapo_assets::Library::open(assets.clone(), default()).sounds;
    let mut test = Game::new("Test").assets(assets).test();
    let ((mut near, mut mixer), (mut far, spare)) = (Conductor::new(bank.clone(), RATE), Conductor::new(bank, RATE));
    let (mut sender, mut receiver, mut loudest) = (Sender::new(spare), Receiver::new(RATE), 0.0f32);
    for tick in 0..1000 {
        match tick {
            0 | 100 => test.music_with("long", Music { once: true, fade: Ticks(10), ..default() }),
            60 => test.stop_music(Ticks(5)),
            _ if tick % 45 == 0 => test.play_with("coin", Play { pan: Pan::Side(-0.5), ..default() }),
            _ => {}
        }
        near.hear(test.run(1)).and(far.hear(&test)).unwrap();
        let receipt = receiver.take(&sender.collect());
        sender.acknowledge(&receipt);
        let [mut here, mut there] = [[[0.0; 2]; 800]; 2];
        mixer.render(&mut here);
        receiver.mixer.render(&mut there);
        assert_eq!(here, there, "on tick {tick}");
        loudest = there.as_flattened().iter().copied().fold(loudest, f32::max);
    }
    assert!(loudest > 0.4 && sender.collect().is_empty());
}
