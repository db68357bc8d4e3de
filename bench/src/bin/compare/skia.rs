//! tiny-skia.

use dacapo_bench::{HEIGHT, Placed, SIDE, WIDTH};
use tiny_skia::{Color, FilterQuality, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

use crate::raster::{LINE_WIDTH, Peer, Style, line};

pub struct Skia {
    frame: Pixmap,
    /// The image, and a copy to tint.
    images: [Pixmap; 2],
}

impl Skia {
    pub fn new() -> Self {
        let [frame, mut image] =
            [(WIDTH, HEIGHT), (SIDE, SIDE)].map(|(width, height)| Pixmap::new(width, height).expect("it is small"));
        for (to, from) in image.data_mut().as_chunks_mut().0.iter_mut().zip(dacapo_bench::picture(0).pixels()) {
            let [b, g, r, a] = from.to_le_bytes();
            *to = [r, g, b, a];
        }
        Self { frame, images: [image.clone(), image] }
    }
}

impl Peer for Skia {
    fn name(&self) -> String {
        "tiny-skia".into()
    }

    fn draw(&mut self, sprites: &[Placed], style: Style) -> bool {
        let (Self { frame, images: [image, tinted] }, half) = (self, SIDE as i32 / 2);
        frame.fill(Color::BLACK);
        for sprite in sprites {
            let ([r, g, b], at) = (sprite.tint, sprite.position);
            let (x, y, plain, unmoved) =
                (at.x as i32 - half, at.y as i32 - half, PixmapPaint::default(), Transform::identity());
            match style {
                Style::Upright => frame.draw_pixmap(x, y, image.as_ref(), &plain, unmoved, None),
                Style::Tinted => {
                    crate::pixman::tint(image.data(), tinted.data_mut(), [r, g, b]);
                    frame.draw_pixmap(x, y, tinted.as_ref(), &plain, unmoved, None);
                }
                Style::Rotated => {
                    let turn = Transform::from_translate(at.x, at.y).pre_rotate(sprite.angle.to_degrees());
                    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..plain };
                    frame.draw_pixmap(
                        -half,
                        -half,
                        image.as_ref(),
                        &paint,
                        turn.pre_scale(sprite.scale, sprite.scale),
                        None,
                    );
                }
                Style::Line => {
                    let ([from, to], mut path, mut paint) = (line(sprite), PathBuilder::new(), Paint::default());
                    path.move_to(from.x, from.y);
                    path.line_to(to.x, to.y);
                    paint.set_color_rgba8(r, g, b, 255);
                    let stroke = Stroke { width: LINE_WIDTH, line_cap: tiny_skia::LineCap::Round, ..Stroke::default() };
                    frame.stroke_path(&path.finish().expect("it has a line"), &paint, &stroke, unmoved, None);
                }
            }
        }
        true
    }

    fn pixels(&self) -> Vec<u32> {
        self.frame.data().as_chunks().0.iter().map(|&[r, g, b, a]| u32::from_le_bytes([b, g, r, a])).collect()
    }
}
