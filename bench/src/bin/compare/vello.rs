//! vello_cpu, on one thread and set for speed.

use std::sync::Arc;

use dacapo::{Color, Vec2};
use dacapo_bench::{HEIGHT, Placed, SIDE, WIDTH};
use vello_common::paint::{Tint, TintMode};
use vello_cpu::color::palette::css::{BLACK, WHITE};
use vello_cpu::kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Stroke};
use vello_cpu::peniko::{Gradient, ImageQuality, ImageSampler};
use vello_cpu::{Image, ImageSource, Pixmap, RasterizerSettings, RenderContext, RenderMode, Resources};

use crate::raster::{LINE_WIDTH, Peer, Style, line};

pub struct Vello {
    context: RenderContext,
    resources: Resources,
    image: Arc<Pixmap>,
    frame: Pixmap,
}

impl Vello {
    pub fn new() -> Self {
        let mut image = Pixmap::new(SIDE as u16, SIDE as u16);
        for (to, from) in
            image.data_as_u8_slice_mut().as_chunks_mut().0.iter_mut().zip(dacapo_bench::picture(0).pixels())
        {
            let [b, g, r, a] = from.to_le_bytes();
            *to = [r, g, b, a];
        }
        let (width, height) = (WIDTH as u16, HEIGHT as u16);
        Self {
            context: RenderContext::new(width, height),
            resources: Resources::new(),
            image: image.into(),
            frame: Pixmap::new(width, height),
        }
    }

    /// Fills each polygon with a radial gradient about its middle, and strokes it in white.
    pub fn draw_blobs(&mut self, blobs: &[(Vec2, f32, Vec<Vec2>)], colors: [Color; 2], width: f32) {
        let (context, point) = (&mut self.context, |at: &Vec2| Point::new(at.x.into(), at.y.into()));
        context.reset();
        context.set_paint(BLACK);
        context.fill_rect(&Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into()));
        context.set_stroke(Stroke::new(width.into()).with_join(Join::Miter));
        for (middle, radius, points) in blobs {
            let lines = points[1..].iter().map(|to| PathEl::LineTo(point(to)));
            let path: BezPath =
                [PathEl::MoveTo(point(&points[0]))].into_iter().chain(lines).chain([PathEl::ClosePath]).collect();
            let stops = colors.map(|Color { r, g, b, a }| vello_cpu::peniko::Color::from_rgba8(r, g, b, a));
            context.set_paint(Gradient::new_radial(point(middle), *radius).with_stops(stops));
            context.fill_path(&path);
            context.set_paint(WHITE);
            context.stroke_path(&path);
        }
        self.finish();
    }

    fn finish(&mut self) {
        self.context.flush();
        self.context.render_with(
            &mut self.frame,
            &mut self.resources,
            RasterizerSettings { render_mode: RenderMode::OptimizeSpeed, ..Default::default() },
        );
    }
}

impl Peer for Vello {
    fn name(&self) -> String {
        "vello_cpu".into()
    }

    fn draw(&mut self, sprites: &[Placed], style: Style) -> bool {
        let (context, side, turned) = (&mut self.context, f64::from(SIDE), style == Style::Rotated);
        context.reset();
        context.set_paint(BLACK);
        context.fill_rect(&Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into()));
        let quality = if turned { ImageQuality::Medium } else { ImageQuality::Low };
        context.set_paint(Image {
            image: ImageSource::Pixmap(self.image.clone()),
            sampler: ImageSampler { quality, ..Default::default() },
        });
        context.set_stroke(Stroke::new(LINE_WIDTH.into()).with_caps(Cap::Round));
        for sprite in sprites {
            let color = vello_cpu::peniko::Color::from_rgb8(sprite.tint[0], sprite.tint[1], sprite.tint[2]);
            if style == Style::Line {
                let [from, to] = line(sprite).map(|end| Point::new(end.x.into(), end.y.into()));
                context.set_paint(color);
                context.stroke_path(&BezPath::from_vec(vec![PathEl::MoveTo(from), PathEl::LineTo(to)]));
                continue;
            }
            context.set_tint((style == Style::Tinted).then_some(Tint { color, mode: TintMode::Multiply }));
            let turn = if turned {
                Affine::rotate(sprite.angle.into()) * Affine::scale(sprite.scale.into())
            } else {
                Affine::IDENTITY
            };
            let place = Affine::translate((f64::from(sprite.position.x), f64::from(sprite.position.y)));
            context.set_transform(place * turn * Affine::translate((-side / 2.0, -side / 2.0)));
            context.fill_rect(&Rect::new(0.0, 0.0, side, side));
        }
        self.finish();
        true
    }

    fn pixels(&self) -> Vec<u32> {
        self.frame.data().iter().map(|pixel| u32::from_le_bytes([pixel.b, pixel.g, pixel.r, pixel.a])).collect()
    }
}
