//! The draw list: all that a renderer needs to know, in pixels.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::art::{Piece, Region};
use super::lens::quantise;
use crate::{Filter, Rect};

/// One frame. Every colour in it is `0xAARRGGBB` and premultiplied, so one with no alpha adds light.
#[derive(Default)]
pub struct DrawList {
    /// The size of the screen.
    pub size: UVec2,
    /// The size of the canvas, if any pass draws to it.
    pub canvas_size: UVec2,
    /// The passes, in order. The first to each target clears it.
    pub passes: Vec<Pass>,
    /// The batches of all the passes.
    pub batches: Vec<Batch>,
    /// The quads of all the batches.
    pub quads: Vec<Quad>,
    /// The triangles of all the batches, three vertices each.
    pub vertices: Vec<Vertex>,
}

/// What a pass draws to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The window or picture.
    Screen,
    /// An offscreen picture, which later quads show as the page [`Quad::CANVAS`].
    Canvas,
}

/// Batches that draw to one target.
#[derive(Clone, Debug)]
pub struct Pass {
    /// Where they draw.
    pub target: Target,
    /// The colour that the target is filled with first.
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

    /// The pixels of a target of `size` that are nearest to `rect`.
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
    /// Nothing is drawn outside this. It lies inside the target.
    pub clip: PixelRect,
    /// Multiplies the target's colours instead of covering them.
    pub multiply: bool,
    /// What it draws.
    pub contents: Contents,
    /// Its place in [`DrawList::quads`] or [`DrawList::vertices`].
    pub range: Range<usize>,
}

/// What a batch draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Quads that show the atlas, or shapes.
    Quads,
    /// Quads that show the canvas.
    CanvasQuads,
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
    /// A [`QuadKind`].
    pub kind: u16,
}

impl Quad {
    /// The page that stands for the canvas.
    pub const CANVAS: u16 = u16::MAX;

    /// What fills it.
    #[inline]
    pub fn kind(&self) -> QuadKind {
        match self.kind {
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
        list.begin_pass(Target::Screen, Some(0));
        list.select(Contents::Quads, PixelRect::covering(size), false);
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

    /// The size of a target.
    pub fn size_of(&self, target: Target) -> UVec2 {
        match target {
            Target::Screen => self.size,
            Target::Canvas => self.canvas_size,
        }
    }

    pub(super) fn reset(&mut self, size: UVec2) {
        (self.size, self.canvas_size) = (size, UVec2::ZERO);
        self.passes.clear();
        self.batches.clear();
        self.quads.clear();
        self.vertices.clear();
    }

    /// Starts a pass, which may first fill its target with a colour.
    pub fn begin_pass(&mut self, target: Target, clear: Option<u32>) {
        self.close();
        self.passes.push(Pass { target, clear, batches: self.batches.len()..self.batches.len() });
    }

    /// Makes what is pushed next part of a batch like this: the open one if it matches, or else a new one.
    pub fn select(&mut self, contents: Contents, clip: PixelRect, multiply: bool) {
        let open = self.passes.last().is_some_and(|pass| !pass.batches.is_empty());
        if open
            && self
                .batches
                .last()
                .is_some_and(|last| (last.contents, last.clip, last.multiply) == (contents, clip, multiply))
        {
            return;
        }
        self.close();
        let start = self.count(contents);
        self.batches.push(Batch { clip, multiply, contents, range: start..start });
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
        self.batches[last].range.end = self.count(self.batches[last].contents);
        if self.batches[last].range.is_empty() {
            self.batches.pop();
            self.passes[pass].batches.end -= 1;
        }
    }

    fn count(&self, contents: Contents) -> usize {
        if contents == Contents::Triangles { self.vertices.len() } else { self.quads.len() }
    }
}
