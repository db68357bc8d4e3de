//! SVG, kept as a drawing so that it can be rasterised for any density.

use std::collections::BTreeMap;
use std::sync::Arc;

use dacapo_core::facts::ImageFacts;
use dacapo_core::{Error, Result, UVec2, Vec2, vec2};
use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use roxmltree::Document;

use super::{Picture, Rgba, check_size, outlines, sheet, variants};
use crate::files::{self, Reader};
use crate::importer::{Imported, Pixels};
use crate::markup::{self, at_line};
use crate::sidecar::Sidecar;

/// The pictures that a drawing links to, by the link.
type Linked = BTreeMap<String, Arc<Vec<u8>>>;

pub(crate) fn import(path: &str, bytes: &[u8], reader: &mut Reader) -> Result<Imported> {
    let (name, sidecar, document) =
        (files::name(path), Sidecar::find(path, reader)?, markup::xml(markup::text(bytes)?)?);
    if let Some(cell) = sidecar.grid {
        return cut(path, &sidecar, &document, &linked_pictures(path, &document, reader)?, cell.into());
    }
    if !sidecar.animations.is_empty() {
        return Err(sidecar.error("it counts frames, so it needs grid = [width, height]; or make them with variants"));
    }
    let mut imported =
        Imported { as_frame: Some(sidecar.timing(None, None)), warnings: undrawable(&document), ..Imported::default() };
    let linked = linked_pictures(path, &document, reader)?;
    if sidecar.outlines {
        let drawing = Drawing::new(&document, &linked)?;
        imported.map = Some(outlines::read(drawing.0.root(), drawing.size())?.into());
    }
    if sidecar.picture == Some(false) {
        return Ok(Imported { as_frame: None, ..imported });
    }
    let add = |imported: &mut Imported, name: String, document: &Document| {
        let (drawing, detail) = (Drawing::new(document, &linked)?, sidecar.density());
        check_size(drawing.size().ceil().as_uvec2())?;
        let facts = sidecar.facts(ImageFacts::centered(drawing.size()), 1.0)?;
        Ok(imported.add_sprite(
            name,
            facts,
            sidecar.filter(),
            Pixels::Drawn(Box::new(move |density| drawing.rasterise(Vec2::ZERO, drawing.size(), density * detail))),
        ))
    };
    add(&mut imported, name.into(), &document)?;

    for (variant, changes) in &sidecar.variants {
        let frames = variants::frames(&document, changes)
            .map_err(|cause| sidecar.error(Error::about(format!("in the variant {variant:?}"), cause)))?;
        let name = format!("{name}/{variant}");
        if let [still] = &frames[..] {
            add(&mut imported, name, &markup::xml(still)?)?;
            continue;
        }
        let ids =
            (0..).zip(&frames).map(|(at, frame)| add(&mut imported, format!("{name}/{at}"), &markup::xml(frame)?));
        let animation = sidecar.timing(None, None).animation(ids.collect::<Result<Vec<_>>>()?);
        imported.animations.push((name, animation));
    }
    Ok(imported)
}

/// A drawing as a sheet, whose grid is in logical units.
fn cut(path: &str, sidecar: &Sidecar, document: &Document, linked: &Linked, cell: UVec2) -> Result<Imported> {
    if sidecar.outlines || !sidecar.variants.is_empty() {
        return Err(sidecar.error("a drawing that is cut on a grid has no variants or outlines"));
    }
    let (drawing, detail) = (Arc::new(Drawing::new(document, linked)?), sidecar.density());
    let size = drawing.size().as_uvec2();
    check_size(size)?;
    let corners = sheet::grid(size, cell, sidecar.margin, sidecar.spacing).map_err(|cause| sidecar.error(cause))?;
    let pixels = |corner: &UVec2| {
        let (drawing, corner) = (drawing.clone(), corner.as_vec2());
        Pixels::Drawn(Box::new(move |density| drawing.rasterise(corner, cell.as_vec2(), density * detail)))
    };
    let facts = sidecar.facts(ImageFacts::centered(cell.as_vec2()), 1.0)?;
    let sheet = sheet::of_cells(path, sidecar, facts, pixels(&corners[0]), corners.iter().map(pixels), corners.len())?;
    Ok(Imported { warnings: undrawable(document), ..sheet })
}

/// The first of each kind of thing that would show in the drawing's editor, and won't here.
fn undrawable(document: &Document) -> Vec<Error> {
    let mut found = BTreeMap::new();
    for element in document.descendants().filter(|node| node.is_element()) {
        let problem = match element.tag_name().name() {
            "text" | "flowRoot"
                if element
                    .descendants()
                    .any(|node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())) =>
            {
                "text isn't drawn; convert it to paths or outlines"
            }
            // Illustrator keeps its own copy of the drawing in one, with the real one as the alternative.
            "foreignObject" if element.parent().is_none_or(|parent| !parent.has_tag_name("switch")) => {
                "a foreignObject isn't drawn"
            }
            "image" | "feImage" if cfg!(not(feature = "svg-images")) => {
                "a picture in a drawing needs dacapo's \"svg-images\" feature"
            }
            "meshgradient" | "meshGradient" | "hatch" => "mesh gradients and hatches aren't drawn",
            "animate" | "animateTransform" | "animateMotion" | "set" => {
                "animation isn't played; make its frames with variants"
            }
            _ => continue,
        };
        found.entry(problem).or_insert_with(|| at_line(markup::line(element), problem));
    }
    found.into_values().collect()
}

fn linked_pictures(path: &str, document: &Document, reader: &mut Reader) -> Result<Linked> {
    let mut linked = Linked::new();
    for element in document.descendants().filter(|node| matches!(node.tag_name().name(), "image" | "feImage")) {
        let link = element.attributes().find(|attribute| attribute.name() == "href").map_or("", |link| link.value());
        if !(link.is_empty()
            || link.trim_start().starts_with("data:")
            || link.starts_with('#')
            || linked.contains_key(link))
        {
            let picture = reader.needed(&files::resolve(path, &link.replace("%20", " ")), |_, bytes| {
                Rgba::decode(bytes).map(|_| bytes.to_vec())
            });
            linked.insert(link.into(), picture.map_err(|cause| at_line(markup::line(element), cause))?.into());
        }
    }
    Ok(linked)
}

struct Drawing(Tree);

impl Drawing {
    fn new(document: &Document, linked: &Linked) -> Result<Self> {
        // Links lead only to the assets, never to the disk.
        let image_href = ImageHrefResolver {
            resolve_string: Box::new(|link, _, _| {
                linked
                    .get(link)
                    .cloned()
                    .map(|bytes| if bytes[0] == 0xff { ImageKind::JPEG(bytes) } else { ImageKind::PNG(bytes) })
            }),
            ..ImageHrefResolver::default()
        };
        let tree = Tree::from_xmltree(document, &Options::default(), &Resolvers { image_href });
        tree.map(Self).map_err(|cause| Error::about("not a readable SVG", cause))
    }

    /// In logical units.
    fn size(&self) -> Vec2 {
        outlines::rounded(vec2(self.0.size().width(), self.0.size().height())).max(Vec2::splat(1.0 / 16.0))
    }

    /// Draws a part of it on the whole number of pixels that is nearest to `density` times its size, so that tiles still meet.
    fn rasterise(&self, corner: Vec2, part: Vec2, density: f32) -> Result<Picture> {
        /// A dense display enlarges a drawing up to this many pixels a side.
        const LARGEST: f32 = 4096.0;
        let density = density.min((LARGEST / part.max_element()).max(1.0));
        let pixels = (part * density).round().max(Vec2::ONE);
        let mut picture = Picture::new(pixels.as_uvec2())?;
        let (size, bytes) = (picture.size, bytemuck::cast_slice_mut(&mut picture.pixels));
        if let Some(mut pixmap) = PixmapMut::from_bytes(bytes, size.x, size.y) {
            let scale = pixels * (self.size() / part) / vec2(self.0.size().width(), self.0.size().height());
            let shift = -corner * pixels / part;
            resvg::render(&self.0, Transform::from_row(scale.x, 0.0, 0.0, scale.y, shift.x, shift.y), &mut pixmap);
        }
        for pixel in &mut picture.pixels {
            let [r, g, b, a] = pixel.to_ne_bytes();
            *pixel = u32::from_le_bytes([b, g, r, a]);
        }
        Ok(picture)
    }
}
