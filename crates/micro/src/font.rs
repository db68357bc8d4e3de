//! A stroke font, for any size.

use crate::{Canvas, PIXEL, Point, cos, part};

/// From the space to Z. Each pair of digits is a point on a grid 5 wide and 7 high, and a comma lifts the pen.
#[rustfmt::skip]
const GLYPHS: [&str; 59] = [
    "", "20 24,26 26", "10 11,30 31", "11 15,31 35,02 42,04 44", "41 01 45 05,20 26", "06 40,00 01,45 46", "46 10 30 04 26 43", "20 21",
    "30 12 14 36", "10 32 34 16", "01 45,41 05,03 43", "21 25,03 43", "25 16", "13 33", "26 26", "06 40",
    "00 40 46 06 00", "11 20 26", "00 40 42 04 06 46", "00 40 46 06,13 43", "00 04 44,40 46", "40 00 02 42 45 36 06", "30 00 06 46 43 03", "00 40 16",
    "00 40 46 06 00,03 43", "43 03 00 40 46 16", "22 22,25 25", "22 22,25 16", "31 13 35", "02 42,04 44", "11 33 15", "00 40 42 23 24,26 26",
    "46 06 00 40 44 24 22 42", "06 02 20 42 46,04 44", "33 30 00 06 46 43 03", "40 00 06 46", "00 20 42 44 26 06 00", "40 00 06 46,03 33", "40 00 06,03 33", "40 00 06 46 43 23",
    "00 06,40 46,03 43", "10 30,20 26,16 36", "40 46 16 04", "00 06,40 03 46", "00 06 46", "06 00 23 40 46", "06 00 46 40", "10 30 41 45 36 16 05 01 10",
    "06 00 40 43 03", "00 40 44 26 06 00,24 46", "06 00 40 43 03,13 46", "40 10 01 02 13 43 45 36 06", "00 40,20 26", "00 06 46 40", "00 26 40", "00 06 23 46 40",
    "00 46,40 06", "00 23 40,23 26", "00 40 06 46",
];

/// A point's byte has this, and then its x and y in four bits each.
const PEN_DOWN: u8 = 0x80;

const POINT_COUNT: usize = {
    let (mut count, mut glyph) = (0, 0);
    while glyph < GLYPHS.len() {
        (count, glyph) = (count + GLYPHS[glyph].len().div_ceil(3), glyph + 1);
    }
    count
};

/// Where each glyph's points start, and where the last one's end, in two bytes each; and the points.
const PACKED: ([u8; 2 * GLYPHS.len() + 2], [u8; POINT_COUNT]) = {
    let (mut starts, mut points, mut glyph, mut count) = ([0; _], [0; _], 0, 0);
    while glyph < GLYPHS.len() {
        let (text, mut at) = (GLYPHS[glyph].as_bytes(), 0);
        while at < text.len() {
            let pen = if at > 0 && text[at - 1] == b' ' { PEN_DOWN } else { 0 };
            points[count] = pen | (text[at] - b'0') << 4 | (text[at + 1] - b'0');
            (at, count) = (at + 3, count + 1);
        }
        glyph += 1;
        [starts[2 * glyph], starts[2 * glyph + 1]] = (count as u16).to_le_bytes();
    }
    (starts, points)
};

crate::flash! {
    STARTS = PACKED.0;
    POINTS = PACKED.1;
}

/// How to write. At its own size a letter is 5 pixels by 7, with 6 from one to the next.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// The middle of the first letter's left side.
    pub at: Point,
    /// Sixteenths of its own size.
    pub scale: u8,
    /// Its turn about the horizontal: at 64 it is edge on, and at 128 upside down.
    pub flip: u8,
}

impl Text {
    /// Text of its own size, starting at a pixel.
    #[inline(always)]
    pub const fn at(x: i16, y: i16) -> Self {
        Self { at: Point::pixel(x, y), scale: PIXEL as u8, flip: 0 }
    }

    /// The same, moved left so that so many letters have their middle where it started.
    #[inline(always)]
    pub fn centered(self, letters: usize) -> Self {
        Self { at: self.at.moved((1 - 3 * letters as i16).wrapping_mul(self.scale.into()), 0), ..self }
    }

    /// Writes ASCII, in capitals; anything else is a question mark. It moves on, ready for what follows.
    pub fn write(&mut self, canvas: &mut impl Canvas, text: impl IntoIterator<Item = u8>) -> &mut Self {
        text.into_iter().for_each(|letter| self.letter(canvas, letter));
        self
    }

    #[inline(never)]
    fn letter(&mut self, canvas: &mut impl Canvas, letter: u8) {
        let glyph = match letter.to_ascii_uppercase() {
            letter @ b' '..=b'Z' => letter - b' ',
            _ => b'?' - b' ',
        };
        let (start, end) = (STARTS.word(glyph.into()), STARTS.word(u16::from(glyph) + 1));
        let height = if self.flip == 0 { self.scale.into() } else { part(i16::from(self.scale) * 2, cos(self.flip)) };
        let (corner, mut last) = (self.at.moved(0, -3 * height), Point::default());
        for point in POINTS.skipping(start).take(end.wrapping_sub(start).into()) {
            let at = corner.moved(i16::from((point >> 4) & 7) * i16::from(self.scale), i16::from(point & 7) * height);
            if point & PEN_DOWN != 0 {
                canvas.line(last, at);
            }
            last = at;
        }
        self.at = self.at.moved(6 * i16::from(self.scale), 0);
    }
}

/// A number's digits, for [`Text::write`]. `core::fmt` would take several kilobytes.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    digits: [u8; 5],
    next: u8,
}

impl Number {
    /// The digits of `value`, with no leading zeros.
    #[inline(never)]
    pub fn new(mut value: u16) -> Self {
        let mut number = Self { digits: [0; 5], next: 5 };
        for digit in number.digits.iter_mut().rev() {
            (*digit, value, number.next) = (b'0' + (value % 10) as u8, value / 10, number.next - 1);
            if value == 0 {
                break;
            }
        }
        number
    }
}

impl Iterator for Number {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        self.digits.get(usize::from(self.next)).copied().inspect(|_| self.next += 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.digits.len() - usize::from(self.next);
        (left, Some(left))
    }
}

impl ExactSizeIterator for Number {}
