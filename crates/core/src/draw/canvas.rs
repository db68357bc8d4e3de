//! Where a layer's drawing lands: straight on the screen, or on the pixel-art canvas and then on the screen.

use glam::{UVec2, Vec2, vec2};

use super::lens::Lens;
use super::list::{Contents, DrawList, PixelRect, Quad, QuadKind, Target};
use super::screen::Screen;
use crate::Rect;
use crate::geometry::Pose;

/// A draw list, and the state of the passes being added to it.
pub(super) struct Output<'a> {
    pub list: &'a mut DrawList,
    pub lens: Lens,
    screen: Screen,
    background: u32,
    /// What the open batch is for, unless that is unknown.
    selected: Option<(Contents, bool)>,
    canvas: Option<Canvas>,
    /// Whether anything is on the screen yet.
    started: bool,
}

/// The canvas, while it holds something that isn't on the screen yet.
#[derive(Clone, Copy, PartialEq)]
struct Canvas {
    /// The pixel of the screen where its top left goes. The camera's fraction of a unit is in here.
    origin: Vec2,
    clip: PixelRect,
    /// It was cleared to the background, so multiplying within it is right.
    opaque: bool,
    /// It holds only things that multiply, which they will when it goes to the screen.
    multiplies: bool,
}

impl<'a> Output<'a> {
    pub fn new(list: &'a mut DrawList, screen: Screen, background: u32) -> Self {
        list.reset(screen.window);
        list.begin_pass(Target::Screen, Some(background));
        if screen.pixel_art {
            // A pixel over on each side for the camera's fraction, and one for rounding.
            list.canvas_size = screen.visible(Rect { min: Vec2::ZERO, max: screen.size }).size().ceil().as_uvec2() + 3;
        }
        let lens = Lens::whole(screen.window);
        Self { list, lens, screen, background, selected: None, canvas: None, started: false }
    }

    /// Aims at a layer that lies on the logical screen at `projection`, seen in `viewport`.
    pub fn aim(&mut self, projection: Pose, viewport: Rect) {
        let screen = self.screen;
        let visible = screen.visible(viewport);
        let on_screen = PixelRect::rounded(
            Rect { min: screen.to_pixel(visible.min), max: screen.to_pixel(visible.max) },
            screen.window,
        );
        let (zoom, offset, clip) = if screen.pixel_art {
            let whole = projection.position.floor();
            let corner = visible.min.floor() - 1.0;
            let origin = screen.to_pixel(corner + (projection.position - whole)).round();
            if self.canvas.is_none_or(|canvas| (canvas.origin, canvas.clip) != (origin, on_screen)) {
                self.open_canvas(origin, on_screen, false);
            }
            (projection.scale.x, whole - corner, PixelRect::covering(self.list.canvas_size))
        } else {
            (projection.scale.x * screen.scale, screen.to_pixel(projection.position).round(), on_screen)
        };
        let bounds = Rect { min: clip.min.as_vec2() - offset, max: clip.max.as_vec2() - offset };
        let (angle, axis) = (projection.angle, Vec2::from_angle(projection.angle));
        self.lens = Lens { zoom, angle, axis, offset, snap: screen.pixel_art && angle == 0.0, clip, bounds };
        self.selected = None;
    }

    /// Readies the list for pushing quads or triangles.
    #[inline(always)]
    pub fn select(&mut self, contents: Contents, multiply: bool) {
        if self.selected != Some((contents, multiply)) {
            self.switch(contents, multiply);
        }
    }

    #[inline(never)]
    fn switch(&mut self, contents: Contents, multiply: bool) {
        if let Some(canvas) = self.canvas.filter(|canvas| !canvas.opaque && canvas.multiplies != multiply) {
            self.open_canvas(canvas.origin, canvas.clip, multiply);
        }
        self.list.select(contents, self.lens.clip, multiply && self.canvas.is_none_or(|canvas| canvas.opaque));
        self.selected = Some((contents, multiply));
    }

    fn open_canvas(&mut self, origin: Vec2, clip: PixelRect, multiplies: bool) {
        self.flush_canvas();
        let opaque = !std::mem::replace(&mut self.started, true);
        self.list.begin_pass(Target::Canvas, Some(if opaque { self.background } else { 0 }));
        self.canvas = Some(Canvas { origin, clip, opaque, multiplies });
    }

    fn flush_canvas(&mut self) {
        let Some(canvas) = self.canvas.take() else { return };
        let size = self.list.canvas_size;
        let (shown, halves) = (size.as_vec2() * self.screen.scale, (size * 2).min(UVec2::splat(u16::MAX.into())));
        self.list.begin_pass(Target::Screen, None);
        self.list.select(Contents::CanvasQuads, canvas.clip, canvas.multiplies);
        self.list.quads.push(Quad {
            origin: canvas.origin,
            across: vec2(shown.x, 0.0),
            down: vec2(0.0, shown.y),
            source: [0, 0, halves.x as u16, halves.y as u16],
            color: u32::MAX,
            page: Quad::CANVAS,
            kind: QuadKind::Nearest as u16,
        });
    }

    /// Ends the game's drawing, with black bars over what it doesn't fill.
    pub fn add_bars(&mut self) {
        self.flush_canvas();
        let Screen { window, size, .. } = self.screen;
        let visible = self.screen.visible(Rect { min: Vec2::ZERO, max: size });
        let inner = Rect { min: self.screen.to_pixel(visible.min), max: self.screen.to_pixel(visible.max) };
        let (inner, outer) = (PixelRect::rounded(inner, window).to_rect(), window.as_vec2());
        self.list.select(Contents::Quads, PixelRect::covering(window), false);
        let bars = [
            (Vec2::ZERO, vec2(inner.min.x, outer.y)),
            (Vec2::ZERO, vec2(outer.x, inner.min.y)),
            (vec2(inner.max.x, 0.0), outer),
            (vec2(0.0, inner.max.y), outer),
        ];
        for (min, max) in bars.into_iter().filter(|(min, max)| min.cmplt(*max).all()) {
            let (across, down) = (vec2(max.x - min.x, 0.0), vec2(0.0, max.y - min.y));
            let kind = QuadKind::Shape as u16;
            self.list.quads.push(Quad { origin: min, across, down, source: [0; 4], color: 0xff00_0000, page: 0, kind });
        }
    }

    /// What follows is in the window's pixels.
    pub fn aim_at_window(&mut self) {
        (self.lens, self.selected) = (Lens::whole(self.screen.window), None);
    }

    /// What follows is on another screen of the same window, which isn't pixel art.
    pub fn go_over(&mut self, screen: Screen) {
        self.flush_canvas();
        self.screen = screen;
    }
}
