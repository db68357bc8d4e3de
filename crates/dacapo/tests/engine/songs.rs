//! The tracker, and the notation that its scores are written in.

use dacapo::prelude::*;
use dacapo_audio::song::{self, compile};
use dacapo_micro::tracker::{Fault, Oscillator, Tracker};

use crate::scenes::{refusal, with_files};
use crate::sound_files::rendered;
use crate::sounds::*;

/// The first voice on each of the first ticks.
fn voice(text: &str, ticks: usize) -> Vec<Oscillator> {
    song::rows(&compile(text).unwrap().into()).unwrap().take(ticks).map(|row| row.unwrap().voices[0].2).collect()
}

fn notes(text: &str, ticks: usize) -> String {
    let rows = song::rows(&compile(text).unwrap().into()).unwrap().take(ticks);
    rows.filter_map(|row| row.unwrap().voices[0].1).map(song::note_name).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_notation_compiles_to_the_formats_bytes() {
    assert_eq!(
        compile("effect: tempo 22 volume 110 slide pitch -50 E5/11").unwrap(),
        b"\x00\x72\x16\x74\x6e\x91\x01\xce\x29\x4a\x61"
    );
    assert_eq!(compile("effect: -/33 -/300 bytes 7302").unwrap(), b"\x00\x85\x20\x95\x01\x2b\x73\x02\x61");
    let typed = compile("\u{20}# A comment: here\r\nTEMPO 30\r\n\r\nPulse1 :\tc#4/2, | Db4 # two\r").unwrap();
    assert_eq!(typed, compile("pulse1: tempo 30 C#4/2 C#4").unwrap());
}

#[test]
fn patterns_repeat_transpose_nest_and_loop() {
    let patterns = "pattern up: C4/1 E4\npattern gap: G4/1 .\npattern both: up up+12\n";
    assert_eq!(notes(&format!("{patterns}pulse1: up*2 both-1 gap+2"), 99), "C4 E4 C4 E4 B3 D#4 B4 D#5 A4 .");
    assert_eq!(notes(&format!("{patterns}pulse1: D2/1 loop up\npulse2: -/3"), 7), "D2 C4 E4 C4 E4 C4 E4");
    let size = |calls: &str| compile(&format!("pattern a: {}\npulse1: {calls}", "C4 ".repeat(50))).unwrap().len();
    assert_eq!(size("a a+5") - size("a"), 6, "a transposed pattern isn't stored again");
}

#[test]
fn each_effect_moves_what_it_names() {
    let volumes = |commands: &str| {
        voice(&format!("pulse1: volume 20 {commands} A4/9"), 5).iter().map(|voice| voice.volume).collect::<Vec<_>>()
    };
    let pitches = |commands: &str| {
        voice(&format!("pulse1: {commands} A4/9"), 5).iter().map(|voice| voice.increment).collect::<Vec<_>>()
    };
    assert_eq!([volumes("fade 8"), volumes("slide volume 3 every 2")], [[20, 12, 4, 0, 0], [20, 20, 23, 23, 26]]);
    assert_eq!([volumes("lfo volume 2 every 2"), volumes("fade 8 fade off")], [[20, 18, 16, 18, 20], [20; 5]]);
    assert_eq!(
        [pitches("arpeggio 4 7"), pitches("arpeggio 12 every 2")],
        [[1802, 2271, 2700, 1802, 2271], [1802, 1802, 3604, 3604, 1802]]
    );
    assert_eq!(
        [pitches("glide down"), pitches("glide up every 3")],
        [[1802, 1701, 1606, 1515, 1430], [1802, 1802, 1802, 1909, 1909]]
    );
    assert_eq!([pitches("cut 2"), pitches("cut 2 cut off")], [[1802, 1802, 0, 0, 0], [1802; 5]]);
    let buzz = song::trace(&compile("noise: buzz C2 A4/9").unwrap().into()).unwrap();
    assert!(buzz.contains("\n0,3,0,1802,127,25,1\n") && buzz.contains("\n1,3,0,268,127,25,1\n"));
}

#[test]
fn an_instrument_sounds_the_same_after_any_other_and_at_any_depth() {
    let text = "instrument a: volume 9 duty 30 fade 1 cut 1\ninstrument b: volume 50\npattern x: b A4/3\npattern y: x\npulse1: a C4/1 y";
    assert_eq!(voice(text, 4)[1..], [Oscillator { volume: 50, duty: 127, increment: 1802 }; 3]);
}

#[test]
fn a_song_plays_at_its_pitch_and_tempo_and_loops_for_ever() {
    let text = "tempo 20\npulse1: volume 96 C4/10 loop A4/20";
    let once = rendered("a.song", text);
    assert_eq!(once.len(), 72_000 + 24);
    assert!(once == rendered("a.atm", compile(text).unwrap()));
    let heard = after(&mut with_files([("a.song", text)]).test(), 300, |world| world.music("a"));
    assert!((measure(&heard[192_000..], 439.94).0 - 0.159).abs() < 0.002);
}

#[test]
fn an_effect_borrows_a_voice_at_its_own_tempo_and_hands_it_back() {
    let (mut tracker, mut heard) = (Tracker::default(), Vec::new());
    tracker.play_music(compile("tempo 100\npulse2: volume 40 C4/1 D4 E4 F4 G4 A4 B4").unwrap()).unwrap();
    for slot in 0..140 {
        if slot == 10 {
            tracker.play_effect(compile("effect: tempo 50 volume 90 C6/1 D6").unwrap(), 1).unwrap();
        }
        tracker.slot().unwrap();
        let voice = (tracker.oscillators[1].volume, tracker.oscillators[1].increment);
        heard.extend(heard.last().is_none_or(|(_, last)| *last != voice).then_some((slot, voice)));
    }
    assert_eq!(
        heard,
        [(0, (40, 1072)), (10, (90, 4286)), (50, (90, 4811)), (90, (40, 1606)), (100, (40, 1802)), (120, (40, 2023))]
    );
    tracker.set_paused(true);
    assert!((0..999).all(|_| tracker.slot().is_ok() && tracker.sample() == 0) && tracker.music.is_playing());
    assert_eq!(tracker.play_music(vec![0, 0x61]), Err(Fault::Format));
}

#[test]
fn a_malformed_score_is_refused_and_no_bytes_hang_the_player() {
    for (score, expected) in [
        (&b""[..], "the score is cut off"),
        (b"\x00\x40\x91\x01", "on tick 1: the score is cut off"),
        (b"\x01\x04\0\0\0\0", "the score's first byte must be 3 for music, or 0 or 2 for an effect"),
        (b"\x02\x01\x04\x00\x82\x07\x61", "on tick 0: the score has no pattern 7"),
        (b"\x03\x01\x09\x00\x04\0\0\0\0\x80\x00\x61", "on tick 0: the score goes round without ever waiting"),
        (b"\x00\x72\x00\x40\x61", "on tick 0: the score's tempo becomes 0"),
    ] {
        assert_eq!(refusal(with_files([("a.atm", score)])), format!("a.atm: {expected}"));
    }
    let (mut random, mut faults) = (Random::new(2), 0);
    for _ in 0..2000 {
        let mut score =
            compile("pattern a: lfo duty 9 C4/1 .\npattern b: a*3 a+2\npulse1: loop b*2\nnoise: loop fade 1 a")
                .unwrap();
        for _ in 0..3 {
            let at = random.range(0..score.len() as u32) as usize;
            score[at] = random.range(0..256u32) as u8;
        }
        let mut tracker = Tracker::default();
        let played = tracker.play_music(score).and_then(|()| (0..200).try_for_each(|_| tracker.tick_music()));
        faults += u32::from(played.is_err());
        assert!(played.is_ok() || (!tracker.music.is_playing() && tracker.sample() == 0));
    }
    assert!((100..1900).contains(&faults), "{faults}");
}

#[test]
fn a_mistake_in_a_song_names_its_line() {
    for (text, expected) in [
        ("pulse1:\n\nC4 E7", "line 3: E7 is out of range here; notes go from C2 to D7"),
        ("pattern verse: C4\npulse1: vers", "line 2: there is no note, command or pattern \"vers\""),
        ("pulse1: volume\n40", "line 1: volume must be a number from 0 to 127, not \"\""),
        ("pattern a: C4 a\npulse1: a", "line 1: a is called 3 deep, and calls can go 2 deep"),
        ("pulse4: C4", "line 1: there is no heading \"pulse4\""),
        ("pattern C4: D4", "line 1: \"C4\" can't be a name"),
        ("pulse1: C4\npulse1: D4", "line 2: there is already one called \"pulse1\""),
        ("pulse1: loop", "on tick 0: the score goes round without ever waiting"),
        ("", "it plays nothing"),
    ] {
        let said = refusal(with_files([("a.song", text)]));
        assert!(said.starts_with(&format!("a.song: {expected}")), "{said}");
    }
}

#[test]
fn a_rest_is_silent_and_only_a_song_with_a_loop_mark_loops() {
    let mut tracker = Tracker::default();
    tracker.play_music(compile("tempo 100\npulse1: volume 40 C4/1 ./9").unwrap()).unwrap();
    let levels = [1, 20].map(|slots| {
        (0..slots).for_each(|_| tracker.slot().unwrap());
        tracker.sample().abs()
    });
    assert_eq!(levels, [40, 0]);
    let loops = |song| dacapo_micro::tracker::loops(compile(song).unwrap());
    assert!(loops("pulse1: volume 9 C4 loop D4") && !loops("pulse1: volume 9 C4"));
}
