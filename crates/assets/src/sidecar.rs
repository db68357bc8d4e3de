//! `NAME.art.toml`: what a file's own format can't say.

use std::collections::BTreeMap;

use dacapo_core::facts::{AnimationFacts, AssetId, ImageFacts};
use dacapo_core::{Error, Filter, Result, Ticks, Vec2, vec2};
use serde::Deserialize;

use crate::files::{self, Reader};
use crate::markup;

pub(crate) const SUFFIX: &str = ".art.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Sidecar {
    #[serde(skip)]
    pub path: String,
    pivot: Option<Pivot>,
    /// Added to the pivot.
    offset: [f32; 2],
    filter: Option<FilterName>,
    nine_slice: Option<Borders>,
    /// Pixels to a logical unit: of the file, or for a drawing of its rasterising beyond the display's.
    density: Option<Positive>,
    pub grid: Option<[u32; 2]>,
    pub margin: u32,
    pub spacing: u32,
    fps: Option<Positive>,
    once: bool,
    pub animations: BTreeMap<String, Animation>,
    pub solid: Frames,
    pub one_way: Frames,
    /// Whether ticks can read a drawing's shapes.
    pub outlines: bool,
    /// A drawing that is only for its outlines has none.
    pub picture: Option<bool>,
    /// For each variant of a drawing, for each element's id, what to change.
    pub variants: BTreeMap<String, BTreeMap<String, toml::Value>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a pivot is [x, y] in pixels from the top left, or center, top, bottom, left, right, top-left, top-right, bottom-left or bottom-right"
)]
enum Pivot {
    Pixels([f32; 2]),
    Named(Side),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Side {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[serde(alias = "centre")]
    Center,
    Right,
    BottomLeft,
    #[serde(alias = "feet")]
    Bottom,
    BottomRight,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum FilterName {
    Nearest,
    Smooth,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "nine_slice is the width of all four borders, or [left, top, right, bottom]")]
enum Borders {
    All(f32),
    Each([f32; 4]),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Positive(pub f32);

impl TryFrom<f32> for Positive {
    type Error = &'static str;

    fn try_from(number: f32) -> Result<Self, Self::Error> {
        (0.01..=1000.0).contains(&number).then_some(Self(number)).ok_or("this must be from 0.01 to 1000")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Animation {
    pub frames: Frames,
    pub fps: Option<Positive>,
    pub once: Option<bool>,
}

/// Numbers of frames or tiles: `[0, 1, 2]`, or `"0-2, 5"`.
#[derive(Default, Deserialize)]
#[serde(try_from = "toml::Value")]
pub(crate) struct Frames(pub Vec<u32>);

impl TryFrom<toml::Value> for Frames {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let [first, last] = [first, last].map(|end| end.trim().parse::<u16>().ok().map(u32::from));
            first.zip(last).map(|(first, last)| {
                if first <= last { (first..=last).collect() } else { (last..=first).rev().collect::<Vec<_>>() }
            })
        };
        let frames = match value {
            toml::Value::Array(numbers) => numbers.iter().map(|number| number.as_integer()?.try_into().ok()).collect(),
            toml::Value::String(ranges) if ranges.len() < 1000 => {
                ranges.split(',').map(range).collect::<Option<Vec<_>>>().map(|ranges| ranges.concat())
            }
            _ => None,
        };
        frames.map(Self).ok_or("give numbers from 0, such as [0, 1, 2] or \"0-2, 5\"")
    }
}

impl Sidecar {
    /// The nearest to the file at `path`: its own, its numbered run's, or one of its folders'.
    pub fn find(path: &str, reader: &mut Reader) -> Result<Self> {
        let (name, is_drawing) = (files::name(path), dacapo_files::extension(path) == "svg");
        let folders = std::iter::successors(Some(name), |name| name.rsplit_once('/').map(|(folder, _)| folder)).skip(1);
        for owner in [name].into_iter().chain(numbered(name).map(|(run, _)| run)).chain(folders) {
            let path = format!("{owner}{SUFFIX}");
            if let Some(sidecar) = reader.optional(&path, markup::toml)? {
                let sidecar = Self { path, ..sidecar };
                // A folder's may be meant for the drawings in it.
                let misplaced = owner == name && !is_drawing && (sidecar.outlines || sidecar.picture.is_some());
                return if misplaced { Err(sidecar.error("only an SVG has outlines")) } else { Ok(sidecar) };
            }
        }
        Ok(Self::default())
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::about(&self.path, cause)
    }

    pub fn filter(&self) -> Option<Filter> {
        self.filter.map(|filter| if matches!(filter, FilterName::Nearest) { Filter::Nearest } else { Filter::Smooth })
    }

    pub fn density(&self) -> f32 {
        self.density.map_or(1.0, |density| density.0)
    }

    /// `own` is in the file's pixels, of which there are `density` to a unit. What this file says overrides it.
    pub fn facts(&self, own: ImageFacts, density: f32) -> Result<ImageFacts> {
        let pivot = match self.pivot {
            None => own.pivot,
            Some(Pivot::Pixels(pixel)) => Vec2::from(pixel) / own.size,
            Some(Pivot::Named(side)) => vec2(f32::from(side as u8 % 3), f32::from(side as u8 / 3)) / 2.0,
        } + Vec2::from(self.offset) / own.size;
        let nine_slice = match self.nine_slice {
            None => own.nine_slice,
            Some(Borders::All(border)) => Some([border; 4]),
            Some(Borders::Each(borders)) => Some(borders),
        };
        let [left, top, right, bottom] = nine_slice.unwrap_or_default();
        if !(vec2(left + right, top + bottom).cmplt(own.size).all() && left.min(top).min(right).min(bottom) >= 0.0) {
            return Err(
                self.error(format!("nine_slice must leave a middle in an image of {} x {}", own.size.x, own.size.y))
            );
        }
        if !pivot.is_finite() {
            return Err(self.error("the pivot isn't a number"));
        }
        Ok(ImageFacts {
            size: own.size / density,
            pivot,
            nine_slice: nine_slice.map(|borders| borders.map(|border| border / density)),
        })
    }

    /// How frames are timed, unless an animation has its own `fps` or `once`.
    pub fn timing(&self, fps: Option<Positive>, once: Option<bool>) -> Timing {
        Timing {
            milliseconds: 1000.0 / fps.or(self.fps).map_or(10.0, |fps| f64::from(fps.0)),
            once: once.unwrap_or(self.once),
        }
    }
}

/// How an animation whose frames are all as long plays.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    milliseconds: f64,
    once: bool,
}

impl Timing {
    pub fn animation(self, frames: impl IntoIterator<Item = AssetId>) -> AnimationFacts {
        AnimationFacts { frames: timed(frames.into_iter().map(|frame| (frame, self.milliseconds))), once: self.once }
    }
}

/// Frames' times from milliseconds. The rounding doesn't add up, and each frame gets at least a tick.
pub(crate) fn timed(frames: impl IntoIterator<Item = (AssetId, f64)>) -> Vec<(AssetId, Ticks)> {
    let (mut elapsed, mut given) = (0.0, 0u32);
    let frames = frames.into_iter().map(|(frame, milliseconds)| {
        elapsed += milliseconds * f64::from(Ticks::PER_SECOND) / 1000.0;
        let ticks = (elapsed.round() as u32).saturating_sub(given).max(1);
        given = given.saturating_add(ticks);
        (frame, Ticks(ticks))
    });
    frames.collect()
}

/// The run that a name is a frame of, and its number: `run_1`, `run1`, `run-01`, `run (1)` and `run/1` are all of `run`.
pub(crate) fn numbered(name: &str) -> Option<(&str, u64)> {
    let name = name.strip_suffix(')').unwrap_or(name);
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let run = stem.trim_end_matches(['_', '-', ' ', '.', '/', '(']);
    Some((run, name[stem.len()..].parse().ok()?)).filter(|_| !run.is_empty())
}
