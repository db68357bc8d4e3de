//! How materials become passes and values.

use glam::UVec2;

use super::list::{Contents, Manner, PixelRect, Quad, QuadKind, Shading, Stage, Surface};
use super::pen::Pen;
use crate::effects::{Program, Value};
use crate::facts::AssetId;
use crate::{Color, Material, Rect, World};

/// The engine's own shader, which a material's goes with.
pub const SHADER: &str = include_str!("shader.wgsl");

impl Pen<'_> {
    /// Adds a material and its values to the list, unless it can't be drawn.
    pub(super) fn shading(&mut self, material: &Material) -> Option<u32> {
        let program = self.world.rules.facts.materials.get(AssetId::material(&material.name))?;
        if !self.view.shaded || program.source.is_empty() {
            self.output.list.unshaded = true;
            return None;
        }
        let channels = |&Color { r, g, b, a }: &Color| [r, g, b, a].map(|channel| f32::from(channel) / 255.0);
        let (mut values, mut given) = ([[0.0; 4]; Program::SLOTS], 0u32);
        for (name, value) in &material.values {
            let Ok(place) = program.place_of(name, value) else { continue };
            let slots = &mut values[program.parameters[place].slot..];
            given |= 1 << place;
            match value {
                Value::Number(number) => slots[0][0] = *number,
                Value::Vector(vector) => slots[0][..2].copy_from_slice(&vector.to_array()),
                Value::Color(color) => slots[0] = channels(color),
                Value::Colors(colors) => slots.iter_mut().zip(colors).for_each(|(slot, color)| *slot = channels(color)),
            }
        }
        let density = if self.output.lens.snap { 1.0 } else { self.output.screen().scale };
        values[0] = [(self.world.ticks() as f32 - self.view.lag).max(0.0) / 60.0, given as f32, density, 0.0];
        let list = &mut self.output.list;
        // Sprites that are shaded alike share a batch.
        let is_last =
            |last: &Shading| last.program.hash == program.hash && last.stage == Stage::Shade && last.blurred.is_none();
        if !(list.shadings.last().is_some_and(is_last) && list.values.last() == Some(&values)) {
            list.shadings.push(Shading {
                program: program.clone(),
                stage: Stage::Shade,
                blurred: None,
                values: list.values.len(),
            });
            list.values.push(values);
        }
        Some(list.shadings.len() as u32 - 1)
    }

    /// Runs `draw` under the materials of a layer, or of the screen. Each takes what is in `frame`, on `background`.
    pub(super) fn shaded(&mut self, layer: Option<u8>, frame: Rect, background: u32, draw: &mut dyn FnMut(&mut Self)) {
        let own = self.world.effects.materials.iter().filter(|(on, _)| *on == layer).take(World::MOST_MATERIALS);
        let materials: smallvec::SmallVec<[_; World::MOST_MATERIALS]> = own.map(|(_, material)| material).collect();
        self.output.list.unshaded |= !self.view.shaded && !materials.is_empty();
        self.draw_under(if self.view.shaded { &materials } else { &[] }, frame, background, draw);
    }

    fn draw_under(&mut self, materials: &[&Material], frame: Rect, background: u32, draw: &mut dyn FnMut(&mut Self)) {
        let Some((last, earlier)) = materials.split_last().filter(|_| self.output.list.has_room()) else {
            return draw(self);
        };
        let (canvas, outer) = self.output.enter(self.output.screen(), background);
        self.draw_under(earlier, frame, background, draw);
        self.output.leave(outer);
        self.output.aim_at_window();
        let area = self.output.pixels_of(frame);
        let shading = self.shading(last).map(|shading| self.add_glow(shading, canvas, area));
        self.output.shade(shading);
        self.output.select(Contents::CanvasQuads(canvas), false);
        self.output.list.quads.push(Quad::showing(area, area.to_rect(), QuadKind::Smooth));
        self.output.shade(None);
    }

    /// If a shading's program glows, blurs its glow by halving it again and again and doubling it back, and gives the
    /// shading that can read that.
    fn add_glow(&mut self, shading: u32, canvas: u16, area: PixelRect) -> u32 {
        /// How much of each wider blur covers the narrower.
        const WIDER: u32 = 0xc0c0_c0c0;
        let halvings = (4.5 + libm::log2f(self.output.screen().scale)).clamp(2.0, 7.0) as usize;
        let list = &mut *self.output.list;
        let own = list.shadings[shading as usize].clone();
        if !own.program.glows {
            return shading;
        }
        let first = list.shadings.len() as u32;
        list.shadings.extend([Stage::Glow, Stage::Blur].map(|stage| Shading { stage, ..own.clone() }));
        let mut levels = [(canvas, area); 8];
        for level in 1..=halvings {
            let size = ((levels[level - 1].1.max - levels[level - 1].1.min) / 2).max(UVec2::ONE);
            levels[level] = (list.add_canvas(size), PixelRect::covering(size));
        }
        let down = (1..=halvings).map(|level| (level - 1, level, Some(0), u32::MAX));
        for (from, to, clear, color) in down.chain((1..halvings).rev().map(|level| (level + 1, level, None, WIDER))) {
            let (manner, stage) =
                (Manner::plain(Contents::CanvasQuads(levels[from].0), levels[to].1), u32::from(from > 0));
            list.begin_pass(Surface::Canvas(levels[to].0), clear);
            list.select(Manner { shading: Some(first + stage), ..manner });
            list.quads.push(Quad { color, ..Quad::showing(levels[from].1, levels[to].1.to_rect(), QuadKind::Smooth) });
        }
        // A sprite may share the values, and has no blur.
        let mut values = list.values[own.values];
        values[0][3] = 1.0;
        list.shadings.push(Shading { blurred: Some(levels[1].0), values: list.values.len(), ..own });
        list.values.push(values);
        self.output.resume();
        first + 2
    }
}
