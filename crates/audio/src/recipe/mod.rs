//! `NAME.sound.toml`: an effect, described.

mod synthesis;
mod values;

use dacapo_core::{Decibels, Error, Result, Semitones};
use serde::Deserialize;

use self::values::{Curve, Within};
use crate::{Levels, RATE, Sound};

/// The longest recipe, in seconds.
const LONGEST: f32 = 30.0;

type Seconds = Within<0, 30_000>;
type Level = Within<-100_000, 24_000>;
type Share = Within<0, 1000>;

/// Each preset's name and recipe.
pub const PRESETS: [(&str, &str); 10] = [
    ("blip", include_str!("presets/blip.toml")),
    ("click", include_str!("presets/click.toml")),
    ("coin", include_str!("presets/coin.toml")),
    ("explosion", include_str!("presets/explosion.toml")),
    ("hit", include_str!("presets/hit.toml")),
    ("hurt", include_str!("presets/hurt.toml")),
    ("jump", include_str!("presets/jump.toml")),
    ("laser", include_str!("presets/laser.toml")),
    ("powerup", include_str!("presets/powerup.toml")),
    ("whoosh", include_str!("presets/whoosh.toml")),
];

/// The layers of an effect, and what is done to their mix.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// The one of the [`PRESETS`] whose layers it starts with.
    pub preset: Option<String>,
    /// Its own layers.
    pub layer: Vec<Layer>,
    volume: Level,
    speaker_volume: Option<Level>,
    pitch: Within<-48_000, 48_000>,
    stretch: Option<Within<50, 20_000>>,
    fade_in: Seconds,
    fade_out: Seconds,
    /// Its end is blended into its start.
    #[serde(rename = "loop")]
    looped: bool,
}

/// A tone or a noise, with its filters and envelope.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    #[serde(default)]
    wave: Wave,
    hz: Option<Curve>,
    /// The pitch jumps from each of `hz` to the next.
    #[serde(default)]
    steps: bool,
    #[serde(default)]
    harmonics: Vec<Share>,
    vibrato: Option<Wobble>,
    tremolo: Option<Wobble>,
    fm: Option<Modulator>,
    lowpass: Option<Curve>,
    highpass: Option<Curve>,
    bandpass: Option<Curve>,
    resonance: Option<Within<100, 40_000>>,
    #[serde(default)]
    eq: Vec<Band>,
    #[serde(default)]
    start: Seconds,
    length: Within<1, 30_000>,
    attack: Option<Seconds>,
    #[serde(default)]
    decay: Seconds,
    sustain: Option<Share>,
    release: Option<Seconds>,
    #[serde(default)]
    volume: Level,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    #[default]
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
    Pink,
    Brown,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Wobble {
    hz: Within<0, 2_000_000>,
    depth: Within<0, 48_000>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Modulator {
    ratio: Within<0, 32_000>,
    depth: Within<0, 32_000>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Band {
    hz: Within<20_000, 20_000_000>,
    gain: Within<-48_000, 24_000>,
    q: Option<Within<100, 40_000>>,
}

impl Recipe {
    /// Synthesises it, with its peak at -6 dB before its own volume.
    pub fn sound(&self) -> Result<Sound> {
        let (pitch, stretch) = (Semitones(self.pitch.0).ratio(), self.stretch.map_or(1.0, |stretch| stretch.0));
        let frames = |seconds: f32| (seconds * RATE as f32) as usize;
        let length = self.layer.iter().map(|layer| (layer.start.0 + layer.length.0) * stretch).fold(0.0, f32::max);
        if length > LONGEST
            || self.layer.len() > 32
            || self.layer.iter().any(|layer| layer.harmonics.len().max(layer.eq.len()) > 32)
        {
            return Err(Error::new(format!(
                "a recipe can last {LONGEST} seconds, with 32 layers of 32 harmonics or bands"
            )));
        }
        let work = |layer: &Layer| layer.length.0 * stretch * (1 + layer.harmonics.len() + layer.eq.len()) as f32;
        if self.layer.iter().map(work).sum::<f32>() > 2000.0 {
            return Err(Error::new("its layers, harmonics and bands can last 2,000 seconds in all"));
        }
        let mut mix = vec![0.0; frames(length)];
        for (seed, layer) in (1..).zip(&self.layer) {
            let start = frames(layer.start.0 * stretch).min(mix.len());
            let end = (start + frames(layer.length.0 * stretch)).min(mix.len());
            synthesis::add(layer, seed, (pitch, stretch, self.looped), &mut mix[start..end]);
        }

        let (count, fade_in, fade_out) = (mix.len(), frames(self.fade_in.0), frames(self.fade_out.0));
        let ramp = |at: usize, over: usize| if at < over { at as f32 / over as f32 } else { 1.0 };
        mix.iter_mut()
            .enumerate()
            .for_each(|(at, sample)| *sample *= ramp(at, fade_in) * ramp(count - 1 - at, fade_out));
        if self.looped {
            let tail = mix.split_off(count - count / 5);
            for (at, (sample, end)) in mix.iter_mut().zip(&tail).enumerate() {
                *sample = *sample * ramp(at, tail.len()).sqrt() + end * (1.0 - ramp(at, tail.len())).sqrt();
            }
        }
        let peak = mix.iter().fold(0.0f32, |peak, sample| peak.max(sample.abs()));
        if !(peak > 1e-6 && mix.iter().all(|sample| sample.is_finite())) {
            return Err(Error::new("it makes no sound"));
        }
        let frames: Vec<_> = mix.iter().map(|sample| [sample * 0.5 / peak; 2]).collect();
        let levels = Levels {
            volume: Decibels(self.volume.0),
            speaker_volume: self.speaker_volume.map(|level| Decibels(level.0)),
        };
        Ok(Sound { levels, ..Sound::from_frames(RATE, &frames)? })
    }
}
