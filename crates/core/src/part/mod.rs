//! Parts: how another crate, such as the physics, extends the world. A game needs this only to make a part of its own.

mod collider;
mod contact;

use std::fmt::Display;

use glam::Vec2;

pub use self::collider::Collider;
pub use self::contact::Contact;
pub(crate) use self::contact::Meeting;
use crate::probe::Probe;
use crate::sprite::AnyTable;
use crate::{Data, Error, Me, Motion, SpriteRef, World};

/// A world-wide value, marked `#[data(part)]`, that has a turn in every tick once it has been set.
///
/// It is cloned, hashed and saved as any value is. It may also keep caches that saves leave out.
pub trait Part: Data + Default {
    /// Runs after the sprites have moved, and before the cameras do. Parts go in the order that they were set.
    fn step(world: &mut World);

    /// Becomes what saving and loading it would give.
    ///
    /// The first tick after a load calls this, and so does that tick in a replay, which is how the two stay in step.
    fn forget_caches(&mut self);
}

/// A part's methods, without its type.
#[derive(Clone, Copy)]
pub(crate) struct PartCode {
    step: fn(&mut World),
    forget_caches: fn(&mut World),
}

impl PartCode {
    pub const fn of<T: Part>() -> Self {
        Self { step: T::step, forget_caches: |world| world.value_mut::<T>().forget_caches() }
    }
}

impl World {
    pub(crate) fn step_parts(&mut self) {
        self.call_parts(|code| code.step);
    }

    pub(crate) fn forget_caches(&mut self) {
        self.call_parts(|code| code.forget_caches);
    }

    pub(crate) fn has_parts(&self) -> bool {
        self.values.iter().any(|value| value.registration().part.is_some())
    }

    fn call_parts(&mut self, method: fn(PartCode) -> fn(&mut World)) {
        for index in 0..self.values.len() {
            let registration = self.values[index].registration();
            if let Some(code) = registration.part {
                self.lap(|| Probe::ENGINE);
                method(code)(self);
                self.lap(|| registration.name);
                self.checkpoint(registration.name);
            }
        }
    }

    /// Reports a game's mistake, once. In a window the game plays on; a headless run or a test fails.
    pub fn report_mistake(&self, mistake: impl Display) {
        self.report(Error::new(mistake));
    }
}

impl SpriteRef<'_> {
    /// Whether time passes for it: whether it is of the current state, or of none.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.world.states.is_active(self.world.sprites.tags[self.index].state)
    }

    /// Whether its state is on the screen, if only under another.
    #[inline]
    pub fn is_shown(&self) -> bool {
        self.world.states.is_shown(self.world.sprites.tags[self.index].state)
    }

    /// The position and angle in its layer that this tick has moved it from, unless it is new or has been teleported.
    pub fn moved_from(&self) -> Option<(Vec2, f32)> {
        let sprites = &self.world.sprites;
        let steady = sprites
            .lineage(self.index)
            .all(|row| row < sprites.before.len() && !sprites.has_teleported(sprites.ids[row]));
        steady.then(|| sprites.compose(self.index, &|row| sprites.before[row])).map(|pose| (pose.position, pose.angle))
    }

    /// All of its motion.
    #[inline]
    pub fn whole_motion(&self) -> Motion {
        self.world.sprites.tables.motions.get(self.id()).copied().unwrap_or_default()
    }

    /// What to call it in a message: by its image and its behaviors, or else by its place.
    pub fn description(&self) -> String {
        let image = self.world.rules.facts.images.name(self.image);
        let columns = self.world.behaviors.columns.iter().filter(|column| column.rows_of(self.id()).next().is_some());
        let behaviors = columns.map(|column| column.registration.name).collect::<Vec<_>>().join(" and ");
        match (image, behaviors.is_empty()) {
            (Some(image), true) => format!("the sprite {image:?}"),
            (Some(image), false) => format!("the sprite {image:?} with {behaviors}"),
            (None, false) => format!("the sprite with {behaviors}"),
            (None, true) => format!("the sprite at {}", self.world_position()),
        }
    }
}

impl Me<'_> {
    /// Leaves it to a part to act on the sprite's [`Motion`], or takes that back.
    pub fn set_driven(&mut self, driven: bool) {
        let table = &mut self.world.sprites.tables.driven;
        if driven { table.insert(self.id, ()) } else { table.remove(self.id) }
    }
}
