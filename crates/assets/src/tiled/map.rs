//! Maps.

use std::collections::BTreeMap;
use std::rc::Rc;

use dacapo_core::facts::{AssetId, ImageFacts};
use dacapo_core::map::{
    Backdrop, Grid, LayerContent, Layout, Map, MapLayer, MapObject, ObjectShape, Properties, Tile, Tiles,
};
use dacapo_core::{Blend, Color, IVec2, Rect, Result, Vec2, ivec2, vec2};

use super::element::Element;
use super::{cells, object, tileset};
use crate::files::{self, Reader};
use crate::importer::{Image, Imported, Pixels, Role};
use crate::sidecar::Sidecar;

/// The most cells in all of a map's layers, and the most layers.
pub(super) const MOST_CELLS: u64 = 1 << 26;
const MOST_LAYERS: usize = 500;

/// A tileset, as a map or a template refers to it.
struct Reference {
    first: u32,
    name: String,
    /// Its tile 0, to copy.
    tile: Tile,
    element: Element,
}

struct Builder<'a, 'r> {
    path: &'a str,
    reader: &'a mut Reader<'r>,
    imported: &'a mut Imported,
    grid: Grid,
    tilesets: Rc<Vec<Reference>>,
    templates: BTreeMap<String, Rc<(Element, Vec<Reference>)>>,
    map: Map,
    /// The corners of the blocks of cells that its layers have.
    blocks: Vec<(IVec2, IVec2)>,
    cells: u64,
}

pub(super) fn import(path: &str, root: &Element, reader: &mut Reader, imported: &mut Imported) -> Result {
    let size = ivec2(root.required::<u16>("width")?.into(), root.required::<u16>("height")?.into());
    let map = Map {
        background: root.color("backgroundcolor")?,
        properties: root.properties(&Properties::default())?,
        parallax_origin: root.pair("parallaxoriginx", "parallaxoriginy", 0.0)?,
        ..Map::default()
    };
    let grid = grid(root, size)?;
    let mut builder = Builder {
        path,
        reader,
        imported,
        grid,
        tilesets: Rc::default(),
        templates: BTreeMap::new(),
        map,
        blocks: Vec::new(),
        cells: 0,
    };
    builder.tilesets = builder.references(path, root)?.into();
    let top = MapLayer {
        id: 0,
        name: String::new(),
        properties: Properties::default(),
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        tint: Color::WHITE,
        blend: Blend::Normal,
        visible: true,
        depth: 0,
        content: LayerContent::Objects,
    };
    builder.add_layers(root, &top)?;

    let Builder { mut map, mut blocks, imported, cells, .. } = builder;
    imported.cells = cells;
    if !root.flag("infinite", false) || blocks.is_empty() {
        blocks = vec![(IVec2::ZERO, size.max(IVec2::ONE) - 1)];
    }
    // In a staggered map, the cell next to a corner may reach farther than the corner's.
    let ends = |first: i32, last: i32| [first, (first + 1).min(last), (last - 1).max(first), last];
    let corners = blocks.into_iter().flat_map(|(first, last)| {
        ends(first.y, last.y).into_iter().flat_map(move |y| ends(first.x, last.x).map(|x| grid.rect([x, y])))
    });
    map.bounds = corners.reduce(Rect::union).unwrap_or_default();
    imported.map = Some(map.into());
    Ok(())
}

fn grid(root: &Element, size: IVec2) -> Result<Grid> {
    let mut cell = vec2(root.required::<u16>("tilewidth")?.into(), root.required::<u16>("tileheight")?.into());
    let layout = match root.get("orientation").unwrap_or("orthogonal") {
        "orthogonal" => Layout::Square,
        "oblique" => Layout::Oblique { skew: root.pair("skewx", "skewy", 0.0)? },
        "isometric" => Layout::Isometric { left: (size.y - 1) as f32 * cell.x / 2.0 },
        kind @ ("staggered" | "hexagonal") => {
            // Tiled lays these out on even sizes.
            cell = (cell / 2.0).floor() * 2.0;
            let side = if kind == "hexagonal" { root.number("hexsidelength", 0.0)?.max(0.0) } else { 0.0 };
            Layout::Staggered {
                columns: root.get("staggeraxis") == Some("x"),
                even: root.get("staggerindex") == Some("even"),
                side,
            }
        }
        other => return Err(root.error(format!("the orientation {other:?} is unknown"))),
    };
    if cell.min_element() < 1.0 {
        return Err(root.error("its tiles have no size"));
    }
    let order = root
        .get("renderorder")
        .filter(|_| matches!(layout, Layout::Square | Layout::Oblique { .. }))
        .unwrap_or_default();
    Ok(Grid { cell, layout, backward: [order.starts_with("left"), order.ends_with("up")] })
}

/// The tile that a global id stands for, and its tileset.
fn find(gid: u32, tilesets: &[Reference]) -> Option<(Tile, &Reference)> {
    let [flip_x, flip_y, flip_diagonal, turn_120] = [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1);
    let number = gid & 0x0fff_ffff;
    let set = tilesets.iter().rfind(|set| set.first <= number)?;
    let mut tile = set.tile;
    (tile.id, tile.flip_x, tile.flip_y, tile.flip_diagonal, tile.turn_120) =
        (number - set.first, flip_x, flip_y, flip_diagonal, turn_120);
    Some((tile, set)).filter(|_| tile.id <= Tile::LAST_ID)
}

impl Builder<'_, '_> {
    /// The tilesets of `owner`, which is in the file at `path`.
    fn references(&mut self, path: &str, owner: &Element) -> Result<Vec<Reference>> {
        let mut references: Vec<Reference> = Vec::new();
        for set in owner.all("tileset") {
            let (name, element) = match set.get("source").map(|source| files::resolve(path, source)) {
                Some(source) => {
                    let element = self
                        .reader
                        .needed(&source, |_, bytes| Element::read(bytes))
                        .map_err(|cause| set.error(cause))?;
                    self.imported.needs.push(source.clone());
                    (files::name(&source).into(), element)
                }
                None => {
                    let mut name = format!("{}/{}", files::name(path), set.get("name").unwrap_or("tiles"));
                    if references.iter().any(|other| other.name == name) {
                        name = format!("{name}-{}", references.len());
                    }
                    tileset::import(&name, path, set, self.reader, self.imported)?;
                    (name, set.clone())
                }
            };
            references.push(Reference {
                first: set.required::<u32>("firstgid")?.max(1),
                tile: Tile::new(&name, 0),
                name,
                element,
            });
            if references.len() > Tiles::TILESETS {
                return Err(set.error(format!("a map can have up to {} tilesets", Tiles::TILESETS)));
            }
        }
        references.sort_by_key(|set| set.first);
        Ok(references)
    }

    fn add_layers(&mut self, parent: &Element, group: &MapLayer) -> Result {
        for element in parent
            .children
            .iter()
            .filter(|child| matches!(child.tag.as_str(), "layer" | "objectgroup" | "imagelayer" | "group"))
        {
            let (own, name) =
                (element.color("tintcolor")?.unwrap_or(Color::WHITE), element.get("name").unwrap_or_default());
            let times = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
            let tint = Color::rgba(
                times(own.r, group.tint.r),
                times(own.g, group.tint.g),
                times(own.b, group.tint.b),
                times(own.a, group.tint.a),
            );
            let mut layer = MapLayer {
                id: element
                    .parse("id")?
                    .filter(|id| self.map.layers.iter().all(|other| other.id != *id))
                    .unwrap_or(u32::MAX - self.map.layers.len() as u32),
                name: name.into(),
                properties: element.properties(&group.properties)?,
                offset: group.offset + element.pair("offsetx", "offsety", 0.0)?,
                parallax: group.parallax * element.pair("parallaxx", "parallaxy", 1.0)?,
                tint: tint.with_alpha(tint.alpha() * element.number("opacity", 1.0)?),
                blend: match element.get("mode") {
                    None | Some("normal") => group.blend,
                    Some("add") => Blend::Add,
                    Some("multiply") => Blend::Multiply,
                    Some(other) => {
                        self.imported.warnings.push(
                            element
                                .error(format!("the blend mode {other:?} is drawn as normal; add and multiply work")),
                        );
                        Blend::Normal
                    }
                },
                depth: self.map.layers.len() as i16
                    + if self.map.layers.iter().any(|under| matches!(under.content, LayerContent::Objects)) {
                        1000
                    } else {
                        -1000
                    },
                visible: group.visible && element.flag("visible", true),
                content: LayerContent::Objects,
            };
            match element.tag.as_str() {
                "group" => {
                    self.add_layers(element, &layer)?;
                    continue;
                }
                "layer" => layer.content = LayerContent::Tiles(self.tiles(element, &layer)?),
                "objectgroup" => self.add_objects(element, &layer)?,
                _ => match element
                    .child("image")
                    .filter(|image| image.get("source").is_some() || !image.children.is_empty())
                {
                    Some(image) => {
                        layer.content = LayerContent::Image(Backdrop {
                            image: self.add_image(image)?,
                            repeat: ["repeatx", "repeaty"].map(|axis| element.flag(axis, false)),
                        })
                    }
                    None => continue,
                },
            }
            self.map.layers.push(layer);
            if self.map.layers.len() > MOST_LAYERS {
                return Err(element.error(format!("a map can have up to {MOST_LAYERS} layers")));
            }
        }
        Ok(())
    }

    fn tiles(&mut self, element: &Element, layer: &MapLayer) -> Result<Tiles> {
        let mut tiles = Tiles::new(&layer.name, self.grid);
        tiles.solid = layer.properties.flag("solid");
        let Some(data) = element.child("data") else { return Ok(tiles) };
        let chunks: Vec<_> = data.all("chunk").map(|chunk| (chunk, chunk)).collect();
        let is_empty = data.text.trim().is_empty() && data.children.is_empty();
        for (frame, block) in if chunks.is_empty() && !is_empty { vec![(element, data)] } else { chunks } {
            let start = if frame.tag == "chunk" {
                frame.pair("x", "y", 0.0)?.clamp(Vec2::splat(-1e7), Vec2::splat(1e7)).as_ivec2()
            } else {
                IVec2::ZERO
            };
            let (width, height): (u16, u16) = (frame.required("width")?, frame.required("height")?);
            // A chunk counts for at least the room that it takes.
            self.cells += u64::from(width.max(16)) * u64::from(height.max(16));
            if self.cells > MOST_CELLS {
                return Err(frame.error(format!("a map's layers can have up to {MOST_CELLS} cells in all")));
            }
            let cells = cells::read(data, block, usize::from(width) * usize::from(height))
                .map_err(|cause| if frame.line == 0 { element.error(cause) } else { cause })?;
            if let Some(stray) =
                cells.iter().find(|&&gid| gid & 0x0fff_ffff != 0 && find(gid, &self.tilesets).is_none())
            {
                return Err(element.error(format!("tile {} is in none of the map's tilesets", stray & 0x0fff_ffff)));
            }
            for (y, row) in (start.y..).zip(cells.chunks(usize::from(width).max(1))) {
                tiles.set_row([start.x, y], row.iter().map(|&gid| find(gid, &self.tilesets).map(|(tile, _)| tile)));
            }
            if cells.iter().any(|&gid| gid != 0) {
                self.blocks.push((start, start + ivec2(width.into(), height.into()) - 1));
            }
        }
        Ok(tiles)
    }

    fn add_image(&mut self, image: &Element) -> Result<AssetId> {
        let picture = tileset::picture(self.path, image, self.reader)?;
        let source = image
            .get("source")
            .map_or(format!("{}/{}", self.path, self.map.layers.len()), |source| files::resolve(self.path, source));
        // With its extension, so that it isn't the name of a sprite.
        let name = format!("{source}{}", image.get("trans").unwrap_or_default());
        let (id, facts, filter) = (
            AssetId::image(&name),
            ImageFacts::centered(picture.size().as_vec2()),
            Sidecar::find(self.path, self.reader)?.filter(),
        );
        self.imported.images.push(Image {
            name,
            facts,
            filter,
            role: Role::Backdrop,
            pixels: Some(Pixels::Fixed(picture)),
        });
        Ok(id)
    }

    fn add_objects(&mut self, group: &Element, layer: &MapLayer) -> Result {
        let mut objects = Vec::new();
        for element in group.all("object") {
            let mut object = self.object(element)?;
            (object.layer_id, object.position) = (layer.id, object.position + layer.offset);
            objects.push((element.number("y", 0.0)?, object));
        }
        if group.get("draworder") != Some("index") {
            objects.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        self.map.objects.extend(objects.into_iter().map(|(_, object)| object));
        Ok(())
    }

    fn template(&mut self, user: &Element, source: &str) -> Result<Rc<(Element, Vec<Reference>)>> {
        let path = files::resolve(self.path, source);
        if !self.templates.contains_key(&path) {
            let root = self.reader.needed(&path, |_, bytes| Element::read(bytes)).map_err(|cause| user.error(cause))?;
            let object = root.child("object").ok_or_else(|| user.error(format!("{path} isn't a template")))?.clone();
            let tilesets = self.references(&path, &root).map_err(|cause| dacapo_core::Error::about(&path, cause))?;
            self.templates.insert(path.clone(), Rc::new((object, tilesets)));
        }
        Ok(self.templates[&path].clone())
    }

    fn object(&mut self, own: &Element) -> Result<MapObject> {
        let template = own.get("template").map(|source| self.template(own, source)).transpose()?;
        // An instance says only what differs from its template.
        let mut element = template.as_ref().map_or_else(Element::default, |template| template.0.clone());
        element.attributes.extend_from_slice(&own.attributes);
        element.children.extend_from_slice(&own.children);
        let element = Element { tag: own.tag.clone(), line: own.line, ..element };
        let tilesets =
            template.as_ref().filter(|_| own.get("gid").is_none()).map_or(&self.tilesets[..], |template| &template.1);
        let tile = element
            .parse("gid")?
            .map(|gid| find(gid, tilesets).ok_or_else(|| own.error("its tile is in none of the tilesets")))
            .transpose()?;

        let about = tile.and_then(|(tile, set)| {
            set.element.all("tile").find(|about| about.parse("id").ok().flatten() == Some(tile.id))
        });
        let mut object = object::read(
            &element,
            &about.map_or(Ok(Properties::default()), |about| about.properties(&Properties::default()))?,
        )?;
        let origin = self.project(Vec2::ZERO);
        object.position = self.project(object.position);
        let Some((Tile { id, flip_x, flip_y, .. }, set)) = tile else {
            if matches!(self.grid.layout, Layout::Isometric { .. } | Layout::Oblique { .. })
                && !matches!(object.shape, ObjectShape::Point | ObjectShape::Text(_))
            {
                let points = object.outline().into_iter().map(|point| self.project(point) - origin).collect();
                object.size = self.project(object.size) - origin;
                object.shape = if matches!(object.shape, ObjectShape::Polyline(_)) {
                    ObjectShape::Polyline(points)
                } else {
                    ObjectShape::Polygon(points)
                };
            }
            return Ok(object);
        };

        if object.class.is_empty() {
            object.class = about.and_then(Element::class).unwrap_or_default().into();
        }
        if object.size == Vec2::ZERO {
            object.size = set.element.pair("tilewidth", "tileheight", 0.0)?;
        }
        let usual = if matches!(self.grid.layout, Layout::Isometric { .. }) { "bottom" } else { "bottomleft" };
        let side = set.element.get("objectalignment").filter(|side| *side != "unspecified").unwrap_or(usual);
        let along = |near, far| {
            if side.contains(near) {
                0.0
            } else if side.contains(far) {
                1.0
            } else {
                0.5
            }
        };
        let offset = set.element.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair("x", "y", 0.0))?;
        object.position = object.place(offset - object.size * vec2(along("left", "right"), along("top", "bottom")));
        object.shape = ObjectShape::Tile { image: format!("{}/{id}", set.name), flip_x, flip_y };
        Ok(object)
    }

    /// Where an object's coordinates are in the world. In an isometric map they count tile heights along its two axes.
    fn project(&self, point: Vec2) -> Vec2 {
        let cell = self.grid.cell;
        match self.grid.layout {
            Layout::Isometric { left } => {
                vec2(left + cell.x / 2.0 + (point.x - point.y) / cell.y * cell.x / 2.0, (point.x + point.y) / 2.0)
            }
            Layout::Oblique { skew } => point + skew * vec2(point.y / cell.y, point.x / cell.x),
            Layout::Square | Layout::Staggered { .. } => point,
        }
    }
}
