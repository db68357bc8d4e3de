//! Pools: caps on how many sprites have a behavior, which are kept by recycling the oldest.

use dacapo_macros::verbs;
use serde::{Deserialize, Serialize};

use super::{BehaviorId, Column, SpriteBehavior};
use crate::sprite::Tag;
use crate::{SpriteId, World};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Pools {
    each: Vec<Cap>,
    all: Option<u32>,
}

/// A migration knows it by its field `named`.
#[derive(Clone, Serialize, Deserialize)]
struct Cap {
    named: String,
    most: u32,
}

impl Pools {
    pub fn is_unused(&self) -> bool {
        self.each.is_empty() && self.all.is_none()
    }

    fn cap_of(&self, column: &Column) -> Option<usize> {
        let is_its = |cap: &&Cap| cap.named == column.registration.name && column.free_layer.is_none();
        self.each.iter().find(is_its).map(|cap| cap.most as usize)
    }
}

/// How full a pool is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolUse<'a> {
    /// The name of its type, or `None` for all of them together.
    pub name: Option<&'a str>,
    /// How many it holds.
    pub count: usize,
    /// How many it can.
    pub most: Option<u32>,
}

#[verbs(world)]
impl World {
    /// Allows up to `most` sprites with a `T`, in all states together. Past that the oldest is despawned, and its
    /// behaviors get `end` with [`Ending::Recycled`](crate::Ending::Recycled). New sprites reuse its memory.
    pub fn pool<T: SpriteBehavior>(&mut self, most: u32) {
        let (named, each) = (T::registration().name, &mut self.behaviors.pools.each);
        match each.iter_mut().find(|cap| cap.named == named) {
            Some(cap) => cap.most = most,
            None => each.push(Cap { named: named.into(), most }),
        }
        self.keep_to_caps();
    }

    /// Allows up to `most` in all the [pools](Self::pool) together. Past that the oldest of any type is recycled.
    pub fn pool_all(&mut self, most: u32) {
        self.behaviors.pools.all = Some(most);
        self.keep_to_caps();
    }
}

impl World {
    /// Each pool, and then all of them together.
    pub fn pools(&self) -> Vec<PoolUse<'_>> {
        let (pools, columns) = (&self.behaviors.pools, &self.behaviors.columns);
        let count =
            |name: &str| columns.iter().find(|column| column.registration.name == name).map_or(0, Column::count);
        let each = pools.each.iter().map(|cap| PoolUse {
            name: Some(&cap.named),
            count: count(&cap.named),
            most: Some(cap.most),
        });
        let all = PoolUse { name: None, count: each.clone().map(|pool| pool.count).sum(), most: pools.all };
        each.chain((!pools.is_unused()).then_some(all)).collect()
    }

    /// Recycles until every cap is met, or the one whose turn it is can't go before its contact has been heard of.
    #[inline]
    pub(crate) fn keep_to_caps(&mut self) {
        if !self.behaviors.pools.is_unused() {
            self.recycle();
        }
    }

    fn recycle(&mut self) {
        while let Some(sprite) = self.one_too_many() {
            let row = self.sprites.row(sprite);
            self.sprites.tags[row].flags |= Tag::RECYCLED;
            self.despawn(sprite);
            if self.sprites.index(sprite).is_some() {
                break;
            }
        }
    }

    fn one_too_many(&mut self) -> Option<SpriteId> {
        let (mut count, mut oldest) = (0, None::<(BehaviorId, SpriteId)>);
        for column in &mut self.behaviors.columns {
            let Some((most, first)) =
                self.behaviors.pools.cap_of(column).and_then(|most| Some((most, column.oldest()?)))
            else {
                continue;
            };
            if column.count() > most {
                return Some(first.sprite);
            }
            count += column.count();
            oldest = oldest.filter(|(id, _)| *id < first.id).or(Some((first.id, first.sprite)));
        }
        oldest.filter(|_| self.behaviors.pools.all.is_some_and(|most| count > most as usize)).map(|(_, sprite)| sprite)
    }
}
