//! The pen that behaviors draw with, and how images and text become quads.

use glam::{Vec2, vec2};

use super::art::{Art, Piece, Region, Regions};
use super::canvas::Output;
use super::curve::Polygons;
use super::list::{Contents, QuadKind};
use super::painter::View;
use crate::facts::{AssetId, ImageFacts};
use crate::geometry::Pose;
use crate::state::{NO_STATE, StateId};
use crate::{Blend, Color, Filter, Rect, Shape, SpriteId, Text, World};

/// Draws things for one frame, from a behavior's `draw`. Nothing that it draws is part of the world.
pub struct Pen<'a> {
    pub(super) output: Output<'a>,
    pub(super) polygons: &'a mut Polygons,
    /// The space that the running callback draws in.
    pub(super) pose: Pose,
    pub(super) opacity: u8,
    pub(super) blend: Blend,
    pub(super) state: StateId,
    art: &'a mut dyn Art,
    pub(super) regions: &'a Regions,
    pub(super) world: &'a World,
    pub(super) view: View,
    /// The canvas of each target that has been drawn.
    pub(super) targets: [Option<u16>; World::MOST_TARGETS],
}

impl Pen<'_> {
    /// The behavior's clock in ticks, with the fraction that this frame falls at, for smooth effects.
    pub fn time(&self) -> f32 {
        let moving = self.world.is_moving() && self.world.states.is_active(self.state);
        (self.world.states.now(self.state).0 as f32 - if moving { self.view.lag } else { 0.0 }).max(0.0)
    }

    /// The part of the screen that the window shows, in logical units. With `Fit::Expand` it can exceed the screen.
    pub fn visible(&self) -> Rect {
        self.view.screen.visible(self.world.screen())
    }

    /// Where another sprite on this layer is drawn on this frame, in the pen's space, for a rope or beam to it.
    pub fn position_of(&self, sprite: SpriteId) -> Option<Vec2> {
        let sprites = &self.world.sprites;
        let own = |row: usize| sprites.records[row].lagging_pose(sprites.before.get(row), self.view.lag);
        Some(self.pose.unplace(sprites.compose(sprites.index(sprite)?, &own).position))
    }

    /// Runs `draw` with (0, 0) at `at`, turned by `angle` and scaled by `scale`.
    pub fn placed(&mut self, at: impl Into<Vec2>, angle: f32, scale: f32, draw: impl FnOnce(&mut Pen)) {
        let outer = self.pose;
        self.pose = outer.carry(Pose { position: at.into(), scale: Vec2::splat(scale), angle }, false);
        draw(self);
        self.pose = outer;
    }

    /// Runs `draw` with all that it draws this opaque, from 0 to 1.
    pub fn faded(&mut self, opacity: f32, draw: impl FnOnce(&mut Pen)) {
        let outer = self.opacity;
        self.opacity = Color::WHITE.with_alpha(opacity).faded(outer).a;
        draw(self);
        self.opacity = outer;
    }

    /// Sets how the rest of this callback's drawing combines with what is behind it.
    pub fn set_blend(&mut self, blend: Blend) {
        self.blend = blend;
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, width: f32, color: Color) {
        self.shape(&Shape::line(from, to, width), Vec2::ZERO, color);
    }

    /// Fills a circle.
    pub fn circle(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) {
        self.shape(&Shape::circle(radius), center, color);
    }

    /// Fills a rectangle.
    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.shape(&Shape::rect(rect.size()), rect.center(), color);
    }

    /// A bar, such as of health, that is filled from the left by an `amount` from 0 to 1. It has a border 1 wide in `behind`.
    pub fn gauge(&mut self, area: Rect, amount: f32, color: Color, behind: Color) {
        self.rect(area.grown(1.0), behind);
        self.rect(Rect { max: area.min + area.size() * Vec2::new(amount.clamp(0.0, 1.0), 1.0), ..area }, color);
    }

    /// Fills a polygon. It may be concave, but must not cross itself.
    pub fn polygon(&mut self, points: &[Vec2], color: Color) {
        self.put_polygon(points.iter().copied(), 0.0, self.pose, Ink::new(color.faded(self.opacity), self.blend));
    }

    /// Draws any shape, such as a rounded box or an outline.
    pub fn shape(&mut self, shape: &Shape, at: impl Into<Vec2>, color: Color) {
        self.put_shape(shape, self.pose_at(at.into()), None, color.faded(self.opacity), self.blend);
    }

    /// Fills a rectangle with colours that blend from its top to its bottom.
    pub fn gradient(&mut self, rect: Rect, top: Color, bottom: Color) {
        let [top, bottom] = [top, bottom].map(|color| Ink::new(color.faded(self.opacity), self.blend));
        let [a, b, c, d] = rect.corners().map(|corner| self.output.lens.to_pixels(self.pose.place(corner)));
        self.output.select(Contents::Triangles, top.multiply);
        self.put_triangle([(a, top.color), (b, top.color), (c, bottom.color)]);
        self.put_triangle([(a, top.color), (c, bottom.color), (d, bottom.color)]);
    }

    /// Draws an image with its pivot at `at`.
    pub fn image(&mut self, name: &str, at: impl Into<Vec2>, tint: Color) {
        self.images(name, [(at.into(), 0.0, 1.0, tint)]);
    }

    /// Draws an image so that it fills `area`, wherever its pivot is.
    pub fn image_in(&mut self, name: &str, area: Rect, tint: Color) {
        let ImageFacts { size, pivot, .. } = self.regions.get(AssetId::image(name)).facts;
        let outer = self.pose;
        self.pose = outer
            .carry(Pose { position: area.min + area.size() * pivot, scale: area.size() / size, angle: 0.0 }, false);
        self.image(name, Vec2::ZERO, tint);
        self.pose = outer;
    }

    /// Draws an image many times, each with its place, angle, scale and tint. It is faster than a call for each.
    pub fn images(&mut self, name: &str, copies: impl IntoIterator<Item = (Vec2, f32, f32, Color)>) {
        let region = self.region(name);
        for (position, angle, scale, tint) in copies {
            let pose = self.pose.carry(Pose { position, scale: Vec2::splat(scale), angle }, false);
            self.put_image(region, pose, Vec2::ZERO, tint.faded(self.opacity), self.blend, None);
        }
    }

    /// Draws an image at many places, all with one angle, scale and tint. This is the fastest way to draw.
    pub fn stamps(&mut self, name: &str, places: &[Vec2], angle: f32, scale: f32, tint: Color) {
        let (region, space) = (self.region(name), self.pose);
        let pose = space.carry(Pose { position: Vec2::ZERO, scale: Vec2::splat(scale), angle }, false);
        let (ink, corner) = (Ink::new(tint.faded(self.opacity), self.blend), region.corner() * pose.scale);
        self.output.select(Contents::Quads, ink.multiply);
        let (lens, axes) =
            (self.output.lens, [Vec2::X, Vec2::Y].map(|axis| Pose { position: Vec2::ZERO, ..space }.place(axis)));
        for piece in &region.pieces {
            let stamp = lens.stamp(piece, Vec2::ZERO, pose, ink.color, region.filter.into());
            let placed = places.iter().map(|at| space.position + axes[0] * at.x + axes[1] * at.y);
            stamp.put_all(placed, corner, lens, &mut self.output.list.quads);
        }
    }

    /// Draws text.
    pub fn text(&mut self, text: &Text, at: impl Into<Vec2>, color: Color) {
        self.world.check_text(text);
        self.put_text(text, self.pose_at(at.into()), None, color.faded(self.opacity), self.blend);
    }

    /// How much of the groups that are wanted has been loaded, from 0 to 1.
    pub fn loaded(&self) -> f32 {
        self.art.loaded()
    }

    /// The size that `text` is drawn at.
    pub fn measure(&mut self, text: &Text) -> Vec2 {
        self.art.measure(text)
    }
}

/// A colour as the draw list holds it, and how it blends.
#[derive(Clone, Copy)]
pub(super) struct Ink {
    pub color: u32,
    pub multiply: bool,
}

impl Ink {
    #[inline(always)]
    pub fn new(color: Color, blend: Blend) -> Self {
        let keep = if blend == Blend::Add { 0x00ff_ffff } else { u32::MAX };
        Self { color: color.to_pixel() & keep, multiply: blend == Blend::Multiply }
    }
}

impl<'a> Pen<'a> {
    pub(super) fn new(
        output: Output<'a>,
        art: &'a mut dyn Art,
        regions: &'a Regions,
        polygons: &'a mut Polygons,
        world: &'a World,
        view: View,
    ) -> Self {
        Self {
            output,
            polygons,
            pose: Pose::ORIGIN,
            opacity: 255,
            blend: Blend::Normal,
            state: NO_STATE,
            art,
            regions,
            world,
            view,
            targets: [None; _],
        }
    }

    fn region(&self, image: &str) -> &'a Region {
        if let Err(unknown) = self.world.rules.facts.images.named(image) {
            self.world.report(unknown);
        }
        let region = self.regions.get(AssetId::image(image));
        if region.pieces.is_empty() {
            self.miss(AssetId::image(image));
        }
        region
    }

    /// An image has no pixels, which is a mistake if its group isn't wanted.
    #[cold]
    pub(super) fn miss(&self, image: AssetId) {
        self.world.check_group(image, || self.world.rules.facts.images.name(image).unwrap_or_default().into());
    }

    fn pose_at(&self, at: Vec2) -> Pose {
        Pose { position: self.pose.place(at), ..self.pose }
    }

    /// Draws an image. `shift` moves it within the sprite, for a pivot other than its own.
    pub(super) fn put_image(
        &mut self,
        region: &Region,
        pose: Pose,
        shift: Vec2,
        tint: Color,
        blend: Blend,
        filter: Option<Filter>,
    ) {
        let position = self.output.lens.snapped(pose.position, (region.corner() + shift) * pose.scale);
        let ink = Ink::new(tint, blend);
        let kind = filter.unwrap_or(region.filter).into();
        for piece in &region.pieces {
            self.output.put_piece(piece, shift, Pose { position, ..pose }, ink, kind);
        }
    }

    /// A band of text across the top of the window, in the built-in font.
    pub(super) fn put_notice(&mut self, notice: &str) {
        let window = self.view.screen.window.as_vec2();
        let size = (window.min_element() / 36.0).max(13.0).round();
        let text = Text::new(notice).font("").size(size).align(crate::Align::Left).wrap(window.x - size * 2.0);
        let band = Shape::rect([window.x, self.art.measure(&text).y + size * 2.0]);
        self.put_shape(&band, Pose::ORIGIN, Some(Vec2::ZERO), Color::hex(0x8c1622).with_alpha(0.94), Blend::Normal);
        self.put_text(
            &text,
            Pose { position: Vec2::splat(size), ..Pose::ORIGIN },
            Some(Vec2::ZERO),
            Color::WHITE,
            Blend::Normal,
        );
    }

    pub(super) fn put_text(&mut self, text: &Text, pose: Pose, pivot: Option<Vec2>, color: Color, blend: Blend) {
        /// Larger glyphs are rasterised at this size and stretched.
        const LARGEST: f32 = 384.0;
        let (lens, size) = (self.output.lens, self.art.font_size(text));
        let wanted = (pose.scale.abs().max_element() * lens.zoom).abs();
        if !(0.5..f32::MAX).contains(&(wanted * size)) || color.a == 0 {
            return;
        }
        // Text that is being scaled or zoomed shares a few sizes, four to an octave, to keep the glyphs few.
        let base = if wanted == 1.0 { 1.0 } else { self.view.screen.density() };
        let steps = (libm::log2f(wanted / base) * 4.0 - 0.01).ceil();
        let density = (base * libm::exp2f(steps / 4.0)).min(LARGEST / size);

        let mut pose = Pose { scale: pose.scale / density, ..pose };
        if pose.angle == 0.0 && lens.angle == 0.0 {
            pose.position = (pose.position * lens.zoom).round() / lens.zoom;
        }
        let outline = text.outline.map(|(_, outline)| (true, outline.faded(color.a)));
        for (is_outline, color) in outline.into_iter().chain([(false, color)]) {
            let (ink, output) = (Ink::new(color, blend), &mut self.output);
            self.art.glyphs(
                text,
                density,
                pivot.unwrap_or(vec2(text.align.fraction(), 0.5)),
                is_outline,
                &mut |glyph, filter| {
                    output.put_piece(glyph, Vec2::ZERO, pose, ink, filter.into());
                },
            );
        }
    }
}

impl Output<'_> {
    pub(super) fn put_piece(&mut self, piece: &Piece, shift: Vec2, pose: Pose, ink: Ink, kind: QuadKind) {
        if let Some(quad) = self.lens.stamp(piece, shift, pose, ink.color, kind).at(pose.position, &self.lens) {
            self.select(Contents::Quads, ink.multiply);
            self.list.quads.push(quad);
        }
    }
}
