//! TrueType and OpenType fonts: reading one, and shaping with it.

use std::sync::Arc;

use dacapo_core::{Error, Result, vec2};
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use swash::{CacheKey, FontRef};

use super::layout::Shaped;

/// The style that a variable font is set in. Its own default is often its thinnest.
pub(super) const REGULAR: [(&str, f32); 2] = [("wght", 400.0), ("wdth", 100.0)];

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A font whose glyphs are rasterised as they are needed. Its measures are in ems.
pub(crate) struct Outlines {
    bytes: Bytes,
    /// Where the font starts in its file, and what swash's caches know it by.
    place: (u32, CacheKey),
    shaper: harfrust::Font,
    pub line_height: f32,
    pub baseline: f32,
}

impl Outlines {
    pub fn new(bytes: Bytes) -> Result<Self> {
        let damaged = || Error::new("not a readable TrueType or OpenType font");
        let font = FontRef::from_index((*bytes).as_ref(), 0).ok_or_else(damaged)?;
        // Tables are read lazily, so without this a file that is cut off would just draw nothing.
        let directory = font.data.get(font.offset as usize..).and_then(|directory| {
            let count = usize::from(u16::from_be_bytes(*directory.get(4..)?.first_chunk()?));
            directory.get(12..12 + count * 16)
        });
        let end = |entry: &[u8; 16]| {
            entry.as_chunks().0[2..].iter().map(|&number| u64::from(u32::from_be_bytes(number))).sum::<u64>()
        };
        if directory
            .is_none_or(|directory| directory.as_chunks().0.iter().any(|entry| end(entry) > font.data.len() as u64))
        {
            return Err(Error::new("the font is cut off"));
        }
        if !["glyf", "CFF ", "CFF2"].iter().any(|tag| font.table(swash::tag_from_str_lossy(tag)).is_some())
            || font.metrics(&[]).units_per_em == 0
        {
            return Err(Error::new("the font has no outlines"));
        }

        // Lines are set at most 1.25 apart, with the capitals in the middle, so that a label centres in its box.
        let metrics = font.metrics(&[]).scale(1.0);
        let line_height = (metrics.ascent + metrics.descent.abs() + metrics.leading).clamp(1.0, 1.25);
        let baseline = (line_height + if metrics.cap_height > 0.0 { metrics.cap_height } else { 0.7 }) / 2.0;
        Ok(Self {
            place: (font.offset, font.key),
            shaper: harfrust::Font::new(bytes.clone(), 0)
                .ok_or_else(damaged)?
                .instance_builder()
                .variations(REGULAR)
                .build(),
            bytes,
            line_height,
            baseline,
        })
    }

    pub fn for_rasterising(&self) -> FontRef<'_> {
        FontRef { data: (*self.bytes).as_ref(), offset: self.place.0, key: self.place.1 }
    }
}

/// Turns characters into glyphs, and keeps what that takes from one text to the next.
#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    plans: Vec<((CacheKey, Option<Script>), ShapePlan)>,
}

impl Shaper {
    /// How far the stand-in for a missing glyph advances.
    const MISSING: f32 = 0.7;

    pub fn shape(&mut self, font: &Outlines, text: &str, shaped: &mut Vec<Shaped>) {
        self.buffer.clear();
        self.buffer.push_str(text);
        self.buffer.set_direction(Direction::LeftToRight);
        self.buffer.guess_segment_properties();
        let key = (font.place.1, self.buffer.script());
        let plan = self.plans.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.plans.push((key, ShapePlan::new(&font.shaper, Direction::LeftToRight, key.1, None, &[])));
            self.plans.len() - 1
        });
        if harfrust::shape(
            &ShaperFont::new(&font.shaper),
            &mut self.buffer,
            ShapeOptions::new().plan(Some(&self.plans[plan].1)),
        )
        .is_ok()
        {
            let em = f32::from(font.shaper.units_per_em());
            shaped.extend(self.buffer.glyph_infos().iter().zip(self.buffer.glyph_positions()).map(|(info, place)| {
                Shaped {
                    id: info.glyph_id,
                    at: info.cluster as usize,
                    offset: vec2(place.x_offset as f32, -place.y_offset as f32) / em + vec2(0.0, font.baseline),
                    advance: if info.glyph_id == 0 { Self::MISSING } else { place.x_advance as f32 / em },
                }
            }));
        }
    }
}
