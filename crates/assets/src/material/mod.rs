//! Materials: WGSL files, checked and joined to the engine's own shader.

#[cfg(feature = "materials")]
mod compile;

use dacapo_core::Result;
use dacapo_core::effects::Program;

/// Those that every game has, with their paths among the assets.
pub const MATERIALS: [(&str, &str); 3] = [
    ("dacapo/bloom.wgsl", include_str!("bloom.wgsl")),
    ("dacapo/crt.wgsl", include_str!("crt.wgsl")),
    ("dacapo/palette_swap.wgsl", include_str!("palette_swap.wgsl")),
];

/// A build with no GPU renderer never runs one, so it only takes note of its name.
pub(crate) fn import(_text: &str) -> Result<Program> {
    #[cfg(feature = "materials")]
    return compile::program(_text);
    #[cfg(not(feature = "materials"))]
    Ok(Program::default())
}
