//! How the logical screen fits a window of any shape and density.

use glam::{UVec2, Vec2};

use crate::Rect;

/// What to do with the room left over when the window isn't the shape of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fit {
    /// Black bars, so that everyone sees exactly the same.
    #[default]
    Letterbox,
    /// More of the world, around the same logical screen.
    Expand,
}

/// The logical screen, placed in the middle of a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    /// The window's size in pixels.
    pub window: UVec2,
    /// Pixels to a logical unit.
    pub scale: f32,
    pub(super) size: Vec2,
    /// The pixel where the logical (0, 0) is.
    pub(super) origin: Vec2,
    /// The pixels that nothing of the device's covers.
    safe: Rect,
    pub(super) fit: Fit,
    pub(super) pixel_art: bool,
}

impl Screen {
    /// Fits a logical `size` in a `window`. Pixel art is scaled by a whole number, if it fits at all.
    pub fn new(size: UVec2, window: UVec2, fit: Fit, pixel_art: bool) -> Self {
        let (size, window) = (size.max(UVec2::ONE).as_vec2(), window.max(UVec2::ONE));
        Self { window, scale: 1.0, size, origin: Vec2::ZERO, safe: Rect::default(), fit, pixel_art }
            .inset([Vec2::ZERO; 2])
    }

    /// A picture of just a viewport, with a border of a pixel for filtering.
    pub(super) fn off(viewport: Rect, density: f32) -> Self {
        /// The longest side that every GPU takes.
        const LONGEST: f32 = super::Page::MOST as f32 - 2.0;
        let scale = density.min(LONGEST / viewport.size().max_element().max(1.0));
        let window = (viewport.size() * scale).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(LONGEST as u32)) + 2;
        Self {
            window,
            scale,
            size: viewport.max,
            origin: 1.0 - viewport.min * scale,
            safe: Rect::default(),
            fit: Fit::Letterbox,
            pixel_art: false,
        }
    }

    /// Keeps the screen clear of so many pixels at the window's top left and bottom right, as a phone's notch needs.
    pub fn inset(self, insets: [Vec2; 2]) -> Self {
        let window = self.window.as_vec2();
        let [near, far] = insets.map(|inset| inset.max(Vec2::ZERO).min(window / 3.0));
        let safe = Rect { min: near, max: window - far };
        let largest = (safe.size() / self.size).min_element();
        let scale = if self.pixel_art && largest >= 1.0 { largest.floor() } else { largest };
        Self { scale, origin: (safe.min + (safe.size() - self.size * scale) / 2.0).round(), safe, ..self }
    }

    /// The logical point at a pixel of the window.
    pub fn to_logical(&self, pixel: Vec2) -> Vec2 {
        (pixel - self.origin) / self.scale
    }

    /// The pixel of the window at a logical point.
    pub fn to_pixel(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    /// Pixels to a logical unit where sprites are drawn, which for pixel art is the canvas.
    pub fn density(&self) -> f32 {
        if self.pixel_art { 1.0 } else { self.scale }
    }

    /// The screen as a shell has it: in the same place, but over all of the window and at its full density.
    pub(super) fn for_shell(self) -> Self {
        Self { fit: Fit::Expand, pixel_art: false, ..self }
    }

    /// The logical area that a shell can put things in.
    pub fn safe_area(&self) -> Rect {
        Rect { min: self.to_logical(self.safe.min), max: self.to_logical(self.safe.max) }
    }

    /// The logical area that a viewport fills. When expanding, its sides on the screen's edge reach the window's.
    pub(super) fn visible(&self, viewport: Rect) -> Rect {
        if self.fit == Fit::Letterbox {
            return Rect { min: viewport.min.max(Vec2::ZERO), max: viewport.max.min(self.size) };
        }
        // A canvas is bounded, even for a window that is one pixel wide.
        let most = self.size * 2.0;
        let (first, last) = (self.to_logical(Vec2::ZERO), self.to_logical(self.window.as_vec2()));
        let (first, last) =
            if self.scale < 1.0 { (first.max(-most), last.min(self.size + most)) } else { (first, last) };
        Rect {
            min: Vec2::select(viewport.min.cmple(Vec2::ZERO), first, viewport.min),
            max: Vec2::select(viewport.max.cmpge(self.size), last, viewport.max),
        }
    }
}
