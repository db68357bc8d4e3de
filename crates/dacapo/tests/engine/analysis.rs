//! Music analysis, against known signals and against librosa.

use std::f64::consts::TAU;

use dacapo::libm;
use dacapo::prelude::*;

use crate::scenes::with_files;
use crate::sounds::{chunk, sine, wav};

fn analysed(test: &mut Test, name: &str) -> Analysis {
    for _ in 0..1000 {
        match test.analyse(name) {
            Analysed::Done(analysis) => return analysis,
            Analysed::Failed(cause) => panic!("{cause}"),
            Analysed::Working(_) => test.run(1),
        };
    }
    panic!("it never ended");
}

fn analyse(rate: u32, samples: impl IntoIterator<Item = f32>) -> Analysis {
    analysed(&mut with_files([("song.wav", wav(rate, samples, &[]))]).test(), "song")
}

fn noise(sample: u64) -> f64 {
    ((sample * sample).wrapping_mul(2_654_435_761) >> 16 & 0xffff) as f64 / 32768.0 - 1.0
}

/// A kick and a plucked note on each beat, and a hi-hat between.
fn piece(rate: u32, tempo: f64, seconds: u32) -> impl Iterator<Item = f32> {
    (0..u64::from(rate * seconds)).map(move |sample| {
        let beats = sample as f64 / f64::from(rate) * tempo / 60.0;
        let (since, off) = (beats.fract() * 60.0 / tempo, (beats + 0.5).fract() * 60.0 / tempo);
        let hertz = 220.0 * libm::exp2([0.0, 3.0, 7.0, 12.0, 10.0, 7.0, 5.0, 3.0][beats as usize % 8] / 12.0);
        let note: f64 =
            (1..7).map(f64::from).map(|partial| 0.12 / partial * libm::sin(TAU * hertz * partial * since)).sum();
        let drums = 0.4 * libm::sin(TAU * 60.0 * since) * libm::exp(-since * 18.0)
            + 0.08 * noise(sample) * libm::exp(-off * 45.0);
        (drums + note * libm::exp(-since * 4.0)) as f32
    })
}

/// A click on each of these ticks.
fn clicks(ticks: u64, clicked: impl Fn(u64) -> bool) -> impl Iterator<Item = f32> {
    (0..ticks * 400)
        .map(move |sample| if clicked(sample / 400) && sample % 400 < 60 { noise(sample) as f32 } else { 0.0 })
}

fn ticks_where(song: &Analysis, holds: impl Fn(Moment) -> bool) -> Vec<u32> {
    (0..song.length().0).filter(|&tick| holds(song.at(Ticks(tick)))).collect()
}

#[track_caller]
fn assert_near(value: f32, expected: f32, share: f32) {
    assert!((value / expected - 1.0).abs() <= share, "{value} isn't within {share} of {expected}");
}

#[test]
fn a_sine_has_its_own_level_pitch_and_band_and_no_beat_at_any_rate() {
    for (rate, hertz, band) in [(8000, 110.0, 1), (22_050, 440.0, 3), (44_100, 1000.0, 4), (192_000, 9000.0, 7)] {
        let song = analyse(rate, sine(rate, hertz, 4.0));
        let (overview, moment) = (song.overview(), song.at(Ticks(100)));
        assert_eq!((song.length(), overview.tempo, overview.balance[band]), (Ticks(240), None, 1.0), "{overview:?}");
        assert_near(moment.brightness, hertz as f32, 0.02);
        assert!(
            (moment.rolloff - hertz as f32).abs() < 25.0 + hertz as f32 * 0.015
                && moment.bandwidth < 60.0 + hertz as f32 * 0.01
        );
        assert_near(moment.intensity * overview.loudness.gain(), 0.5, 0.08);
        assert!(
            moment.flux < 0.03
                && ticks_where(&song, |moment| moment.onset > 0.0).iter().all(|tick| !(3..236).contains(tick))
        );
    }
}

#[test]
fn white_noise_is_flat_and_has_no_beat() {
    let mut random = Random::new(1);
    let song = analyse(32_000, (0..960_000).map(|_| random.range(-0.5..0.5)));
    let usual = song.overview().usual;
    assert_near(usual.brightness, 8000.0, 0.02);
    assert_near(usual.bandwidth, 16_000.0 / 12f32.sqrt(), 0.02);
    assert_near(usual.rolloff, 16_000.0 * 0.85, 0.02);
    assert!(song.overview().tempo.is_none() && ticks_where(&song, |moment| moment.onset > 0.0).len() < 10);
}

#[test]
fn the_figures_are_librosas() {
    // From librosa 0.11, with M = abs(stft(y, n_fft=2048, hop_length=735)): M's sum over 1,024, spectral_centroid, the root
    // of the summed squares of M's change over 1,024, spectral_bandwidth and spectral_rolloff. beat_track gave 128.4.
    const LIBROSA: [(u32, [f32; 5]); 7] = [
        (100, [0.4872, 8977.0, 0.0142, 6966.0, 17743.0]),
        (113, [0.8464, 697.0, 0.1471, 1477.0, 1529.0]),
        (127, [0.8359, 9669.0, 0.0171, 6836.0, 17916.0]),
        (300, [0.1256, 3900.0, 0.0027, 5925.0, 11176.0]),
        (451, [0.6353, 335.0, 0.1034, 636.0, 668.0]),
        (700, [0.0585, 593.0, 0.0012, 972.0, 1077.0]),
        (1000, [0.4797, 8793.0, 0.0162, 7035.0, 17765.0]),
    ];
    let song = analyse(44_100, piece(44_100, 128.0, 20));
    let flux_scale = LIBROSA[4].1[2] / song.at(Ticks(451)).flux;
    for (tick, [intensity, brightness, flux, bandwidth, rolloff]) in LIBROSA {
        let moment = song.at(Ticks(tick));
        assert!((moment.intensity * song.overview().loudness.gain() - intensity).abs() < 0.01, "{tick}: {moment:?}");
        assert!((moment.flux * flux_scale - flux).abs() < 0.002, "{tick}: {moment:?}");
        [(moment.brightness, brightness), (moment.bandwidth, bandwidth), (moment.rolloff, rolloff)]
            .into_iter()
            .for_each(|(ours, theirs)| assert_near(ours, theirs, 0.015));
    }
    assert_near(song.overview().tempo.unwrap(), 128.4, 0.005);
}

#[test]
fn the_tempo_is_within_2_percent_or_its_double_or_half() {
    for tempo in [52.0, 67.3, 81.0, 96.5, 109.0, 120.0, 133.7, 148.0, 163.2, 177.0, 199.0] {
        let found = analyse(16_000, piece(16_000, tempo, 24)).overview().tempo.unwrap();
        let error = [0.5, 1.0, 2.0].map(|times| (found / tempo as f32 / times - 1.0).abs());
        assert!(error.iter().any(|error| *error < 0.002), "{found} for {tempo}");
    }
}

#[test]
fn onsets_and_beats_fall_on_their_ticks_and_a_long_rest_has_none() {
    let is_beat = |tick: u64| tick % 28 == 10 && !(600..900).contains(&tick);
    let song = analyse(24_000, clicks(1500, |tick| is_beat(tick) || tick == 333));
    let beats: Vec<u32> = (0..1500).filter(|&tick| is_beat(tick.into())).collect();
    assert_eq!(ticks_where(&song, |moment| moment.beat), beats);
    assert_eq!(ticks_where(&song, |moment| moment.onset > 0.0 && !moment.beat), [333]);
    assert_eq!([38, 52, 750].map(|tick| (song.at(Ticks(tick)).phase * 10.0).round()), [0.0, 5.0, 10.0]);
}

#[test]
fn silence_dither_one_sample_and_wild_floats_are_harmless() {
    let dither = (0..96_000).map(|sample| noise(sample) as f32 / 32768.0);
    for song in [analyse(48_000, vec![0.0; 96_000]), analyse(48_000, dither), analyse(1000, [0.0])] {
        assert!(song.overview().tempo.is_none() && song.moments().all(|moment| moment == Moment::SILENT));
    }
    let song = analyse(8000, [f32::NAN, f32::INFINITY, 1e30, -1.0].repeat(30_000));
    assert!(song.moments().all(|moment| (0.0..=1.0).contains(&moment.intensity) && moment.brightness.is_finite()));
}

/// Counts the beats that it hears, and those that it heard of a second before.
#[behavior]
#[derive(Default)]
struct Listener {
    heard: Vec<u64>,
    foretold: Vec<u64>,
}

impl Behavior for Listener {
    fn tick(&mut self, world: &mut World) {
        if let Analysed::Done(_) = world.analyse("song") {
            let pitch = Semitones(world.option("pitch").map_or(0.0, |pitch| pitch.parse().unwrap()));
            world.music_with("song", Music { pitch, ..default() });
            self.heard.extend(world.music_in(Ticks(0)).unwrap().beat.then_some(world.ticks()));
            self.foretold.extend(world.music_in(Ticks(60)).unwrap().beat.then_some(world.ticks() + 60));
        }
    }
}

/// Twelve seconds of clicks, of which the last eight repeat.
fn listening() -> Game {
    let repeat = chunk(b"smpl", &[0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 96_000, 287_999, 0, 0]);
    let song = wav(24_000, clicks(720, |tick| tick % 30 == 5), &repeat);
    with_files([("song.wav", song)]).setup(|world| _ = world.add(Listener::default()))
}

#[test]
fn a_tick_meets_each_beat_as_it_is_heard_and_ahead_through_loops_and_at_any_pitch() {
    for (pitch, gap) in [("0", 30), ("12", 15), ("-12", 60)] {
        let mut test = listening().option("pitch", pitch).test();
        let sound = test.listen(2400);
        let Listener { heard, foretold } = test.the().unwrap();
        assert!(heard.len() as u64 > 2300 / gap && heard.windows(2).all(|pair| pair[1] - pair[0] == gap), "{heard:?}");
        assert!(heard.iter().filter(|&&tick| tick > 70).all(|tick| foretold.contains(tick)));
        let loud: Vec<_> =
            (1..).zip(sound.chunks(800)).filter(|(_, frames)| crate::sounds::peak(frames) > 0.3).collect();
        assert!(
            loud.len() >= heard.len()
                && loud.iter().all(|(tick, _)| heard.iter().any(|beat| beat.abs_diff(*tick) <= 1))
        );
    }
}

#[test]
fn the_table_is_in_the_replay_once_and_so_outlasts_its_file_and_saves() {
    let mut test = listening().test();
    let replay = test.run(2000).replay();
    assert!((720 * 16..720 * 16 + 700).contains(&replay.to_bytes().len()), "{}", replay.to_bytes().len());
    let other = listening().assets(Assets::default().with("song.wav", wav(8000, [0.0; 99], &[]))).test();
    assert_eq!(other.check_replay(replay).unwrap().hash(), test.hash());
    assert_eq!(World::load(test.rules().clone(), &test.save().unwrap()).unwrap().hash(), test.hash());
}

#[test]
fn a_trackers_song_loops_without_its_introduction() {
    let song = "tempo 20\npulse1: volume 60 fade 9 C4/20 loop C5/10 E5 G5 E5";
    let repeat = analysed(&mut with_files([("song.song", song)]).test(), "song").overview().repeat;
    assert_eq!(repeat.map(|seconds| (seconds * 100.0).round()), [100.0, 300.0]);
}

#[test]
fn after_a_stall_analysed_music_goes_back_to_the_tick_and_other_music_plays_on() {
    for (is_analysed, expected) in [(true, 1.0), (false, 1.5)] {
        let mut test = crate::sounds::studio();
        if is_analysed {
            analysed(&mut test, "ramp");
        }
        let mut tape = dacapo_audio::Tape::new(dacapo_assets::Library::open(crate::sounds::sounds(), default()).sounds);
        test.music("ramp");
        for tick in 0..60 {
            if tick == 30 {
                tape.mixer.render(&mut vec![[0.0; 2]; 24_000]);
                tape.conductor.lose(0.5);
            }
            let seconds = tape.record(test.run(1)).unwrap()[799][0] / 0.05;
            assert!(tick < 59 || (seconds - expected).abs() < 0.01, "{seconds}");
        }
    }
}
