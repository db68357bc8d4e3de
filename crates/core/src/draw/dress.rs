//! Drawing a sprite with its outline, its material and its flash.

use std::f32::consts::TAU;

use glam::Vec2;

use super::lens::direction;
use super::list::{Contents, QuadKind};
use super::scene::Scene;
use crate::effects::Dress;
use crate::geometry::Pose;
use crate::{Blend, Color};

impl Scene<'_, '_> {
    pub(super) fn draw_dressed(&mut self, row: usize, dress: &Dress, pose: Pose, tint: Color) {
        let (world, lens) = (self.pen.world, self.pen.output.lens);
        if let Some((width, color)) = dress.outline {
            // It is the sprite's own shape at steps all round. On a grid, that is four sides and four corners.
            let steps = if lens.snap { 8 } else { (width * lens.zoom.abs() * 4.0).clamp(8.0, 32.0) as u8 };
            // Where they all overlap, they add up to the sprite's own opacity.
            let clear = libm::powf(1.0 - f32::from(color.faded(tint.a).a) / 255.0, 1.0 / f32::from(steps));
            let color = Color { a: ((1.0 - clear) * 255.0).ceil() as u8, ..color };
            for out in (0..steps).map(|step| direction(f32::from(step) / f32::from(steps) * TAU)) {
                let shift: Vec2 = if lens.snap { (out * width).round() } else { out * width };
                self.draw_silhouette(row, Pose { position: pose.position + shift, ..pose }, color);
            }
        }
        let shading = dress.material.as_ref().and_then(|material| self.pen.shading(material));
        self.pen.output.shade(shading);
        self.draw_look(row, pose, tint, world.sprites.records[row].blend);
        self.pen.output.shade(None);
        if let Some((color, began, time)) = dress.flash {
            let left = 1.0 - (world.states.now(world.sprites.tags[row].state) - began).0 as f32 / time.0 as f32;
            if left > 0.0 {
                // It holds for the first half of its time, so that a short one is seen.
                self.draw_silhouette(row, pose, color.faded(tint.a).faded((left * 510.0) as u8));
            }
        }
    }

    fn draw_silhouette(&mut self, row: usize, pose: Pose, color: Color) {
        self.pen.output.select(Contents::Quads, false);
        let (quads, vertices) = (self.pen.output.list.quads.len(), self.pen.output.list.vertices.len());
        self.draw_look(row, pose, Color::WHITE, Blend::Normal);
        let (list, recolor) = (&mut self.pen.output.list, |old: u32| color.faded((old >> 24) as u8).to_pixel());
        for quad in &mut list.quads[quads..] {
            quad.color = recolor(quad.color);
            quad.kind |= if quad.kind() == QuadKind::Shape { 0 } else { super::Quad::SILHOUETTE };
        }
        list.vertices[vertices..].iter_mut().for_each(|vertex| vertex.color = recolor(vertex.color));
    }
}
