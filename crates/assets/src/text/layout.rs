//! Shaping, line breaking and alignment, in ems.

use std::ops::Range;

use dacapo_core::{Align, Text, Vec2, vec2};
use harfrust::{Buffer, Direction, Font, Script, ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub id: u16,
    /// Of its origin on the baseline, from the text's top left.
    pub position: Vec2,
}

/// The layouts of recent texts, end to end.
pub(super) struct Layouts {
    font: Font,
    line_height: f32,
    baseline: f32,
    buffer: Buffer,
    plans: Vec<(Option<Script>, ShapePlan)>,
    glyphs: Vec<Glyph>,
    known: FxHashMap<u64, (Vec2, Range<usize>)>,
    /// The glyphs and width of each line of the text in hand.
    lines: Vec<(Range<usize>, f32)>,
}

impl Layouts {
    const TEXTS: usize = 1024;
    const GLYPHS: usize = 16 * Self::TEXTS;

    pub fn new(file: &'static [u8]) -> Self {
        let metrics = swash::FontRef::from_index(file, 0).expect("the built-in font is sound").metrics(&[]).scale(1.0);
        // Lines are set closer than the font asks, with the capitals in the middle, so that a label centres in its box.
        let line_height = 1.25;
        Self {
            font: Font::new(file, 0).expect("the built-in font is sound"),
            line_height,
            baseline: (line_height + metrics.cap_height) / 2.0,
            buffer: Buffer::new(),
            plans: Vec::new(),
            glyphs: Vec::new(),
            known: FxHashMap::default(),
            lines: Vec::new(),
        }
    }

    pub fn tidy(&mut self) {
        if self.known.len() > Self::TEXTS || self.glyphs.len() > Self::GLYPHS {
            self.known.clear();
            self.glyphs.clear();
        }
    }

    /// A text's size and glyphs.
    pub fn get(&mut self, text: &Text) -> (Vec2, &[Glyph]) {
        let wrap = text.wrap.map_or(f32::INFINITY, |width| width / text.size);
        let key = xxh3_64_with_seed(text.string.as_bytes(), u64::from(wrap.to_bits()) << 8 | text.align as u64);
        let (size, glyphs) = self.known.get(&key).cloned().unwrap_or_else(|| {
            if self.known.capacity() == 0 {
                // Room for all that is kept between tidyings, so that a running score doesn't allocate.
                self.known.reserve(Self::TEXTS * 3 / 2);
                self.glyphs.reserve(Self::GLYPHS * 2);
            }
            let layout = self.lay_out(&text.string, wrap, text.align);
            self.known.insert(key, layout.clone());
            layout
        });
        (size, &self.glyphs[glyphs])
    }

    fn lay_out(&mut self, text: &str, wrap: f32, align: Align) -> (Vec2, Range<usize>) {
        let first = self.glyphs.len();
        self.lines.clear();
        for paragraph in text.split('\n') {
            self.add_paragraph(paragraph.strip_suffix('\r').unwrap_or(paragraph), wrap);
        }
        let width = self.lines.iter().map(|(_, width)| *width).fold(0.0, f32::max);
        for (number, (glyphs, line_width)) in self.lines.iter().enumerate() {
            let shift = vec2((width - line_width) * align.fraction(), self.baseline + self.line_height * number as f32);
            self.glyphs[glyphs.clone()].iter_mut().for_each(|glyph| glyph.position += shift);
        }
        (vec2(width, self.line_height * self.lines.len() as f32), first..self.glyphs.len())
    }

    fn add_paragraph(&mut self, text: &str, wrap: f32) {
        self.shape(text);
        let em = f32::from(self.font.units_per_em());
        let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
        // Where the line starts, and where it could end: each a glyph and its x, and the latter with the width before it.
        let (mut start, mut chance) = ((self.glyphs.len(), 0.0), None);
        let (mut pen, mut inked) = (0.0, 0.0);
        for (info, place) in self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()) {
            let at = info.cluster as usize;
            let here = ((self.glyphs.len(), pen), inked);
            while breaks.next_if(|&offset| offset < at).is_some() {}
            if breaks.next_if_eq(&at).is_some() {
                chance = Some(here);
            }
            let advance = place.x_advance as f32 / em;
            let blank = text[at..].starts_with(char::is_whitespace);
            // A word that is wider than a line is broken anywhere.
            if !blank && advance > 0.0 && pen + advance - start.1 > wrap && self.glyphs.len() > start.0 {
                let (next, width) = chance.take().unwrap_or(here);
                self.lines.push((start.0..next.0, (width - start.1).max(0.0)));
                self.glyphs[start.0..next.0].iter_mut().for_each(|glyph| glyph.position.x -= start.1);
                start = next;
            }
            if !blank {
                let offset = vec2(place.x_offset as f32, -place.y_offset as f32) / em;
                self.glyphs.push(Glyph { id: info.glyph_id as u16, position: vec2(pen, 0.0) + offset });
                inked = pen + advance;
            }
            pen += advance;
        }
        self.glyphs[start.0..].iter_mut().for_each(|glyph| glyph.position.x -= start.1);
        self.lines.push((start.0..self.glyphs.len(), (inked - start.1).max(0.0)));
    }

    fn shape(&mut self, text: &str) {
        self.buffer.clear();
        self.buffer.push_str(text);
        self.buffer.set_direction(Direction::LeftToRight);
        self.buffer.guess_segment_properties();
        let script = self.buffer.script();
        let plan = self.plans.iter().position(|(other, _)| *other == script).unwrap_or_else(|| {
            self.plans.push((script, ShapePlan::new(&self.font, Direction::LeftToRight, script, None, &[])));
            self.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(Some(&self.plans[plan].1));
        if harfrust::shape(&ShaperFont::new(&self.font), &mut self.buffer, options).is_err() {
            self.buffer.clear();
        }
    }
}
