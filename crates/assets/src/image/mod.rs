//! Pictures, and the formats that they come in.

mod png;
#[cfg(feature = "svg")]
pub(crate) mod svg;

use dacapo_core::{Color, Error, Result, UVec2};

/// The longest side of an image, in pixels.
pub(crate) const LONGEST_SIDE: u32 = 16_384;

/// The most pixels in an image: 8192 x 8192, which takes 256 MB.
pub(crate) const MOST_PIXELS: u64 = 1 << 26;

/// Pixels in memory: an image that was read, or a frame that was drawn.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: UVec2,
    pixels: Vec<u32>,
}

impl Picture {
    /// A clear picture. It fails, before taking any memory, if the size is past the limits.
    pub fn new(size: UVec2) -> Result<Self> {
        check_size(size)?;
        Ok(Self { size, pixels: vec![0; size.element_product() as usize] })
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The colour of one pixel.
    ///
    /// # Panics
    /// If it is outside the picture.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        assert!(x < self.size.x && y < self.size.y, "({x}, {y}) is outside a picture of {}", self.size);
        Color::from_pixel(self.pixels[(y * self.size.x + x) as usize])
    }

    /// Its pixels, row by row, as premultiplied `0xAARRGGBB`.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Its pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// Its pixels as red, green, blue and straight alpha.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.pixels
            .iter()
            .map(|&pixel| Color::from_pixel(pixel))
            .flat_map(|Color { r, g, b, a }| [r, g, b, a])
            .collect()
    }

    pub(crate) fn row(&self, y: u32) -> &[u32] {
        &self.pixels[(y * self.size.x) as usize..][..self.size.x as usize]
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "Picture({} x {}, {:016x})",
            self.size.x,
            self.size.y,
            xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&self.pixels))
        )
    }
}

pub(crate) fn check_size(size: UVec2) -> Result {
    if size.min_element() == 0
        || size.max_element() > LONGEST_SIDE
        || u64::from(size.x) * u64::from(size.y) > MOST_PIXELS
    {
        let UVec2 { x, y } = size;
        return Err(Error::new(format!(
            "the picture is {x} x {y}; each side can be from 1 to {LONGEST_SIDE}, with {MOST_PIXELS} pixels in all"
        )));
    }
    Ok(())
}
