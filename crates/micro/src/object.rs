//! The things in space, in a fixed pool.

use crate::{Camera, Canvas, Flash, Place, Pose, Vec3};

/// What a game keeps on an object, which also says what it looks like.
pub trait Shaped: Copy {
    /// Its shape's bytes; see [`Pose`].
    fn shape(&self) -> Flash;
}

/// A thing in space.
#[derive(Clone, Copy, Debug, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Object<T> {
    /// Where it is.
    pub position: Vec3,
    /// How far it goes in a tick.
    pub velocity: Vec3,
    /// Its turn.
    pub roll: u8,
    /// How far it turns in a tick.
    pub spin: i8,
    /// Set this to 1 to blow it up. It then counts up by itself.
    pub blast: u8,
    /// The game's own.
    pub data: T,
}

impl<T> Object<T> {
    /// One that is whole, and upright.
    pub fn new(data: T, position: Vec3, velocity: Vec3) -> Self {
        Self { position, velocity, roll: 0, spin: 0, blast: 0, data }
    }
}

/// Room for `N` objects, up to 32. Each is known by its slot, which is used again once it is removed.
#[derive(Clone, Debug, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "[Option<Object<T>>; N]: serde::Serialize",
        deserialize = "[Option<Object<T>>; N]: serde::Deserialize<'de>"
    ))
)]
pub struct Objects<T, const N: usize>([Option<Object<T>>; N]);

impl<T: Shaped, const N: usize> Objects<T, N> {
    /// Adds an object, and gives its slot, unless the pool is full.
    #[inline(never)]
    pub fn add(&mut self, object: &Object<T>) -> Option<u8> {
        let (slot, free) = (0..).zip(&mut self.0).find(|(_, object)| object.is_none())?;
        *free = Some(*object);
        Some(slot)
    }

    /// The object in a slot.
    #[inline(never)]
    pub fn get_mut(&mut self, slot: u8) -> Option<&mut Object<T>> {
        self.0.get_mut(usize::from(slot))?.as_mut()
    }

    /// Empties a slot.
    pub fn remove(&mut self, slot: u8) {
        if let Some(object) = self.0.get_mut(usize::from(slot)) {
            *object = None;
        }
    }

    /// Empties every slot.
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|object| *object = None);
    }

    /// The objects, by slot.
    pub fn iter(&self) -> impl Iterator<Item = &Object<T>> {
        self.0.iter().filter_map(Option::as_ref)
    }

    /// The objects, to change.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Object<T>> {
        self.0.iter_mut().filter_map(Option::as_mut)
    }

    /// Runs one routine over all the objects, for things such as bullets that need no process each.
    ///
    /// The routine gets a copy, which then replaces the one in the pool, and returns whether to keep it.
    #[inline(always)]
    pub fn run<G>(
        game: &mut G,
        pool: impl Fn(&mut G) -> &mut Self,
        mut routine: impl FnMut(&mut G, &mut Object<T>) -> bool,
    ) {
        for slot in 0..N {
            if let Some(mut object) = pool(game).0[slot] {
                pool(game).0[slot] = routine(game, &mut object).then_some(object);
            }
        }
    }

    /// Moves, turns and explodes each by a tick.
    #[inline(never)]
    pub fn step(&mut self) {
        for object in self.iter_mut() {
            object.position = object.position + object.velocity;
            object.roll = object.roll.wrapping_add_signed(object.spin);
            object.blast = object.blast.saturating_add(u8::from(object.blast != 0));
        }
    }

    /// Draws those that are ahead of the camera.
    #[inline(never)]
    pub fn draw(&self, canvas: &mut impl Canvas, camera: &Camera) {
        for object in self.iter() {
            if let Some(Place { at, scale }) = camera.project(&object.position) {
                Pose { at, scale, roll: object.roll, blast: object.blast }.draw(canvas, object.data.shape());
            }
        }
    }
}

impl<T, const N: usize> Default for Objects<T, N> {
    fn default() -> Self {
        Self([const { None }; N])
    }
}
