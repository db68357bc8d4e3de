//! Shapes that a sprite can show.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::Rect;

/// A circle, box, line or polygon, with smooth edges at any size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub(crate) geometry: Geometry,
    /// The outline's width, or 0 to fill.
    pub(crate) stroke: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Geometry {
    Circle { radius: f32 },
    Box { size: Vec2, radius: f32 },
    Line { from: Vec2, to: Vec2, width: f32 },
    Polygon(Arc<[Vec2]>),
}

impl Shape {
    /// A disc about the sprite's position.
    pub fn circle(radius: f32) -> Self {
        Self { geometry: Geometry::Circle { radius }, stroke: 0.0 }
    }

    /// A box about the sprite's position.
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Self::rounded(size, 0.0)
    }

    /// A box with corners of the given radius.
    pub fn rounded(size: impl Into<Vec2>, radius: f32) -> Self {
        Self { geometry: Geometry::Box { size: size.into(), radius }, stroke: 0.0 }
    }

    /// A line with round ends, between two points that are relative to the sprite.
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32) -> Self {
        Self { geometry: Geometry::Line { from: from.into(), to: to.into(), width }, stroke: 0.0 }
    }

    /// A polygon whose points are relative to the sprite. It may be concave, but must not cross itself.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self { geometry: Geometry::Polygon(points.into_iter().map(Into::into).collect()), stroke: 0.0 }
    }

    /// Draws only the edge, with a line of this width along it.
    pub fn outline(self, width: f32) -> Self {
        Self { stroke: width, ..self }
    }

    /// The rectangle around the shape, relative to the sprite's position.
    pub(crate) fn extent(&self, pivot: Option<Vec2>) -> Rect {
        let about_pivot = |size: Vec2| Rect::around(size * (0.5 - pivot.unwrap_or(Vec2::splat(0.5))), size);
        match &self.geometry {
            Geometry::Circle { radius } => about_pivot(Vec2::splat(radius * 2.0)),
            Geometry::Box { size, .. } => about_pivot(*size),
            Geometry::Line { from, to, width } => Rect::enclosing([*from, *to]).grown(width / 2.0),
            Geometry::Polygon(points) => Rect::enclosing(points.iter().copied()),
        }
    }
}
