//! Making sprites, and the handles that read and change them.

use std::ops::{Deref, DerefMut};

use dacapo_macros::verbs;
use glam::Vec2;

use super::{Blend, Filter, Look, Sprite, SpriteId, Tag};
use crate::state::StateId;
use crate::{Color, Error, World};

/// A sprite to change, and the world around it. A sprite behavior gets one as `me`, and `spawn` returns one.
///
/// It has the fields of a [`Sprite`], the methods of a [`SpriteRef`], and those of the [`World`]. The methods
/// that change the sprite return it, so they chain.
pub struct Me<'w> {
    pub(crate) world: &'w mut World,
    pub(crate) id: SpriteId,
    pub(crate) index: usize,
}

/// A sprite to read. It has the fields of a [`Sprite`].
#[derive(Clone, Copy)]
pub struct SpriteRef<'w> {
    pub(crate) world: &'w World,
    pub(crate) index: usize,
}

impl Deref for Me<'_> {
    type Target = Sprite;

    #[inline(always)]
    fn deref(&self) -> &Sprite {
        &self.world.sprites.records[self.index]
    }
}

impl DerefMut for Me<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Sprite {
        self.world.sprites.touch(self.index);
        &mut self.world.sprites.records[self.index]
    }
}

impl Deref for SpriteRef<'_> {
    type Target = Sprite;

    #[inline(always)]
    fn deref(&self) -> &Sprite {
        &self.world.sprites.records[self.index]
    }
}

impl World {
    /// Makes a sprite at (0, 0) on the `"world"` layer. It shows an image by name, a `Shape`, a `Text`, or `()`.
    pub fn spawn<'a>(&mut self, look: impl Into<Look<'a>>) -> Me<'_> {
        self.spawn_in(0, self.states.scope, look.into())
    }

    pub(crate) fn spawn_in(&mut self, layer: u8, state: StateId, look: Look) -> Me<'_> {
        let (id, index) = self.sprites.spawn(layer, state);
        let mut sprite = Me { world: self, id, index };
        sprite.show(look);
        sprite
    }

    pub(crate) fn despawn_state(&mut self, state: StateId) {
        for index in 0..self.sprites.tags.len() {
            if self.sprites.tags[index].state == state {
                self.despawn(self.sprites.ids[index]);
            }
        }
    }
}

#[verbs(world)]
impl World {
    /// A sprite to read, unless it has been despawned.
    #[inline]
    pub fn sprite(&self, id: SpriteId) -> Option<SpriteRef<'_>> {
        self.sprites.index(id).map(|index| SpriteRef { world: self, index })
    }

    /// A sprite to change, unless it has been despawned.
    #[inline]
    pub fn sprite_mut(&mut self, id: SpriteId) -> Option<Me<'_>> {
        self.sprites.index(id).map(|index| Me { world: self, id, index })
    }

    /// Removes a sprite and its children, and returns whether it was still there.
    ///
    /// From now on its id finds nothing, and it neither ticks nor collides. Its behaviors get `end` after the tick.
    pub fn despawn(&mut self, id: SpriteId) -> bool {
        let Some(index) = self.sprites.index(id) else { return false };
        if let Some(news) = self.put_off_despawn(index) {
            return news;
        }
        let mut next = self.sprites.dying().len();
        self.sprites.mark(index);
        while let Some(&id) = self.sprites.dying().get(next) {
            self.sprites.mark_children(id);
            self.behaviors.remove_from_sprite(id);
            next += 1;
        }
        true
    }

    /// Where a sprite is in its layer, unless it has been despawned.
    pub fn position_of(&self, id: SpriteId) -> Option<Vec2> {
        self.sprite(id).map(|sprite| sprite.world_position())
    }

    /// How many sprites there are, in all states.
    pub fn sprite_count(&self) -> usize {
        self.sprites.count()
    }
}

impl<'w> SpriteRef<'w> {
    /// The world that the sprite is in.
    pub fn world(&self) -> &'w World {
        self.world
    }
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// The sprite's id.
    #[inline]
    pub fn id(&self) -> SpriteId {
        self.world.sprites.ids[self.index]
    }

    /// Its place in its layer. For a sprite with no parent this is its `position`.
    pub fn world_position(&self) -> Vec2 {
        self.world.sprites.world_pose(self.index).position
    }

    /// Its angle in its layer. For a sprite with no parent this is its `angle`.
    pub fn world_angle(&self) -> f32 {
        self.world.sprites.world_pose(self.index).angle
    }

    /// The unit vector that it faces along: to the right, unless it is turned or flipped.
    pub fn forward(&self) -> Vec2 {
        let pose = self.world.sprites.world_pose(self.index);
        Vec2::from_angle(pose.angle) * 1f32.copysign(pose.scale.x)
    }
}

impl Me<'_> {
    /// The world, for passing to a function that takes one.
    #[inline]
    pub fn world(&mut self) -> &mut World {
        self.world
    }

    /// The sprite, to read.
    #[inline]
    pub fn to_ref(&self) -> SpriteRef<'_> {
        SpriteRef { world: self.world, index: self.index }
    }

    /// Makes another sprite, which starts where this one is and on its layer.
    pub fn spawn<'a>(&mut self, look: impl Into<Look<'a>>) -> Me<'_> {
        let position = self.world_position();
        let mut sprite = self.world.spawn_in(self.tag().layer, self.world.states.scope, look.into());
        sprite.position = position;
        sprite
    }

    /// Like [`spawn`](Self::spawn), for a shot: it faces the way that this sprite does, and moves that way.
    pub fn launch<'a>(&mut self, look: impl Into<Look<'a>>, speed: f32) -> Me<'_> {
        let forward = self.forward();
        let mut shot = self.spawn(look);
        shot.rotated(forward.to_angle()).moving(forward * speed);
        shot
    }

    /// Despawns this sprite.
    pub fn die(&mut self) {
        self.world.despawn(self.id);
    }

    /// Sets the position. To move a sprite that has been drawn already without a streak, [`teleport`](Self::teleport).
    pub fn at(&mut self, position: impl Into<Vec2>) -> &mut Self {
        self.position = position.into();
        self
    }

    /// Sets the position, and draws no frames between where the sprite was and where this tick leaves it.
    pub fn teleport(&mut self, position: impl Into<Vec2>) -> &mut Self {
        self.world.sprites.teleport(self.id);
        self.at(position)
    }

    /// Adds to the position. Unlike with `+=`, the step can be worked out from `me` on the same line.
    #[inline]
    pub fn move_by(&mut self, step: impl Into<Vec2>) -> &mut Self {
        self.position += step.into();
        self
    }

    /// Sets the angle, in radians clockwise.
    pub fn rotated(&mut self, angle: f32) -> &mut Self {
        self.angle = angle;
        self
    }

    /// Sets the scale, alike in x and y.
    pub fn scaled(&mut self, scale: f32) -> &mut Self {
        self.scale = Vec2::splat(scale);
        self
    }

    /// Sets the tint.
    pub fn tinted(&mut self, tint: Color) -> &mut Self {
        self.tint = tint;
        self
    }

    /// Sets the blend mode.
    pub fn blended(&mut self, blend: Blend) -> &mut Self {
        self.blend = blend;
        self
    }

    /// Sets the filter.
    pub fn filtered(&mut self, filter: Filter) -> &mut Self {
        self.filter = Some(filter);
        self
    }

    /// Sets the point of its image, box or text that sits at its position, as a fraction of the size.
    ///
    /// It turns and scales about that point. `[0.5, 1.0]` is a character's feet.
    pub fn pivot(&mut self, pivot: impl Into<Vec2>) -> &mut Self {
        self.world.sprites.tables.pivots.insert(self.id, pivot.into());
        self.tag_mut().flags |= Tag::PIVOT;
        self
    }

    /// Moves it, and its children, to a layer. A child can't leave its parent's.
    pub fn on(&mut self, layer: &str) -> &mut Self {
        if self.parent().is_some() {
            self.world.report(Error::new(format!(
                "can't put a child sprite on layer {layer:?}: it is drawn with its parent"
            )));
            return self;
        }
        let layer = self.world.layer_index(layer);
        self.world.sprites.set_layer(self.index, layer);
        self
    }

    /// Sets its order within its layer, or for a child within its parent: higher is on top, and 0 is the default.
    ///
    /// Among equals the newer sprite is on top. A child with a negative depth is behind its parent.
    pub fn depth(&mut self, depth: i16) -> &mut Self {
        self.tag_mut().depth = depth;
        self
    }

    pub(crate) fn tag(&self) -> Tag {
        self.world.sprites.tags[self.index]
    }

    pub(crate) fn tag_mut(&mut self) -> &mut Tag {
        self.world.sprites.touch(self.index);
        &mut self.world.sprites.tags[self.index]
    }
}
