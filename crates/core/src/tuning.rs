//! Numbers that can be changed while the game is played.

use std::ops::RangeInclusive;

use dacapo_macros::{data, verbs};

use crate::facts::AssetId;
use crate::stored::{self, Kept};
use crate::{Error, Event, World};

/// What [`Event::Tune`] has set, in order of name.
#[data(name = "dacapo.Tuned")]
#[derive(Default)]
struct Tuned(Vec<(String, f32)>);

/// The name under which a [`Start`](crate::Start) hands them to a new run.
pub(crate) const TUNED: &str = "dacapo.Tuned";

#[verbs(world)]
impl World {
    /// A number with a slider in the overlay: as the slider has set it, or else as `assets/tuning.toml` does, or else `usual`.
    ///
    /// Ask for it when it is needed rather than keeping a copy, and a change shows at once.
    pub fn tune(&self, name: &str, usual: f32, range: RangeInclusive<f32>) -> f32 {
        let (id, (least, most)) = (AssetId::tuning(name), (*range.start(), *range.end()));
        if let Some(probe) = &self.rules.probe {
            probe.meet(id, name, usual, &range);
        }
        let kept = self.rules.facts.tuning.get(id).copied();
        let settled = kept.unwrap_or(usual);
        if !range.contains(&settled) {
            let place = if kept.is_some() { "tuning.toml" } else { "the code" };
            self.report(Error::new(format!(
                "{place} has {name:?} as {settled}, outside its range of {least} to {most}"
            )));
        }
        let tuned = self.tuned().iter().find(|(other, _)| other == name);
        tuned.map_or(settled, |(_, value)| *value).max(least).min(most)
    }
}

impl World {
    /// The numbers that input has changed, by name.
    #[inline]
    pub fn tuned(&self) -> &[(String, f32)] {
        self.value::<Tuned>().map_or(&[], |tuned| &tuned.0)
    }

    pub(crate) fn set_tuned(&mut self, name: &str, value: Option<f32>) {
        let Tuned(all) = self.value_mut();
        all.retain(|(other, _)| other != name);
        if let Some(value) = value.filter(|value| value.is_finite() && all.len() < crate::probe::Probe::MOST_KNOBS) {
            all.insert(all.partition_point(|(other, _)| other.as_str() < name), (name.into(), value));
        }
    }

    /// The events that would tune `run` as this world is.
    pub(crate) fn tuning_for<'a>(&'a self, run: &'a Self) -> impl Iterator<Item = Event> + 'a {
        let reset = run.tuned().iter().filter(|(name, _)| self.tuned().iter().all(|(own, _)| own != name));
        let set = self.tuned().iter().filter(|entry| !run.tuned().contains(entry));
        (reset.map(|(name, _)| Event::Tune(name.clone(), None)))
            .chain(set.map(|(name, value)| Event::Tune(name.clone(), Some(*value))))
    }

    /// Adds this world's tuning to what a new run starts with, so that its setup has it too.
    pub(crate) fn hand_on_tuning(&self, kept: &mut Kept) {
        let tuned = Some(self.tuned()).filter(|tuned| !tuned.is_empty());
        kept.extend(tuned.and_then(|tuned| Some((TUNED.into(), stored::write(&tuned).ok()?))));
    }

    pub(crate) fn take_tuning(&mut self, kept: &Kept) {
        let tuned = kept.get(TUNED).and_then(|text| stored::from_text::<Vec<(String, f32)>>(text).ok());
        tuned.iter().flatten().for_each(|(name, value)| self.set_tuned(name, Some(*value)));
    }
}
