//! Importing sound files and recipes. The tones in `files/` are 12 s of 250 Hz at 8 kHz, encoded by FFmpeg.

use dacapo::prelude::*;
use dacapo::{Decoder, Format, Frame};
use dacapo_audio::recipe::PRESETS;

use crate::scenes::{refusal, with_files};
use crate::sounds::*;

const TONES: [(&str, &[u8]); 4] = [
    ("a.ogg", include_bytes!("../files/tone.ogg")),
    ("a.FLAC", include_bytes!("../files/tone.flac")),
    ("a.mp3", include_bytes!("../files/tone.mp3")),
    ("a.m4a", include_bytes!("../files/tone.m4a")),
];

/// A file played once.
pub fn rendered(path: &str, bytes: impl Into<Vec<u8>>) -> Vec<Frame> {
    let library = dacapo_assets::Library::open(Assets::default().with(path, bytes.into()), default());
    library.check().unwrap();
    let mut all = Vec::<Frame>::new();
    dacapo_audio::play_once(library.sounds.values().next().unwrap(), |frames| {
        all.extend(frames);
        Ok(())
    })
    .unwrap();
    all
}

#[test]
fn each_codec_gives_its_exact_length_loops_without_a_gap_and_resumes_in_phase() {
    for (path, bytes) in TONES {
        assert_eq!(rendered(path, bytes).len(), 12 * 48_000, "{path}");
        let mut test = with_files([(path, bytes)]).test();
        let mut heard = after(&mut test, 611, |world| world.music("a"));
        let save = test.save().unwrap();
        heard.extend(test.listen(200));
        let (amplitude, error) = measure(&heard[48_000..13 * 48_000], 250.0);
        assert!((amplitude - 0.5).abs() < 0.03 && error < -25.0, "{path}: {amplitude}, {error} dB");

        test.load(&save).unwrap();
        let again = test.listen(60);
        let apart =
            again[4000..].iter().zip(&heard[611 * 800 + 4000..]).map(|(a, b)| (a[0] - b[0]).abs()).fold(0.0, f32::max);
        assert!(apart < 0.04, "{path}: {apart}");
    }
}

#[test]
fn an_oggs_loop_tags_are_kept_to() {
    let mut test = with_files([("a.ogg", &include_bytes!("../files/looped.ogg")[..])]).test();
    let heard = after(&mut test, 15 * 60, |world| world.music("a"));
    let (amplitude, error) = measure(&heard[10 * 48_000..], 250.0);
    assert!(measure(&heard[..48_000], 100.0).0 > 0.45 && amplitude > 0.45 && error < -35.0, "{amplitude}, {error} dB");
}

#[test]
fn odd_wavs_play_as_they_were_meant() {
    let mut piped = wav(48_000, [0.25, f32::NAN, -0.25], &[]);
    [4, 40].into_iter().for_each(|at| piped[at..at + 4].fill(0xff));
    assert_eq!(
        rendered("a.wav", piped).iter().map(|frame| level(&[*frame])[0]).collect::<Vec<_>>(),
        [0.25, 0.0, -0.25]
    );
    let body =
        [chunk(b"fmt ", &[0x1_0001, 48_000, 192_000, 0x18_0004]), chunk(b"data", &[0x40_0001, 0xc0_0001])].concat();
    let recorded = rendered("a.wav", [b"RIFF\x2c\0\0\0WAVE", &body[..]].concat());
    assert_eq!([level(&recorded[..1]), level(&recorded)], [[0.5; 2], [-0.5; 2]]);
}

#[test]
fn a_damaged_sound_is_refused_with_its_cause_and_never_panics() {
    let whole = wav(8000, sine(8000, 100.0, 12.0), &[]);
    assert_eq!(refusal(with_files([("a.wav", &whole[..300_000])])), "a.wav: the sound is cut off");
    assert_eq!(refusal(with_files([("a.wav", wav(8000, [], &[]))])), "a.wav: it holds no sound");
    assert_eq!(
        refusal(with_files([("a.wav", &whole[..]), ("a.ogg", TONES[0].1)])),
        r#"a.ogg and a.wav are both the sound "a"; rename one"#
    );
    let mut random = Random::new(1);
    for (path, bytes) in TONES {
        for round in 0..40 {
            let mut bytes = bytes
                [..if round % 2 == 0 { bytes.len() } else { random.range(1..bytes.len() as u32) as usize }]
                .to_vec();
            let at = random.range(0..bytes.len().min(if round % 4 == 0 { 200 } else { usize::MAX }) as u32) as usize;
            bytes[at] ^= 0x55;
            match with_files([(path, bytes)]).setup(|world| world.music("a")).try_test() {
                Ok(mut test) => _ = test.try_run(2),
                Err(error) => assert!(error.to_string().starts_with(path), "{error}"),
            }
        }
    }
}

/// An hour of a steady level.
struct Drone(u32);

impl Decoder for Drone {
    fn format(&self) -> Format {
        Format { rate: 1000, ..default() }
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> dacapo::Result<bool> {
        frames.extend([[0.25, -0.25]; 1000].iter().filter(|_| self.0 > 0));
        self.0 = self.0.saturating_sub(1);
        Ok(self.0 > 0)
    }
}

#[test]
fn a_games_own_decoder_plays_in_memory_that_does_not_grow_with_its_length() {
    let most = [60, 60, 3600].map(|seconds| {
        let play = || {
            let mut test = Game::new("Test").sound("drone", move || Ok(Drone(seconds))).test();
            assert_eq!(level(&after(&mut test, 10, |world| world.music("drone"))), [0.25, -0.25]);
            test.run(600);
        };
        allocation_counter::measure(play).bytes_max
    });
    assert_eq!(most[1], most[2]);
}

#[test]
fn each_preset_is_at_its_level_and_starts_and_ends_in_silence() {
    for (name, _) in PRESETS {
        let heard = rendered("a.sound.toml", format!("preset = {name:?}"));
        let ends = peak(&[heard[0], heard[heard.len() - 1]]);
        assert!((peak(&heard) - 0.5).abs() < 0.001 && ends < 0.001, "{name}: {ends}");
        assert!(heard == rendered("a.sound.toml", format!("\u{feff}preset = {name:?}\r\n")), "{name}");
    }
}

#[test]
fn a_recipe_shapes_its_layers() {
    let layer = |keys: &str| rendered("a.sound.toml", format!("[[layer]]\nlength = 1\nrelease = 0\n{keys}"));
    let ratio = |keys: &str, hertz: f64, to: f64| {
        let heard = layer(keys);
        (measure(&heard[12_000..36_000], hertz).0 / measure(&heard[12_000..36_000], to).0 * 20.0).round() / 20.0
    };
    assert!(measure(&layer("hz = \"A5\"")[12_000..36_000], 880.0).1 < -50.0);
    assert_eq!(ratio("hz = 200\nharmonics = [1, 0, 0.25]", 600.0, 200.0), 0.25);
    assert_eq!(
        ["triangle", "square", "saw"].map(|wave| ratio(&format!("wave = {wave:?}\nhz = 200"), 400.0, 200.0)),
        [0.0, 0.0, 0.5]
    );
    assert_eq!(ratio("hz = 200\nharmonics = [1, 1]\nlowpass = 200", 400.0, 200.0), 0.35);
    assert_eq!(ratio("hz = 200\nharmonics = [1, 1]\neq = [{ hz = 400, gain = -20, q = 20 }]", 400.0, 200.0), 0.1);
    assert_eq!(ratio("hz = 1000\ntremolo = { hz = 100, depth = 1 }", 1100.0, 1000.0), 0.5);
    assert_eq!(ratio("hz = 1000\nfm = { ratio = 0.1, depth = 1 }", 1100.0, 1000.0), 0.6);
    assert_eq!(ratio("hz = [300, 600]\nsteps = true", 600.0, 300.0), 1.0);
    assert!(measure(&layer("hz = [250, 1000]")[23_760..24_240], 500.0).1 < -25.0, "a sweep is even in pitch");

    let shaped = layer("attack = 0.1\ndecay = 0.2\nsustain = 0.4");
    assert_eq!([2400, 4800, 24_000].map(|at| (peak(&shaped[at - 60..at + 60]) * 20.0).round()), [5.0, 10.0, 4.0]);
    assert_eq!(rendered("a.sound.toml", "stretch = 2\n[[layer]]\nstart = 0.25\nlength = 0.5").len(), 72_000);
    let hum = rendered("a.sound.toml", "loop = true\n[[layer]]\nhz = 93.3\nlength = 1");
    assert!(steepest(&hum.repeat(2)) < 0.01);
}

#[test]
fn a_mistake_in_a_recipe_names_its_line() {
    for (text, expected) in [
        ("\npreset = \"con\"", "line 2: there is no preset \"con\""),
        ("[[layer]]\nlength = 99", "line 2: this must be from 0.001 to 30"),
        ("[[layer]]\nlength = 1\nhz = \"H2\"", "line 3: \"H2\" isn't a note"),
        ("[[layer]]\nlength = 1\nlopass = 3", "line 3: unknown field `lopass`"),
        ("volume = -3", "it has no preset or [[layer]], and no sound file has its name"),
    ] {
        let said = refusal(with_files([("a.sound.toml", text)]));
        assert!(said.starts_with(&format!("a.sound.toml: {expected}")), "{said}");
    }
}
