//! Cutting text into runs, breaking it into lines, and putting those in order, in ems.

use std::ops::Range;

use dacapo_core::{Align, Text, Vec2, vec2};
use rustc_hash::FxHashMap;
use unicode_bidi::{Level, ParagraphBidiInfo};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::fonts::{Font, Fonts, is_format, is_unseen};
use super::languages::Languages;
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

/// What the letters that are shaped together share.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    font: usize,
    /// An odd one runs from right to left.
    level: Level,
    /// Which alphabet they are of, as near as their place in Unicode tells.
    block: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub font: usize,
    pub id: u32,
    /// Of its origin, from the text's top left.
    pub position: Vec2,
}

/// The layouts of recent texts, end to end.
#[derive(Default)]
pub(super) struct Layouts {
    shaper: Shaper,
    /// The paragraph in hand, in the order that it is read.
    shaped: Vec<Shaped>,
    runs: Vec<Run>,
    glyphs: Vec<Glyph>,
    known: FxHashMap<(usize, u64), (Vec2, Range<usize>)>,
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
    pub fn get(&mut self, text: &Text, fonts: &Fonts, languages: &Languages) -> (Vec2, &[Glyph]) {
        let own = fonts.of(text);
        let wrap = text.wrap.map_or(f32::INFINITY, |width| width / fonts.all[own].1.size_of(text));
        let key = (own, xxh3_64_with_seed(text.string.as_bytes(), u64::from(wrap.to_bits()) << 8 | text.align as u64));
        let (size, glyphs) = self.known.get(&key).cloned().unwrap_or_else(|| {
            if self.known.capacity() == 0 {
                // Room for all that is kept between tidyings, so that a running score doesn't allocate.
                self.known.reserve(Self::TEXTS * 3 / 2);
                self.glyphs.reserve(Self::GLYPHS * 2);
            }
            let layout = self.lay_out(fonts, own, &languages.translate(&text.string), wrap, text.align);
            self.known.insert(key, layout.clone());
            layout
        });
        (size, &self.glyphs[glyphs])
    }

    fn lay_out(&mut self, fonts: &Fonts, own: usize, text: &str, wrap: f32, align: Align) -> (Vec2, Range<usize>) {
        let (first, line_height) = (self.glyphs.len(), fonts.all[own].1.line_height());
        self.lines.clear();
        for paragraph in text.split('\n') {
            let paragraph = paragraph.strip_suffix('\r').unwrap_or(paragraph);
            self.shape(fonts, own, paragraph);
            self.add_paragraph(paragraph, wrap);
        }
        let width = self.lines.iter().map(|(_, width)| *width).fold(0.0, f32::max);
        for (number, (glyphs, line_width)) in self.lines.iter().enumerate() {
            let shift = vec2((width - line_width) * align.fraction(), line_height * number as f32);
            self.glyphs[glyphs.clone()].iter_mut().for_each(|glyph| glyph.position += shift);
        }
        (vec2(width, line_height * self.lines.len() as f32), first..self.glyphs.len())
    }

    fn add_paragraph(&mut self, text: &str, wrap: f32) {
        let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
        // Where the line starts, and where it could end: each a glyph and its x.
        let (mut start, mut chance, mut pen) = ((0, 0.0), None, 0.0);
        for index in 0..self.shaped.len() {
            let Shaped { at, advance, .. } = self.shaped[index];
            while breaks.next_if(|&offset| offset < at).is_some() {}
            if breaks.next_if_eq(&at).is_some() {
                chance = Some((index, pen));
            }
            // A word that is wider than a line is broken anywhere.
            let is_inked = |glyph: &Shaped| !text[glyph.at..].starts_with(is_unseen);
            if advance > 0.0
                && pen + advance - start.1 > wrap + 1e-4
                && is_inked(&self.shaped[index])
                && self.shaped[start.0..index].iter().any(is_inked)
            {
                let next = chance.take().unwrap_or((index, pen));
                self.add_line(text, start.0..next.0);
                start = next;
            }
            pen += advance;
        }
        self.add_line(text, start.0..self.shaped.len());
    }

    /// Sets some of the paragraph's glyphs from left to right, without the spaces that they end in.
    fn add_line(&mut self, text: &str, line: Range<usize>) {
        let is_blank =
            |glyph: &Shaped| text[glyph.at..].starts_with(|letter: char| letter.is_whitespace() || is_format(letter));
        let count = self.shaped[line.clone()].iter().rposition(|glyph| !is_blank(glyph)).map_or(0, |last| last + 1);
        let (shaped, runs) = (&self.shaped[line.start..][..count], &self.runs[line.start..][..count]);
        let levels =
            runs.iter().any(|run| run.level.is_rtl()).then(|| runs.iter().map(|run| run.level).collect::<Vec<_>>());
        let (order, first, mut pen) =
            (levels.map(|levels| ParagraphBidiInfo::reorder_visual(&levels)), self.glyphs.len(), 0.0);
        for index in (0..count).map(|place| order.as_ref().map_or(place, |order| order[place])) {
            let Shaped { id, offset, advance, .. } = shaped[index];
            if !is_blank(&shaped[index]) {
                self.glyphs.push(Glyph { font: runs[index].font, id, position: vec2(pen, 0.0) + offset });
            }
            pen += advance;
        }
        self.lines.push((first..self.glyphs.len(), pen.max(0.0)));
    }

    fn shape(&mut self, fonts: &Fonts, own: usize, text: &str) {
        self.shaped.clear();
        self.runs.clear();
        let bidi = text.contains(|letter| letter >= '\u{590}').then(|| ParagraphBidiInfo::new(text, None));
        let (mut start, mut run) = (0, Run { font: own, level: Level::ltr(), block: 0 });
        for (at, letter) in text.char_indices() {
            let level = bidi.as_ref().map_or(Level::ltr(), |bidi| bidi.levels[at]);
            // An accent stays with its letter.
            let stays =
                is_unseen(letter) || (matches!(letter, '\u{300}'..='\u{36f}') && fonts.all[run.font].1.has(letter));
            let next = Run {
                font: if stays { run.font } else { fonts.for_letter(own, letter).unwrap_or(own) },
                level,
                block: match u32::from(letter) {
                    code @ (0x590..0x600 | 0x900..0x1a00) => code >> 7,
                    _ if letter.is_alphabetic() => 0,
                    _ => run.block,
                },
            };
            if next != run {
                self.shape_run(fonts, own, &text[..at], start, run);
                (start, run) = (at, next);
            }
        }
        self.shape_run(fonts, own, text, start, run);
    }

    fn shape_run(&mut self, fonts: &Fonts, own: usize, text: &str, start: usize, run: Run) {
        let (first, text, font) = (self.shaped.len(), &text[start..], &fonts.all[run.font].1);
        match font {
            _ if text.is_empty() => {}
            Font::Outlines(font) => self.shaper.shape(font, text, run.level.is_rtl(), &mut self.shaped),
            Font::Bitmap(font) => {
                for (at, letter) in text.char_indices().filter(|(_, letter)| !is_format(*letter)) {
                    let find = |letter| font.characters.get(&letter).copied();
                    let id = find(letter).or(find(' ').filter(|_| letter.is_whitespace())).unwrap_or(0);
                    if let Some(last) = self.shaped[first..].last_mut().filter(|_| run.level.is_ltr()) {
                        last.advance += font.kerning.get(&(last.id, id)).unwrap_or(&0.0);
                    }
                    let glyph = font.glyphs[id as usize];
                    self.shaped.push(Shaped { id, at, offset: glyph.offset, advance: glyph.advance });
                }
            }
        }
        // Another font stands on the same baseline, or where that isn't known is centred on the line.
        let drop = match (&fonts.all[own].1, font) {
            (Font::Outlines(own), Font::Outlines(font)) => own.baseline - font.baseline,
            (own, font) => (own.line_height() - font.line_height()) / 2.0,
        };
        self.shaped[first..]
            .iter_mut()
            .for_each(|glyph| (glyph.at, glyph.offset.y) = (glyph.at + start, glyph.offset.y + drop));
        self.runs.resize(self.shaped.len(), run);
    }
}
