//! Drawing an image at another size: stretched, or by nine slices so that its corners keep their shape.

use glam::Vec2;

use super::art::{Piece, Region};
use crate::Rect;

impl Region {
    /// Gives each piece of the image when it is `size` large, placed from its top left.
    pub(super) fn resized(&self, size: Vec2, mut emit: impl FnMut(&Piece)) {
        let own = self.facts.size;
        let [left, top, right, bottom] = self.facts.nine_slice.unwrap_or_default();
        let (near, far) = (Vec2::new(left, top), Vec2::new(right, bottom));
        // Borders that don't fit shrink together.
        let squeeze = (size / (near + far).max(Vec2::splat(f32::MIN_POSITIVE))).min(Vec2::ONE);
        let (from, to) = ([Vec2::ZERO, near, own - far, own], [Vec2::ZERO, near * squeeze, size - far * squeeze, size]);
        let cell = |lines: &[Vec2; 4], x: usize, y: usize| Rect {
            min: Vec2::new(lines[x].x, lines[y].y),
            max: Vec2::new(lines[x + 1].x, lines[y + 1].y),
        };

        for (piece, slice) in self.pieces.iter().flat_map(|piece| (0..9).map(move |slice| (piece, slice))) {
            let (from, to) = (cell(&from, slice % 3, slice / 3), cell(&to, slice % 3, slice / 3));
            let whole = Rect { min: piece.place.min - self.corner(), max: piece.place.max - self.corner() };
            // The half texel that a trimmed side reaches into its border may lie outside the image, but never shows.
            let part = [whole.min.max(from.min), whole.max.min(from.max)];
            if part[0].cmplt(part[1]).all() {
                let [u0, v0, u1, v1] = piece.source.map(f32::from);
                let carry = |point: Vec2, from: Rect, to: Rect| {
                    let amount = (point - from.min) / from.size();
                    to.min * (1.0 - amount) + to.max * amount
                };
                let [first, last] = part
                    .map(|point| carry(point, whole, Rect { min: Vec2::new(u0, v0), max: Vec2::new(u1, v1) }).round());
                let [min, max] = part.map(|point| carry(point, from, to));
                let source =
                    [first.x, first.y, last.x.max(first.x + 1.0), last.y.max(first.y + 1.0)].map(|half| half as u16);
                emit(&Piece { place: Rect { min, max }, source, page: piece.page });
            }
        }
    }
}
