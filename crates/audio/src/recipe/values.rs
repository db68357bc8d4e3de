//! A recipe's numbers, checked as they are read so that an error has its line.

use serde::Deserialize;

/// A number between two bounds, which are in thousandths.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Within<const LOW: i32, const HIGH: i32>(pub f32);

impl<const LOW: i32, const HIGH: i32> TryFrom<f32> for Within<LOW, HIGH> {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        let [low, high] = [LOW, HIGH].map(|bound| bound as f32 / 1000.0);
        (low..=high)
            .contains(&number)
            .then_some(Self(number))
            .ok_or_else(|| format!("this must be from {low} to {high}"))
    }
}

/// A frequency, or several that are passed through evenly in time and in pitch.
#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct Curve(Vec<f32>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "give a frequency such as 440, a note such as \"A4\", or a list of them")]
enum Written {
    Hertz(f32),
    Note(String),
    List(Vec<Curve>),
}

impl TryFrom<Written> for Curve {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let hertz = match written {
            Written::List(list) if list.is_empty() => return Err("the list is empty".into()),
            Written::List(list) => return Ok(Self(list.into_iter().flat_map(|curve| curve.0).collect())),
            Written::Hertz(hertz) => hertz,
            Written::Note(name) => {
                let note = crate::song::note(&name).ok_or_else(|| format!("{name:?} isn't a note such as \"C#4\""))?;
                440.0 * libm::exp2f((note - 34) as f32 / 12.0)
            }
        };
        Within::<1000, 20_000_000>::try_from(hertz).map(|_| Self(vec![hertz]))
    }
}

impl Curve {
    /// Its value a share of the way through.
    pub fn at(&self, share: f32, steps: bool) -> f32 {
        let last = self.0.len() - 1;
        let place = share * (last + usize::from(steps)) as f32;
        let from = self.0[(place as usize).min(last)];
        match self.0.get(place as usize + 1).filter(|_| !steps) {
            Some(to) => from * libm::powf(to / from, place.fract()),
            None => from,
        }
    }
}
