//! The one-bit frame buffer.

use core::convert::Infallible;

use embedded_graphics_core::Pixel;
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Size};

use crate::{Canvas, Flash, HEIGHT, PIXEL, Point, WIDTH, clip};

const BYTES: usize = WIDTH as usize * HEIGHT as usize / 8;

/// 128 x 64 pixels as an SSD1306 takes them: a byte for each column of each band of 8 rows, lowest bit on top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame(pub [u8; BYTES]);

impl Frame {
    /// All dark.
    pub const BLANK: Self = Self([0; BYTES]);

    /// Whether a pixel is lit.
    pub fn is_lit(&self, x: u8, y: u8) -> bool {
        x < WIDTH && y < HEIGHT && self.0[index(x, y)] & bit(y) != 0
    }

    /// Bresenham's line, downward, stepping a byte's index and a bit's mask rather than working them out.
    #[inline(never)]
    fn trace(&mut self, x: u8, y: u8, end_x: u8, down: u8) {
        let (across, step) = if end_x < x { (x - end_x, usize::MAX) } else { (end_x - x, 1) };
        let (mut at, mut mask) = (index(x, y), bit(y));
        let descend = |at: &mut usize, mask: &mut u8| {
            *mask = mask.wrapping_add(*mask);
            if *mask == 0 {
                (*at, *mask) = (at.wrapping_add(WIDTH.into()), 1);
            }
        };
        let longest = across.max(down);
        let (mut left, mut error) = (longest + 1, (longest / 2) as i8);
        if across >= down {
            while left != 0 {
                self.0[at % BYTES] |= mask;
                (left, at, error) = (left - 1, at.wrapping_add(step), error - down as i8);
                if error < 0 {
                    error += across as i8;
                    descend(&mut at, &mut mask);
                }
            }
        } else {
            while left != 0 {
                self.0[at % BYTES] |= mask;
                (left, error) = (left - 1, error - across as i8);
                if error < 0 {
                    (at, error) = (at.wrapping_add(step), error + down as i8);
                }
                descend(&mut at, &mut mask);
            }
        }
    }
}

#[inline(always)]
fn index(x: u8, y: u8) -> usize {
    usize::from(y & 0x38) * (usize::from(WIDTH) / 8) + usize::from(x)
}

/// A small chip shifts one place at a time, so this is quicker than `1 << y % 8`.
#[inline(always)]
fn bit(y: u8) -> u8 {
    let low = if y & 2 == 0 { 1u8 } else { 4 };
    let low = if y & 1 == 0 { low } else { low * 2 };
    if y & 4 == 0 { low } else { low.rotate_left(4) }
}

impl Canvas for Frame {
    #[inline(never)]
    fn line(&mut self, mut from: Point, mut to: Point) {
        if !(from.is_on_screen() && to.is_on_screen()) {
            let Some(ends) = clip(from, to) else { return };
            (from, to) = ends;
        }
        let pixel = |at: i16| (at as u16 / PIXEL as u16) as u8;
        let (a, b) = ((pixel(from.x), pixel(from.y)), (pixel(to.x), pixel(to.y)));
        let (top, bottom) = if a.1 <= b.1 { (a, b) } else { (b, a) };
        self.trace(top.0, top.1, bottom.0, bottom.1 - top.1);
    }

    fn image(&mut self, x: i16, y: i16, mut image: Flash) {
        let (Some(width), Some(_)) = (image.next(), image.next()) else { return };
        let (mut column, mut band) = (0, y >> 3);
        for byte in image {
            let at = x.wrapping_add(column.into()) as u16;
            let halves = (u16::from(byte) * u16::from(bit(y as u8))).to_le_bytes();
            for (band, bits) in [(band as u16, halves[0]), (band.wrapping_add(1) as u16, halves[1])] {
                if at < WIDTH.into() && band < (HEIGHT / 8).into() {
                    self.0[index(at as u8, band as u8 * 8) % BYTES] |= bits;
                }
            }
            column = u8::wrapping_add(column, 1);
            if column == width {
                (column, band) = (0, band.wrapping_add(1));
            }
        }
    }
}

impl OriginDimensions for Frame {
    fn size(&self) -> Size {
        Size::new(WIDTH.into(), HEIGHT.into())
    }
}

impl DrawTarget for Frame {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(at, color) in pixels {
            if let (Ok(x @ ..WIDTH), Ok(y @ ..HEIGHT)) = (u8::try_from(at.x), u8::try_from(at.y)) {
                let byte = &mut self.0[index(x, y)];
                *byte = if color.is_on() { *byte | bit(y) } else { *byte & !bit(y) };
            }
        }
        Ok(())
    }
}
