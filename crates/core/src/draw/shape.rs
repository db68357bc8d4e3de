//! How shapes become quads and triangles.

use glam::Vec2;

use super::curve::without_repeat;
use super::lens::{direction, quantise};
use super::list::{Contents, Quad, QuadKind, Vertex};
use super::paint::Brush;
use super::pen::{Ink, Pen};
use crate::geometry::Pose;
use crate::sprite::Geometry;
use crate::{Blend, Color, Rect, Shape};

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
        let width = stroke * (pose.scale * self.output.lens.zoom).abs().min_element();
        self.trace(points, pose, width, |pen, points| match without_repeat(points) {
            points if stroke > 0.0 => {
                (0..points.len()).for_each(|at| pen.put_line(points[at], points[(at + 1) % points.len()], width, ink))
            }
            points => pen.fill_polygon(points, &Brush::flat(ink)),
        });
    }

    /// A triangle in pixels, for a batch that has been selected.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn put_triangle(&mut self, [a, b, c]: [(Vec2, u32); 3]) {
        let (bounds, offset) = (self.output.lens.bounds, self.output.lens.offset);
        if (a.0 + b.0 + c.0).is_finite() && Rect::enclosing([a.0, b.0, c.0]).meets(bounds) {
            let vertex = |(position, color)| Vertex { position: quantise::<Vec2>(position) + offset, color };
            self.output.list.vertices.extend([vertex(a), vertex(b), vertex(c)]);
        }
    }
}
