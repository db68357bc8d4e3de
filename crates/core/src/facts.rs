//! What a tick may know of the assets: names, sizes, pivots and frame times, but never pixels.

use std::fmt;

use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{Error, Rect, Result, Ticks};

/// A stable hash of an asset's kind and name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AssetId(u64);

impl AssetId {
    /// No asset.
    pub const NONE: Self = Self(0);

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// The id of the image called `name`.
    #[inline]
    pub fn image(name: &str) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), 1))
    }

    /// The id of the animation called `name`.
    #[inline]
    pub fn animation(name: &str) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), 2))
    }
}

/// The facts about an image.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ImageFacts {
    /// The untrimmed size in logical units.
    pub size: Vec2,
    /// The point that sits at a sprite's position, as a fraction of the size.
    pub pivot: Vec2,
}

impl ImageFacts {
    /// Those of the stand-in that is shown for an unknown image.
    pub const STAND_IN: Self = Self { size: Vec2::splat(32.0), pivot: Vec2::splat(0.5) };

    pub(crate) fn extent(self, pivot: Option<Vec2>) -> Rect {
        let min = -self.size * pivot.unwrap_or(self.pivot);
        Rect { min, max: min + self.size }
    }
}

/// The facts about an animation.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AnimationFacts {
    /// Each frame's image, and how long it shows. Never empty.
    pub frames: Vec<(AssetId, Ticks)>,
}

impl AnimationFacts {
    /// How long it takes to play once.
    pub fn length(&self) -> Ticks {
        Ticks(self.frames.iter().map(|(_, time)| time.0.max(1)).fold(0, u32::saturating_add))
    }
}

/// The facts about all of a game's assets. They don't depend on the display's density or on packing.
#[derive(Clone, Debug)]
pub struct Facts {
    /// The images.
    pub images: Catalog<ImageFacts>,
    /// The animations.
    pub animations: Catalog<AnimationFacts>,
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            images: Catalog::new("image", AssetId::image),
            animations: Catalog::new("animation", AssetId::animation),
        }
    }
}

impl Facts {
    /// Changes whenever anything that a tick could notice changes.
    pub fn fingerprint(&self) -> u64 {
        crate::hash::of(&(self.images.sorted(), self.animations.sorted()))
    }
}

/// The assets of one kind, by name.
#[derive(Clone)]
pub struct Catalog<T> {
    kind: &'static str,
    id: fn(&str) -> AssetId,
    entries: FxHashMap<AssetId, (String, T)>,
}

impl<T> Catalog<T> {
    fn new(kind: &'static str, id: fn(&str) -> AssetId) -> Self {
        Self { kind, id, entries: FxHashMap::default() }
    }

    /// Adds or replaces the asset called `name`.
    pub fn insert(&mut self, name: &str, facts: T) -> AssetId {
        let id = (self.id)(name);
        self.entries.insert(id, (name.into(), facts));
        id
    }

    /// The facts about an asset.
    #[inline]
    pub fn get(&self, id: AssetId) -> Option<&T> {
        self.entries.get(&id).map(|(_, facts)| facts)
    }

    /// The name of an asset.
    pub fn name(&self, id: AssetId) -> Option<&str> {
        self.entries.get(&id).map(|(name, _)| name.as_str())
    }

    /// Every asset, in order of name.
    pub fn sorted(&self) -> Vec<(&str, &T)> {
        let mut all: Vec<_> = self.entries.values().map(|(name, facts)| (name.as_str(), facts)).collect();
        all.sort_unstable_by_key(|(name, _)| *name);
        all
    }

    /// The asset called `name`, or an error that offers the nearest names.
    pub fn named(&self, name: &str) -> Result<&T> {
        self.get((self.id)(name))
            .ok_or_else(|| Error::unknown(self.kind, name, self.entries.values().map(|(name, _)| name.as_str())))
    }
}

impl<T: fmt::Debug> fmt::Debug for Catalog<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.sorted()).finish()
    }
}
