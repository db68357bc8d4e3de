//! Finding sprites by place.

mod area;
mod found;
mod grid;

use std::any::TypeId;
use std::sync::{Mutex, PoisonError};

use dacapo_macros::verbs;
use glam::Vec2;

pub use self::area::Area;
pub use self::found::Found;
use self::grid::{Grid, Item};
use crate::facts::{AssetId, ImageFacts};
use crate::geometry::Pose;
use crate::sprite::{Figure, Geometry, Tag};
use crate::{Me, Rect, SpriteBehavior, SpriteId, SpriteRef, World};

/// In a query, stands for every sprite, whatever its behaviors.
pub struct AnySprite;

/// What a query can look for: the sprites with a type of behavior, or [`AnySprite`].
pub trait Searchable {
    #[doc(hidden)]
    fn behavior() -> Option<TypeId>;
}

impl Searchable for AnySprite {
    fn behavior() -> Option<TypeId> {
        None
    }
}

impl<T: SpriteBehavior> Searchable for T {
    fn behavior() -> Option<TypeId> {
        Some(TypeId::of::<T>())
    }
}

/// A grid for each type that has been searched for, built when first needed. It is derived, so copies start empty.
#[derive(Default)]
pub(crate) struct Indexes(Mutex<Vec<Index>>);

struct Index {
    of: Option<TypeId>,
    grid: Grid,
    /// The epoch of the edits that it was built in, and how much of their log it has taken in.
    epoch: Option<u64>,
    seen: usize,
}

impl Clone for Indexes {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// Gives `search` the grid of a type, and the rows that may have changed since it was built.
    fn with_grid<R>(&self, of: Option<TypeId>, search: impl FnOnce(&Grid, &[u32]) -> R) -> R {
        let mut indexes = self.indexes.0.lock().unwrap_or_else(PoisonError::into_inner);
        let at = indexes.iter().position(|index| index.of == of).unwrap_or_else(|| {
            indexes.push(Index { of, grid: Grid::default(), epoch: None, seen: 0 });
            indexes.len() - 1
        });
        let (index, edits) = (&mut indexes[at], &self.sprites.edits);
        // This balances reading the changed rows on every query against building the grid again.
        let worth_building = 16 + 4 * self.sprites.records.len().isqrt();
        if index.epoch != Some(edits.epoch) || edits.latest - index.seen > worth_building {
            (index.epoch, index.seen) = (Some(edits.epoch), edits.latest);
            let rows = self.rows_with(of).filter(|&row| !edits.ignored || row < self.sprites.before.len());
            index.grid.build(rows.map(|row| {
                // The position is inside the bounds too, so that `nearest` can use them.
                let pose = self.searched_pose(row);
                let bounds = self.area_of(row, pose).bounds();
                Item::new(Rect { min: bounds.min.min(pose.position), max: bounds.max.max(pose.position) }, row)
            }));
        }
        search(&index.grid, &edits.rows[index.seen..])
    }

    /// The rows of the sprites on screen that have a behavior of a type, or of them all.
    fn rows_with(&self, of: Option<TypeId>) -> impl Iterator<Item = usize> {
        let tags = if of.is_none() { &self.sprites.tags[..] } else { &[] };
        let all = tags.iter().enumerate().filter(|(_, tag)| tag.is_alive() && self.states.is_shown(tag.state));
        let typed = of.into_iter().flat_map(|type_id| self.sprites_with(type_id)).map(|id| self.sprites.row(id));
        all.map(|(row, _)| row).chain(typed)
    }

    fn searched_pose(&self, index: usize) -> Pose {
        match self.sprites.edits.ignored {
            true => self.sprites.compose(index, &|index| self.sprites.before[index]),
            false => self.sprites.world_pose(index),
        }
    }

    /// Whether a sprite that was indexed can still be found.
    fn still_counts(&self, index: usize, of: Option<TypeId>, except: SpriteId) -> bool {
        let id = self.sprites.ids[index];
        let tag = self.sprites.tags[index];
        id != except
            && tag.is_alive()
            && self.states.is_shown(tag.state)
            && of.is_none_or(|type_id| self.has_behavior(type_id, id))
    }

    /// A sprite's hitbox if it has one, or else the box of its look, at `pose`.
    #[inline]
    pub(crate) fn area_of(&self, index: usize, pose: Pose) -> Area {
        let (id, tables) = (self.sprites.ids[index], &self.sprites.tables);
        if let Some(hitbox) = tables.hitboxes.get(id) {
            return hitbox.placed(pose);
        }
        let (image, pivot) = (self.sprites.records[index].image, tables.pivots.get(id).copied());
        let figure = (self.sprites.tags[index].flags & Tag::FIGURE != 0).then(|| tables.figures.get(id)).flatten();
        let own = match figure {
            Some(Figure::Shape(shape)) => match shape.geometry {
                Geometry::Circle { radius } => Area::circle(radius).at(shape.extent(pivot).center()),
                _ => shape.extent(pivot).into(),
            },
            Some(Figure::Target(name)) => {
                let size = self.target_named(name).map_or(Vec2::ZERO, |(_, camera)| camera.viewport.size());
                ImageFacts::centered(size).extent(pivot, None).into()
            }
            // Text is measured with the platform's maths and in the player's language, which a tick can't know.
            _ if image == AssetId::NONE => Vec2::ZERO.into(),
            _ => self
                .rules
                .facts
                .images
                .get(image)
                .unwrap_or(&ImageFacts::STAND_IN)
                .extent(pivot, tables.sizes.get(id).copied())
                .into(),
        };
        own.placed(pose)
    }

    fn sorted(&self, mut found: Found) -> Found {
        found.0.sort_unstable_by_key(|&id| self.sprites.row(id));
        found.0.dedup();
        found
    }

    fn search_area(&self, of: Option<TypeId>, area: Area, except: SpriteId) -> Found {
        let mut found = Found::new();
        if of.is_some_and(|type_id| self.behaviors.column_of(type_id).is_none()) {
            return found;
        }
        let mut try_row = |row: u32| {
            let index = row as usize;
            if self.area_of(index, self.searched_pose(index)).meets(&area) && self.still_counts(index, of, except) {
                found.0.push(self.sprites.ids[index]);
            }
        };
        self.with_grid(of, |grid, changed| {
            grid.search(area.bounds(), &mut try_row);
            changed.iter().copied().for_each(try_row);
        });
        self.sorted(found)
    }

    fn search_near(&self, of: Option<TypeId>, point: Vec2, within: f32, except: SpriteId) -> Option<SpriteId> {
        let mut best: Option<(f32, usize)> = None;
        let try_row = |row: u32, best: &mut Option<(f32, usize)>| {
            let index = row as usize;
            let distance = self.searched_pose(index).position.distance(point);
            if distance <= within
                && best.is_none_or(|best| (distance, index) < best)
                && self.still_counts(index, of, except)
            {
                *best = Some((distance, index));
            }
        };
        self.with_grid(of, |grid, changed| {
            changed.iter().for_each(|&row| try_row(row, &mut best));
            let mut reach = grid.cell.min(within);
            loop {
                let read_all = grid.search(Rect { min: point, max: point }.grown(reach), |row| try_row(row, &mut best));
                // Anything nearer than the best so far lies within its distance.
                let enough = best.map_or(within, |(distance, _)| distance * 1.001);
                if reach >= enough || reach.is_infinite() {
                    break;
                }
                reach = if read_all { enough } else { enough.min(reach * 2.0) };
            }
        });
        best.map(|(_, index)| self.sprites.ids[index])
    }
}

#[verbs(world)]
impl World {
    /// The sprites with a `T` that overlap `area`, oldest first. Replays depend on this order.
    ///
    /// While behaviors tick, queries see the sprites that were there at the tick's start, where they were then, so
    /// the answer doesn't depend on who has moved yet. In the setup, a change of state, `end` and between ticks,
    /// they see the world as it is. States that aren't on screen are left out. Layers make no difference.
    pub fn overlapping<T: Searchable>(&self, area: impl Into<Area>) -> Found {
        self.search_area(T::behavior(), area.into(), SpriteId::NONE)
    }

    /// All the sprites with a `T`, oldest first. States that aren't on screen are left out.
    pub fn all<T: Searchable>(&self) -> Found {
        self.sorted(self.rows_with(T::behavior()).map(|row| self.sprites.ids[row]).collect())
    }
}

impl World {
    /// The sprite with a `T` whose position is nearest to `point`, and at most `within` away; of equals, the oldest.
    ///
    /// It sees what [`overlapping`](Self::overlapping) sees.
    pub fn nearest<T: Searchable>(&self, point: impl Into<Vec2>, within: f32) -> Option<SpriteId> {
        (within >= 0.0).then(|| self.search_near(T::behavior(), point.into(), within, SpriteId::NONE))?
    }
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// Where the sprite can be hit, in its layer: its hitbox, or else the box of its image or shape.
    pub fn area(&self) -> Area {
        self.world.area_of(self.index, self.world.sprites.world_pose(self.index))
    }

    /// The other sprites with a `T` that overlap this one where it is now. See [`World::overlapping`].
    pub fn touching<T: Searchable>(&self) -> Found {
        self.world.search_area(T::behavior(), self.area(), self.id())
    }

    /// The nearest other sprite with a `T`, at most `within` away. See [`World::nearest`].
    pub fn nearest<T: Searchable>(&self, within: f32) -> Option<SpriteId> {
        (within >= 0.0).then(|| self.world.search_near(T::behavior(), self.world_position(), within, self.id()))?
    }
}

impl Me<'_> {
    /// Sets where queries and pointers hit the sprite, relative to its position. It turns and scales with it.
    ///
    /// Without one, an image or shape is hit in its box, and text only at its position.
    pub fn hitbox(&mut self, area: impl Into<Area>) -> &mut Self {
        self.world.sprites.touch(self.index);
        self.world.sprites.tables.hitboxes.insert(self.id, area.into());
        self
    }
}
