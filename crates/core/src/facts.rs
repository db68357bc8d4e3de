//! What a tick may know of the assets: names, sizes, pivots and frame times, but never pixels.

use std::fmt;
use std::sync::Arc;

use compact_str::format_compact;
use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::effects::Program;
use crate::map::{Map, Tile, TileFacts, Tiles, TilesetFacts};
pub use crate::tables::DataFacts;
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
        Self::of(name, 1)
    }

    /// The id of the animation called `name`.
    #[inline]
    pub fn animation(name: &str) -> Self {
        Self::of(name, 2)
    }

    /// The id of the font called `name`.
    pub fn font(name: &str) -> Self {
        Self::of(name, 3)
    }

    /// The id of the sound called `name`.
    pub fn sound(name: &str) -> Self {
        Self::of(name, 7)
    }

    pub(crate) fn map(name: &str) -> Self {
        Self::of(name, 4)
    }

    pub(crate) fn tileset(name: &str) -> Self {
        Self::of(name, 5)
    }

    #[inline]
    pub(crate) fn tuning(name: &str) -> Self {
        Self::of(name, 8)
    }

    pub(crate) fn material(name: &str) -> Self {
        Self::of(name, 9)
    }

    fn phrase(name: &str) -> Self {
        Self::of(name, 10)
    }

    fn group(name: &str) -> Self {
        Self::of(name, 11)
    }

    fn data(name: &str) -> Self {
        Self::of(name, 6)
    }

    #[inline]
    fn of(name: &str, kind: u64) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), kind))
    }
}

/// The facts about an image.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct ImageFacts {
    /// The untrimmed size in logical units.
    pub size: Vec2,
    /// The point that sits at a sprite's position, as a fraction of the size.
    pub pivot: Vec2,
    /// The left, top, right and bottom borders that keep their size when it is resized.
    pub nine_slice: Option<[f32; 4]>,
}

impl ImageFacts {
    /// Those of the stand-in that is shown for an unknown image.
    pub const STAND_IN: Self = Self::centered(Vec2::splat(32.0));

    /// Those of an image with its pivot in the middle.
    pub const fn centered(size: Vec2) -> Self {
        Self { size, pivot: Vec2::splat(0.5), nine_slice: None }
    }

    /// Its box about the pivot, with a sprite's own pivot and size if it has them.
    pub(crate) fn extent(self, pivot: Option<Vec2>, size: Option<Vec2>) -> Rect {
        let size = size.unwrap_or(self.size);
        let min = -size * pivot.unwrap_or(self.pivot);
        Rect { min, max: min + size }
    }
}

/// The facts about an animation.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct AnimationFacts {
    /// Each frame's image, and how long it shows. Never empty.
    pub frames: Vec<(AssetId, Ticks)>,
    /// It stops on its last frame instead of looping.
    pub once: bool,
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
    /// The fonts, of which a tick knows only the names.
    pub fonts: Catalog<()>,
    /// The sounds, of which a tick knows only the names.
    pub sounds: Catalog<()>,
    /// The maps.
    pub maps: Catalog<Arc<Map>>,
    /// The tilesets.
    pub tilesets: Catalog<Arc<TilesetFacts>>,
    /// The game's own data files.
    pub data: Catalog<DataFacts>,
    /// The numbers in `tuning.toml`.
    pub tuning: Catalog<f32>,
    /// The materials, which only drawing uses.
    pub materials: Catalog<Arc<Program>>,
    /// The keys of messages, each with about how many letters it has in the language that it is longest in.
    pub phrases: Catalog<u16>,
    /// Each language's tag and its own name for itself, from the game's default.
    pub languages: Vec<(String, String)>,
    /// The folders whose pixels and sounds are loaded only when they are wanted.
    pub groups: Catalog<()>,
    /// The images and sounds that are in those.
    pub grouped: FxHashMap<AssetId, Arc<str>>,
}

impl Default for Facts {
    fn default() -> Self {
        Self {
            images: Catalog::new("image", AssetId::image),
            animations: Catalog::new("animation", AssetId::animation),
            fonts: Catalog::new("font", AssetId::font),
            sounds: Catalog::new("sound", AssetId::sound),
            maps: Catalog::new("map", AssetId::map),
            tilesets: Catalog::new("tileset", AssetId::tileset),
            data: Catalog::new("data file", AssetId::data),
            tuning: Catalog::new("tuned number", AssetId::tuning),
            materials: Catalog::new("material", AssetId::material),
            phrases: Catalog::new("message", AssetId::phrase),
            languages: Vec::new(),
            groups: Catalog::new("group", AssetId::group),
            grouped: FxHashMap::default(),
        }
    }
}

impl Facts {
    /// Changes whenever anything that a tick could notice changes.
    pub fn fingerprint(&self) -> u64 {
        let Self { images, animations, maps, tilesets, data, tuning, phrases, languages, .. } = self;
        let art = (images.sorted(), animations.sorted(), maps.sorted(), tilesets.sorted());
        crate::hash::of(&(art, data.sorted(), tuning.sorted(), phrases.sorted(), languages))
    }

    #[inline]
    pub(crate) fn tile(&self, tile: Tile) -> Option<(&TilesetFacts, &TileFacts)> {
        let set = self.tilesets.get(tile.tileset)?;
        Some((set, set.tiles.get(&tile.id)?))
    }

    pub(crate) fn unknown_tile(&self, tile: Tile, layer: &Tiles) -> Error {
        let cause = match self.tilesets.name(tile.tileset) {
            Some(name) => format!("the tileset {name:?} has no tile {}", tile.id),
            None => format!(
                "its tileset isn't one of {:?}",
                self.tilesets.sorted().iter().map(|(name, _)| name).collect::<Vec<_>>()
            ),
        };
        Error::about(format!("a tile of the layer {:?} can't be drawn", layer.name()), cause)
    }

    /// How far a layer's tiles can reach outside their cells.
    pub(crate) fn overhang(&self, layer: &Tiles) -> f32 {
        let sets = layer.tilesets().iter().filter_map(|&set| self.tilesets.get(set));
        sets.map(|set| set.overhang(layer.grid.cell)).fold(0.0, f32::max)
    }

    /// The animation that a sprite showing `image` means by `name`: its own file's or folder's, or else the one of that name.
    pub(crate) fn animation_for(&self, image: AssetId, name: &str) -> Result<AssetId> {
        let shown = self.images.name(image).unwrap_or_default();
        let owners = || {
            std::iter::successors(Some(shown), |owner| owner.rsplit_once('/').map(|(parent, _)| parent))
                .filter(|owner| !owner.is_empty())
        };
        let within = owners().map(|owner| AssetId::animation(&format_compact!("{owner}/{name}")));
        within.chain([AssetId::animation(name)]).find(|&id| self.animations.get(id).is_some()).ok_or_else(|| {
            let all = self.animations.sorted();
            let own = owners().find_map(|owner| {
                let names: Vec<_> =
                    all.iter().filter_map(|(name, _)| name.strip_prefix(owner)?.strip_prefix('/')).collect();
                (!names.is_empty())
                    .then(|| Error::new(format!("{owner} has no animation {name:?}; it has {}", names.join(", "))))
            });
            own.unwrap_or_else(|| Error::unknown("animation", name, all.iter().map(|(name, _)| *name)))
        })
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

    /// The facts about the asset with this name, if there is one.
    pub fn find(&self, name: &str) -> Option<&T> {
        self.get((self.id)(name))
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
        self.find(name)
            .ok_or_else(|| Error::unknown(self.kind, name, self.entries.values().map(|(name, _)| name.as_str())))
    }
}

impl<T: fmt::Debug> fmt::Debug for Catalog<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.sorted()).finish()
    }
}
