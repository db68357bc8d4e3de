//! The shapes that bodies have.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::facts::AssetId;
use crate::map::ObjectShape;
use crate::sprite::{Figure, Geometry};
use crate::{Rect, SpriteRef};

/// A body's shape, about its sprite's position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Collider {
    /// A box, with corners of this radius.
    Box(Rect, f32),
    /// All that is within this radius of the line between two points. If they are the same, it is a circle.
    Capsule([Vec2; 2], f32),
    /// All that is inside any of these polygons. They may be concave, and may overlap.
    Polygons(Arc<[Vec<Vec2>]>),
    /// A line with no thickness, for terrain. A dynamic body can't have one.
    Line(Arc<[Vec2]>),
    /// The solids of the tiles that the sprite shows, merged. A dynamic body can't have them.
    Tiles,
}

impl Collider {
    /// A box of this size.
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Self::Box(Rect::around(Vec2::ZERO, size), 0.0)
    }

    /// A circle.
    pub fn circle(radius: f32) -> Self {
        Self::Capsule([Vec2::ZERO; 2], radius)
    }

    /// A box of this size whose shorter sides are round.
    pub fn capsule(size: impl Into<Vec2>) -> Self {
        let half = size.into() / 2.0;
        let end = half - half.min_element();
        Self::Capsule([-end, end], half.min_element())
    }

    /// A polygon, which may be concave.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::Polygons([points.into_iter().map(Into::into).collect()].into())
    }

    /// A line through these points.
    pub fn line(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::Line(points.into_iter().map(Into::into).collect())
    }
}

impl SpriteRef<'_> {
    /// The sprite's own shape, as it is scaled and flipped now: its hitbox, or else its tiles, its `Shape`, its SVG's
    /// outline if that was imported, or its image's box.
    pub fn collider(&self) -> Collider {
        let (sprites, facts, id) = (&self.world.sprites, &self.world.rules.facts, self.id());
        let pose = crate::geometry::Pose { position: Vec2::ZERO, angle: 0.0, ..sprites.world_pose(self.index) };
        let (area, least) = (self.world.area_of(self.index, pose), pose.scale.abs().min_element());
        if sprites.tables.hitboxes.get(id).is_some() {
            return area.collider();
        }
        match sprites.tables.figures.get(id) {
            Some(Figure::Tiles(_)) => Collider::Tiles,
            Some(Figure::Shape(shape)) => match &shape.geometry {
                Geometry::Circle { .. } => area.collider(),
                Geometry::Box { radius, .. } => Collider::Box(area.bounds(), radius * least),
                Geometry::Line { from, to, width } => {
                    Collider::Capsule([*from, *to].map(|end| pose.place(end)), width / 2.0 * least)
                }
                Geometry::Polygon(points) => Collider::polygon(points.iter().map(|&point| pose.place(point))),
            },
            _ => {
                let drawing = facts.images.name(self.image).and_then(|name| facts.maps.get(AssetId::map(name)));
                let Some(drawing) = drawing.filter(|map| map.is_drawing()) else { return area.collider() };
                let place = |point: Vec2| {
                    area.bounds().center()
                        + (point / drawing.bounds.size() - 0.5) * area.bounds().size() * pose.scale.signum()
                };
                let filled = drawing.objects.iter().filter(|object| matches!(object.shape, ObjectShape::Polygon(_)));
                Collider::Polygons(filled.map(|object| object.points().map(place).collect()).collect())
            }
        }
    }

    /// Visits the solid polygons of the tiles that it shows, about its position, each with whether it is one-way.
    pub fn visit_solid_tiles(&self, mut visit: impl FnMut(&[Vec2], bool)) {
        for (tiles, (cell, tile)) in
            self.shown_tiles().into_iter().flat_map(|tiles| std::iter::repeat(tiles).zip(tiles.iter()))
        {
            self.world.visit_tile((self.id(), tiles, Vec2::ZERO), cell, tile, &mut |outline| {
                visit(&outline.points, outline.one_way)
            });
        }
    }

    /// A number that changes whenever the tiles that it shows do.
    pub fn tiles_stamp(&self) -> u64 {
        crate::hash::of(&self.shown_tiles())
    }

    fn shown_tiles(&self) -> Option<&crate::Tiles> {
        if let Figure::Tiles(tiles) = self.world.sprites.tables.figures.get(self.id())? { Some(tiles) } else { None }
    }
}
