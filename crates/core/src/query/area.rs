//! The shapes that overlap: circles, and boxes at any angle.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::Rect;
use crate::geometry::Pose;
use crate::part::Collider;

/// A point, circle or box: somewhere to search, or a sprite's hitbox. A `Vec2` or a [`Rect`] converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    center: Vec2,
    /// The direction of the box's own x axis.
    axis: Vec2,
    /// Half the box's size. Zero for a circle.
    half: Vec2,
    /// Zero for a box.
    radius: f32,
}

impl From<Rect> for Area {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { center: rect.center(), axis: Vec2::X, half: rect.size().abs() * 0.5, radius: 0.0 }
    }
}

impl From<Vec2> for Area {
    fn from(point: Vec2) -> Self {
        Self::circle(0.0).at(point)
    }
}

impl Area {
    /// A circle about (0, 0).
    pub fn circle(radius: f32) -> Self {
        Self { center: Vec2::ZERO, axis: Vec2::X, half: Vec2::ZERO, radius }
    }

    /// An upright box about (0, 0).
    pub fn rect(size: impl Into<Vec2>) -> Self {
        Rect::around(Vec2::ZERO, size).into()
    }

    /// The same area with its centre at `center`.
    pub fn at(self, center: impl Into<Vec2>) -> Self {
        Self { center: center.into(), ..self }
    }

    /// The upright rectangle around it.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let reach = vec2(self.reach(Vec2::X), self.reach(Vec2::Y)) + self.radius;
        Rect { min: self.center - reach, max: self.center + reach }
    }

    /// Whether `point` is inside it, or on its edge.
    pub fn contains(&self, point: Vec2) -> bool {
        self.gap_squared(point) <= self.radius * self.radius
    }

    /// Whether the two overlap or touch.
    pub fn meets(&self, other: &Area) -> bool {
        let radius = self.radius + other.radius;
        if other.half == Vec2::ZERO {
            return self.gap_squared(other.center) <= radius * radius;
        }
        if self.half == Vec2::ZERO {
            return other.meets(self);
        }
        let apart = other.center - self.center;
        let axes = [self.axis, self.axis.perp(), other.axis, other.axis.perp()];
        axes.into_iter().all(|axis| apart.dot(axis).abs() <= self.reach(axis) + other.reach(axis))
    }

    /// A body's shape for an area that isn't turned.
    pub(crate) fn collider(&self) -> Collider {
        if self.radius > 0.0 {
            Collider::Capsule([self.center; 2], self.radius)
        } else {
            Collider::Box(self.bounds(), 0.0)
        }
    }

    /// The corners of its box, or of the box around its circle.
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        Rect::around(Vec2::ZERO, (self.half + self.radius) * 2.0)
            .corners()
            .map(|corner| self.center + self.axis.rotate(corner))
    }

    /// This area of a sprite's own space, in the sprite's layer. A circle stretches by the larger scale.
    #[inline]
    pub(crate) fn placed(&self, pose: Pose) -> Self {
        let scale = pose.scale.abs();
        let (offset, half, radius) = (self.center * pose.scale, self.half * scale, self.radius * scale.max_element());
        if pose.angle == 0.0 {
            return Self { center: pose.position + offset, axis: self.axis, half, radius };
        }
        let turn = Vec2::from_angle(pose.angle);
        Self { center: pose.position + turn.rotate(offset), axis: turn.rotate(self.axis), half, radius }
    }

    /// How far the box reaches from its centre along `direction`.
    #[inline]
    fn reach(&self, direction: Vec2) -> f32 {
        self.half.x * self.axis.dot(direction).abs() + self.half.y * self.axis.perp_dot(direction).abs()
    }

    /// The squared distance from the box to `point`. NaN if either is nowhere.
    fn gap_squared(&self, point: Vec2) -> f32 {
        let offset = point - self.center;
        let outside = vec2(self.axis.dot(offset), self.axis.perp_dot(offset)).abs() - self.half;
        if outside.is_nan() { f32::NAN } else { outside.max(Vec2::ZERO).length_squared() }
    }
}
