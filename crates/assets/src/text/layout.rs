//! Shaping, line breaking and alignment, in ems.

use std::ops::Range;

use dacapo_core::facts::AssetId;
use dacapo_core::{Align, Text, Vec2, vec2};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Font;
use super::outlines::Shaper;

/// A glyph that a font has chosen.
#[derive(Clone, Copy)]
pub(super) struct Shaped {
    pub id: u32,
    /// The byte of the text that it begins at.
    pub at: usize,
    /// Of its origin, from the pen at the top of the line.
    pub offset: Vec2,
    pub advance: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub id: u32,
    /// Of its origin, from the text's top left.
    pub position: Vec2,
}

/// The layouts of recent texts, end to end.
#[derive(Default)]
pub(super) struct Layouts {
    shaper: Shaper,
    shaped: Vec<Shaped>,
    glyphs: Vec<Glyph>,
    known: FxHashMap<(AssetId, u64), (Vec2, Range<usize>)>,
    /// The glyphs and width of each line of the text in hand.
    lines: Vec<(Range<usize>, f32)>,
}

impl Layouts {
    const TEXTS: usize = 1024;
    const GLYPHS: usize = 16 * Self::TEXTS;

    pub fn tidy(&mut self) {
        if self.known.len() > Self::TEXTS || self.glyphs.len() > Self::GLYPHS {
            self.known.clear();
            self.glyphs.clear();
        }
    }

    /// A text's size and glyphs.
    pub fn get(&mut self, text: &Text, id: AssetId, font: &Font) -> (Vec2, &[Glyph]) {
        let wrap = text.wrap.map_or(f32::INFINITY, |width| width / font.size_of(text));
        let key = (id, xxh3_64_with_seed(text.string.as_bytes(), u64::from(wrap.to_bits()) << 8 | text.align as u64));
        let (size, glyphs) = self.known.get(&key).cloned().unwrap_or_else(|| {
            if self.known.capacity() == 0 {
                // Room for all that is kept between tidyings, so that a running score doesn't allocate.
                self.known.reserve(Self::TEXTS * 3 / 2);
                self.glyphs.reserve(Self::GLYPHS * 2);
            }
            let layout = self.lay_out(font, &text.string, wrap, text.align);
            self.known.insert(key, layout.clone());
            layout
        });
        (size, &self.glyphs[glyphs])
    }

    fn lay_out(&mut self, font: &Font, text: &str, wrap: f32, align: Align) -> (Vec2, Range<usize>) {
        let first = self.glyphs.len();
        self.lines.clear();
        for paragraph in text.split('\n') {
            let paragraph = paragraph.strip_suffix('\r').unwrap_or(paragraph);
            self.shape(font, paragraph);
            self.add_paragraph(paragraph, wrap);
        }
        let line_height = match font {
            Font::Outlines(font) => font.line_height,
            Font::Bitmap(font) => font.line_height,
        };
        let width = self.lines.iter().map(|(_, width)| *width).fold(0.0, f32::max);
        for (number, (glyphs, line_width)) in self.lines.iter().enumerate() {
            let shift = vec2((width - line_width) * align.fraction(), line_height * number as f32);
            self.glyphs[glyphs.clone()].iter_mut().for_each(|glyph| glyph.position += shift);
        }
        (vec2(width, line_height * self.lines.len() as f32), first..self.glyphs.len())
    }

    fn add_paragraph(&mut self, text: &str, wrap: f32) {
        let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
        // Where the line starts, and where it could end: each a glyph and its x, and the latter with the width before it.
        let (mut start, mut chance) = ((self.glyphs.len(), 0.0), None);
        let (mut pen, mut inked) = (0.0, 0.0);
        for &Shaped { id, at, offset, advance } in &self.shaped {
            let here = ((self.glyphs.len(), pen), inked);
            while breaks.next_if(|&offset| offset < at).is_some() {}
            if breaks.next_if_eq(&at).is_some() {
                chance = Some(here);
            }

            let blank = text[at..].starts_with(char::is_whitespace);
            // A word that is wider than a line is broken anywhere.
            if !blank && advance > 0.0 && pen + advance - start.1 > wrap + 1e-4 && self.glyphs.len() > start.0 {
                let (next, width) = chance.take().unwrap_or(here);
                self.lines.push((start.0..next.0, (width - start.1).max(0.0)));
                self.glyphs[start.0..next.0].iter_mut().for_each(|glyph| glyph.position.x -= start.1);
                start = next;
            }
            if !blank {
                self.glyphs.push(Glyph { id, position: vec2(pen, 0.0) + offset });
                inked = pen + advance;
            }
            pen += advance;
        }
        self.glyphs[start.0..].iter_mut().for_each(|glyph| glyph.position.x -= start.1);
        self.lines.push((start.0..self.glyphs.len(), (inked - start.1).max(0.0)));
    }

    fn shape(&mut self, font: &Font, text: &str) {
        self.shaped.clear();
        let font = match font {
            Font::Outlines(font) => return self.shaper.shape(font, text, &mut self.shaped),
            Font::Bitmap(font) => font,
        };
        for (at, character) in text.char_indices() {
            let find = |character| font.characters.get(&character).copied();
            let id = find(character).or(find(' ').filter(|_| character.is_whitespace())).unwrap_or(0);
            if let Some(last) = self.shaped.last_mut() {
                last.advance += font.kerning.get(&(last.id, id)).unwrap_or(&0.0);
            }
            let glyph = font.glyphs[id as usize];
            self.shaped.push(Shaped { id, at, offset: glyph.offset, advance: glyph.advance });
        }
    }
}
