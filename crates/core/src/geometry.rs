//! Rectangles, poses, and maths that gives the same bits on every platform.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// The sine of an angle in radians. Unlike `f32::sin`, it is the same on every platform.
pub fn sin(radians: f32) -> f32 {
    libm::sinf(radians)
}

/// How far it is from one angle to another by the shorter way round, from -pi to pi.
pub fn angle_between(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// The cosine of an angle in radians. Unlike `f32::cos`, it is the same on every platform.
pub fn cos(radians: f32) -> f32 {
    libm::cosf(radians)
}

/// The angle of the vector (`x`, `y`). Unlike `f32::atan2`, it is the same on every platform.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// The number `amount` of the way (0 to 1) from `from` to `to`.
#[inline]
pub fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    from * (1.0 - amount) + to * amount
}

/// An upright rectangle. X grows to the right and y grows downward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// A rectangle from its centre and its size.
    pub fn around(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let (center, half) = (center.into(), size.into() * 0.5);
        Self { min: center - half, max: center + half }
    }

    /// The width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether `point` is inside. The top and left edges count; the other two don't.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn meets(self, other: Rect) -> bool {
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }

    /// The same rectangle with `margin` added on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The smallest rectangle that holds all the points.
    pub fn enclosing(points: impl IntoIterator<Item = Vec2>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(Self::union).unwrap_or_default()
    }

    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, vec2(self.max.x, self.min.y), self.max, vec2(self.min.x, self.max.y)]
    }
}

/// Where something is, and how it is turned and stretched. A negative scale mirrors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Pose {
    pub position: Vec2,
    pub scale: Vec2,
    pub angle: f32,
}

impl Pose {
    pub const ORIGIN: Self = Self { position: Vec2::ZERO, scale: Vec2::ONE, angle: 0.0 };

    /// Where a point of this pose's own space is.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.position + turn(point * self.scale, self.angle)
    }

    /// The point of this pose's own space that is at `point`.
    pub fn unplace(&self, point: Vec2) -> Vec2 {
        turn(point - self.position, -self.angle) / self.scale
    }

    /// The pose of a child of this one. An `upright` child keeps its own angle.
    pub fn carry(&self, child: Pose, upright: bool) -> Pose {
        let mirrored = self.scale.x * self.scale.y < 0.0;
        let own = if mirrored { -child.angle } else { child.angle };
        let angle = if upright { own } else { self.angle + own };
        Pose { position: self.place(child.position), scale: self.scale * child.scale, angle }
    }

    /// This pose, taken `lag` of the way back toward `before`. With no lag it is exactly this pose.
    #[inline(always)]
    pub fn lagging(self, before: &Pose, lag: f32) -> Pose {
        let mut turned = self.angle - before.angle;
        if turned.abs() > PI {
            turned = libm::remainderf(turned, TAU);
        }
        self.trailing(before, lag, self.angle - turned * lag)
    }

    /// The same, where the angle is known.
    #[inline(always)]
    pub fn trailing(self, before: &Pose, lag: f32, angle: f32) -> Pose {
        Pose {
            position: trailing(self.position, before.position, lag),
            scale: trailing(self.scale, before.scale, lag),
            angle,
        }
    }
}

/// `now`, taken `lag` of the way back toward `before`.
#[inline(always)]
pub(crate) fn trailing(now: Vec2, before: Vec2, lag: f32) -> Vec2 {
    now - (now - before) * lag
}

#[inline]
fn turn(point: Vec2, angle: f32) -> Vec2 {
    if angle == 0.0 { point } else { Vec2::from_angle(angle).rotate(point) }
}
