//! The draw list: all that a renderer needs to know, in pixels.

use std::f32::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::art::{Piece, Region};
use super::lens::quantise;
use crate::effects::Program;
use crate::{Filter, Rect};

/// One frame. Every colour in it is `0xAARRGGBB` and premultiplied, so one with no alpha adds light.
#[derive(Default)]
pub struct DrawList {
    /// The size of the screen.
    pub size: UVec2,
    /// The size of each canvas.
    pub canvases: Vec<UVec2>,
    /// The passes, in order. The first to each surface clears it.
    pub passes: Vec<Pass>,
    /// The batches of all the passes.
    pub batches: Vec<Batch>,
    /// The quads of all the batches.
    pub quads: Vec<Quad>,
    /// The triangles of all the batches, three vertices each.
    pub vertices: Vec<Vertex>,
    /// The ways that batches are shaded.
    pub shadings: Vec<Shading>,
    /// The values of those.
    pub values: Vec<Values>,
    /// Something has been drawn without its material.
    pub unshaded: bool,
}

/// What a material's shader is given.
pub type Values = [[f32; 4]; Program::SLOTS];

/// A use of a material.
#[derive(Clone, Debug)]
pub struct Shading {
    /// Its shader.
    pub program: Arc<Program>,
    /// Which part of that.
    pub stage: Stage,
    /// The canvas that holds the blur of its glow.
    pub blurred: Option<u16>,
    /// Its place in [`DrawList::values`].
    pub values: usize,
}

/// A step in drawing a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Its `glow` function, a little blurred.
    Glow,
    /// A little more blur.
    Blur,
    /// Its `shade` function.
    Shade,
}

/// What a pass draws to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// The window or picture.
    Screen,
    /// An offscreen picture, by its place in [`DrawList::canvases`].
    Canvas(u16),
}

/// Batches that draw to one surface.
#[derive(Clone, Debug)]
pub struct Pass {
    /// Where they draw.
    pub surface: Surface,
    /// The colour that the surface is filled with first.
    pub clear: Option<u32>,
    /// Its place in [`DrawList::batches`].
    pub batches: Range<usize>,
}

/// Whole pixels, from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PixelRect {
    /// The top left pixel.
    pub min: UVec2,
    /// Just past the bottom right one.
    pub max: UVec2,
}

impl PixelRect {
    pub(super) fn covering(size: UVec2) -> Self {
        Self { min: UVec2::ZERO, max: size }
    }

    /// The pixels of a surface of `size` that are nearest to `rect`.
    pub fn rounded(rect: Rect, size: UVec2) -> Self {
        let min = rect.min.round().as_uvec2().min(size);
        Self { min, max: rect.max.round().as_uvec2().clamp(min, size) }
    }

    pub(super) fn to_rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), max: self.max.as_vec2() }
    }
}

/// Things that are drawn alike, in order.
#[derive(Clone, Debug)]
pub struct Batch {
    /// What they are, and how they are drawn.
    pub manner: Manner,
    /// Its place in [`DrawList::quads`] or [`DrawList::vertices`].
    pub range: Range<usize>,
}

/// What the things of a batch have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Manner {
    /// What they are.
    pub contents: Contents,
    /// Nothing is drawn outside this. It lies inside the surface.
    pub clip: PixelRect,
    /// Multiplies the surface's colours instead of covering them.
    pub multiply: bool,
    /// For quads, their place in [`DrawList::shadings`].
    pub shading: Option<u32>,
}

impl Manner {
    /// Covering what is behind, with no material.
    pub fn plain(contents: Contents, clip: PixelRect) -> Self {
        Self { contents, clip, multiply: false, shading: None }
    }
}

/// What a batch draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Quads that show the atlas, or shapes.
    Quads,
    /// Quads that show a canvas. Their page is [`Quad::CANVAS`].
    CanvasQuads(u16),
    /// Wedges of lights, as quads. See [`Quad::light`].
    Lights,
    /// Triangles.
    Triangles,
}

/// What fills a quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuadKind {
    /// Texels, unblended. `source` is the left, top, right and bottom in half texels.
    Nearest,
    /// Texels, blended with their neighbours. `source` is as for `Nearest`.
    Smooth,
    /// A rectangle with smooth edges, which spill half a pixel outside it. See [`Quad::shape`].
    Shape,
}

impl From<Filter> for QuadKind {
    #[inline]
    fn from(filter: Filter) -> Self {
        if filter == Filter::Nearest { Self::Nearest } else { Self::Smooth }
    }
}

/// A parallelogram. It covers the pixels whose centres are inside it, or on its top or left edge.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// The corner where the source's top left goes.
    pub origin: Vec2,
    /// The side that the source's top edge goes along.
    pub across: Vec2,
    /// The side that the source's left edge goes along.
    pub down: Vec2,
    /// See [`QuadKind`].
    pub source: [u16; 4],
    /// Multiplies the texels, or fills the shape.
    pub color: u32,
    /// The page that the texels are on.
    pub page: u16,
    /// A [`QuadKind`], and perhaps [`Quad::SILHOUETTE`].
    pub kind: u16,
}

impl Quad {
    /// The page that stands for a canvas.
    pub const CANVAS: u16 = u16::MAX;
    /// Added to a kind, has the texels give only their opacity.
    pub const SILHOUETTE: u16 = 0x100;

    /// One that shows some of a canvas, upright.
    pub(super) fn showing(PixelRect { min, max }: PixelRect, place: Rect, kind: QuadKind) -> Self {
        let (source, size) =
            ([min.x, min.y, max.x, max.y].map(|side| (side * 2).min(u16::MAX.into()) as u16), place.size());
        Self {
            origin: place.min,
            across: size * Vec2::X,
            down: size * Vec2::Y,
            source,
            color: u32::MAX,
            page: Self::CANVAS,
            kind: kind as u16,
        }
    }

    /// A light at `origin`. Its wedge is the triangle with the sides `across` and `down`, clockwise, which are left to set.
    pub(super) fn light(origin: Vec2, Beam { radius, falloff, angle, spread, intensity }: Beam, color: u32) -> Self {
        let whole = [radius, falloff.min(3.0), angle.rem_euclid(TAU), spread];
        let source = [0, 1, 2, 3].map(|part| (whole[part] / Beam::STEPS[part] + 0.5) as u16);
        Self { origin, across: Vec2::ZERO, down: Vec2::ZERO, source, color, page: (intensity * 256.0) as u16, kind: 0 }
    }

    /// The light that it is a wedge of.
    #[inline]
    pub fn beam(&self) -> Beam {
        let [radius, falloff, angle, spread] =
            [0, 1, 2, 3].map(|part| f32::from(self.source[part]) * Beam::STEPS[part]);
        Beam { radius, falloff, angle, spread, intensity: f32::from(self.page) / 256.0 }
    }

    /// What fills it.
    #[inline]
    pub fn kind(&self) -> QuadKind {
        match self.kind & !Self::SILHOUETTE {
            0 => QuadKind::Nearest,
            1 => QuadKind::Smooth,
            _ => QuadKind::Shape,
        }
    }

    /// A shape's corner radius, and the width of the band inside its edge that is drawn (0 for all of it).
    #[inline]
    pub fn shape(&self) -> [f32; 2] {
        bytemuck::cast(self.source)
    }
}

/// A [`Light`](crate::Light) as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Beam {
    /// In pixels.
    pub radius: f32,
    /// About the power of the share of its radius that is left.
    pub falloff: f32,
    /// The way that it faces.
    pub angle: f32,
    /// The angle that it fills.
    pub spread: f32,
    /// What it is multiplied by.
    pub intensity: f32,
}

impl Beam {
    /// What a step of each part of a quad's `source` is.
    const STEPS: [f32; 4] = [0.125, 1.0 / 4096.0, TAU / 65535.0, TAU / 65535.0];
}

/// A corner of a triangle. Colours blend from corner to corner.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Where it is, in whole sixteenths of a pixel, so that every renderer covers the same pixels.
    pub position: Vec2,
    /// Its colour.
    pub color: u32,
}

impl DrawList {
    /// A frame of `size` that holds one image, as large as fits, on a clear background.
    pub fn of_image(region: &Region, size: UVec2) -> Self {
        let mut list = Self::default();
        list.reset(size);
        list.begin_pass(Surface::Screen, Some(0));
        list.select(Manner::plain(Contents::Quads, PixelRect::covering(size)));
        let scale = (size.as_vec2() / region.facts.size).min_element();
        let pivot = size.as_vec2() / 2.0 + region.facts.size * (region.facts.pivot - 0.5) * scale;
        list.quads.extend(region.pieces.iter().map(|&Piece { place, source, page }| {
            let [origin, far] = [place.min, place.max].map(|corner| quantise(pivot + corner * scale));
            let (across, down, kind) =
                ((far - origin) * Vec2::X, (far - origin) * Vec2::Y, QuadKind::from(region.filter) as u16);
            Quad { origin, across, down, source, color: u32::MAX, page, kind }
        }));
        list.close();
        list
    }

    /// The size of a surface.
    pub fn size_of(&self, surface: Surface) -> UVec2 {
        match surface {
            Surface::Screen => self.size,
            Surface::Canvas(canvas) => self.canvases[usize::from(canvas)],
        }
    }

    pub(super) fn reset(&mut self, size: UVec2) {
        (self.size, self.unshaded) = (size, false);
        self.canvases.clear();
        self.shadings.clear();
        self.values.clear();
        self.passes.clear();
        self.batches.clear();
        self.quads.clear();
        self.vertices.clear();
    }

    /// Whether an effect may add canvases. A stranger's save could ask for any number, and goes without the rest.
    pub(super) fn has_room(&self) -> bool {
        let pixels = self.canvases.iter().map(|size| u64::from(size.x) * u64::from(size.y));
        self.canvases.len() < 256 && pixels.sum::<u64>() < 1 << 27
    }

    pub(super) fn add_canvas(&mut self, size: UVec2) -> u16 {
        self.canvases.push(size);
        self.canvases.len() as u16 - 1
    }

    /// Starts a pass, which may first fill its target with a colour.
    pub fn begin_pass(&mut self, surface: Surface, clear: Option<u32>) {
        self.close();
        self.passes.push(Pass { surface, clear, batches: self.batches.len()..self.batches.len() });
    }

    /// Makes what is pushed next part of a batch like this: the open one if it matches, or else a new one.
    pub fn select(&mut self, manner: Manner) {
        let open = self.passes.last().is_some_and(|pass| !pass.batches.is_empty());
        if open && self.batches.last().is_some_and(|last| last.manner == manner) {
            return;
        }
        self.close();
        let start = self.count(manner.contents);
        self.batches.push(Batch { manner, range: start..start });
        if let Some(pass) = self.passes.last_mut() {
            pass.batches.end += 1;
        }
    }

    /// Gives the open batch what has been pushed since it was selected, and drops it if that is nothing.
    pub fn close(&mut self) {
        let Some(pass) = self.passes.len().checked_sub(1).filter(|&pass| !self.passes[pass].batches.is_empty()) else {
            return;
        };
        let last = self.batches.len() - 1;
        self.batches[last].range.end = self.count(self.batches[last].manner.contents);
        if self.batches[last].range.is_empty() {
            self.batches.pop();
            self.passes[pass].batches.end -= 1;
        }
    }

    fn count(&self, contents: Contents) -> usize {
        if contents == Contents::Triangles { self.vertices.len() } else { self.quads.len() }
    }
}
