//! Adding, finding and removing behaviors.

use std::any::TypeId;

use dacapo_macros::verbs;

use super::column::Meta;
use super::{Behavior, BehaviorData, BehaviorId, Column, Kind, SpriteBehavior};
use crate::state::{NO_STATE, StateId};
use crate::{Error, Me, SpriteId, SpriteRef, World};

#[verbs(world)]
impl World {
    /// Adds a free behavior.
    pub fn add(&mut self, behavior: impl Behavior) -> BehaviorId {
        self.attach(behavior, SpriteId::NONE, self.states.scope)
    }

    /// Removes a behavior. It gets `end` after the tick, and nothing else.
    pub fn remove(&mut self, behavior: BehaviorId) {
        if let Some(at) = self.behaviors.locate(behavior) {
            self.behaviors.remove(at);
        }
    }

    /// Removes the behavior that is running. A sprite behavior's sprite stays.
    pub fn remove_self(&mut self) {
        if let Some(at) = self.behaviors.running {
            self.behaviors.remove(at);
        }
    }

    /// The behavior of type `T` on a sprite; of several, the oldest. The running behavior can't find itself.
    pub fn get<T: SpriteBehavior>(&self, sprite: SpriteId) -> Option<&T> {
        let column = self.column::<T>()?;
        let values = column.values();
        column.rows_of(sprite).filter(|&row| column.metas[row].is_present()).find_map(|row| values[row].as_ref())
    }

    /// Like [`get`](Self::get), to change it.
    pub fn get_mut<T: SpriteBehavior>(&mut self, sprite: SpriteId) -> Option<&mut T> {
        let index = self.behaviors.column_of(TypeId::of::<T>())?;
        let column = &mut self.behaviors.columns[index];
        let row = column
            .rows_of(sprite)
            .find(|&row| column.metas[row].is_present() && column.values::<T>()[row].is_some())?;
        column.values_mut()[row].as_mut()
    }

    /// The oldest behavior of type `T`, for a type that there is one of. States that aren't on screen are left out.
    pub fn the<T: BehaviorData>(&self) -> Option<&T> {
        self.shown::<T>().next().map(|(_, _, behavior)| behavior)
    }

    /// Like [`the`](Self::the), to change it.
    pub fn the_mut<T: BehaviorData>(&mut self) -> Option<&mut T> {
        let (row, ..) = self.shown::<T>().next()?;
        let column = self.behaviors.column_of(TypeId::of::<T>())?;
        self.behaviors.columns[column].values_mut()[row].as_mut()
    }

    /// The oldest sprite with a `T`, such as the player. States that aren't on screen are left out.
    pub fn find<T: SpriteBehavior>(&self) -> Option<SpriteRef<'_>> {
        self.sprite(self.sprites_with(TypeId::of::<T>()).next()?)
    }

    /// Each behavior of type `T` with its sprite, to read, oldest first. States that aren't on screen are left out.
    pub fn each<T: SpriteBehavior>(&self) -> impl Iterator<Item = (SpriteRef<'_>, &T)> {
        self.shown::<T>().filter_map(|(_, meta, behavior)| Some((self.sprite(meta.sprite)?, behavior)))
    }

    fn column<T: BehaviorData>(&self) -> Option<&Column> {
        self.behaviors.column_of(TypeId::of::<T>()).map(|index| &self.behaviors.columns[index])
    }

    fn shown<T: BehaviorData>(&self) -> impl Iterator<Item = (usize, &Meta, &T)> {
        let rows =
            self.column::<T>().into_iter().flat_map(|column| column.metas.iter().zip(column.values()).enumerate());
        rows.filter(|(_, (meta, _))| meta.is_present() && self.states.is_shown(meta.state))
            .filter_map(|(row, (meta, behavior))| Some((row, meta, behavior.as_ref()?)))
    }

    /// The sprites on screen that have a behavior of a type, in order of attachment, once for each that they have.
    pub(crate) fn sprites_with(&self, type_id: TypeId) -> impl Iterator<Item = SpriteId> {
        let metas = self.behaviors.column_of(type_id).map_or(&[][..], |index| &self.behaviors.columns[index].metas);
        metas.iter().filter(|meta| meta.is_present() && self.states.is_shown(meta.state)).map(|meta| meta.sprite)
    }

    pub(crate) fn has_behavior(&self, type_id: TypeId, sprite: SpriteId) -> bool {
        let Some(column) = self.behaviors.column_of(type_id).map(|index| &self.behaviors.columns[index]) else {
            return false;
        };
        column.rows_of(sprite).any(|row| column.metas[row].is_present())
    }

    fn attach<T: Kind<M>, M>(&mut self, behavior: T, sprite: SpriteId, state: StateId) -> BehaviorId {
        let (id, unique) = self.behaviors.add(behavior, sprite, state);
        if let Err(clash) = unique {
            self.report(clash);
        }

        id
    }
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// Whether the sprite has a behavior of type `T`.
    pub fn has<T: SpriteBehavior>(&self) -> bool {
        self.world.has_behavior(TypeId::of::<T>(), self.id())
    }
}

impl Me<'_> {
    /// Attaches a behavior, tied to the sprite's own state.
    pub fn with(&mut self, behavior: impl SpriteBehavior) -> &mut Self {
        self.attach(self.tag().state, behavior)
    }

    /// Attaches a behavior that runs only in `state`, to a sprite that belongs to no state.
    pub fn with_in(&mut self, state: &str, behavior: impl SpriteBehavior) -> &mut Self {
        let (wanted, own) = (self.world.state_id_or_none(state), self.tag().state);
        if own != NO_STATE && own != wanted {
            let own = self.world.states.name(own);
            self.world
                .report(Error::new(format!("a sprite of state {own:?} can't have a behavior of state {state:?}")));
            return self;
        }
        self.attach(wanted, behavior)
    }

    /// Another behavior on this sprite.
    pub fn sibling<T: SpriteBehavior>(&mut self) -> Option<&mut T> {
        self.world.get_mut(self.id)
    }

    /// Removes the sprite's behaviors of type `T`.
    pub fn without<T: SpriteBehavior>(&mut self) -> &mut Self {
        if let Some(column) = self.world.behaviors.column_of(TypeId::of::<T>()) {
            self.world.behaviors.detach(column, self.id);
        }
        self
    }

    fn attach(&mut self, state: StateId, behavior: impl SpriteBehavior) -> &mut Self {
        if self.tag().is_alive() {
            self.world.attach(behavior, self.id, state);
            self.world.sprites.touch(self.index);
            self.world.keep_to_caps();
        }
        self
    }
}
