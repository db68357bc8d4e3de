//! Tile layers and `Solid` sprites, which have bodies without asking.

use dacapo_core::part::Collider;
use dacapo_core::prelude::*;

use crate::body::{Body, BodyKind};
use crate::physics::Physics;

impl Physics {
    /// Gives bodies to new solids, changes those of solids that have changed, and takes them from what is no longer solid.
    pub(crate) fn follow_solids(&mut self, world: &World) {
        let changed = self.bodies.iter().filter(|(_, row)| row.implied).filter_map(|(&id, row)| {
            let body = implied(world.sprite(id).filter(SpriteRef::is_shown)?, row.body.kind);
            (body.as_ref() != Some(&row.body)).then_some((id, body))
        });
        for (id, body) in changed.chain(self.new_solids(world).map(|(id, body)| (id, Some(body)))).collect::<Vec<_>>() {
            match body {
                Some(body) => self.put(id, body, true),
                None => self.remove(id),
            }
        }
    }

    pub(crate) fn new_solids(&self, world: &World) -> impl Iterator<Item = (SpriteId, Body)> {
        let solids = world.tile_layers().map(|(id, _)| id).chain(world.each::<Solid>().map(|(sprite, _)| sprite.id()));
        solids
            .filter(|id| !self.bodies.contains_key(id))
            .filter_map(|id| Some((id, implied(world.sprite(id)?, BodyKind::Fixed)?)))
    }
}

/// A solid is fixed until it first moves, since nothing tunnels through a fixed body.
fn implied(sprite: SpriteRef, was: BodyKind) -> Option<Body> {
    let (solid, shape) = (sprite.world().get::<Solid>(sprite.id()), sprite.collider());
    let moved =
        solid.and(sprite.moved_from()).is_some_and(|from| from != (sprite.world_position(), sprite.world_angle()));
    let (kind, one_way) = (if moved { BodyKind::Kinematic } else { was }, solid == Some(&Solid::OneWay));
    (solid.is_some() || shape == Collider::Tiles).then(|| Body { kind, one_way, ..Body::FIXED.shaped(shape) })
}
