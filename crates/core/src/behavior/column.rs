//! All the behaviors of one type, stored densely and dispatched together.

use std::any::{Any, TypeId};
use std::fmt::{self, Debug};
use std::mem::{ManuallyDrop, MaybeUninit};

use serde::{Deserialize, Serialize};

use super::{At, Behavior, BehaviorData, BehaviorId, Call, SpriteBehavior};
use crate::data::Registration;
use crate::hash::Hasher;
use crate::state::StateId;
use crate::stored::{self, Node};
use crate::{Me, Pen, Result, SpriteId, SpriteRef, World};

const REPLACED: &str = "a behavior replaced the world that was running it";

/// Either kind of behavior. `M` tells the two apart, and is always inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is marked `#[behavior]`, so it needs an `impl Behavior` or an `impl SpriteBehavior`"
)]
pub trait Kind<M>: BehaviorData {
    #[doc(hidden)]
    const FREE_LAYER: Option<&'static str>;
    #[doc(hidden)]
    fn call(&mut self, world: &mut World, sprite: SpriteId, call: Call);
    #[doc(hidden)]
    fn paint(&self, world: &World, sprite: SpriteId, pen: &mut Pen);
}

pub struct Free;
pub struct OnSprite;

impl<T: Behavior> Kind<Free> for T {
    const FREE_LAYER: Option<&'static str> = Some(T::LAYER);

    #[inline(always)]
    fn call(&mut self, world: &mut World, _: SpriteId, call: Call) {
        super::call_free(self, world, call);
    }

    fn paint(&self, world: &World, _: SpriteId, pen: &mut Pen) {
        self.draw(world, pen);
    }
}

impl<T: SpriteBehavior> Kind<OnSprite> for T {
    const FREE_LAYER: Option<&'static str> = None;

    #[inline(always)]
    fn call(&mut self, world: &mut World, id: SpriteId, call: Call) {
        let index = world.sprites.row(id);
        super::call_on_sprite(self, &mut Me { world, id, index }, call);
    }

    fn paint(&self, world: &World, id: SpriteId, pen: &mut Pen) {
        self.draw(SpriteRef { world, index: world.sprites.row(id) }, pen);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Life {
    /// Waiting for `begin`.
    New,
    Live,
    /// Removed, and waiting for `end`.
    Ending,
    /// A gap, until the column is compacted.
    Gone,
}

/// What the engine knows of one behavior.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Meta {
    pub id: BehaviorId,
    /// `SpriteId::NONE` for a free behavior.
    pub sprite: SpriteId,
    pub state: StateId,
    pub life: Life,
    /// The row, plus one, of the next behavior of this type on the same sprite.
    #[serde(skip)]
    next: u32,
}

impl Meta {
    pub fn new(id: BehaviorId, sprite: SpriteId, state: StateId) -> Self {
        Self { id, sprite, state, life: Life::New, next: 0 }
    }

    /// Whether it hasn't been removed.
    #[inline]
    pub fn is_present(&self) -> bool {
        matches!(self.life, Life::New | Life::Live)
    }
}

/// The behaviors of one type, oldest first.
pub struct Column {
    pub(crate) registration: &'static Registration,
    pub(crate) type_id: TypeId,
    /// The layer that a free behavior draws on. `None` for sprite behaviors.
    pub(crate) free_layer: Option<&'static str>,
    pub(crate) metas: Vec<Meta>,
    pub(crate) code: &'static Code,
    /// Always a `Vec<Option<T>>` of the `T` that `type_id` names. A behavior is lifted out while it runs, which
    /// leaves the whole world, its own column included, free for it to use.
    values: Box<dyn Values>,
    /// The row, plus one, of each sprite slot's first behavior.
    first: Vec<u32>,
    gaps: usize,
    /// How many rows have been removed, gaps included, and a row that all before are among those.
    removed: usize,
    oldest: usize,
}

/// The code that is compiled for each type of behavior.
pub(crate) struct Code {
    pub call: fn(&mut World, At, Call),
    /// Sends `tick` to a whole column. Returns whether anyone got it.
    pub tick: fn(&mut World, usize) -> bool,
    pub draw: fn(&World, At, &mut Pen),
}

impl Column {
    pub(crate) fn new<T: Kind<M>, M>() -> Self {
        Self {
            registration: T::registration(),
            type_id: TypeId::of::<T>(),
            free_layer: T::FREE_LAYER,
            metas: Vec::new(),
            code: &Code { call: call::<T, M>, tick: tick::<T, M>, draw: draw::<T, M> },
            values: Box::new(Vec::<Option<T>>::new()),
            first: Vec::new(),
            gaps: 0,
            removed: 0,
            oldest: 0,
        }
    }

    pub(crate) fn values<T: BehaviorData>(&self) -> &[Option<T>] {
        (&*self.values as &dyn Any).downcast_ref::<Vec<_>>().map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub(crate) fn values_mut<T: BehaviorData>(&mut self) -> &mut Vec<Option<T>> {
        self.halves().1
    }

    /// The engine's half of each behavior, and the game's.
    #[inline(always)]
    fn halves<T: BehaviorData>(&mut self) -> (&[Meta], &mut Vec<Option<T>>) {
        assert!(self.type_id == TypeId::of::<T>(), "{REPLACED}");
        // SAFETY: `values` is a `Vec<Option<T>>` for the `T` of `type_id`. Both are set together in `new`, and
        // `Values::duplicate` keeps the type. This is `downcast_mut` without its virtual call for each sprite.
        (&self.metas, unsafe { &mut *(&raw mut *self.values).cast() })
    }

    /// Adds the engine's half of a new behavior, whose value has been pushed. Returns its row.
    pub(crate) fn push(&mut self, meta: Meta) -> usize {
        self.metas.push(meta);
        self.link(self.metas.len() - 1);
        self.metas.len() - 1
    }

    fn link(&mut self, row: usize) {
        let sprite = self.metas[row].sprite;
        self.metas[row].next = 0;
        if sprite == SpriteId::NONE {
            return;
        }
        if self.first.len() <= sprite.slot() {
            self.first.resize(sprite.slot() + 1, 0);
        }
        match self.rows_of(sprite).last() {
            Some(last) => self.metas[last].next = row as u32 + 1,
            None => self.first[sprite.slot()] = row as u32 + 1,
        }
    }

    /// The rows of the behaviors that were attached to a sprite, removed ones included.
    #[inline]
    pub(crate) fn rows_of(&self, sprite: SpriteId) -> impl Iterator<Item = usize> {
        std::iter::successors(self.first_row(sprite), |&row| self.next_row(row))
    }

    #[inline]
    pub(crate) fn first_row(&self, sprite: SpriteId) -> Option<usize> {
        // The slot may last have held another sprite.
        (*self.first.get(sprite.slot())? as usize).checked_sub(1).filter(|&row| self.metas[row].sprite == sprite)
    }

    #[inline]
    pub(crate) fn next_row(&self, row: usize) -> Option<usize> {
        (self.metas[row].next as usize).checked_sub(1)
    }

    /// How many haven't been removed.
    pub(crate) fn count(&self) -> usize {
        self.metas.len() - self.removed
    }

    /// The oldest that hasn't been removed.
    pub(crate) fn oldest(&mut self) -> Option<Meta> {
        self.oldest += self.metas[self.oldest..].iter().take_while(|meta| !meta.is_present()).count();
        self.metas.get(self.oldest).copied()
    }

    /// Marks a behavior as removed, and returns whether that is news.
    pub(crate) fn retire(&mut self, row: usize) -> bool {
        let present = self.metas[row].is_present();
        if present {
            (self.metas[row].life, self.removed) = (Life::Ending, self.removed + 1);
        }
        present
    }

    /// Drops a behavior that has had its `end`.
    pub(crate) fn bury(&mut self, row: usize) {
        self.retire(row);
        self.metas[row].life = Life::Gone;
        self.values.clear(row);
        self.gaps += 1;
    }

    /// Closes the gaps, once there are enough to be worth moving every later row.
    pub(crate) fn compact(&mut self) {
        if self.gaps * 8 <= self.metas.len() {
            return;
        }
        for meta in &self.metas {
            if let Some(first) = self.first.get_mut(meta.sprite.slot()) {
                *first = 0;
            }
        }
        self.values.compact();
        self.metas.retain(|meta| meta.life != Life::Gone);
        self.gaps = 0;
        self.relink();
    }

    pub(crate) fn relink(&mut self) {
        (0..self.metas.len()).for_each(|row| self.link(row));
        (self.removed, self.oldest) = (self.metas.iter().filter(|meta| !meta.is_present()).count(), 0);
    }

    pub(crate) fn hash(&self, hasher: &mut Hasher) {
        hasher.add(self.registration.name);
        self.values.hash(&self.metas, hasher);
    }

    pub(crate) fn shown(&self, row: usize) -> Option<&dyn Debug> {
        self.values.shown(row)
    }

    /// Each behavior with its value, for saving.
    pub(crate) fn rows(&self) -> Vec<(&Meta, &dyn erased_serde::Serialize)> {
        self.metas.iter().enumerate().filter_map(|(row, meta)| Some((meta, self.values.get(row)?))).collect()
    }

    /// Reads what `rows` wrote. The caller checks the sprites' ids, and then calls `relink`.
    pub(crate) fn read(&mut self, from: &Node) -> Result {
        self.metas = self.values.read(from)?;
        Ok(())
    }
}

impl Clone for Column {
    fn clone(&self) -> Self {
        Self { metas: self.metas.clone(), values: self.values.duplicate(), first: self.first.clone(), ..*self }
    }
}

impl Debug for Column {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries((0..self.metas.len()).filter_map(|row| self.shown(row))).finish()
    }
}

fn call<T: Kind<M>, M>(world: &mut World, at: At, call: Call) {
    let column = &mut world.behaviors.columns[at.column];
    let meta = column.metas[at.row];
    if let Some(behavior) = column.values_mut::<T>()[at.row].take() {
        let behavior = run(behavior, world, at, meta, call);
        world.behaviors.columns[at.column].values_mut()[at.row] = Some(behavior);
    }
}

/// `call` for each row, with one look-up of the column serving to put a behavior back and lift the next out.
fn tick<T: Kind<M>, M>(world: &mut World, index: usize) -> bool {
    let (mut metas, values) = world.behaviors.columns[index].halves::<T>();
    let (mut values, mut called) = (&mut values[..], false);
    for row in 0..metas.len() {
        let meta = metas[row];
        if meta.life == Life::Live
            && world.states.is_active(meta.state)
            && let Some(behavior) = values[row].take()
        {
            // Knowing this, the compiler drops the log from the behavior's code, and keeps the world's arrays at hand.
            assert!(world.sprites.edits.ignored, "{REPLACED}");
            let behavior = run(behavior, world, At { column: index, row }, meta, Call::Tick);
            let halves = world.behaviors.columns[index].halves();
            (metas, values) = (halves.0, &mut halves.1[..]);
            values[row] = Some(behavior);
            called = true;
        }
    }
    called
}

#[inline(always)]
fn run<T: Kind<M>, M>(mut behavior: T, world: &mut World, at: At, meta: Meta, call: Call) -> T {
    world.states.scope = meta.state;
    world.behaviors.running = Some(at);
    behavior.call(world, meta.sprite, call);
    moved_by_words(behavior)
}

/// Moves a value that has just been written a field at a time. A wider read would wait for those writes to reach the cache,
/// which takes longer than all the rest of a behavior's turn.
#[inline(always)]
fn moved_by_words<T>(value: T) -> T {
    // A page would rather be small.
    if cfg!(target_arch = "wasm32") || align_of::<T>() < 4 || !(12..=64).contains(&size_of::<T>()) {
        return value;
    }
    let (from, mut to) = (ManuallyDrop::new(value), MaybeUninit::<T>::uninit());
    let (words, copies) = ((&raw const from).cast::<MaybeUninit<u32>>(), to.as_mut_ptr().cast::<MaybeUninit<u32>>());
    // SAFETY: `T` is a whole number of aligned words, each of which is copied as it is, padding and all. `from` is never dropped.
    unsafe {
        (0..size_of::<T>() / 4).for_each(|word| copies.add(word).write(words.add(word).read_volatile()));
        to.assume_init()
    }
}

fn draw<T: Kind<M>, M>(world: &World, at: At, pen: &mut Pen) {
    let column = world.behaviors.column(at);
    if let Some(behavior) = &column.values::<T>()[at.row] {
        behavior.paint(world, column.metas[at.row].sprite, pen);
    }
}

/// A `Vec<Option<T>>` of some behavior type.
trait Values: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn Values>;
    fn clear(&mut self, row: usize);
    fn compact(&mut self);
    fn get(&self, row: usize) -> Option<&dyn erased_serde::Serialize>;
    fn hash(&self, metas: &[Meta], hasher: &mut Hasher);
    fn read(&mut self, from: &Node) -> Result<Vec<Meta>>;
    fn shown(&self, row: usize) -> Option<&dyn Debug>;
}

impl<T: BehaviorData> Values for Vec<Option<T>> {
    fn duplicate(&self) -> Box<dyn Values> {
        Box::new(self.clone())
    }

    fn clear(&mut self, row: usize) {
        self[row] = None;
    }

    fn compact(&mut self) {
        self.retain(Option::is_some);
    }

    fn get(&self, row: usize) -> Option<&dyn erased_serde::Serialize> {
        self[row].as_ref().map(|value| value as _)
    }

    fn hash(&self, metas: &[Meta], hasher: &mut Hasher) {
        for (meta, value) in metas.iter().zip(self) {
            if let Some(value) = value {
                hasher.add(&(meta, value));
            }
        }
    }

    fn read(&mut self, from: &Node) -> Result<Vec<Meta>> {
        let rows: Vec<(Meta, T)> = stored::read(from, None)?;
        let metas;
        (metas, *self) = rows.into_iter().map(|(meta, value)| (meta, Some(value))).unzip();
        Ok(metas)
    }

    fn shown(&self, row: usize) -> Option<&dyn Debug> {
        self[row].as_ref().map(|value| value as _)
    }
}
