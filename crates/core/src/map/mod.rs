//! Tile maps. Each layer of a map is a sprite, so it has a place, a tint, a depth and a state like any other.

mod facts;
mod grid;
mod properties;
mod tiles;

use std::sync::Arc;

use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::facts::{LayerContent, Map, MapLayer, MapObject, ObjectShape, TileFacts, TilesetFacts};
pub use self::grid::{Grid, Layout};
pub use self::properties::{Properties, Property};
pub use self::tiles::{Tile, Tiles};
use crate::facts::{AssetId, Facts};
use crate::sprite::{Figure, Tag};
use crate::{Area, Color, Look, Me, Shape, Solid, SpriteId, World};

/// An image layer of a map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Backdrop {
    /// The image, whose top left is at the layer's position.
    pub image: AssetId,
    /// Whether it repeats without end in x, and in y.
    pub repeat: [bool; 2],
}

/// Marks a sprite as a layer of a map.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Mapped {
    pub map: AssetId,
    /// The layer's id in the map.
    pub layer: u32,
    pub parallax: Vec2,
    /// Where the view's centre is when the layer is in its own place.
    pub parallax_origin: Vec2,
}

#[verbs(world)]
impl World {
    /// A Tiled map, or an SVG's outlines, without spawning anything. An unknown name is reported, and gives an empty map.
    pub fn map(&self, name: &str) -> Arc<Map> {
        self.rules.facts.maps.named(name).cloned().map_err(|unknown| self.report(unknown)).unwrap_or_default()
    }

    /// Spawns a Tiled map's layers with its top left at (0, 0), and returns the map, whose objects are the game's to spawn.
    ///
    /// Layers up to the first object layer go behind sprites of depth 0, and later ones in front. Tile objects with no
    /// class are spawned as scenery, and the shapes of a `solid` or `one_way` object layer as [`Solid`]s.
    pub fn spawn_map(&mut self, name: &str) -> Arc<Map> {
        let map = self.map(name);
        if let Some(color) = map.background {
            self.background = color;
        }
        map.layers.iter().for_each(|layer| self.spawn_layer(AssetId::map(name), &map, layer));
        map
    }

    /// Spawns a sprite in the middle of a map's object, at its angle. A tile object shows its tile; any other shows
    /// nothing until it is given a look, and is hit in the object's box.
    pub fn spawn_object(&mut self, object: &MapObject) -> Me<'_> {
        let mut sprite = self.spawn(());
        sprite.dress_as_object(object);
        sprite
    }

    /// The tile layer with this name, among those on screen; of several, the oldest.
    pub fn tiles(&self, name: &str) -> Option<&Tiles> {
        self.tile_layers().find(|(_, tiles)| tiles.name() == name).map(|(_, tiles)| tiles)
    }

    /// Like [`tiles`](Self::tiles), to change it.
    pub fn tiles_mut(&mut self, name: &str) -> Option<&mut Tiles> {
        let (id, _) = self.tile_layers().find(|(_, tiles)| tiles.name() == name)?;
        match self.sprites.tables.figures.get_mut(id)? {
            Figure::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    /// What its tileset says of a tile: its class and properties.
    pub fn tile_facts(&self, tile: Tile) -> Option<&TileFacts> {
        self.rules.facts.tile(tile).map(|(_, facts)| facts)
    }
}

impl World {
    /// The tile layers on screen with their sprites, oldest first.
    pub fn tile_layers(&self) -> impl Iterator<Item = (SpriteId, &Tiles)> {
        self.sprites.tables.tiled.iter().filter_map(|&id| {
            self.sprites.index(id).filter(|&index| self.states.is_shown(self.sprites.tags[index].state))?;
            match self.sprites.tables.figures.get(id)? {
                Figure::Tiles(tiles) => Some((id, &**tiles)),
                _ => None,
            }
        })
    }

    fn spawn_layer(&mut self, id: AssetId, map: &Map, layer: &MapLayer) {
        let mut sprite = self.spawn(());
        sprite.depth(layer.depth).dress_as_layer(id, map, layer);

        for object in map.objects.iter().filter(|object| object.layer_id == layer.id) {
            let at = object.position - layer.offset;
            let says = |name| object.properties.flag(name) || layer.properties.flag(name);
            let solid = [("one_way", Solid::OneWay), ("solid", Solid::Full)].into_iter().find(|(name, _)| says(name));
            match (&object.shape, solid) {
                (ObjectShape::Tile { .. }, _) if object.class.is_empty() => {
                    let mut scenery = sprite.child(());
                    scenery.dress_as_object(object);
                    scenery.move_by(-layer.offset).blended(layer.blend).tint = layer.tint.with_alpha(object.opacity);
                    solid.into_iter().for_each(|(_, solid)| _ = scenery.with(solid));
                }
                (_, Some((_, solid))) if object.class.is_empty() => {
                    sprite.child(Shape::polygon(object.outline())).at(at).rotated(object.angle).with(solid).visible =
                        false;
                }
                _ => {}
            }
        }
    }

    /// Brings the maps that have been spawned up to date with new facts. Tiles that the game has changed stay changed.
    pub(crate) fn refresh_maps(&mut self, old: &Facts) {
        let facts = self.rules.facts.clone();
        let spawned: Vec<_> = self
            .sprites
            .tables
            .mapped
            .rows
            .iter()
            .copied()
            .filter(|(id, _)| self.sprites.index(*id).is_some())
            .collect();
        let mut redone = Vec::new();
        for &(id, Mapped { map: name, layer, .. }) in &spawned {
            let (Some(was), Some(map)) = (old.maps.get(name), facts.maps.get(name)) else { continue };
            if Arc::ptr_eq(was, map) {
                continue;
            }
            let Tag { state, layer: on, .. } = self.sprites.tags[self.sprites.row(id)];
            let edited = match self.sprites.tables.figures.get(id) {
                Some(Figure::Tiles(tiles)) => Some(tiles.clone()),
                _ => None,
            };
            let edits = was.layers.iter().find(|was| was.id == layer).and_then(|was| match &was.content {
                LayerContent::Tiles(original) => Some(edited?.differences(original)),
                _ => None,
            });
            self.despawn(id);
            redone.push((name, state, on, layer, edits.unwrap_or_default()));
        }

        let mut maps: Vec<_> = redone.iter().map(|&(name, state, ..)| (name, state)).collect();
        maps.sort_unstable();
        maps.dedup();
        for (name, state) in maps {
            let Some(map) = facts.maps.get(name) else { continue };
            for layer in &map.layers {
                let first = self.sprites.ids.len();
                self.scoped(state, |world| world.spawn_layer(name, map, layer));
                let Some((.., on, _, edits)) =
                    redone.iter().find(|old| (old.0, old.1, old.3) == (name, state, layer.id))
                else {
                    continue;
                };
                self.sprites.set_layer(first, *on);
                if let Some(Figure::Tiles(tiles)) = self.sprites.tables.figures.get_mut(self.sprites.ids[first]) {
                    edits.iter().for_each(|&(cell, tile)| tiles.set(cell, tile));
                }
            }
        }
    }
}

impl Me<'_> {
    fn dress_as_object(&mut self, object: &MapObject) {
        self.at(object.center()).rotated(object.angle).tinted(Color::WHITE.with_alpha(object.opacity)).visible =
            object.visible;
        if let ObjectShape::Tile { image, flip_x, flip_y } = &object.shape {
            self.show(image).sized(object.size);
            (self.flip_x, self.flip_y) = (*flip_x, *flip_y);
        } else if object.size != Vec2::ZERO {
            self.hitbox(Area::rect(object.size));
        }
    }

    fn dress_as_layer(&mut self, id: AssetId, map: &Map, layer: &MapLayer) {
        self.at(layer.offset).tinted(layer.tint).blended(layer.blend).visible = layer.visible;
        match &layer.content {
            LayerContent::Tiles(tiles) => _ = self.show(Look::Tiles(Box::new(tiles.clone()))),
            LayerContent::Image(backdrop) => {
                self.set_image_or_figure(AssetId::NONE, Some(Figure::Backdrop(backdrop.clone())))
            }
            LayerContent::Objects => {}
        }
        let mapped =
            Mapped { map: id, layer: layer.id, parallax: layer.parallax, parallax_origin: map.parallax_origin };
        self.world.sprites.tables.mapped.insert(self.id, mapped);
        self.tag_mut().flags |= Tag::MAPPED;
    }
}
