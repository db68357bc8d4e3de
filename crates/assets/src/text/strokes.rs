//! What stands in for `outlines` without the `fonts` feature: the handheld's capitals are the one font that scales.

use std::sync::Arc;

use dacapo_core::{Result, Vec2, vec2};
use dacapo_micro::{Canvas, Flash, PIXEL, Point, Text};
use zeno::{Command, PathBuilder};

use super::layout::Shaped;

/// A step of the letters' grid, in ems.
const STEP: f32 = 0.1;

pub(crate) struct Outlines {
    pub line_height: f32,
    pub baseline: f32,
}

impl Outlines {
    pub fn built_in() -> Self {
        Self { line_height: 1.25, baseline: 0.975 }
    }

    pub fn new(_: Arc<Vec<u8>>) -> Result<Self> {
        Err(crate::importer::needs("fonts"))
    }

    pub fn has(&self, letter: char) -> bool {
        matches!(letter.to_ascii_uppercase(), ' '..='Z')
    }

    /// A glyph's outline in pixels, with y upward.
    pub fn trace(&self, id: u32, size: f32) -> Option<Vec<Command>> {
        let mut tracer = Tracer { path: Vec::new(), step: size * STEP };
        Text::at(0, -4).write(&mut tracer, [id as u8]);
        Some(tracer.path)
    }
}

struct Tracer {
    path: Vec<Command>,
    step: f32,
}

impl Canvas for Tracer {
    fn line(&mut self, from: Point, to: Point) {
        let [from, to] = [from, to].map(|at| vec2(at.x.into(), -f32::from(at.y)) * self.step / f32::from(PIXEL));
        let along = (to - from).normalize_or(Vec2::X) * self.step / 2.0;
        self.path.move_to((from - along - along.perp()).to_array());
        for corner in [to + along - along.perp(), to + along + along.perp(), from - along + along.perp()] {
            self.path.line_to(corner.to_array());
        }
        self.path.close();
    }

    fn image(&mut self, _: i16, _: i16, _: Flash) {}
}

#[derive(Default)]
pub(super) struct Shaper {}

impl Shaper {
    pub fn shape(&mut self, font: &Outlines, text: &str, _leftward: bool, shaped: &mut Vec<Shaped>) {
        shaped.extend(text.char_indices().map(|(at, letter)| Shaped {
            id: if font.has(letter) { letter.into() } else { 0 },
            at,
            offset: vec2(0.0, font.baseline),
            advance: 6.5 * STEP,
        }));
    }
}
