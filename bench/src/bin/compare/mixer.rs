//! Mixing a second of 44.1 kHz sounds into 48 kHz, each at its own pitch within half an octave.

use std::hint::black_box;
use std::sync::Arc;

use dacapo::prelude::*;
use dacapo::{Decoder, Format, Frame};
use dacapo_assets::{Library, Settings};
use dacapo_audio::{Sound, Tape};
use kira::backend::mock::{MockBackend, MockBackendSettings};
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings};

use crate::{Table, take_turns, time};

const RATE: u32 = 44_100;

struct Noise(Vec<Frame>);

impl Decoder for Noise {
    fn format(&self) -> Format {
        Format { rate: RATE, ..default() }
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> dacapo::Result<bool> {
        let more = !self.0.is_empty();
        frames.append(&mut self.0);
        Ok(more)
    }
}

pub fn run(table: &mut Table) {
    for (voices, stereo) in
        [(8, false), (64, false), (64, true)].into_iter().filter(|_| table.wants("mixer")).collect::<Vec<_>>()
    {
        let mut random = Random::new(1);
        let frames = (0..4 * RATE).map(|_| [(); 2].map(|()| random.range(-0.01..0.01)));
        let frames: Vec<Frame> = frames.map(|[left, right]| [left, if stereo { right } else { left }]).collect();
        let pitches: Vec<f32> = (0..voices).map(|_| random.range(-6.0..6.0)).collect();

        let noise = frames.clone();
        let sound = Sound::from_decoder(move || Ok(Box::new(Noise(noise.clone())))).map(Arc::new);
        let bank = Library::open(default(), Settings { sounds: vec![("noise".into(), sound)], ..default() }).sounds;
        let world = World::clone(&Game::new("Mixer").sound("noise", || Ok(Noise(vec![[0.0; 2]]))).test());
        let mut ours = || {
            let (mut world, mut tape) = (world.clone(), Tape::new(bank.clone()));
            pitches.iter().for_each(|&pitch| world.play_with("noise", Play { pitch: Semitones(pitch), ..default() }));
            let taken = time(|| {
                for _ in 0..60 {
                    world.tick(&Input::NONE);
                    black_box(tape.record(&world).expect("it is in memory"));
                }
            });
            assert_eq!(tape.mixer.voices(), voices);
            taken
        };

        let frames = frames.iter().map(|&[left, right]| kira::Frame::new(left, right)).collect();
        let sound = StaticSoundData { sample_rate: RATE, frames, settings: default(), slice: None };
        let mut theirs = || {
            let backend_settings = MockBackendSettings { sample_rate: 48_000 };
            let settings = AudioManagerSettings { backend_settings, internal_buffer_size: 160, ..default() };
            let mut kira = AudioManager::<MockBackend>::new(settings).expect("it needs no device");
            for &pitch in &pitches {
                kira.play(sound.playback_rate(f64::from(Semitones(pitch).ratio()))).expect("it has room");
            }
            kira.backend_mut().on_start_processing();
            let taken = time(|| (0..300).for_each(|_| kira.backend_mut().process()));
            assert_eq!(kira.main_track().num_sounds(), voices);
            taken
        };
        let [ours, theirs] = take_turns(15, [&mut ours, &mut theirs]);
        let case =
            format!("{voices} {} voices, {:.0}x real time", if stereo { "stereo" } else { "mono" }, 1000.0 / ours);
        table.row("mixer", &case, ours, &[("kira", theirs)], true);
    }
}
