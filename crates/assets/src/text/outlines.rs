//! TrueType and OpenType fonts: reading one, tracing its glyphs, and shaping with it.

use std::sync::Arc;

use dacapo_core::{Error, Result, vec2};
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use skrifa::instance::{Location, LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use zeno::{Command, PathBuilder};

use super::layout::Shaped;

/// Nunito ExtraBold, under the SIL Open Font License; see `font/OFL.txt`.
static BUILT_IN: &[u8] = include_bytes!("../../font/Nunito-ExtraBold.ttf");

/// The style that a variable font is set in. Its own default is often its thinnest.
const REGULAR: [(&str, f32); 2] = [("wght", 400.0), ("wdth", 100.0)];

type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A font whose glyphs are rasterised as they are needed. Its measures are in ems.
pub(crate) struct Outlines {
    bytes: Bytes,
    /// Tells it from every other font.
    hash: u64,
    regular: Location,
    shaper: harfrust::Font,
    pub line_height: f32,
    pub baseline: f32,
}

impl Outlines {
    pub fn built_in() -> Self {
        Self::new(Arc::new(BUILT_IN)).expect("the built-in font is sound")
    }

    pub fn new(bytes: Bytes) -> Result<Self> {
        let damaged = || Error::new("not a readable TrueType or OpenType font");
        let file = (*bytes).as_ref();
        let font = FontRef::from_index(file, 0).map_err(|_| damaged())?;
        // Tables are read lazily, so without this a file that is cut off would just draw nothing.
        let tables = font.table_directory().table_records();
        if tables.is_empty()
            || tables.iter().any(|table| u64::from(table.offset()) + u64::from(table.length()) > file.len() as u64)
        {
            return Err(Error::new("the font is cut off"));
        }
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        if font.outline_glyphs().format().is_none() || metrics.units_per_em == 0 {
            return Err(Error::new("the font has no outlines"));
        }

        // Lines are set at most 1.25 apart, with the capitals in the middle, so that a label centres in its box.
        let ems = |units: f32| units * (1.0 / f32::from(metrics.units_per_em));
        let line_height = (ems(metrics.ascent) + ems(metrics.descent.abs()) + ems(metrics.leading)).clamp(1.0, 1.25);
        let baseline = (line_height + metrics.cap_height.filter(|height| *height > 0.0).map_or(0.7, ems)) / 2.0;
        Ok(Self {
            hash: xxhash_rust::xxh3::xxh3_64(file),
            regular: font.axes().location(REGULAR),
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

    pub fn has(&self, letter: char) -> bool {
        FontRef::from_index((*self.bytes).as_ref(), 0).is_ok_and(|font| font.charmap().map(letter).is_some())
    }

    /// A glyph's outline in pixels, with y upward. A damaged one has none.
    pub fn trace(&self, id: u32, size: f32) -> Option<Vec<Command>> {
        let (font, mut tracer) = (FontRef::from_index((*self.bytes).as_ref(), 0).ok()?, Tracer(Vec::new()));
        font.outline_glyphs()
            .get(id.into())?
            .draw(DrawSettings::unhinted(Size::new(size), &self.regular), &mut tracer)
            .ok()?;
        Some(tracer.0)
    }
}

struct Tracer(Vec<Command>);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to([x, y]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to([x, y]);
    }

    fn quad_to(&mut self, ax: f32, ay: f32, x: f32, y: f32) {
        self.0.quad_to([ax, ay], [x, y]);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.curve_to([ax, ay], [bx, by], [x, y]);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

/// Turns characters into glyphs, and keeps what that takes from one text to the next.
#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    plans: Vec<(PlanKey, ShapePlan)>,
}

/// A font, a script, and whether it runs from right to left.
type PlanKey = (u64, Option<Script>, bool);

impl Shaper {
    /// How far the stand-in for a missing glyph advances.
    const MISSING: f32 = 0.7;

    /// Adds glyphs in the order that they are read.
    pub fn shape(&mut self, font: &Outlines, text: &str, leftward: bool, shaped: &mut Vec<Shaped>) {
        let (first, direction) = (shaped.len(), if leftward { Direction::RightToLeft } else { Direction::LeftToRight });
        self.buffer.clear();
        self.buffer.push_str(text);
        self.buffer.set_direction(direction);
        self.buffer.guess_segment_properties();
        let key = (font.hash, self.buffer.script(), leftward);
        let plan = self.plans.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.plans.push((key, ShapePlan::new(&font.shaper, direction, key.1, None, &[])));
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
        if leftward {
            shaped[first..].reverse();
        }
    }
}
