//! A star field.

use crate::{Camera, Canvas, PIXEL, Random, Vec3};

/// The stars lie in a box this wide and deep, and half as high, which goes with the camera.
const SPAN: i16 = 512 * PIXEL;

/// Draws stars that pass as the camera moves. They are worked out from a seed, so they need no memory and no tick.
#[derive(Clone, Copy, Debug)]
pub struct Stars {
    /// How many.
    pub count: u8,
    /// Chooses their places.
    pub seed: u16,
    /// How far into the distance each is smeared, for speed. With 0 they are dots.
    pub streak: i16,
}

impl Stars {
    /// Draws them.
    #[inline(never)]
    pub fn draw(&self, canvas: &mut impl Canvas, camera: &Camera) {
        let (mut random, eye) = (Random::new(self.seed), Camera::default());
        for _ in 0..self.count {
            let Vec3 { x, y, z } =
                Vec3::new(random.across(SPAN), random.across(SPAN), random.across(SPAN)) - camera.position;
            let star = Vec3::new((x & (SPAN - 1)) - SPAN / 2, (y & (SPAN / 2 - 1)) - SPAN / 4, z & (SPAN - 1));
            if let Some(head) = eye.project(&star).map(|place| place.at).filter(|at| at.is_on_screen()) {
                let tail = (self.streak != 0).then(|| eye.project(&(star + Vec3::new(0, 0, self.streak)))).flatten();
                canvas.line(head, tail.map_or(head, |tail| tail.at));
            }
        }
    }
}
