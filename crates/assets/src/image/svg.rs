//! SVG, kept as a drawing so that it can be rasterised for any density.

use dacapo_core::{Error, Result, Vec2, vec2};
use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::{Picture, check_size};

pub(crate) struct Drawing(Tree);

impl Drawing {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let tree = Tree::from_data(bytes, &Options::default(), &Resolvers::default()).map_err(|cause| match cause {
            resvg::usvg::Error::ParsingFailed(cause) => Error::about("not a readable SVG", cause),
            cause => Error::about("not a readable SVG", cause),
        })?;
        let drawing = Self(tree);
        check_size(drawing.size().ceil().as_uvec2()).map(|()| drawing)
    }

    /// In logical units, to a sixteenth, so that no platform's rounding reaches a tick.
    pub fn size(&self) -> Vec2 {
        ((vec2(self.0.size().width(), self.0.size().height()) * 16.0).round() / 16.0).max(Vec2::splat(1.0 / 16.0))
    }

    /// Fills the whole number of pixels that is nearest to `density` times its size, so that tiles still meet.
    pub fn rasterise(&self, density: f32) -> Result<Picture> {
        /// A dense display enlarges a drawing up to this many pixels a side.
        const LARGEST: f32 = 4096.0;
        let density = density.min((LARGEST / self.size().max_element()).max(1.0));
        let pixels = (self.size() * density).round().max(Vec2::ONE);
        let mut picture = Picture::new(pixels.as_uvec2())?;
        let (size, bytes) = (picture.size, bytemuck::cast_slice_mut(&mut picture.pixels));
        if let Some(mut pixmap) = PixmapMut::from_bytes(bytes, size.x, size.y) {
            let scale = Transform::from_scale(pixels.x / self.0.size().width(), pixels.y / self.0.size().height());
            resvg::render(&self.0, scale, &mut pixmap);
        }
        for pixel in &mut picture.pixels {
            let [r, g, b, a] = pixel.to_ne_bytes();
            *pixel = u32::from_le_bytes([b, g, r, a]);
        }
        Ok(picture)
    }
}
