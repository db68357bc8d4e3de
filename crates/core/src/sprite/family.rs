//! Child sprites.

use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Look, Me, SpriteId, SpriteRef, Sprites, Tag};
use crate::error::ensure;
use crate::geometry::Pose;
use crate::{Error, Found, Result};

/// How many sprites can stand in one line of descent.
const GENERATIONS: usize = 64;

/// A sprite's relatives. A child is always younger than its parent, so there are no cycles.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Family {
    pub parent: Option<SpriteId>,
    /// Oldest first.
    pub children: SmallVec<[SpriteId; 4]>,
    /// Ignores its parent's angle.
    upright: bool,
    /// A child was despawned since the last sweep.
    #[serde(skip)]
    bereaved: bool,
}

impl Sprites {
    /// The row of a sprite's parent, and whether the sprite ignores that parent's angle.
    #[inline]
    pub fn parent(&self, index: usize) -> Option<(usize, bool)> {
        if self.tags[index].flags & Tag::CHILD == 0 {
            return None;
        }
        let family = self.tables.families.get(self.ids[index])?;
        Some((self.row(family.parent?), family.upright))
    }

    /// The rows of a sprite's living children, oldest first.
    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let children = self.tables.families.get(self.ids[index]).map_or(&[][..], |family| &family.children);
        children.iter().filter_map(|&child| self.index(child))
    }

    /// The rows of a sprite, its parent, and so on.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&index| self.parent(index).map(|(parent, _)| parent))
    }

    /// A sprite's pose in its layer.
    #[inline]
    pub fn world_pose(&self, index: usize) -> Pose {
        self.compose(index, &|index| self.records[index].pose())
    }

    /// A sprite's pose in its layer, given each sprite's `own` pose.
    #[inline]
    pub fn compose(&self, index: usize, own: &impl Fn(usize) -> Pose) -> Pose {
        let pose = self.records[index].flipped(own(index));
        if self.tags[index].flags & Tag::CHILD == 0 { pose } else { self.compose_child(index, pose, own) }
    }

    #[inline(never)]
    fn compose_child(&self, index: usize, pose: Pose, own: &impl Fn(usize) -> Pose) -> Pose {
        self.parent(index).map_or(pose, |(parent, upright)| self.compose(parent, own).carry(pose, upright))
    }

    pub fn set_world_position(&mut self, index: usize, position: Vec2) {
        let parent = self.parent(index).map(|(parent, _)| self.world_pose(parent));
        self.records[index].position = parent.map_or(position, |parent| parent.unplace(position));
    }

    /// Moves a sprite and its descendants to a layer.
    pub fn set_layer(&mut self, index: usize, layer: u8) {
        fn set(tags: &mut [Tag], sprites: &Sprites, index: usize, layer: u8) {
            tags[index].layer = layer;
            sprites.children(index).for_each(|child| set(tags, sprites, child, layer));
        }

        let mut tags = std::mem::take(&mut self.tags);
        set(&mut tags, self, index, layer);
        self.tags = tags;
    }

    pub(super) fn mark_children(&mut self, parent: SpriteId) {
        let mut next = 0;
        while let Some(&child) = self.tables.families.get(parent).and_then(|family| family.children.get(next)) {
            if let Some(index) = self.index(child) {
                self.mark(index);
            }
            next += 1;
        }
    }

    /// Takes despawned sprites out of their parents' lists, going through each list once.
    pub(super) fn disown_despawned(&mut self) {
        let mut families = std::mem::take(&mut self.tables.families);
        for marking in [true, false] {
            for &id in self.dying() {
                let parent = families.get(id).and_then(|family| family.parent);
                let Some(family) = parent.and_then(|parent| families.get_mut(parent)) else { continue };
                if std::mem::replace(&mut family.bereaved, marking) && !marking {
                    family.children.retain(|child| self.index(*child).is_some());
                }
            }
        }
        self.tables.families = families;
    }

    pub(super) fn check_families(&self) -> Result {
        let families = &self.tables.families;
        let mut unlisted = families.rows.iter().filter(|(_, family)| family.parent.is_some()).count();
        for (id, family) in &families.rows {
            let mut older = self.row(*id);
            for &child in &family.children {
                let sound = self.holds(child)
                    && families.get(child).is_some_and(|family| family.parent == Some(*id))
                    && std::mem::replace(&mut older, self.row(child)) < self.row(child)
                    && (self.index(*id).is_some() || self.index(child).is_none());
                ensure(sound, "its parents and children don't match")?;
                unlisted -= 1;
            }
        }
        ensure(unlisted == 0, "a child is missing from its parent")?;
        let deep = |(id, _): &(SpriteId, Family)| self.lineage(self.row(*id)).nth(GENERATIONS).is_some();
        ensure(!families.rows.iter().any(deep), "its children nest too deeply")
    }
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// The sprite that this one is a child of.
    pub fn parent(&self) -> Option<SpriteId> {
        self.world.sprites.parent(self.index).map(|(parent, _)| self.world.sprites.ids[parent])
    }

    /// This sprite's children, oldest first.
    pub fn children(&self) -> Found {
        self.world.sprites.children(self.index).map(|child| self.world.sprites.ids[child]).collect()
    }
}

impl Me<'_> {
    /// Makes a child, which moves, turns, scales, flips, fades, hides and despawns with this sprite.
    ///
    /// Its position, angle and scale are relative to this one's. Children nest up to 64 deep.
    pub fn child<'a>(&mut self, look: impl Into<Look<'a>>) -> Me<'_> {
        let (parent, tag) = (self.id, self.tag());
        self.tag_mut().flags |= Tag::PARENT;
        let too_deep = self.world.sprites.lineage(self.index).nth(GENERATIONS - 1).is_some();
        let mut child = self.world.spawn_in(tag.layer, tag.state, look.into());
        if too_deep {
            child.world.report(Error::new(format!("child sprites nest up to {GENERATIONS} deep")));
        } else {
            let families = &mut child.world.sprites.tables.families;
            families.get_or_default(parent).children.push(child.id);
            families.get_or_default(child.id).parent = Some(parent);
            child.tag_mut().flags |= Tag::CHILD;
        }
        if too_deep || !tag.is_alive() {
            child.die();
        }
        child
    }

    /// Makes this child ignore its parent's angle, like a round shield about a turning ship.
    pub fn upright(&mut self) -> &mut Self {
        self.world.sprites.touch(self.index);
        self.world.sprites.tables.families.get_or_default(self.id).upright = true;
        self
    }
}
