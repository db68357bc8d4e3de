//! Maps and tilesets as they were imported.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};
use serde::Serialize;

use super::{Backdrop, Properties, Tile, Tiles};
use crate::facts::AssetId;
use crate::geometry::Pose;
use crate::{Blend, Color, Rect, Ticks};

/// A Tiled map or an SVG's outlines, from [`World::map`](crate::World::map). An SVG has objects and no layers.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Map {
    /// The rectangle that its cells cover, to keep a camera in.
    pub bounds: Rect,
    /// Its colour behind everything, if it has one.
    pub background: Option<Color>,
    /// Its own properties.
    pub properties: Properties,
    /// Its layers from the bottom up. A group's offset, tint and so on are folded into its members.
    pub layers: Vec<MapLayer>,
    /// The objects of all its object layers.
    pub objects: Vec<MapObject>,
    /// Where the view's centre is when layers with parallax are in their own places.
    pub parallax_origin: Vec2,
}

impl Map {
    /// Whether it is an SVG's outlines.
    #[doc(hidden)]
    pub fn is_drawing(&self) -> bool {
        self.layers.is_empty() && !self.objects.is_empty()
    }

    /// The objects of a class (which older versions of Tiled call a type).
    pub fn objects_of<'a>(&'a self, class: &'a str) -> impl Iterator<Item = &'a MapObject> {
        self.objects.iter().filter(move |object| object.class == class)
    }

    /// The first object with this name.
    pub fn object(&self, name: &str) -> Option<&MapObject> {
        self.objects.iter().find(|object| object.name == name)
    }
}

/// A layer of a [`Map`].
#[derive(Clone, Debug, Serialize)]
pub struct MapLayer {
    /// Its id in the map.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its properties, with those of its groups.
    pub properties: Properties,
    /// Where it is.
    pub offset: Vec2,
    /// How far it moves with the camera.
    pub parallax: Vec2,
    /// Its tint and opacity.
    pub tint: Color,
    /// How it blends.
    pub blend: Blend,
    /// A hidden layer's tiles are still solid.
    pub visible: bool,
    /// Its sprite's depth: below 0 up to the first object layer, and above 0 after it.
    pub depth: i16,
    /// What it holds.
    pub content: LayerContent,
}

/// What a [`MapLayer`] holds.
#[derive(Clone, Debug, Serialize)]
pub enum LayerContent {
    /// Tiles.
    Tiles(Tiles),
    /// An image.
    Image(Backdrop),
    /// Some of [`Map::objects`].
    Objects,
}

/// An object of a [`Map`], with what its template and its tile give it.
#[derive(Clone, Debug, Serialize)]
pub struct MapObject {
    /// Its id, which other objects' properties may hold.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The id of its layer.
    pub layer_id: u32,
    /// Where it is in the world: a point's place, or the corner of its box that is the top left before turning.
    pub position: Vec2,
    /// The size of its box.
    pub size: Vec2,
    /// Its turn about `position`, in radians clockwise.
    pub angle: f32,
    /// What it is.
    pub shape: ObjectShape,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether Tiled shows it.
    pub visible: bool,
    /// Its properties.
    pub properties: Properties,
}

/// What a [`MapObject`] is.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum ObjectShape {
    /// Its box.
    Rect,
    /// The ellipse in its box.
    Ellipse,
    /// Its box with round ends.
    Capsule,
    /// Its position.
    Point,
    /// A closed line through points that are relative to its position.
    Polygon(Vec<Vec2>),
    /// An open one.
    Polyline(Vec<Vec2>),
    /// Text.
    Text(String),
    /// A tile, stretched over its box.
    Tile {
        /// The name of the tile's image, for `spawn`.
        image: String,
        /// Whether it is mirrored left to right.
        flip_x: bool,
        /// Whether it is mirrored top to bottom.
        flip_y: bool,
    },
}

impl MapObject {
    /// The middle of its box.
    pub fn center(&self) -> Vec2 {
        self.place(self.size / 2.0)
    }

    /// Where a point that is relative to it, such as one of its outline's, is in the world.
    pub fn place(&self, point: Vec2) -> Vec2 {
        Pose { position: self.position, angle: self.angle, ..Pose::ORIGIN }.place(point)
    }

    /// Its edge as points in the world.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.outline().into_iter().map(|point| self.place(point))
    }

    /// Its edge as points that are relative to it. A curve is given as 16.
    pub fn outline(&self) -> Vec<Vec2> {
        let half = self.size / 2.0;
        let curve = |radius: Vec2| {
            let directions =
                (0..16u8).map(|step| Vec2::from_angle((f32::from(step) + 0.5) * std::f32::consts::TAU / 16.0));
            directions.map(|direction| half + direction.signum() * (half - radius) + direction * radius).collect()
        };
        match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.clone(),
            ObjectShape::Ellipse => curve(half),
            ObjectShape::Capsule => curve(Vec2::splat(half.min_element())),
            ObjectShape::Point => Vec::new(),
            _ => vec![Vec2::ZERO, vec2(self.size.x, 0.0), self.size, vec2(0.0, self.size.y)],
        }
    }
}

/// The facts about a tileset.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TilesetFacts {
    /// By id.
    pub tiles: BTreeMap<u32, TileFacts>,
    /// The longest side of any tile.
    pub largest: f32,
    /// Moves its tiles from the bottom left of their cells.
    pub offset: Vec2,
    /// Scales each tile to its cell, and if `Some(true)` keeps its shape in doing so.
    pub fit: Option<bool>,
}

/// The facts about one tile.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TileFacts {
    /// Its class.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
    /// Its picture.
    pub image: AssetId,
    /// The picture's size.
    pub size: Vec2,
    /// Its animation, if it has one.
    pub frames: Vec<(AssetId, Ticks)>,
    /// The polygons that are solid, relative to the picture's top left.
    pub shapes: Vec<Vec<Vec2>>,
    /// Without shapes, its whole cell is solid.
    pub solid: bool,
    /// It stops only what comes down on it.
    pub one_way: bool,
}

impl TileFacts {
    /// Its picture at some time.
    pub(crate) fn image_at(&self, ticks: u64) -> AssetId {
        let length: u64 = self.frames.iter().map(|(_, time)| u64::from(time.0)).sum();
        let mut left = ticks.checked_rem(length).unwrap_or(0);
        let showing =
            self.frames.iter().find(|(_, time)| left.checked_sub(time.0.into()).map(|rest| left = rest).is_none());
        showing.map_or(self.image, |(image, _)| *image)
    }
}

impl TilesetFacts {
    /// The centre and scale of a tile's picture in a cell, once its x and y have been swapped if they are to be.
    #[inline]
    pub(crate) fn place(&self, tile: Tile, size: Vec2, cell: Rect) -> (Vec2, Vec2) {
        let flips = vec2(if tile.flip_x { -1.0 } else { 1.0 }, if tile.flip_y { -1.0 } else { 1.0 });
        match self.fit {
            None => (vec2(cell.min.x, cell.max.y) + self.offset + size * vec2(0.5, -0.5), flips),
            Some(keep_shape) => {
                let scale =
                    if keep_shape { Vec2::splat((cell.size() / size).min_element()) } else { cell.size() / size };
                (cell.center() + self.offset * scale, scale * flips)
            }
        }
    }

    /// How far its tiles can reach outside their cells.
    pub(crate) fn overhang(&self, cell: Vec2) -> f32 {
        (self.largest - cell.min_element()).max(0.0) + self.offset.abs().max_element()
    }
}
