//! How shapes become quads and triangles.

use earcut::Earcut;
use glam::Vec2;

use super::lens::{direction, quantise};
use super::list::{Contents, Quad, QuadKind, Vertex};
use super::pen::{Ink, Pen};
use crate::geometry::Pose;
use crate::sprite::Geometry;
use crate::{Blend, Color, Rect, Shape};

/// Room for cutting polygons into triangles.
#[derive(Default)]
pub(super) struct Polygons {
    cutter: Earcut<f32>,
    points: Vec<Vec2>,
    /// For each point, the step that leads half a pixel out of the polygon.
    outward: Vec<Vec2>,
    triangles: Vec<u32>,
}

impl Pen<'_> {
    pub(super) fn put_shape(&mut self, shape: &Shape, pose: Pose, pivot: Option<Vec2>, color: Color, blend: Blend) {
        let (ink, lens) = (Ink::new(color, blend), self.output.lens);
        let scale = (pose.scale * lens.zoom).abs();
        let radius = match shape.geometry {
            Geometry::Line { from, to, width } => {
                let [from, to] = [from, to].map(|end| self.output.lens.to_pixels(pose.place(end)));
                return self.put_line(from, to, width * scale.min_element(), ink);
            }
            Geometry::Polygon(ref points) => return self.put_polygon(points.iter().copied(), shape.stroke, pose, ink),
            Geometry::Circle { radius } if scale.x != scale.y => {
                let (center, sides) = (shape.extent(pivot).center(), (radius * scale.max_element()).sqrt() * 8.0);
                let sides = sides.clamp(12.0, 256.0) as u32;
                let points = (0..sides)
                    .map(|side| center + direction(side as f32 / sides as f32 * std::f32::consts::TAU) * radius);
                return self.put_polygon(points, shape.stroke, pose, ink);
            }
            Geometry::Circle { radius } | Geometry::Box { radius, .. } => radius.abs() * scale.min_element(),
        };
        let (extent, stroke) = (shape.extent(pivot), shape.stroke * scale.min_element());
        let (mut center, half) =
            (self.output.lens.to_pixels(pose.place(extent.center())), extent.size().abs() * scale / 2.0 + stroke / 2.0);
        if lens.snap {
            center = (center - half + 0.5).floor() + half;
        }
        let axis = if pose.angle + lens.angle == 0.0 { Vec2::X } else { direction(pose.angle + lens.angle) };
        self.put_box(center, axis, half, if radius > 0.0 { radius + stroke / 2.0 } else { 0.0 }, stroke, ink);
    }

    fn put_line(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) {
        let (axis, length) = (to - from).normalize_and_length();
        let axis = if length > 0.0 { axis } else { Vec2::X };
        self.put_box((from + to) / 2.0, axis, Vec2::new(length + width, width) / 2.0, width / 2.0, 0.0, ink);
    }

    /// A rounded box, in pixels.
    fn put_box(&mut self, center: Vec2, axis: Vec2, half: Vec2, radius: f32, stroke: f32, mut ink: Ink) {
        // What is thinner than a pixel is drawn a pixel wide and fainter, so that it doesn't break up.
        let thinness = (half * 2.0).min(Vec2::ONE).element_product() * if stroke > 0.0 { stroke.min(1.0) } else { 1.0 };
        if thinness < 1.0 {
            ink.color =
                u32::from_le_bytes(ink.color.to_le_bytes().map(|channel| (f32::from(channel) * thinness + 0.5) as u8));
        }
        let size = (half * 2.0).max(Vec2::ONE);
        let (across, down) = (axis * size.x, axis.perp() * size.y);
        let bounds = Rect::around(center, across.abs() + down.abs()).grown(1.0);
        if half.cmpgt(Vec2::ZERO).all() && bounds.size().is_finite() && bounds.meets(self.output.lens.bounds) {
            let origin = center - (across + down) / 2.0 + self.output.lens.offset;
            let source = bytemuck::cast([
                radius.min(size.min_element() / 2.0),
                if stroke > 0.0 { stroke.max(1.0) } else { 0.0 },
            ]);
            self.output.select(Contents::Quads, ink.multiply);
            self.output.list.quads.push(Quad {
                origin,
                across,
                down,
                source,
                color: ink.color,
                page: 0,
                kind: QuadKind::Shape as u16,
            });
        }
    }

    pub(super) fn put_polygon(&mut self, points: impl Iterator<Item = Vec2>, stroke: f32, pose: Pose, ink: Ink) {
        let mut pixels = std::mem::take(&mut self.polygons.points);
        pixels.clear();
        pixels.extend(points.map(|point| self.output.lens.to_pixels(pose.place(point))));
        pixels.dedup();
        if pixels.len() > 1 && pixels.first() == pixels.last() {
            pixels.pop();
        }
        let width = stroke * (pose.scale * self.output.lens.zoom).abs().min_element();
        let shows = Rect::enclosing(pixels.iter().copied()).grown(width + 1.0).meets(self.output.lens.bounds);
        if shows && pixels.iter().all(|point| point.is_finite()) {
            if stroke > 0.0 {
                (0..pixels.len()).for_each(|at| self.put_line(pixels[at], pixels[(at + 1) % pixels.len()], width, ink));
            } else if pixels.len() >= 3 {
                self.fill_polygon(&pixels, ink);
            }
        }
        self.polygons.points = pixels;
    }

    /// Fills the inside, and smooths the edge with a rim one pixel wide that fades outward.
    fn fill_polygon(&mut self, points: &[Vec2], ink: Ink) {
        let count = points.len();
        let Polygons { cutter, outward, triangles, .. } = &mut *self.polygons;
        cutter.earcut(points.iter().map(Vec2::to_array), &[], triangles);
        let area: f32 = (1..count - 1).map(|at| (points[at] - points[0]).perp_dot(points[at + 1] - points[0])).sum();
        let normal = |at: usize| (points[at] - points[(at + 1) % count]).normalize_or_zero().perp() * area.signum();
        outward.clear();
        outward.extend((0..count).map(|at| {
            let between = (normal((at + count - 1) % count) + normal(at)) / 2.0;
            // A sharp corner's mitre is cut short.
            between / between.length_squared().max(0.25) / 2.0
        }));

        let (outward, triangles) = (std::mem::take(outward), std::mem::take(triangles));
        let inner = |at: usize| (points[at] - outward[at], ink.color);
        let outer = |at: usize| (points[at] + outward[at], 0);
        self.output.select(Contents::Triangles, ink.multiply);
        for corners in triangles.as_chunks::<3>().0 {
            self.put_triangle(corners.map(|at| inner(at as usize)));
        }
        for (at, next) in (0..count).map(|at| (at, (at + 1) % count)) {
            self.put_triangle([inner(at), outer(at), outer(next)]);
            self.put_triangle([inner(at), outer(next), inner(next)]);
        }
        (self.polygons.outward, self.polygons.triangles) = (outward, triangles);
    }

    /// A triangle in pixels, for a batch that has been selected.
    pub(super) fn put_triangle(&mut self, corners: [(Vec2, u32); 3]) {
        let lens = self.output.lens;
        let finite = corners.iter().all(|(position, _)| position.is_finite());
        if finite && Rect::enclosing(corners.map(|(position, _)| position)).meets(lens.bounds) {
            let vertices =
                corners.map(|(position, color)| Vertex { position: quantise(position) + lens.offset, color });
            self.output.list.vertices.extend(vertices);
        }
    }
}
