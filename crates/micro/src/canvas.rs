//! What a game draws on, and clipping to it.

use crate::Flash;

/// The screen's width in pixels.
pub const WIDTH: u8 = 128;
/// The screen's height in pixels.
pub const HEIGHT: u8 = 64;
/// A [`Point`]'s units to a pixel. A small screen drops the fraction, and a large one draws it.
pub const PIXEL: i16 = 16;

/// A place on or off the screen, in sixteenths of a pixel from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// To the right.
    pub x: i16,
    /// Down.
    pub y: i16,
}

impl Point {
    /// The middle of the screen.
    pub const CENTER: Self = Self::pixel(WIDTH as i16 / 2, HEIGHT as i16 / 2);

    /// The middle of a pixel.
    #[inline(always)]
    pub const fn pixel(x: i16, y: i16) -> Self {
        Self { x: x.wrapping_mul(PIXEL) + PIXEL / 2, y: y.wrapping_mul(PIXEL) + PIXEL / 2 }
    }

    /// The point so many sixteenths from here.
    #[inline(always)]
    pub const fn moved(self, x: i16, y: i16) -> Self {
        Self { x: self.x.wrapping_add(x), y: self.y.wrapping_add(y) }
    }

    /// Whether it is on the screen.
    #[inline(always)]
    pub fn is_on_screen(self) -> bool {
        (self.x as u16) < WIDTH as u16 * PIXEL as u16 && (self.y as u16) < HEIGHT as u16 * PIXEL as u16
    }

    /// A bit for each edge that it is beyond.
    #[inline(never)]
    fn beyond(self) -> u8 {
        let side = |at: i16, size: u8| if at < 0 { 1 } else { u8::from(at >= i16::from(size) * PIXEL) * 2 };
        side(self.x, WIDTH) | (side(self.y, HEIGHT) * 4)
    }

    #[inline(never)]
    fn halfway(self, other: Self) -> Self {
        let middle = |a: i16, b: i16| (a & b) + ((a ^ b) >> 1);
        Self { x: middle(self.x, other.x), y: middle(self.y, other.y) }
    }
}

/// A screen of lit lines and pixels: a [`Frame`](crate::Frame), or the big engine's. Whatever is off it is clipped.
pub trait Canvas {
    /// Lights a line, with both its ends. One with no length is a dot.
    fn line(&mut self, from: Point, to: Point);

    /// Lights the set pixels of an image whose top left is at a pixel.
    ///
    /// Its bytes are its width, its height, and then a byte for each column of each band of 8 rows, lowest bit on top.
    fn image(&mut self, x: i16, y: i16, image: Flash);
}

/// The part of a line that is on the screen. It halves, since a small chip divides slowly.
#[inline(never)]
pub fn clip(from: Point, to: Point) -> Option<(Point, Point)> {
    let (mut a, mut b) = (from, to);
    let (mut beyond_a, mut beyond_b) = (a.beyond(), b.beyond());
    for _ in 0..16u8 {
        if beyond_a & beyond_b != 0 {
            break;
        }
        if beyond_a == 0 || beyond_b == 0 {
            let inside = if beyond_a == 0 { a } else { b };
            return Some((last_inside(inside, from), last_inside(inside, to)));
        }
        let middle = a.halfway(b);
        match middle.beyond() {
            beyond if beyond & beyond_b != 0 => (b, beyond_b) = (middle, beyond),
            beyond => (a, beyond_a) = (middle, beyond),
        }
    }
    None
}

#[inline(never)]
fn last_inside(mut inside: Point, mut toward: Point) -> Point {
    if toward.is_on_screen() {
        return toward;
    }
    while inside.x.abs_diff(toward.x) | inside.y.abs_diff(toward.y) >= PIXEL as u16 / 2 {
        let middle = inside.halfway(toward);
        if middle.is_on_screen() { inside = middle } else { toward = middle }
    }
    inside
}
