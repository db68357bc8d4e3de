//! `dacapo preview FILE --out X.png`: an asset through the real importer, atlas and CPU renderer.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use dacapo_assets::{Library, Picture};
use dacapo_core::draw::{Art, DrawList, Fit, Painter, Region, Screen, View};
use dacapo_core::facts::{AssetId, Facts, ImageFacts};
use dacapo_core::map::{Map, ObjectShape};
use dacapo_core::rules::Rules;
use dacapo_core::{Error, Filter, Rect, Result, Start, Text, UVec2, Vec2, World};
use dacapo_render::CpuRenderer;

use crate::import;

#[derive(clap::Args)]
pub struct Options {
    /// An image, animation, font, map, tileset, sound, song or data file
    pub file: PathBuf,
    /// Writes it as X.png on a clear background, as X.wav, or a song's score as X.atm, instead of opening a window
    #[arg(long, value_name = "X")]
    pub out: Option<PathBuf>,
    /// Prints a song's first 500 ticks as CSV
    #[arg(long, conflicts_with = "out")]
    pub trace: bool,
    /// The frame, cell or tile to draw, from 0
    #[arg(long, value_name = "N", requires = "out")]
    frame: Option<usize>,
    /// Pixels to each of the asset's own
    #[arg(long, value_name = "S", default_value = "1", value_parser = scale, requires = "out")]
    scale: f32,
    /// What a font says
    #[arg(
        long,
        value_name = "T",
        default_value = "Sphinx of black quartz, judge my vow.\n0123456789",
        hide_default_value = true,
        allow_hyphen_values = true
    )]
    pub text: String,
}

fn scale(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|scale| (0.001..=1000.0).contains(scale)).ok_or("give a number from 0.001 to 1000")
}

pub fn run(options: &Options, out: &Path) -> Result {
    let file = &options.file;
    if file.is_dir() {
        return Err(Error::about(file.display(), "it is a folder; preview takes one file"));
    }
    if out.canonicalize().is_ok_and(|out| file.canonicalize().is_ok_and(|file| file == out)) {
        return Err(Error::about(out.display(), "it is the file being previewed; name another for --out"));
    }
    let mut library = import::whole(file)?;
    if let Some((_, sound)) = crate::sound::only(&library) {
        return crate::sound::export(sound, out).map_err(|cause| Error::about(file.display(), cause));
    }
    let picture = draw(&mut library, options).map_err(|cause| Error::about(file.display(), cause))?;
    crate::write(
        out,
        &picture
            .ok_or_else(|| {
                if import::describe(&library.facts).is_some() {
                    Error::about(file.display(), "it is data, and has no picture")
                } else {
                    import::not_an_asset(file)
                }
            })?
            .to_png(),
    )
}

fn draw(library: &mut Library, &Options { frame, scale, ref text, .. }: &Options) -> Result<Option<Picture>> {
    let facts = library.facts.clone();
    library.gallery.prepare(scale)?;
    let (map, font) = (crate::import::maps(&facts).pop(), facts.fonts.sorted().pop());
    if frame.is_some_and(|frame| frame > 0) && (map.is_some() || font.is_some()) {
        return Err(Error::new("it has only frame 0"));
    }
    if let Some((name, map)) = map {
        return draw_map(library, name, whole(map), scale).map(Some);
    }
    let (region, size) = if let Some((name, _)) = font {
        let region = set(library, &Text::new(text).font(name).align(dacapo_core::Align::Left), scale);
        (region.clone(), region.facts.size)
    } else if let Some(image) = image(&facts, frame)? {
        let region = library.gallery.regions().images[&image].clone();
        (region.clone(), region.facts.size * scale)
    } else {
        return Ok(None);
    };
    portray(library, &region, size.round().as_uvec2().max(UVec2::ONE)).map(Some)
}

fn portray(library: &Library, region: &Region, size: UVec2) -> Result<Picture> {
    let mut picture = Picture::new(size)?;
    CpuRenderer::new().render(&DrawList::of_image(region, size), library.gallery.pages(), picture.pixels_mut());
    Ok(picture)
}

/// A file's image, as large as fits in a square.
pub fn icon(file: &Path, side: u32) -> Result<Picture> {
    let mut library = import::whole(file)?;
    let image = image(&library.facts, None)?.ok_or_else(|| import::not_an_asset(file))?;
    library
        .gallery
        .prepare(side as f32 / library.facts.images.get(image).map_or(1.0, |facts| facts.size.max_element()))?;
    portray(&library, &library.gallery.regions().images[&image], UVec2::splat(side))
}

/// The file's own image; or a frame of its animation, or one of its tiles.
fn image(facts: &Facts, frame: Option<usize>) -> Result<Option<AssetId>> {
    let images = facts.images.sorted();
    let Some(&(first, _)) = images.first() else { return Ok(None) };
    let tiles =
        facts.tilesets.sorted().pop().map(|(_, set)| set.tiles.values().map(|tile| tile.image).collect::<Vec<_>>());
    let animation = facts
        .animations
        .sorted()
        .first()
        .map(|(_, animation)| animation.frames.iter().map(|(image, _)| *image).collect());
    let frames = tiles.or(animation).unwrap_or(vec![AssetId::image(first)]);
    let Some(frame) = frame else { return Ok(Some(AssetId::image(first))) };
    frames
        .get(frame)
        .map(|&image| Some(image))
        .ok_or_else(|| Error::new(format!("there is no frame {frame}; it has 0 to {}", frames.len() - 1)))
}

/// A text's glyphs as one image in pixels, as large as its layout and any ink that overhangs that.
fn set(library: &mut Library, text: &Text, scale: f32) -> Region {
    let mut bounds = Rect { min: Vec2::ZERO, max: library.gallery.measure(text) * scale };
    let mut region = Region { pieces: Default::default(), facts: ImageFacts::STAND_IN, filter: Filter::Nearest };
    library.gallery.glyphs(text, scale, Vec2::ZERO, false, &mut |piece, _| {
        // The outermost half pixel of a piece may be its clear border.
        bounds = Rect { min: bounds.min.min(piece.place.min + 0.5), max: bounds.max.max(piece.place.max - 0.5) };
        region.pieces.push(*piece);
    });
    let (min, max) = (bounds.min.floor(), (bounds.max - 0.01).ceil());
    let size = (max - min).max(Vec2::ONE);
    Region { facts: ImageFacts { size, pivot: -min / size, nine_slice: None }, ..region }
}

fn draw_map(library: &mut Library, name: &str, bounds: Rect, scale: f32) -> Result<Picture> {
    let mut picture = Picture::new((bounds.size() * scale).round().as_uvec2().max(UVec2::ONE))
        .map_err(|cause| Error::new(format!("{cause}; try a smaller --scale")))?;
    let rules = Arc::new(Rules { facts: library.facts.clone(), ..Rules::default() });
    let mut world = World::new(rules, Start { size: picture.size(), ..Start::default() });
    spawn_whole_map(&mut world, name);
    world.camera().teleport(bounds.min + picture.size().as_vec2() / scale / 2.0).zoom = scale;

    let mut painter = Painter::default();
    painter.plan = true;
    let view = View {
        screen: Screen::new(picture.size(), picture.size(), Fit::Letterbox, false),
        lag: 0.0,
        frame: 0,
        shaded: false,
    };
    let list = painter.paint(&world, &view, &mut library.gallery);
    CpuRenderer::new().render(list, library.gallery.pages(), picture.pixels_mut());
    world.rules().problems.check().unwrap_or_else(|problem| eprintln!("warning: {problem}"));
    Ok(picture)
}

/// Spawns a map with the tile objects that a game would spawn for itself, and returns its bounds.
pub fn spawn_whole_map(world: &mut World, name: &str) -> Rect {
    let map = world.spawn_map(name);
    for object in
        map.objects.iter().filter(|object| matches!(object.shape, ObjectShape::Tile { .. }) && !object.class.is_empty())
    {
        world.spawn_object(object).visible &=
            map.layers.iter().any(|layer| layer.id == object.layer_id && layer.visible);
    }
    whole(&map)
}

/// The map with room for its layers' offsets, as Tiled exports it.
fn whole(map: &Map) -> Rect {
    let shifted = map.layers.iter().map(|layer| Rect {
        min: (map.bounds.min + layer.offset).floor(),
        max: (map.bounds.max + layer.offset).ceil(),
    });
    shifted.fold(map.bounds, Rect::union)
}
