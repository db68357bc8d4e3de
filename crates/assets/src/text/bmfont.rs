//! AngelCode's bitmap fonts, in text, XML and binary.
//!
//! Exporters stray from the format in the parts that nothing needs, so only what is needed is read.

use std::collections::BTreeMap;

use dacapo_core::facts::{AssetId, ImageFacts};
use dacapo_core::{Color, Error, Result, UVec2, Vec2, vec2};
use rustc_hash::FxHashMap;

use super::Font;
use crate::files::{self, Reader};
use crate::image::{Picture, Rgba};
use crate::importer::{Image, Imported, Pixels, Role};
use crate::markup::{self, at_line};
use crate::sidecar::Sidecar;

/// A bitmap font. Its measures are in ems, and its glyphs are images in the atlas.
pub(crate) struct Bitmap {
    /// The size that it was made at.
    pub size: f32,
    pub line_height: f32,
    pub characters: FxHashMap<char, u32>,
    /// The first stands in for missing characters.
    pub glyphs: Vec<BitmapGlyph>,
    pub kerning: FxHashMap<(u32, u32), f32>,
}

#[derive(Clone, Copy)]
pub(crate) struct BitmapGlyph {
    pub image: AssetId,
    /// Of its top left, from the pen at the top of the line.
    pub offset: Vec2,
    pub advance: f32,
}

/// One line or element of a descriptor.
struct Record {
    kind: String,
    fields: BTreeMap<String, String>,
    /// 0 in a binary file.
    line: usize,
}

impl Record {
    fn error(&self, cause: impl std::fmt::Display) -> Error {
        if self.line == 0 { Error::new(cause) } else { at_line(self.line, cause) }
    }

    fn number(&self, key: &str, default: Option<f32>) -> Result<f32> {
        match self.fields.get(key) {
            Some(text) => text
                .parse()
                .ok()
                .filter(|number: &f32| number.abs() < 2e6)
                .ok_or_else(|| self.error(format!("{key}={text:?} isn't a sensible number"))),
            None => default.ok_or_else(|| self.error(format!("the {} has no {key}", self.kind))),
        }
    }

    fn pair(&self, x: &str, y: &str, default: Option<f32>) -> Result<Vec2> {
        Ok(vec2(self.number(x, default)?, self.number(y, default)?))
    }
}

/// Whether a file with a general extension is a font.
pub(crate) fn is_descriptor(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(2048)]);
    bytes.starts_with(b"BMF") || (start.contains("common") && start.contains("lineHeight="))
}

pub(crate) fn import(path: &str, bytes: &[u8], reader: &mut Reader) -> Result<Imported> {
    let records = if bytes.starts_with(b"BMF") { read_binary(bytes)? } else { read_text(markup::text(bytes)?)? };
    let all = |kind: &'static str| records.iter().filter(move |record| record.kind == kind);
    let common = all("common").next().ok_or_else(|| Error::new("not a BMFont descriptor: it has no `common` line"))?;
    let line_height = common.number("lineHeight", None)?.max(1.0);
    let size = all("info")
        .next()
        .and_then(|info| info.number("size", None).ok())
        .map(f32::abs)
        .filter(|size| *size >= 1.0)
        .unwrap_or(line_height);

    let mut pages = BTreeMap::new();
    for page in all("page") {
        let file = page.fields.get("file").ok_or_else(|| page.error("the page has no file"))?;
        pages.insert(
            page.number("id", Some(0.0))? as u32,
            reader.needed(&files::resolve(path, file), |_, bytes| Rgba::decode(bytes))?,
        );
    }
    // Some exporters count one too many or too few.
    let (stated, found) =
        (all("chars").next().map_or(Ok(0.0), |chars| chars.number("count", Some(0.0)))?, all("char").count());
    if found == 0 || stated > found as f32 + 2.0 {
        return Err(at_line(
            records.last().map_or(1, |last| last.line),
            format!("it is cut off after {found} of its {stated} characters"),
        ));
    }
    // A page with no transparency and no colour is a mask.
    let is_mask =
        |page: &Rgba| page.pixels.iter().all(|pixel| matches!(pixel.to_ne_bytes(), [r, g, b, 255] if r == g && g == b));
    let masks: BTreeMap<_, _> = pages.iter().map(|(id, page)| (*id, is_mask(page))).collect();
    let (packed, sidecar) = (common.number("packed", Some(0.0))? != 0.0, Sidecar::find(path, reader)?);

    let mut imported = Imported::default();
    let mut font = Bitmap {
        size: size / sidecar.density(),
        line_height: line_height / size,
        characters: Default::default(),
        glyphs: Vec::new(),
        kerning: Default::default(),
    };
    let mut add = |picture: Option<Picture>, offset: Vec2, advance: f32| {
        let name = format!("{path}\0{}", font.glyphs.len());
        font.glyphs.push(BitmapGlyph {
            image: picture.as_ref().map_or(AssetId::NONE, |_| AssetId::image(&name)),
            offset: offset / size,
            advance: advance / size,
        });
        imported.images.extend(picture.map(|picture| {
            let facts = ImageFacts { pivot: Vec2::ZERO, ..ImageFacts::centered(picture.size().as_vec2() / size) };
            Image { name, facts, filter: sidecar.filter(), role: Role::Glyph, pixels: Some(Pixels::Fixed(picture)) }
        }));
        font.glyphs.len() as u32 - 1
    };
    let (frame, base) = (super::missing_glyph(size.min(512.0)), common.number("base", Some(line_height))?);
    let (offset, advance) =
        (vec2((size / 10.0).round(), base - frame.size().y as f32), frame.size().x as f32 + (size / 5.0).ceil());
    add(Some(frame), offset, advance);

    let mut area = 0;
    for record in all("char") {
        // An id of -1 is the exporter's own stand-in.
        let Some(character) =
            Some(record.number("id", None)?).filter(|id| *id >= 0.0).and_then(|id| char::from_u32(id as u32))
        else {
            continue;
        };
        let (corner, extent) =
            (record.pair("x", "y", None)?.as_uvec2(), record.pair("width", "height", None)?.as_uvec2());
        let id = record.number("page", Some(0.0))? as u32;
        let page =
            pages.get(&id).ok_or_else(|| record.error(format!("{character:?} is on page {id}, which isn't listed")))?;
        let channel = match record.number("chnl", Some(15.0))? as u8 {
            bit @ (1 | 2 | 4 | 8) if packed => Some([2, 1, 0, 3][bit.trailing_zeros() as usize]),
            _ => masks[&id].then_some(0),
        };
        // Padding may reach past the page's edge.
        let extent = extent.min(page.size.saturating_sub(corner));
        area += u64::from(extent.element_product());
        if area > crate::image::MOST_PIXELS {
            return Err(
                record.error(format!("a font's glyphs can have up to {} pixels in all", crate::image::MOST_PIXELS))
            );
        }
        let picture = (extent.min_element() > 0).then(|| cut(page, corner, extent, channel));
        font.characters.insert(
            character,
            add(picture, record.pair("xoffset", "yoffset", Some(0.0))?, record.number("xadvance", None)?),
        );
    }
    for record in all("kerning") {
        let glyph = |id: f32| font.characters.get(&char::from_u32(id as u32)?).copied();
        if let Some(pair) = glyph(record.number("first", None)?).zip(glyph(record.number("second", None)?)) {
            font.kerning.insert(pair, record.number("amount", None)? / size);
        }
    }
    Ok(Imported { font: Some(Font::Bitmap(font.into())), ..imported })
}

/// A glyph in its own colours, or in white with one of the page's channels as its opacity.
fn cut(page: &Rgba, corner: UVec2, size: UVec2, channel: Option<usize>) -> Picture {
    Picture::from_fn(size, |at| {
        let [r, g, b, a] = page.pixels[((corner.y + at.y) * page.size.x + corner.x + at.x) as usize].to_ne_bytes();
        channel.map_or(Color { r, g, b, a }, |channel| Color { a: [r, g, b, a][channel], ..Color::WHITE }).to_pixel()
    })
}

fn read_text(text: &str) -> Result<Vec<Record>> {
    if text.trim_start().starts_with('<') {
        let document = markup::xml(text)?;
        let mut lines = markup::Lines::new(document.input_text());
        let records = document.descendants().filter(|node| node.is_element()).map(|element| Record {
            kind: element.tag_name().name().into(),
            fields: element.attributes().map(|field| (field.name().into(), field.value().into())).collect(),
            line: lines.at(element.range().start),
        });
        return Ok(records.collect());
    }
    let records =
        (1..).zip(text.split_terminator(if text.contains('\n') { '\n' } else { '\r' })).map(|(line, text)| {
            let (kind, mut rest) = text.trim().split_once(char::is_whitespace).unwrap_or_default();
            let mut fields = BTreeMap::new();
            while let Some((key, after)) = rest.split_once('=') {
                let value;
                (value, rest) = match after.strip_prefix('"') {
                    // The closing quote is one that a space follows, since `letter="""` occurs.
                    Some(quoted) => quoted
                        .split_once("\" ")
                        .or(quoted.split_once("\"\t"))
                        .unwrap_or((quoted.strip_suffix('"').unwrap_or(quoted), "")),
                    None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
                };
                fields.insert(key.split_whitespace().last().unwrap_or_default().into(), value.into());
            }
            Record { kind: kind.into(), fields, line }
        });
    Ok(records.collect())
}

fn read_binary(bytes: &[u8]) -> Result<Vec<Record>> {
    let settings = bmfont_rs::LoadSettings::default().ignore_counts().allow_string_control_characters();
    let font = bmfont_rs::binary::from_bytes_ext(bytes, &settings)
        .map_err(|cause| Error::about("the binary descriptor is damaged or cut off", cause))?;
    macro_rules! record {
        ($kind:literal $(, $key:ident = $value:expr)*) => {
            Record { kind: $kind.into(), fields: [$((stringify!($key).into(), $value.to_string())),*].into(), line: 0 }
        };
    }
    let common = font.common;
    let mut records = vec![
        record!("info", size = font.info.size),
        record!("common", lineHeight = common.line_height, base = common.base, packed = u8::from(common.packed)),
    ];
    records.extend(font.pages.iter().enumerate().map(|(id, file)| record!("page", id = id, file = file)));
    records.extend(font.chars.iter().map(|c| {
        record!(
            "char",
            id = c.id as i32,
            x = c.x,
            y = c.y,
            width = c.width,
            height = c.height,
            xoffset = c.xoffset,
            yoffset = c.yoffset,
            xadvance = c.xadvance,
            page = c.page,
            chnl = u8::from(c.chnl)
        )
    }));
    records.extend(
        font.kernings
            .iter()
            .map(|pair| record!("kerning", first = pair.first, second = pair.second, amount = pair.amount)),
    );
    Ok(records)
}
