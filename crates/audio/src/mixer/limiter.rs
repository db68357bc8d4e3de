//! Keeping the mix from clipping.

use super::BLOCK;
use crate::Frame;

/// The seconds over which the level comes most of the way back.
const RELEASE: f32 = 0.15;

/// Holds a block back, so that it can lower the level smoothly before a peak. A mix within -1 to 1 is left exact.
pub(super) struct Limiter {
    waiting: [Frame; BLOCK],
    /// The most that the waiting block can be scaled by.
    allowed: f32,
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { waiting: [[0.0; 2]; BLOCK], allowed: 1.0, gain: 1.0 }
    }

    /// Takes a block that lasts `seconds`, and leaves the one before in its place.
    pub fn pass(&mut self, block: &mut [Frame; BLOCK], seconds: f32) {
        let allowed = 1.0 / block.as_flattened().iter().fold(1.0f32, |peak, sample| peak.max(sample.abs()));
        let released = self.gain + (1.001 - self.gain) * seconds / RELEASE;
        let target = released.min(allowed).min(self.allowed);
        std::mem::swap(block, &mut self.waiting);
        for (at, frame) in block.iter_mut().enumerate() {
            let gain = self.gain + (target - self.gain) * at as f32 / BLOCK as f32;
            *frame = frame.map(|sample| (sample * gain).clamp(-1.0, 1.0));
        }
        (self.gain, self.allowed) = (target, allowed);
    }
}
