//! From a layer's space to pixels: the arithmetic that every image and glyph goes through.

use std::ops::{Add, Sub};

use bytemuck::Zeroable;
use glam::{UVec2, Vec2, vec2};
use wide::f32x4;

use super::art::Piece;
use super::list::{PixelRect, Quad, QuadKind};
use crate::Rect;
use crate::geometry::Pose;

/// Takes a layer's space to the pixels of the current target.
#[derive(Clone, Copy)]
pub(super) struct Lens {
    pub zoom: f32,
    pub angle: f32,
    /// The direction of `angle`.
    pub axis: Vec2,
    /// Whole pixels, so that things at rest keep their distances under a moving camera.
    pub offset: Vec2,
    /// Images land on whole pixels. Never with an angle.
    pub snap: bool,
    pub clip: PixelRect,
    /// `clip`, less `offset`.
    pub bounds: Rect,
}

impl Lens {
    /// A pixel to a unit, over all of a target.
    pub fn whole(size: UVec2) -> Self {
        let clip = PixelRect::covering(size);
        Self { zoom: 1.0, angle: 0.0, axis: Vec2::X, offset: Vec2::ZERO, snap: false, clip, bounds: clip.to_rect() }
    }
    /// A point of the layer in the target's pixels, less the offset.
    #[inline(always)]
    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        (if self.angle == 0.0 { point } else { self.axis.rotate(point) }) * self.zoom
    }

    /// The reverse of `to_pixels`.
    pub fn to_layer(self, pixels: Vec2) -> Vec2 {
        vec2(self.axis.x, -self.axis.y).rotate(pixels / self.zoom)
    }

    /// Readies a piece to be drawn with the scale and angle of `pose`, anywhere. `shift` moves it within the sprite.
    #[inline(always)]
    pub fn stamp(&self, piece: &Piece, shift: Vec2, pose: Pose, color: u32, kind: QuadKind) -> Stamp {
        self.stamp_facing(piece, shift, pose, || direction(pose.angle + self.angle), color, kind)
    }

    /// The same, with the direction that the sprite faces on the target at hand.
    #[inline(always)]
    pub fn stamp_facing(
        &self,
        piece: &Piece,
        shift: Vec2,
        pose: Pose,
        axis: impl FnOnce() -> Vec2,
        color: u32,
        kind: QuadKind,
    ) -> Stamp {
        let Piece { place, source, page } = *piece;
        let corners = (pair(place.min, place.max) + pair(shift, shift)) * pair(pose.scale, pose.scale);
        let upright = (pose.angle == 0.0) & (self.angle == 0.0);
        let axis = if upright { Vec2::X } else { axis() };
        let (axes, first) = (pair(axis, axis.perp()), lanes(corners, [0, 0, 1, 1]));
        let (origin, sides) =
            (added(axes * first) * self.zoom, axes * ((lanes(corners, [2, 2, 3, 3]) - first) * self.zoom));
        // How far it reaches from its position: right and down, and then left and up.
        let reach = origin * pair(Vec2::ONE, Vec2::NEG_ONE)
            + (added(sides) * pair(Vec2::ONE, Vec2::NEG_ONE) + added(sides.abs())) * 0.5;
        let sight = self.sight() - reach;
        let quad = Quad { source, color, page, kind: kind as u16, ..Quad::zeroed() };
        Stamp { quad, upright, corners, origin, sides, sight }
    }

    /// The least point in view, with a pixel to spare; and the greatest, negated.
    #[inline(always)]
    fn sight(&self) -> f32x4 {
        pair(self.bounds.min - 1.0, -self.bounds.max - 1.0)
    }

    /// Moves an image's position so that its `corner`, which is relative to that, is on a whole pixel.
    #[inline(always)]
    pub fn snapped(&self, position: Vec2, corner: Vec2) -> Vec2 {
        if !self.snap {
            return position;
        }
        // Halves round up, by the same means as `quantise`, so that all of a sprite's sizes round alike.
        const SHIFT: f32 = 12_582_912.0;
        let pixels = quantise((position + corner) * self.zoom);
        (((pixels + 1.0 / 32.0) + SHIFT) - SHIFT) / self.zoom - corner
    }
}

/// A quad that lacks only its position.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    /// All but its origin and sides.
    quad: Quad,
    upright: bool,
    /// If it is upright: its first and last corners relative to the position, in the layer's units.
    corners: f32x4,
    /// If not: its origin relative to the position, twice over, and its two sides, in pixels.
    origin: f32x4,
    sides: f32x4,
    /// The least position, in pixels, from which some of it shows; and the greatest, negated.
    sight: f32x4,
}

impl Stamp {
    /// Adds the quads at those of `places` that are in sight. The image's `corner` is for snapping.
    #[inline(always)]
    pub fn put_all(self, places: impl Iterator<Item = Vec2>, corner: Vec2, lens: Lens, quads: &mut Vec<Quad>) {
        // The commonest case gets a copy of the loop from which the compiler has dropped the others.
        if self.upright && !lens.snap {
            Self { upright: true, ..self }.put_each(places, corner, Lens { angle: 0.0, snap: false, ..lens }, quads)
        } else {
            self.put_each(places, corner, lens, quads)
        }
    }

    #[inline(always)]
    fn put_each(self, places: impl Iterator<Item = Vec2>, corner: Vec2, lens: Lens, quads: &mut Vec<Quad>) {
        quads.reserve(places.size_hint().1.expect("the places are counted"));
        let (room, mut shown) = (quads.spare_capacity_mut(), 0);
        for place in places {
            if let Some(quad) = self.at(lens.snapped(place, corner), &lens) {
                room[shown].write(quad);
                shown += 1;
            }
        }
        // SAFETY: the first `shown` quads of the spare capacity have just been written.
        unsafe { quads.set_len(quads.len() + shown) };
    }

    /// The quad at a position in the layer, unless it is out of sight.
    #[inline(always)]
    pub fn at(&self, position: Vec2, lens: &Lens) -> Option<Quad> {
        let twice = pair(position, position);
        let turned =
            if lens.angle == 0.0 { twice } else { pair(lens.axis.rotate(position), lens.axis.rotate(position)) };
        let pixels = turned * pair(Vec2::splat(lens.zoom), Vec2::splat(-lens.zoom));
        // Most are placed in view, and a lone sprite's `sight` then needn't be worked out.
        if !pixels.simd_ge(lens.sight()).all() && !pixels.simd_ge(self.sight).all() {
            return None;
        }
        let offset = pair(lens.offset, lens.offset);
        let (origin, sides) = if self.upright {
            // Both corners are worked out alike, so that neighbouring tiles get the very same edge.
            let corners = quantise((twice + self.corners) * lens.zoom) + offset;
            let size = lanes(corners, [2, 2, 3, 3]) - lanes(corners, [0, 0, 1, 1]);
            (corners, size & bytemuck::cast::<_, f32x4>([u32::MAX, 0, 0, u32::MAX]))
        } else {
            (pixels + self.origin + offset, self.sides)
        };
        let ([origin, _], [across, down]): ([Vec2; 2], [Vec2; 2]) = (bytemuck::cast(origin), bytemuck::cast(sides));
        Some(Quad { origin, across, down, ..self.quad })
    }
}

#[inline(always)]
fn lanes(vector: f32x4, order: [usize; 4]) -> f32x4 {
    let (all, [a, b, c, d]) = (vector.to_array(), order);
    f32x4::from_array([all[a], all[b], all[c], all[d]])
}

/// The sum of a pair's two vectors, twice over.
#[inline(always)]
fn added(pair: f32x4) -> f32x4 {
    pair + lanes(pair, [2, 3, 0, 1])
}

#[inline(always)]
fn pair(first: Vec2, second: Vec2) -> f32x4 {
    f32x4::from_array([first.x, first.y, second.x, second.y])
}

/// Rounds to a sixteenth of a pixel, the least that a GPU resolves. Sums and differences of such numbers are exact.
#[inline(always)]
pub(super) fn quantise<T: Add<f32, Output = T> + Sub<f32, Output = T>>(pixels: T) -> T {
    // Adding a number this large pushes the smaller fractions off the end.
    const SHIFT: f32 = 786_432.0;
    (pixels + SHIFT) - SHIFT
}

/// The unit vector at `angle`, to about six digits. It is several times as fast as libm, and as portable.
#[inline(always)]
pub(super) fn direction(angle: f32) -> Vec2 {
    small_direction(if angle.abs() < 1e4 { angle } else { libm::remainderf(angle, std::f32::consts::TAU) })
}

/// The unit vector at an angle of less than 10,000 either way. It has no branch, so a loop of them is vectorised.
#[inline(always)]
pub fn small_direction(angle: f32) -> Vec2 {
    use std::f32::consts::FRAC_1_PI;
    // Adding this rounds to a whole number, and leaves its parity in the lowest bit.
    const SHIFT: f32 = 12_582_912.0;
    let shifted = angle * FRAC_1_PI + SHIFT;
    let half_turns = shifted - SHIFT;
    // Pi in two parts, the first with few enough bits that its product is exact.
    let x = (angle - half_turns * 3.140_625) - half_turns * 9.676_536e-4;
    let square = x * x;
    let series = |terms: [f32; 6]| terms.into_iter().rev().fold(0.0, |sum, term| sum * square + term);
    let cos = series([1.0, -1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0, 1.0 / 40_320.0, -1.0 / 3_695_000.0]);
    let sin = series([1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0]) * x;
    vec2(cos, sin) * f32::from_bits(1f32.to_bits() | shifted.to_bits() << 31)
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    #[test]
    fn the_fast_direction_agrees_with_libm() {
        for step in -20_000..20_000 {
            let angle = step as f32 * 0.013;
            assert!(super::direction(angle).abs_diff_eq(Vec2::from_angle(angle), 2e-6), "at {angle}");
        }
    }
}
