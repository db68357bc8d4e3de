//! Shapes made of lines, scaled, rolled and blown apart.

use crate::{Canvas, Flash, Point, cos, part, sin};

/// How to draw a shape. A shape's bytes are signed: x and y of each segment's two ends, in pixels about its middle.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// Where its middle goes.
    pub at: Point,
    /// [`FULL_SIZE`](Self::FULL_SIZE) is as it was drawn. It can be up to nearly four times that.
    pub scale: i16,
    /// Its turn.
    pub roll: u8,
    /// How far it has exploded. Each segment drifts outward whole, by a sixteenth of its offset for each step, up to 127.
    pub blast: u8,
}

impl Pose {
    /// The `scale` that leaves a shape as it was drawn.
    pub const FULL_SIZE: i16 = 4096;

    /// Draws a shape.
    #[inline(never)]
    pub fn draw(&self, canvas: &mut impl Canvas, mut shape: Flash) {
        let doubled = self.scale.wrapping_add(self.scale / 128).wrapping_mul(2);
        let turn = Turn(part(doubled, cos(self.roll)), part(doubled, sin(self.roll)));
        let mut last = (None, Point::default());
        while let Some((from, to)) = point(&mut shape).zip(point(&mut shape)) {
            // Most segments start where the last one ended.
            let start = if last.0 == Some(from) { last.1 } else { turn.apply(from) };
            last = (Some(to), turn.apply(to));
            let mut at = self.at;
            if self.blast != 0 {
                let drift = |a: i16, b: i16| part(a.wrapping_add(b), self.blast.min(127) as i8).wrapping_mul(8);
                at = at.moved(drift(start.x, last.1.x), drift(start.y, last.1.y));
            }
            canvas.line(at.moved(start.x, start.y), at.moved(last.1.x, last.1.y));
        }
    }
}

#[inline(always)]
fn point(shape: &mut Flash) -> Option<(i8, i8)> {
    Some((shape.next()? as i8, shape.next()? as i8))
}

/// A cosine and a sine, times the scale.
#[derive(Clone, Copy)]
struct Turn(i16, i16);

impl Turn {
    #[inline(never)]
    fn apply(self, (x, y): (i8, i8)) -> Point {
        Point { x: part(self.0, x).wrapping_sub(part(self.1, y)), y: part(self.1, x).wrapping_add(part(self.0, y)) }
    }
}
