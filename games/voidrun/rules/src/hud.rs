//! The HUD, which sways against the steering.

use dacapo_micro::{Canvas, Number, PIXEL, Point, Text, flash};

use crate::Voidrun;
use crate::screens::line;
use crate::things::Kind;

flash! {
    WAVE = *b"WAVE ";
    WARNING = *b"WARNING";
    CLEARED = *b"CLEARED";
    /// Segments about the middle of the screen, in pixels: the crosshair, and the ends of the two bars.
    PANEL = signed([-6, 0, -3, 0, 3, 0, 6, 0, 0, -5, 0, -3, 0, 3, 0, 5, -58, 24, -58, 28, -31, 24, -31, 28, 58, 24, 58, 28, 31, 24, 31, 28]);
}

const fn signed<const N: usize>(numbers: [i8; N]) -> [u8; N] {
    let (mut bytes, mut at) = ([0; N], 0);
    while at < N {
        (bytes[at], at) = (numbers[at] as u8, at + 1);
    }
    bytes
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Banner {
    None,
    Wave,
    Warning,
    Cleared,
}

impl Voidrun {
    #[inline(never)]
    pub(crate) fn draw_hud(&self, canvas: &mut impl Canvas) {
        let middle = Point::CENTER.moved(-self.camera.velocity.x / 2, -self.camera.velocity.y / 2);
        dacapo_micro::Pose { at: middle, scale: dacapo_micro::Pose::FULL_SIZE, roll: 0, blast: 0 }.draw(canvas, PANEL);
        // The shield, which blinks when it is low, and the power.
        if self.shield > 30 || self.clock & 8 == 0 {
            bar(canvas, middle.moved(-57 * PIXEL, 26 * PIXEL), i16::from(self.shield) * 4);
        }
        bar(canvas, middle.moved(57 * PIXEL, 26 * PIXEL), -(i16::from(self.power) * 25 / 16));
        let score = Number::new(self.score);
        Text { at: middle.moved(0, 26 * PIXEL), ..Text::at(0, 0) }.centered(score.len()).write(canvas, score);

        for thing in self.things.iter().filter(|thing| thing.data.hull != 0 && thing.data.kind != Kind::Asteroid) {
            if thing.data.kind.is_boss() {
                let half = i16::from(thing.data.hull) * PIXEL;
                bar(canvas, middle.moved(-half, -28 * PIXEL), 2 * half);
            }
            if let Some(place) = self.camera.project(&thing.position).filter(|place| !place.at.is_on_screen()) {
                blip(canvas, place.at);
            }
        }

        let mut heading = Text { scale: 24, ..Text::at(64, 14) };
        match self.banner {
            Banner::Wave => {
                let wave = Number::new(self.wave.into());
                heading.centered(WAVE.len() + wave.len()).write(canvas, WAVE).write(canvas, wave);
            }
            Banner::Warning if self.clock & 16 == 0 => line(canvas, heading, WARNING, u8::MAX),
            Banner::Cleared => {
                heading.flip = self.clock.wrapping_mul(3);
                line(canvas, heading, CLEARED, u8::MAX);
            }
            _ => {}
        }
    }
}

#[inline(never)]
fn bar(canvas: &mut impl Canvas, from: Point, length: i16) {
    canvas.line(from, from.moved(length, 0));
    canvas.line(from.moved(0, PIXEL), from.moved(length, PIXEL));
}

/// A mark at the screen's edge, on the side where an enemy is.
fn blip(canvas: &mut impl Canvas, at: Point) {
    let at = Point { x: at.x.clamp(2 * PIXEL, 126 * PIXEL - 1), y: at.y.clamp(2 * PIXEL, 62 * PIXEL - 1) };
    bar(canvas, at.moved(-PIXEL, -PIXEL / 2), 2 * PIXEL);
}
