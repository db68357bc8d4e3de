//! Where sprites live: dense arrays in order of creation, found through generational slots.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::animation::Playing;
use super::edits::Edits;
use super::family::Family;
use super::table::{AnyTable, Table};
use super::tween::{To, Tween};
use super::{Figure, Motion, Sprite, SpriteId};
use crate::Area;
use crate::effects::{Dress, Light};
use crate::geometry::Pose;
use crate::map::Mapped;
use crate::solid::Slider;
use crate::state::StateId;

/// What sorting sprites for drawing needs, kept apart so that a pass over it stays in cache.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct Tag {
    pub depth: i16,
    pub layer: u8,
    pub state: StateId,
    #[serde(skip)]
    pub flags: u16,
}

impl Tag {
    /// Despawned, and waiting for the sweep.
    pub const DYING: u16 = 1;
    /// Swept. The row is a gap until the arrays are compacted.
    pub const GAP: u16 = 2;
    pub const CHILD: u16 = 4;
    pub const FIGURE: u16 = 8;
    /// It has its own pivot or size.
    pub const PIVOT: u16 = 16;
    pub const MAPPED: u16 = 64;
    /// It has had a child.
    pub const PARENT: u16 = 32;
    /// A pool has despawned it.
    pub const RECYCLED: u16 = 128;
    /// It has had a flash, an outline or a material.
    pub const DRESSED: u16 = 256;

    #[inline(always)]
    pub fn is_alive(self) -> bool {
        self.flags & (Self::DYING | Self::GAP) == 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Raised on despawning, so that the id stops matching at once.
    pub generation: u32,
    pub index: u32,
}

#[derive(Default)]
pub(crate) struct Sprites {
    pub records: Vec<Sprite>,
    pub tags: Vec<Tag>,
    pub ids: Vec<SpriteId>,
    /// Poses at the start of the tick. Sprites spawned since then are past its end.
    pub before: Vec<Pose>,
    pub tables: Tables,
    pub edits: Edits,
    pub(super) slots: Vec<Slot>,
    pub(super) free: Vec<u32>,
    pub(super) dying: Vec<SpriteId>,
    teleported: Vec<SpriteId>,
    gaps: usize,
}

impl Clone for Sprites {
    /// Between ticks only drawing reads `before`, so a snapshot goes without it, as a loaded world does.
    fn clone(&self) -> Self {
        Self {
            records: self.records.clone(),
            tags: self.tags.clone(),
            ids: self.ids.clone(),
            before: if self.edits.ignored { self.before.clone() } else { Vec::new() },
            tables: self.tables.clone(),
            edits: self.edits.clone(),
            slots: self.slots.clone(),
            free: self.free.clone(),
            dying: self.dying.clone(),
            teleported: self.teleported.clone(),
            gaps: self.gaps,
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Tables {
    pub families: Table<Family>,
    pub figures: Table<Figure>,
    pub pivots: Table<Vec2>,
    pub sizes: Table<Vec2>,
    pub hitboxes: Table<Area>,
    pub sliders: Table<Slider>,
    pub mapped: Table<Mapped>,
    /// The sprites that have shown tiles.
    pub tiled: Vec<SpriteId>,
    pub motions: Table<Motion>,
    /// The sprites whose motion a part acts on.
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub driven: Table<()>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub dresses: Table<Dress>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub lights: Table<Light>,
    #[serde(default, skip_serializing_if = "Table::is_empty")]
    pub casters: Table<()>,
    pub animations: Table<Playing>,
    pub tweens: [Table<Tween>; To::KINDS],
}

impl Tables {
    pub(super) fn each(&mut self) -> impl Iterator<Item = &mut dyn AnyTable> {
        let Self {
            families,
            figures,
            pivots,
            sizes,
            hitboxes,
            sliders,
            mapped,
            tiled: _,
            motions,
            driven,
            dresses,
            lights,
            casters,
            animations,
            tweens,
        } = self;
        let single: [&mut dyn AnyTable; _] = [
            families, figures, pivots, sizes, sliders, mapped, hitboxes, motions, driven, dresses, lights, casters,
            animations,
        ];
        single.into_iter().chain(tweens.iter_mut().map(|table| table as &mut dyn AnyTable))
    }
}

impl Sprites {
    pub fn count(&self) -> usize {
        self.records.len() - self.gaps - self.dying.len()
    }

    /// The row of a living sprite. Rows are in order of creation, and move only between ticks.
    #[inline(always)]
    pub fn index(&self, id: SpriteId) -> Option<usize> {
        // Living generations are odd, so an id from a damaged save can't match a free slot.
        self.slots.get(id.slot()).filter(|slot| slot.generation == id.1 | 1).map(|slot| slot.index as usize)
    }

    /// The row of a sprite that is known to be living, or despawned but not yet swept.
    #[inline(always)]
    pub fn row(&self, id: SpriteId) -> usize {
        self.slots[id.slot()].index as usize
    }

    /// Whether `id` is living, or despawned but not yet swept.
    pub fn holds(&self, id: SpriteId) -> bool {
        let index = self.slots.get(id.slot()).map(|slot| slot.index as usize);
        index.is_some_and(|index| self.ids.get(index) == Some(&id) && self.tags[index].flags & Tag::GAP == 0)
    }

    pub fn spawn(&mut self, layer: u8, state: StateId) -> (SpriteId, usize) {
        let index = self.records.len();
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, index: 0 });
            self.slots.len() as u32 - 1
        });
        let entry = &mut self.slots[slot as usize];
        *entry = Slot { generation: entry.generation.wrapping_add(1), index: index as u32 };
        let id = SpriteId(slot, entry.generation);
        self.records.push(Sprite::NEW);
        self.tags.push(Tag { depth: 0, layer, state, flags: 0 });
        self.ids.push(id);
        self.touch(index);
        (id, index)
    }

    /// Marks a living sprite as despawned.
    pub fn mark(&mut self, index: usize) {
        let id = self.ids[index];
        self.slots[id.slot()].generation = id.1.wrapping_add(1);
        self.tags[index].flags |= Tag::DYING;
        self.dying.push(id);
    }

    pub fn dying(&self) -> &[SpriteId] {
        &self.dying
    }

    pub fn teleport(&mut self, id: SpriteId) {
        self.teleported.push(id);
    }

    pub fn has_teleported(&self, id: SpriteId) -> bool {
        self.teleported.contains(&id)
    }

    pub fn start_tick(&mut self) {
        self.before.clear();
        self.before.extend(self.records.iter().map(Sprite::pose));
    }

    pub fn free_despawned(&mut self) {
        self.disown_despawned();
        self.tables.tiled.retain(|id| self.slots.get(id.slot()).is_some_and(|slot| slot.generation == id.1));
        for id in self.dying.drain(..) {
            self.tables.each().for_each(|table| table.remove(id));
            self.tags[self.slots[id.slot()].index as usize].flags = Tag::GAP;
            self.free.push(id.0);
            self.gaps += 1;
        }
    }

    pub fn end_tick(&mut self) {
        while let Some(id) = self.teleported.pop() {
            if let Some(index) = self.index(id).filter(|&index| index < self.before.len()) {
                self.before[index] = self.records[index].pose();
            }
        }
        // Closing gaps moves every later row, so it waits until it is worth that.
        if self.gaps * 8 > self.records.len() {
            self.compact();
        }
    }

    fn compact(&mut self) {
        let (mut kept, mut kept_before) = (0, 0);
        for index in 0..self.records.len() {
            if self.tags[index].flags & Tag::GAP != 0 {
                continue;
            }
            (self.records[kept], self.tags[kept], self.ids[kept]) =
                (self.records[index], self.tags[index], self.ids[index]);
            self.slots[self.ids[kept].slot()].index = kept as u32;
            if index < self.before.len() {
                self.before[kept] = self.before[index];
                kept_before += 1;
            }
            kept += 1;
        }
        self.records.truncate(kept);
        self.tags.truncate(kept);
        self.ids.truncate(kept);
        self.before.truncate(kept_before);
        self.gaps = 0;
    }
}
