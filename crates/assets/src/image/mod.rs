//! Pictures, and the formats that they come in.

mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(feature = "svg")]
mod outlines;
mod png;
pub(crate) mod sheet;
#[cfg(feature = "svg")]
pub(crate) mod svg;
#[cfg(feature = "svg")]
mod variants;

pub use self::gif::Gif;
use dacapo_core::{Color, Error, Result, UVec2};

/// The longest side of an image, in pixels.
pub(crate) const LONGEST_SIDE: u32 = 16_384;

/// The most pixels in an image: 8192 x 8192, which takes 256 MB.
pub(crate) const MOST_PIXELS: u64 = 1 << 26;

/// Pixels as a file has them: the bytes red, green, blue and straight alpha.
#[derive(Clone)]
pub(crate) struct Rgba {
    pub size: UVec2,
    pub pixels: Vec<u32>,
}

impl Rgba {
    pub fn new(size: UVec2) -> Result<Self> {
        check_size(size).map(|()| Self { size, pixels: vec![0; size.element_product() as usize] })
    }

    /// Decodes a PNG or a JPEG, whatever its file is called.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        match bytes {
            #[cfg(feature = "jpeg")]
            [0xff, 0xd8, ..] => jpeg::decode(bytes),
            #[cfg(not(feature = "jpeg"))]
            [0xff, 0xd8, ..] => Err(crate::importer::needs("jpeg")),
            [] | [0x89, ..] => png::decode(bytes),
            _ => Err(Error::new("it isn't a PNG or a JPEG; save it as one")),
        }
    }
}

impl From<Rgba> for Picture {
    fn from(Rgba { size, mut pixels }: Rgba) -> Self {
        for pixel in &mut pixels {
            let [r, g, b, a] = pixel.to_ne_bytes();
            *pixel = Color { r, g, b, a }.to_pixel();
        }
        Self { size, pixels }
    }
}

/// Pixels in memory: an image that was read, or a frame that was drawn.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    size: UVec2,
    pixels: Vec<u32>,
}

impl Picture {
    /// A clear picture. It fails, before taking any memory, if the size is past the limits.
    pub fn new(size: UVec2) -> Result<Self> {
        Rgba::new(size).map(|Rgba { size, pixels }| Self { size, pixels })
    }

    /// Decodes a PNG of any colour type and depth, or a JPEG.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        Rgba::decode(bytes).map(Self::from)
    }

    pub(crate) fn from_fn(size: UVec2, pixel: impl FnMut(UVec2) -> u32) -> Self {
        Self { size, pixels: (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))).map(pixel).collect() }
    }

    /// A part of it, which must lie inside.
    pub(crate) fn crop(&self, corner: UVec2, size: UVec2) -> Self {
        Self::from_fn(size, |at| self.row(corner.y + at.y)[(corner.x + at.x) as usize])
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
