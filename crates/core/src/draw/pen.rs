//! The pen that behaviors draw with, and how images and text become quads.

use glam::{Vec2, vec2};

use super::art::{Art, Piece, Region, Regions};
use super::canvas::{Output, quantise};
use super::list::{Contents, Quad, QuadKind};
use super::scene::View;
use super::shape::Polygons;
use crate::facts::AssetId;
use crate::geometry::{Pose, turn};
use crate::{Blend, Color, Filter, Rect, Shape, Text, World};

/// Draws things for one frame, from a behavior's `draw`. Nothing that it draws is part of the world.
pub struct Pen<'a> {
    pub(super) output: Output<'a>,
    pub(super) polygons: &'a mut Polygons,
    /// The space that the running callback draws in.
    pub(super) pose: Pose,
    pub(super) opacity: u8,
    pub(super) blend: Blend,
    art: &'a mut dyn Art,
    regions: &'a Regions,
    world: &'a World,
    view: View,
}

impl Pen<'_> {
    /// The game's clock in ticks, with the fraction that this frame falls at, for smooth effects.
    pub fn time(&self) -> f32 {
        let moving = !self.world.is_paused();
        (self.world.now().0 as f32 - if moving { self.view.lag } else { 0.0 }).max(0.0)
    }

    /// The part of the screen that the window shows, in logical units. With `Fit::Expand` it can exceed the screen.
    pub fn visible(&self) -> Rect {
        self.view.screen.visible(self.world.screen())
    }

    /// Sets how the rest of this callback's drawing combines with what is behind it.
    pub fn set_blend(&mut self, blend: Blend) {
        self.blend = blend;
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32, color: Color) {
        self.shape(&Shape::line(from, to, width), Vec2::ZERO, color);
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) {
        self.shape(&Shape::circle(radius), center, color);
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.shape(&Shape::rect(rect.size()), rect.center(), color);
    }

    /// Fills a polygon. It may be concave, but must not cross itself.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) {
        self.put_polygon(points.iter().copied(), 0.0, self.pose, self.ink(color.faded(self.opacity), self.blend));
    }

    /// Draws any shape, such as a rounded box or an outline.
    pub fn shape(&mut self, shape: &Shape, at: impl Into<Vec2>, color: Color) {
        self.put_shape(shape, self.pose_at(at.into()), None, color.faded(self.opacity), self.blend);
    }

    /// Fills a rectangle with colours that blend from its top to its bottom.
    pub fn gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        let [top, bottom] = [top, bottom].map(|color| self.ink(color.faded(self.opacity), self.blend));
        let [a, b, c, d] = rect.corners().map(|corner| self.to_pixels(self.pose.place(corner)));
        self.output.select(Contents::Triangles, top.multiply);
        self.put_triangle([(a, top.color), (b, top.color), (c, bottom.color)]);
        self.put_triangle([(a, top.color), (c, bottom.color), (d, bottom.color)]);
    }

    /// Draws an image with its pivot at `at`.
    pub fn image(&mut self, name: &str, at: impl Into<Vec2>, tint: Color) {
        if let Err(unknown) = self.world.rules.facts.images.named(name) {
            self.world.report(unknown);
        }
        let region = self.regions.get(AssetId::image(name));
        self.put_image(region, self.pose_at(at.into()), Vec2::ZERO, tint.faded(self.opacity), self.blend, None);
    }

    /// Draws text.
    pub fn text(&mut self, text: &Text, at: impl Into<Vec2>, color: Color) {
        self.put_text(text, self.pose_at(at.into()), None, color.faded(self.opacity), self.blend);
    }

    /// The size that `text` is drawn at.
    pub fn measure(&mut self, text: &Text) -> Vec2 {
        self.art.measure(text)
    }
}

/// A colour as the draw list holds it, and how it blends.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub color: u32,
    pub multiply: bool,
}

impl<'a> Pen<'a> {
    pub(super) fn new(
        output: Output<'a>,
        art: &'a mut dyn Art,
        regions: &'a Regions,
        polygons: &'a mut Polygons,
        world: &'a World,
        view: View,
    ) -> Self {
        Self { output, polygons, pose: Pose::ORIGIN, opacity: 255, blend: Blend::Normal, art, regions, world, view }
    }

    fn pose_at(&self, at: Vec2) -> Pose {
        Pose { position: self.pose.place(at), ..self.pose }
    }

    #[inline(always)]
    pub(super) fn ink(&self, color: Color, blend: Blend) -> Ink {
        let keep = if blend == Blend::Add { 0x00ff_ffff } else { u32::MAX };
        Ink { color: color.to_pixel() & keep, multiply: blend == Blend::Multiply }
    }

    /// A point of the layer in the target's pixels, less the lens's offset.
    #[inline(always)]
    pub(super) fn to_pixels(&self, point: Vec2) -> Vec2 {
        turn(point, self.output.lens.angle) * self.output.lens.zoom
    }

    /// Draws an image. `shift` moves it within the sprite, for a pivot other than its own.
    #[inline(always)]
    pub(super) fn put_image(
        &mut self,
        region: &Region,
        mut pose: Pose,
        shift: Vec2,
        tint: Color,
        blend: Blend,
        filter: Option<Filter>,
    ) {
        let lens = &self.output.lens;
        if lens.snap && lens.angle == 0.0 {
            let corner = (pose.position + (shift - region.facts.size * region.facts.pivot) * pose.scale) * lens.zoom;
            pose.position += ((corner + 0.5).floor() - corner) / lens.zoom;
        }
        let ink = self.ink(tint, blend);
        let kind = filter.unwrap_or(region.filter).into();
        for piece in &region.pieces {
            let place = Rect { min: piece.place.min + shift, max: piece.place.max + shift };
            self.output.put_piece(piece, place, pose, ink, kind);
        }
    }

    pub(super) fn put_text(&mut self, text: &Text, pose: Pose, pivot: Option<Vec2>, color: Color, blend: Blend) {
        /// Larger glyphs are rasterised at this size and stretched.
        const LARGEST: f32 = 384.0;
        let lens = self.output.lens;
        let wanted = (pose.scale.abs().max_element() * lens.zoom).abs();
        if !(wanted * text.size >= 0.5 && wanted.is_finite()) || color.a == 0 {
            return;
        }
        // Text that is being scaled or zoomed shares a few sizes, four to an octave, to keep the glyphs few.
        let base = self.view.screen.density();
        let steps = (libm::log2f(wanted / base) * 4.0 - 0.01).ceil();
        let density = (base * libm::exp2f(steps / 4.0)).min(LARGEST / text.size);

        let mut pose = Pose { scale: pose.scale / density, ..pose };
        if pose.angle == 0.0 && lens.angle == 0.0 {
            pose.position = (pose.position * lens.zoom).round() / lens.zoom;
        }
        let outline = text.outline.map(|(_, outline)| (true, outline.faded(color.a)));
        for (is_outline, color) in outline.into_iter().chain([(false, color)]) {
            let (ink, output) = (self.ink(color, blend), &mut self.output);
            self.art.glyphs(
                text,
                density,
                pivot.unwrap_or(vec2(text.align.fraction(), 0.5)),
                is_outline,
                &mut |glyph| {
                    output.put_piece(glyph, glyph.place, pose, ink, QuadKind::Smooth);
                },
            );
        }
    }
}

impl Output<'_> {
    #[inline(always)]
    fn put_piece(&mut self, piece: &Piece, place: Rect, pose: Pose, ink: Ink, kind: QuadKind) {
        let lens = &self.lens;
        let (origin, across, down, bounds);
        if (pose.angle == 0.0) & (lens.angle == 0.0) {
            // Both corners are worked out alike, so that neighbouring tiles get the very same edge.
            let corner = |corner: Vec2| quantise((pose.position + corner * pose.scale) * lens.zoom);
            let (first, last) = (corner(place.min), corner(place.max));
            (origin, across, down) = (first, vec2(last.x - first.x, 0.0), vec2(0.0, last.y - first.y));
            bounds = Rect { min: first.min(last), max: first.max(last) };
        } else {
            let x_axis = direction(pose.angle + lens.angle) * lens.zoom;
            let (x_axis, y_axis) = (x_axis * pose.scale.x, x_axis.perp() * pose.scale.y);
            origin = turn(pose.position, lens.angle) * lens.zoom + x_axis * place.min.x + y_axis * place.min.y;
            (across, down) = (x_axis * place.size().x, y_axis * place.size().y);
            bounds = Rect::around(origin + (across + down) * 0.5, across.abs() + down.abs());
        }
        if bounds.meets(lens.bounds) {
            let origin = origin + lens.offset;
            self.select(Contents::Quads, ink.multiply);
            self.list.quads.push(Quad {
                origin,
                across,
                down,
                source: piece.source,
                color: ink.color,
                page: piece.page,
                kind: kind as u16,
            });
        }
    }
}

/// The unit vector at `angle`, to about six digits. It is several times as fast as libm, and as portable.
#[inline(always)]
pub(super) fn direction(angle: f32) -> Vec2 {
    use std::f32::consts::{FRAC_1_PI, PI};
    // Adding this rounds to a whole number, and leaves its parity in the lowest bit.
    const SHIFT: f32 = 12_582_912.0;
    let angle = if angle.abs() < 1e4 { angle } else { libm::remainderf(angle, 2.0 * PI) };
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
