//! From a song as a whole to the kind of planet that it makes.

use dacapo::libm;
use dacapo::prelude::*;

/// What grows where each band is the one that moves the ground.
pub const FLORA: [&str; Moment::BANDS] =
    ["flora/cap", "flora/horn", "flora/fern", "flora/pipes", "flora/fork", "flora/bell", "flora/fork", "flora/pipes"];

#[data]
#[derive(Default)]
pub struct Looks {
    /// The ground's colour, in degrees, and how strong it is.
    pub hue: f32,
    pub vividness: f32,
    /// The core's colour.
    pub core: f32,
    /// From 0 for rolling hills to 1 for crags.
    pub roughness: f32,
    /// The resting height of each knot, from -1 to 1: the song's loudness, from its start round to its end.
    pub relief: Vec<f32>,
    /// The two kinds of plant.
    pub flora: [usize; 2],
    pub moons: u8,
}

impl Looks {
    pub fn of(song: &Analysis) -> Self {
        let (overview, ticks) = (song.overview(), song.length().0);
        let (usual, silent) = (overview.usual, overview.usual.intensity == 0.0);
        let octaves = if silent { -2.0 } else { libm::log2f(usual.brightness.max(100.0) / 2400.0) };
        let tempo = overview.tempo.unwrap_or(70.0);
        let hue = 182.0 - (tempo - 83.0) * 3.9 + octaves * 45.0;
        let roughness = ((tempo - 80.0) / 100.0 + octaves * 0.4 + 0.1).clamp(0.0, 1.0);

        let knots = 2 * (lerp(9.0, 24.0, roughness) as u32);
        let stretch = |knot: u32| {
            (0..64)
                .map(move |part| Ticks((u64::from(ticks) * u64::from(knot * 64 + part) / u64::from(knots * 64)) as u32))
        };
        let loudness = |knot| stretch(knot).map(|time| song.at(time).intensity).sum::<f32>() / 64.0;
        let relief = (0..knots).map(|knot| ((loudness(knot) - usual.intensity) * 3.0).clamp(-1.0, 1.0)).collect();

        let presence = |band: &usize| usual.bands[*band] * overview.balance[*band];
        let strongest =
            |bands: std::ops::Range<usize>| bands.max_by(|a, b| presence(a).total_cmp(&presence(b))).unwrap_or(0);
        let bass = (0..3).map(|band| presence(&band)).sum::<f32>()
            / (0..Moment::BANDS).map(|band| presence(&band)).sum::<f32>().max(0.01);
        let onsets = song.moments().take(Ticks::seconds(600.0).0 as usize).filter(|moment| moment.onset > 0.0).count();
        Self {
            hue,
            vividness: if silent { 0.12 } else { 0.66 },
            core: hue + lerp(-70.0, 90.0, (bass * 3.0).min(1.0)),
            roughness,
            relief,
            flora: [strongest(0..3), 3 + (roughness * 2.9) as usize],
            moons: (onsets as f32 / (overview.seconds as f32).clamp(1.0, 600.0) * 0.6).min(4.0) as u8,
        }
    }

    /// The ground's colour, at a lightness from 0 to 1.
    pub fn ground(&self, light: f32) -> Color {
        Color::hsv(self.hue, self.vividness * (1.0 - light * light * 0.55), light)
    }

    pub fn glow(&self) -> Color {
        Color::hsv(self.core, self.vividness * 0.85, 1.0)
    }

    pub fn air(&self) -> Color {
        Color::hsv(self.hue + 22.0, self.vividness * 0.9, 1.0)
    }
}
