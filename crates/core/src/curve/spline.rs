//! From knots to the points of a line.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// How a [`Curve`](super::Curve) gets from knot to knot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spline {
    /// Smoothly through each one, with no loop or cusp however they are spaced: a centripetal Catmull-Rom spline.
    #[default]
    Through,
    /// More smoothly still, near each one: a cubic B-spline. An open one starts and ends on its knots.
    Near,
    /// In straight lines.
    Straight,
}

impl Spline {
    /// Gives `steps` points for each span, and for an open line its last knot.
    pub(super) fn trace(self, knots: &[Vec2], closed: bool, steps: u8, mut put: impl FnMut(Vec2)) {
        let count = knots.len() as isize;
        // Past its ends, an open line goes straight on.
        let knot = |at: isize| match at {
            _ if closed => knots[at.rem_euclid(count) as usize],
            ..0 => knots[0] * 2.0 - knots[1],
            _ if at >= count => knots[knots.len() - 1] * 2.0 - knots[knots.len() - 2],
            _ => knots[at as usize],
        };
        for span in 0..count - isize::from(!closed) {
            let [a, b, c, d] = self.cubic([-1, 0, 1, 2].map(|step| knot(span + step)));
            for along in (0..steps).map(|step| f32::from(step) / f32::from(steps)) {
                put(a + (b + (c + d * along) * along) * along);
            }
        }
        knots.last().filter(|_| !closed).into_iter().for_each(|&last| put(last));
    }

    /// The coefficients, from the constant up, of the span between the middle two of four knots.
    fn cubic(self, [before, from, to, after]: [Vec2; 4]) -> [Vec2; 4] {
        match self {
            Self::Straight => [from, to - from, Vec2::ZERO, Vec2::ZERO],
            Self::Near => [
                from + (before + to - from * 2.0) / 6.0,
                (to - before) / 2.0,
                (before + to) / 2.0 - from,
                (after - before + (from - to) * 3.0) / 6.0,
            ],
            Self::Through => {
                let legs = [from - before, to - from, after - to];
                let times = legs.map(|leg| leg.length().sqrt().max(1e-6));
                let [leaving, arriving] = [0, 1].map(|at| {
                    let across = (legs[at] + legs[at + 1]) / (times[at] + times[at + 1]);
                    (legs[at] / times[at] + legs[at + 1] / times[at + 1] - across) * times[1]
                });
                [from, leaving, legs[1] * 3.0 - leaving * 2.0 - arriving, leaving + arriving - legs[1] * 2.0]
            }
        }
    }
}
