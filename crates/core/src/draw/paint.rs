//! Gradients, and cutting triangles finely enough to show them.

use glam::Vec2;

use super::pen::{Ink, Pen};
use crate::{Color, Rect};

/// What a curve is filled or stroked with. A [`Color`] converts to one. Places are in the pen's space.
#[derive(Clone, Copy, Debug)]
pub enum Paint {
    /// One colour.
    Flat(Color),
    /// From one colour at one point to another at another, and those colours beyond.
    Linear((Vec2, Color), (Vec2, Color)),
    /// About a centre, from one colour at one radius to another at another.
    Radial(Vec2, (f32, Color), (f32, Color)),
    /// From the curve's start to its end.
    Along(Color, Color),
    /// From a stroke's left, which is where the curve's normal points, to its right. A fill has the second colour.
    Across(Color, Color),
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Flat(color)
    }
}

/// A corner of a triangle to paint.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    /// In pixels.
    pub at: Vec2,
    /// How far along the curve and across its stroke it is, each from 0 to 1.
    pub shares: Vec2,
    /// 0 at the outside of the rim that smooths an edge.
    pub cover: f32,
}

/// A paint in pixels.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    field: Field,
    inks: [Ink; 2],
    /// How far a gradient can be off, as a share of it, without that showing.
    tolerance: f32,
}

#[derive(Clone, Copy)]
enum Field {
    Shares(Vec2),
    /// Where it starts, and its change for each pixel.
    Linear(Vec2, Vec2),
    /// Its centre, its first radius, and its change for each pixel.
    Radial(Vec2, f32, f32),
}

impl Brush {
    pub fn flat(ink: Ink) -> Self {
        Self { field: Field::Shares(Vec2::ZERO), inks: [ink; 2], tolerance: 1.0 }
    }

    pub fn multiplies(&self) -> bool {
        self.inks[0].multiply
    }

    pub fn center(&self) -> Option<Vec2> {
        if let Field::Radial(center, ..) = self.field { Some(center) } else { None }
    }

    /// Where in the gradient a corner is: 0 at its start, and 1 at its end.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn share(&self, corner: Corner) -> f32 {
        match self.field {
            Field::Shares(weights) => corner.shares.dot(weights),
            Field::Linear(start, slope) => (corner.at - start).dot(slope),
            Field::Radial(center, start, slope) => (corner.at.distance(center) - start) * slope,
        }
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn color(&self, corner: Corner) -> u32 {
        // Each channel has 16 bits, and the weights are in 256ths.
        let spread = |color: u32| u64::from(color & 0x00ff_00ff) | u64::from(color & 0xff00_ff00) << 24;
        let cover = (corner.cover * 256.0) as u8 as u64 + u64::from(corner.cover >= 1.0);
        let second = u64::from((self.share(corner) * f32::from(cover as u16) + 0.5) as u16).min(cover);
        let mixed = (spread(self.inks[0].color) * (cover - second)
            + spread(self.inks[1].color) * second
            + 0x0080_0080_0080_0080)
            >> 8;
        (mixed & 0x00ff_00ff | mixed >> 24 & 0xff00_ff00) as u32
    }

    /// Where an edge must be cut for blending along it to be right. Two triangles that share it get the same answer.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn cut(&self, a: Corner, b: Corner) -> Option<Corner> {
        let (a, b) = if (a.at.x, a.at.y) < (b.at.x, b.at.y) { (a, b) } else { (b, a) };
        let (from, to, length) = (self.share(a), self.share(b), a.at.distance(b.at));
        let wrong_at = |way: f32| {
            if (way.min(1.0 - way) * length).partial_cmp(&1.0)?.is_le() {
                return None;
            }
            let corner = Corner {
                at: a.at.lerp(b.at, way),
                shares: a.shares.lerp(b.shares, way),
                cover: crate::lerp(a.cover, b.cover, way),
            };
            let blended = crate::lerp(from.clamp(0.0, 1.0), to.clamp(0.0, 1.0), way);
            ((self.share(corner).clamp(0.0, 1.0) - blended).abs() > self.tolerance).then_some(corner)
        };
        if from.min(to) > 0.0 && from.max(to) < 1.0 {
            return wrong_at(0.5);
        }
        // An edge can pass through a radial gradient with its ends and its middle outside.
        let center = self.center().filter(|_| from.min(to) >= 1.0 || from.max(to) <= 0.0);
        let nearest = center.map_or(0.0, |center| (center - a.at).dot(b.at - a.at) / (length * length));
        [-from / (to - from), (1.0 - from) / (to - from), 0.5, nearest].into_iter().find_map(wrong_at)
    }
}

impl Pen<'_> {
    pub(super) fn brush(&self, paint: Paint) -> Brush {
        let pixel = |point| self.output.lens.to_pixels(self.pose.place(point));
        let (field, colors) = match paint {
            Paint::Flat(color) => (Field::Shares(Vec2::ZERO), [color; 2]),
            Paint::Along(from, to) => (Field::Shares(Vec2::X), [from, to]),
            Paint::Across(from, to) => (Field::Shares(Vec2::Y), [from, to]),
            Paint::Linear((start, from), (end, to)) => {
                let way = pixel(end) - pixel(start);
                (Field::Linear(pixel(start), way / way.length_squared().max(1e-3)), [from, to])
            }
            Paint::Radial(center, (start, from), (end, to)) => {
                let slope = ((end - start) * self.pixels_to_a_unit()).recip().clamp(-1e3, 1e3);
                (Field::Radial(pixel(center), start * self.pixels_to_a_unit(), slope), [from, to])
            }
        };
        let inks = colors.map(|color| Ink::new(color.faded(self.opacity), self.blend));
        let [from, to] = inks.map(|ink| ink.color.to_le_bytes());
        let contrast = (0..4).map(|at| from[at].abs_diff(to[at])).fold(1, u8::max);
        Brush { field, inks, tolerance: 1.5 / f32::from(contrast) }
    }

    pub(super) fn pixels_to_a_unit(&self) -> f32 {
        (self.pose.scale * self.output.lens.zoom).abs().min_element()
    }

    /// Paints a triangle, for a batch that has been selected.
    pub(super) fn paint_triangle(&mut self, [a, b, c]: [Corner; 3], brush: &Brush) {
        /// A triangle that reaches far outside the window isn't cut for ever.
        const DEEPEST: u8 = 24;
        // No edge would tell of a gradient that lies wholly inside.
        let is_inside = |center: &Vec2| {
            let turn = |from: Corner, to: Corner| (from.at - center).perp_dot(to.at - center);
            a.cover == b.cover && b.cover == c.cover && turn(a, b) * turn(b, c) > 0.0 && turn(b, c) * turn(c, a) > 0.0
        };
        match (brush.field, brush.center().filter(is_inside)) {
            (Field::Shares(_), _) => self.paint_to_depth([a, b, c], brush, 0),
            (_, None) => self.paint_to_depth([a, b, c], brush, DEEPEST),
            (_, Some(at)) => {
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    self.paint_to_depth([Corner { at, ..from }, from, to], brush, DEEPEST);
                }
            }
        }
    }

    fn paint_to_depth(&mut self, [a, b, c]: [Corner; 3], brush: &Brush, depth: u8) {
        if depth > 0 {
            if !Rect::enclosing([a.at, b.at, c.at]).meets(self.output.lens.bounds) {
                return;
            }
            // The longest edge that needs it is cut.
            let (mut longest, mut halves) = (0.0, None);
            for (a, b, c) in [(a, b, c), (b, c, a), (c, a, b)] {
                let length = a.at.distance_squared(b.at);
                if length >= longest
                    && let Some(cut) = brush.cut(a, b)
                {
                    (longest, halves) = (length, Some([[a, cut, c], [cut, b, c]]));
                }
            }
            if let Some(halves) = halves {
                return halves.into_iter().for_each(|half| self.paint_to_depth(half, brush, depth - 1));
            }
        }
        self.put_triangle([(a.at, brush.color(a)), (b.at, brush.color(b)), (c.at, brush.color(c))]);
    }

    /// Paints the four-sided strip between two edges that run the same way.
    pub(super) fn paint_strip(&mut self, [a, b]: [Corner; 2], [c, d]: [Corner; 2], brush: &Brush) {
        self.paint_triangle([a, b, d], brush);
        self.paint_triangle([a, d, c], brush);
    }
}
