//! How curves and polygons become triangles.

use earcut::Earcut;
use glam::{Vec2, vec2};

use super::list::Contents;
use super::paint::{Brush, Corner, Paint};
use super::pen::Pen;
use crate::geometry::Pose;
use crate::{Curve, Rect};

/// Room for cutting outlines into triangles.
#[derive(Default)]
pub(super) struct Polygons {
    cutter: Earcut<f32>,
    points: Vec<Vec2>,
    joints: Vec<Joint>,
    triangles: Vec<u32>,
}

/// A point of an outline.
#[derive(Clone, Copy)]
struct Joint {
    at: Vec2,
    /// The step that leads one pixel to the left of both the pieces that meet here.
    left: Vec2,
    /// How far along the outline it is, from 0 to 1.
    along: f32,
}

impl Joint {
    fn corner(self, offset: f32, across: f32, cover: f32) -> Corner {
        Corner { at: self.at + self.left * offset, shares: vec2(self.along, across), cover }
    }
}

impl Pen<'_> {
    /// Fills a curve, which must not cross itself. An open one is closed by a straight line.
    pub fn fill(&mut self, curve: &Curve, paint: impl Into<Paint>) {
        let brush = self.brush(paint.into());
        self.trace(curve.points(), self.pose, 0.0, |pen, points| pen.fill_polygon(points, &brush));
    }

    /// Draws a line along a curve, with square ends. Where it bends more tightly than its width, it overlaps itself.
    pub fn stroke(&mut self, curve: &Curve, width: f32, paint: impl Into<Paint>) {
        let (brush, width) = (self.brush(paint.into()), width * self.pixels_to_a_unit());
        // What is thinner than a pixel is drawn a pixel wide and fainter, so that it doesn't break up.
        let (half, cover) = (width.max(1.0) / 2.0, width.clamp(0.0, 1.0));
        let lanes =
            [(half + 0.5, 0.0, 0.0), (half - 0.5, 0.0, cover), (0.5 - half, 1.0, cover), (-0.5 - half, 1.0, 0.0)];
        self.trace(curve.points(), self.pose, width, |pen, points| {
            let mut joints = pen.joints(points, curve.is_closed());
            // In a mirror, left is right.
            let hand = pen.pose.scale.element_product().signum();
            pen.output.select(Contents::Triangles, brush.multiplies());
            for ends in joints.windows(2) {
                let edges = lanes
                    .map(|(offset, across, cover)| [0, 1].map(|end| ends[end].corner(offset * hand, across, cover)));
                edges.windows(2).for_each(|lane| pen.paint_strip(lane[0], lane[1], &brush));
            }
            std::mem::swap(&mut pen.polygons.joints, &mut joints);
        });
    }

    /// Gives `draw` an outline in pixels, with no point twice running, unless it is more than `margin` out of sight.
    pub(super) fn trace(
        &mut self,
        points: impl Iterator<Item = Vec2>,
        pose: Pose,
        margin: f32,
        draw: impl FnOnce(&mut Self, &[Vec2]),
    ) {
        let mut pixels = std::mem::take(&mut self.polygons.points);
        pixels.clear();
        pixels.extend(points.map(|point| self.output.lens.to_pixels(pose.place(point))));
        pixels.dedup();
        let shows = Rect::enclosing(pixels.iter().copied()).grown(margin + 1.0).meets(self.output.lens.bounds);
        if shows && pixels.iter().all(|point| point.is_finite()) {
            draw(self, &pixels);
        }
        self.polygons.points = pixels;
    }

    /// The joints of an outline, in room that the caller gives back. A closed one ends with its first again.
    fn joints(&mut self, points: &[Vec2], closed: bool) -> Vec<Joint> {
        let points = if closed { without_repeat(points) } else { points };
        let (mut joints, count, mut length) = (std::mem::take(&mut self.polygons.joints), points.len(), 0.0);
        let piece = |at: usize| points[(at + 1) % count] - points[at % count];
        joints.clear();
        for at in (0..count + usize::from(closed)).filter(|_| count > 1) {
            let (before, after) = if closed { (at + count - 1, at) } else { (at.max(1) - 1, at.min(count - 2)) };
            let between = -(piece(before).normalize_or_zero() + piece(after).normalize_or_zero()).perp() / 2.0;
            length += if at > 0 { piece(at - 1).length() } else { 0.0 };
            // A sharp corner's mitre is cut short.
            joints.push(Joint {
                at: points[at % count],
                left: between / between.length_squared().max(0.25),
                along: length,
            });
        }
        joints.iter_mut().for_each(|joint| joint.along /= length);
        joints
    }

    /// Fills the inside, and smooths the edge with a rim one pixel wide that fades outward.
    pub(super) fn fill_polygon(&mut self, points: &[Vec2], brush: &Brush) {
        let points @ [first, _, _, ..] = without_repeat(points) else { return };
        let (joints, mut triangles) = (self.joints(points, true), std::mem::take(&mut self.polygons.triangles));
        let turn_about =
            |center: Vec2| joints.windows(2).map(move |ends| (ends[0].at - center).perp_dot(ends[1].at - center));
        let hand = turn_about(*first).sum::<f32>().signum();
        let (inner, outer) =
            (|at: usize| joints[at].corner(-hand / 2.0, 1.0, 1.0), |at: usize| joints[at].corner(hand / 2.0, 1.0, 0.0));
        self.output.select(Contents::Triangles, brush.multiplies());
        // A fan from a radial gradient's centre needs far less cutting, if it covers the outline just once.
        match brush.center().filter(|&center| turn_about(center).all(|turn| turn * hand > 0.0)) {
            Some(at) => (0..points.len()).for_each(|piece| {
                self.paint_triangle([Corner { at, ..inner(piece) }, inner(piece), inner(piece + 1)], brush)
            }),
            None => {
                self.polygons.cutter.earcut(points.iter().map(Vec2::to_array), &[], &mut triangles);
                for corners in triangles.as_chunks::<3>().0 {
                    self.paint_triangle(corners.map(|at| inner(at as usize)), brush);
                }
            }
        }
        (0..points.len())
            .for_each(|at| self.paint_strip([inner(at), outer(at)], [inner(at + 1), outer(at + 1)], brush));
        (self.polygons.joints, self.polygons.triangles) = (joints, triangles);
    }
}

/// An outline that doesn't end with its first point.
pub(super) fn without_repeat(points: &[Vec2]) -> &[Vec2] {
    match points {
        [first, .., last] if first == last => &points[..points.len() - 1],
        _ => points,
    }
}
