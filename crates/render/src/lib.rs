//! A draw list to pixels, on the CPU or the GPU. The two agree to 8/255 on at least 99.5% of a frame's pixels.

mod cpu;
#[cfg(feature = "gpu")]
mod gpu;

pub use self::cpu::CpuRenderer;
#[cfg(feature = "gpu")]
pub use self::gpu::{Adapters, GpuRenderer, WindowRenderer};

/// Textured quads are sampled this far right of and below each pixel's centre. Edges lie on sixteenths of a pixel,
/// so none is ever exactly on a sample, where the two renderers might round different ways.
const NUDGE: f32 = 1.0 / 64.0;
