//! How a developer's tools watch a world run. Nothing here can change a tick.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use crate::World;
use crate::facts::AssetId;

/// Hears which numbers a game tunes, and whose turn it is in a tick.
pub struct Probe {
    /// An open hash table that is only ever added to, so that a look-up takes no lock.
    knobs: Box<[OnceLock<Knob>]>,
    lap: Box<dyn Fn(&'static str) + Send + Sync>,
}

/// What a call of [`World::tune`] said.
#[derive(Clone, Debug)]
pub struct Knob {
    id: AssetId,
    /// Its name.
    pub name: String,
    /// Its value in the code.
    pub usual: f32,
    /// The values that it can have.
    pub range: RangeInclusive<f32>,
}

impl Probe {
    /// The most knobs that it lists.
    pub const MOST_KNOBS: usize = 1024;
    /// Whose time it is when it is neither a behavior's nor a part's.
    pub const ENGINE: &str = "engine";

    /// During a tick, `lap` is told who has been running since it was last called.
    pub fn new(lap: impl Fn(&'static str) + Send + Sync + 'static) -> Self {
        Self { knobs: (0..Self::MOST_KNOBS).map(|_| OnceLock::new()).collect(), lap: Box::new(lap) }
    }

    /// The knobs that have been asked for so far, by name.
    pub fn knobs(&self) -> Vec<&Knob> {
        let mut knobs: Vec<_> = self.knobs.iter().filter_map(OnceLock::get).collect();
        knobs.sort_unstable_by_key(|knob| &knob.name);
        knobs
    }

    pub(crate) fn meet(&self, id: AssetId, name: &str, usual: f32, range: &RangeInclusive<f32>) {
        let (before, from) = self.knobs.split_at((id.bits() % Self::MOST_KNOBS as u64) as usize);
        let knob = || Knob { id, name: name.into(), usual, range: range.clone() };
        from.iter().chain(before).any(|slot| slot.get_or_init(knob).id == id);
    }
}

impl World {
    /// Tells the probe, if there is one, who has been running.
    #[inline]
    pub(crate) fn lap(&self, who: impl FnOnce() -> &'static str) {
        if let Some(probe) = &self.rules.probe {
            (probe.lap)(who());
        }
    }
}
