//! Looking into a world without knowing its game's types.

use std::fmt::Debug;

use glam::Vec2;

use crate::hash::Hasher;
use crate::{Message, Rect, SpriteId, World};

impl World {
    /// The sprites that are drawn at a point of the screen, from the top. One that has no size counts near its position.
    #[doc(hidden)]
    pub fn sprites_under(&self, on_screen: Vec2) -> Vec<SpriteId> {
        let under = |&row: &usize| {
            let (tag, pose) = (self.sprites.tags[row], self.sprites.world_pose(row));
            let layer = self.layers.get(tag.layer);
            let point = self.to_layer(on_screen, layer);
            let shown = tag.is_alive() && self.states.is_shown(tag.state) && layer.visible;
            shown && (self.area_of(row, pose).contains(point) || pose.position.distance(point) < 8.0)
        };
        let mut rows: Vec<_> = (0..self.sprites.ids.len()).filter(under).collect();
        rows.sort_by(|&a, &b| self.compare_height(b, a));
        rows.into_iter().map(|row| self.sprites.ids[row]).collect()
    }

    /// The part of the screen that a sprite's hitbox is in, for the camera that shows the point `near`.
    #[doc(hidden)]
    pub fn bounds_on_screen(&self, sprite: SpriteId, near: Vec2) -> Option<Rect> {
        let row = self.sprites.index(sprite)?;
        let projection = self.projection_at(near, self.layers.get(self.sprites.tags[row].layer));
        let bounds = self.area_of(row, self.sprites.world_pose(row)).bounds();
        Some(Rect::enclosing(bounds.corners().map(|corner| projection.place(corner))))
    }

    /// A sprite's behaviors, or with `None` the free ones, each with the name of its type.
    #[doc(hidden)]
    pub fn behaviors_of(&self, sprite: Option<SpriteId>) -> Vec<(&'static str, &dyn Debug)> {
        let mut found = Vec::new();
        for column in &self.behaviors.columns {
            let rows: Vec<_> = match (sprite, column.free_layer) {
                (Some(sprite), None) => column.rows_of(sprite).collect(),
                (None, Some(_)) => (0..column.metas.len()).collect(),
                _ => continue,
            };
            found.extend(rows.into_iter().filter_map(|row| Some((column.registration.name, column.shown(row)?))));
        }
        found
    }

    /// The world-wide values.
    pub fn values(&self) -> &[Message] {
        &self.values
    }

    /// About how many bytes a clone of it takes. It costs as much as a hash to find out.
    pub fn weight(&self) -> usize {
        // A hash leaves out the look-ups and the last tick's poses, and the caches of parts, which are far larger.
        let unhashed = if self.has_parts() { 12 } else { 2 };
        let mut hasher = Hasher::new();
        hasher.add(self);
        self.behaviors.hash(&mut hasher);
        size_of::<Self>() + hasher.length() * unhashed + self.runs.weight()
    }
}
