//! Curves: lines through knots, which can be measured, searched, followed and drawn.

mod spline;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::spline::Spline;
use crate::atan2;

/// A smooth line, held as short straight pieces. It is plain data, for a behavior's field or a world-wide value.
///
/// ```
/// # use dacapo_core::prelude::*;
/// let hill = Curve::open(Spline::Through, [vec2(0.0, 100.0), vec2(100.0, 40.0), vec2(200.0, 100.0)]);
/// let ground = hill.nearest([100.0, 0.0]);
/// assert_eq!((ground.position, ground.normal().round()), (vec2(100.0, 40.0), vec2(0.0, -1.0)));
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Curve {
    spline: Spline,
    closed: bool,
    /// Pieces to a span, or 0 for the usual number.
    steps: u8,
    /// Each point, and its distance from the first. A closed curve ends with its first again.
    points: Vec<(Vec2, f32)>,
    /// Room to work in. It is empty between calls.
    #[serde(skip)]
    spare: Vec<Vec2>,
}

/// A place on a [`Curve`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// Where it is.
    pub position: Vec2,
    /// The way that the curve goes there, 1 long. It turns smoothly from piece to piece.
    pub direction: Vec2,
    /// How far along the curve it is.
    pub distance: f32,
}

impl Place {
    /// Square to the curve, on its left: up from one that runs rightward, and out of one that runs clockwise.
    pub fn normal(self) -> Vec2 {
        -self.direction.perp()
    }

    /// The angle of a sprite that faces along the curve, and stands on its left.
    pub fn angle(self) -> f32 {
        atan2(self.direction.y, self.direction.x)
    }
}

impl Curve {
    const USUAL_STEPS: u8 = 12;

    /// A curve from the first knot to the last.
    pub fn open(spline: Spline, knots: impl IntoIterator<Item = Vec2>) -> Self {
        let mut curve = Self { spline, ..Self::default() };
        curve.reshape(knots);
        curve
    }

    /// A curve that comes round to its start.
    pub fn closed(spline: Spline, knots: impl IntoIterator<Item = Vec2>) -> Self {
        let mut curve = Self { spline, closed: true, ..Self::default() };
        curve.reshape(knots);
        curve
    }

    /// Sets how many pieces [`reshape`](Self::reshape) makes from one knot to the next. It starts at 12, or 1 if straight.
    pub fn set_steps(&mut self, steps: u8) -> &mut Self {
        self.steps = steps;
        self
    }

    /// Gives it new knots. Like the other changes it reuses its memory, and so suits every tick.
    pub fn reshape(&mut self, knots: impl IntoIterator<Item = Vec2>) -> &mut Self {
        let usual = if self.spline == Spline::Straight { 1 } else { Self::USUAL_STEPS };
        self.spare.extend(knots);
        self.points.clear();
        let steps = if self.steps == 0 { usual } else { self.steps };
        self.spline.trace(&self.spare, self.closed, steps, |point| self.points.push((point, 0.0)));
        self.measure()
    }

    /// Moves each point halfway to the middle of its two neighbours, so many times. An open curve keeps its ends.
    pub fn smooth(&mut self, passes: u32) -> &mut Self {
        self.points.truncate(self.points.len().saturating_sub(self.closed.into()));
        for _ in 0..passes {
            let [(first, _), _, .., (last, _)] = self.points[..] else { break };
            let (mut before, ends) = if self.closed { (last, 0) } else { (first, 1) };
            for at in ends..self.points.len() - ends {
                let (own, after) = (self.points[at].0, self.points.get(at + 1).map_or(first, |next| next.0));
                self.points[at].0 = own * 0.5 + (std::mem::replace(&mut before, own) + after) * 0.25;
            }
        }
        self.measure()
    }

    /// Replaces its points with so many that are evenly spaced along it.
    pub fn space_evenly(&mut self, count: usize) -> &mut Self {
        let mut even = std::mem::take(&mut self.spare);
        even.extend(self.spaced(count).map(|place| place.position));
        self.points.clear();
        self.points.extend(even.iter().map(|&point| (point, 0.0)));
        self.spare = even;
        self.measure()
    }

    /// Whether it comes round to its start.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// How long it is.
    pub fn length(&self) -> f32 {
        self.points.last().map_or(0.0, |(_, distance)| *distance)
    }

    /// The ends of its pieces, in order.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> + DoubleEndedIterator + Clone {
        self.points[..self.points.len().saturating_sub(self.closed.into())].iter().map(|(point, _)| *point)
    }

    /// The place so far along it. A closed curve goes round and round, and an open one stops at its ends.
    pub fn at(&self, distance: f32) -> Place {
        let distance = if self.closed { distance.rem_euclid(self.length()) } else { distance };
        let reached = self.points.partition_point(|(_, start)| *start <= distance);
        let piece = reached.min(self.pieces()).saturating_sub(1);
        let ends = self.points.get(piece..piece + 2);
        self.place(piece, ends.map_or(0.0, |ends| (distance - ends[0].1) / (ends[1].1 - ends[0].1)))
    }

    /// So many places, evenly spaced from its start: to its end, or all the way round.
    pub fn spaced(&self, count: usize) -> impl ExactSizeIterator<Item = Place> {
        let gap = self.length() / count.saturating_sub((!self.closed).into()).max(1) as f32;
        (0..count).map(move |index| self.at(gap * index as f32))
    }

    /// The place that is nearest to a point; of several, the first.
    pub fn nearest(&self, point: impl Into<Vec2>) -> Place {
        let (point, mut best, mut piece) = (point.into(), (f32::INFINITY, 0, 0.0), 0);
        while let Some(&[(from, start), (to, _)]) = self.points.get(piece..piece + 2) {
            let share = fraction((point - from).dot(to - from) / from.distance_squared(to));
            let gap = from.lerp(to, share).distance(point);
            best = if gap < best.0 { (gap, piece, share) } else { best };
            // The curve can't come nearer than the best so far until it has gone the difference.
            let clear = start + from.distance(point) - best.0;
            piece += 1;
            while self.points.get(piece + 1).is_some_and(|(_, end)| *end < clear) {
                piece += 1;
            }
        }
        self.place(best.1, best.2)
    }

    /// The area inside it. An open curve counts as closed by a straight line.
    pub fn area(&self) -> f32 {
        let first = self.points().next().unwrap_or_default();
        let wedges = self.points.windows(2).map(|ends| (ends[0].0 - first).perp_dot(ends[1].0 - first));
        wedges.sum::<f32>().abs() / 2.0
    }

    fn pieces(&self) -> usize {
        self.points.len().saturating_sub(1)
    }

    /// Closes the list of points, and finds their distances.
    fn measure(&mut self) -> &mut Self {
        self.spare.clear();
        self.points.extend(self.points.first().copied().filter(|_| self.closed));
        let (mut before, mut length) = (self.points.first().map_or(Vec2::ZERO, |first| first.0), 0.0);
        for (point, distance) in &mut self.points {
            length += point.distance(std::mem::replace(&mut before, *point));
            *distance = length;
        }
        self
    }

    fn place(&self, piece: usize, share: f32) -> Place {
        let Some(&[(from, start), (to, end)]) = self.points.get(piece..piece + 2) else {
            return Place {
                position: self.points.first().map_or(Vec2::ZERO, |only| only.0),
                direction: Vec2::X,
                distance: 0.0,
            };
        };
        let (share, pieces, own) = (fraction(share), self.pieces(), (to - from).normalize_or_zero());
        let way = |piece: usize| (self.points[piece + 1].0 - self.points[piece].0).normalize_or_zero();
        // Each end shares its direction with the piece beyond it, unless they meet at a corner.
        let joint = |beyond: usize, is_end: bool| match way(beyond % pieces) {
            beyond if (is_end && !self.closed) || (own != Vec2::ZERO && beyond.dot(own) < 0.75) => own,
            beyond => (own + beyond).normalize_or_zero(),
        };
        let direction = joint(piece + pieces - 1, piece == 0).lerp(joint(piece + 1, piece + 1 == pieces), share);
        Place {
            position: from.lerp(to, share),
            direction: direction.normalize_or(Vec2::X),
            distance: crate::lerp(start, end, share),
        }
    }
}

/// From 0 to 1. A share of nothing is 0.
fn fraction(share: f32) -> f32 {
    if share > 0.0 { share.min(1.0) } else { 0.0 }
}
