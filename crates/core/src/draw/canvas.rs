//! Where drawing lands: on the screen or a picture off it, and for pixel art on its canvas first.

use glam::{Vec2, vec2};

use super::lens::Lens;
use super::list::{Contents, DrawList, Manner, PixelRect, Quad, QuadKind, Surface};
use super::screen::Screen;
use crate::Rect;
use crate::geometry::Pose;

/// Pixel art's canvas is a frame's first.
const PIXELS: u16 = 0;

/// A draw list, and the state of the passes being added to it.
pub(super) struct Output<'a> {
    pub list: &'a mut DrawList,
    pub lens: Lens,
    ground: Ground,
    /// What the open batch is for, unless that is unknown.
    selected: Option<(Contents, bool)>,
    shading: Option<u32>,
    canvas: Option<Canvas>,
}

/// What is being drawn on.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    surface: Surface,
    screen: Screen,
    /// Its colour, for as long as nothing is on it, if that is opaque.
    bare: Option<u32>,
    /// Sprites keep to its pixels.
    crisp: bool,
}

/// The canvas, while it holds something that isn't on the ground yet.
#[derive(Clone, Copy, PartialEq)]
struct Canvas {
    /// The pixel of the ground where its top left goes. The camera's fraction of a unit is in here.
    origin: Vec2,
    clip: PixelRect,
    /// It was cleared to the background, so multiplying within it is right.
    opaque: bool,
    /// It holds only things that multiply, which they will when it goes to the ground.
    multiplies: bool,
}

impl<'a> Output<'a> {
    pub fn new(list: &'a mut DrawList, screen: Screen, background: u32) -> Self {
        list.reset(screen.window);
        list.begin_pass(Surface::Screen, Some(background));
        if screen.pixel_art {
            // A pixel over on each side for the camera's fraction, and one for rounding.
            list.add_canvas(screen.visible(Rect { min: Vec2::ZERO, max: screen.size }).size().ceil().as_uvec2() + 3);
        }
        let ground = Ground { surface: Surface::Screen, screen, bare: Some(background), crisp: screen.pixel_art };
        Self { list, lens: Lens::whole(screen.window), ground, selected: None, shading: None, canvas: None }
    }

    pub fn screen(&self) -> Screen {
        self.ground.screen
    }

    pub fn is_crisp(&self) -> bool {
        self.ground.crisp
    }

    /// The pixels of the ground that a viewport fills.
    pub fn pixels_of(&self, viewport: Rect) -> PixelRect {
        let (screen, visible) = (self.screen(), self.screen().visible(viewport));
        PixelRect::rounded(Rect { min: screen.to_pixel(visible.min), max: screen.to_pixel(visible.max) }, screen.window)
    }

    /// Aims at a layer that lies on the logical screen at `projection`, seen in `viewport`.
    pub fn aim(&mut self, projection: Pose, viewport: Rect) {
        let (screen, on_screen) = (self.screen(), self.pixels_of(viewport));
        let (zoom, offset, clip) = if screen.pixel_art {
            let whole = projection.position.floor();
            let corner = screen.visible(viewport).min.floor() - 1.0;
            let origin = screen.to_pixel(corner + (projection.position - whole)).round();
            if self.canvas.is_none_or(|canvas| (canvas.origin, canvas.clip) != (origin, on_screen)) {
                self.open_canvas(origin, on_screen, false);
            }
            (projection.scale.x, whole - corner, PixelRect::covering(self.list.size_of(Surface::Canvas(PIXELS))))
        } else {
            (projection.scale.x * screen.scale, screen.to_pixel(projection.position).round(), on_screen)
        };
        let bounds = Rect { min: clip.min.as_vec2() - offset, max: clip.max.as_vec2() - offset };
        let (angle, axis) = (projection.angle, Vec2::from_angle(projection.angle));
        self.lens = Lens { zoom, angle, axis, offset, snap: self.ground.crisp && angle == 0.0, clip, bounds };
        self.selected = None;
    }

    /// Readies the list for pushing quads or triangles.
    #[inline(always)]
    pub fn select(&mut self, contents: Contents, multiply: bool) {
        if self.selected != Some((contents, multiply)) {
            self.switch(contents, multiply);
        }
    }

    /// Has the quads that follow shaded by one of the list's shadings, or by none.
    pub fn shade(&mut self, shading: Option<u32>) {
        (self.shading, self.selected) = (shading, None);
    }

    #[inline(never)]
    fn switch(&mut self, contents: Contents, multiply: bool) {
        if let Some(canvas) = self.canvas.filter(|canvas| !canvas.opaque && canvas.multiplies != multiply) {
            self.open_canvas(canvas.origin, canvas.clip, multiply);
        }
        let manner = Manner {
            multiply: multiply && self.canvas.is_none_or(|canvas| canvas.opaque),
            shading: self.shading.filter(|_| contents != Contents::Triangles),
            ..Manner::plain(contents, self.lens.clip)
        };
        self.list.select(manner);
        self.selected = Some((contents, multiply));
    }

    fn open_canvas(&mut self, origin: Vec2, clip: PixelRect, multiplies: bool) {
        self.flush_canvas();
        let background = self.ground.bare.take();
        self.list.begin_pass(Surface::Canvas(PIXELS), background.or(Some(0)));
        self.canvas = Some(Canvas { origin, clip, opaque: background.is_some(), multiplies });
    }

    fn flush_canvas(&mut self) {
        let Some(canvas) = self.canvas.take() else { return };
        let size = self.list.size_of(Surface::Canvas(PIXELS));
        let place = Rect { min: canvas.origin, max: canvas.origin + size.as_vec2() * self.screen().scale };
        self.resume();
        self.list.select(Manner {
            multiply: canvas.multiplies,
            ..Manner::plain(Contents::CanvasQuads(PIXELS), canvas.clip)
        });
        self.list.quads.push(Quad::showing(PixelRect::covering(size), place, QuadKind::Nearest));
    }

    /// Goes on where it was, after passes to other canvases.
    pub fn resume(&mut self) {
        self.list.begin_pass(if self.canvas.is_some() { Surface::Canvas(PIXELS) } else { self.ground.surface }, None);
        self.selected = None;
    }

    /// What follows goes to a new canvas with this screen on it, until it [leaves](Self::leave).
    pub fn enter(&mut self, screen: Screen, background: u32) -> (u16, Ground) {
        self.flush_canvas();
        let canvas = self.list.add_canvas(screen.window);
        self.list.begin_pass(Surface::Canvas(canvas), Some(background));
        let bare = Some(background).filter(|background| background >> 24 == 0xff);
        let inner = Ground { surface: Surface::Canvas(canvas), screen, bare, ..self.ground };
        (canvas, std::mem::replace(&mut self.ground, inner))
    }

    pub fn leave(&mut self, outer: Ground) {
        self.flush_canvas();
        self.ground = outer;
        self.resume();
    }

    /// What follows is in the ground's own pixels.
    pub fn aim_at_window(&mut self) {
        self.flush_canvas();
        (self.lens, self.selected, self.ground.bare) = (Lens::whole(self.screen().window), None, None);
    }

    /// Covers some of the ground's pixels with a colour.
    pub fn cover(&mut self, Rect { min, max }: Rect, color: u32) {
        if min.cmplt(max).all() && color != 0 {
            self.aim_at_window();
            self.select(Contents::Quads, false);
            let (across, down) = (vec2(max.x - min.x, 0.0), vec2(0.0, max.y - min.y));
            self.list.quads.push(Quad {
                origin: min,
                across,
                down,
                source: [0; 4],
                color,
                page: 0,
                kind: QuadKind::Shape as u16,
            });
        }
    }

    /// Ends the game's drawing, with black bars over what it doesn't fill.
    pub fn add_bars(&mut self) {
        self.flush_canvas();
        let Screen { window, size, .. } = self.screen();
        let (inner, outer) = (self.pixels_of(Rect { min: Vec2::ZERO, max: size }).to_rect(), window.as_vec2());
        let bars = [
            (Vec2::ZERO, vec2(inner.min.x, outer.y)),
            (Vec2::ZERO, vec2(outer.x, inner.min.y)),
            (vec2(inner.max.x, 0.0), outer),
            (vec2(0.0, inner.max.y), outer),
        ];
        bars.into_iter().for_each(|(min, max)| self.cover(Rect { min, max }, 0xff00_0000));
    }

    /// What follows is on another screen of the same window, which isn't pixel art.
    pub fn go_over(&mut self, screen: Screen) {
        self.flush_canvas();
        (self.ground.screen, self.ground.crisp) = (screen, false);
    }
}
