//! How a world asks to be seen: targets, lights, materials, flashes, outlines and fades. No tick reads these back.

mod dress;
mod fade;
mod light;
mod material;
mod target;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

pub(crate) use self::dress::Dress;
use self::fade::Fade;
pub use self::light::{Light, Lighting};
pub use self::material::{Material, Parameter, Program, Value, ValueKind};
pub use self::target::Target;

/// Those that belong to no sprite.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Effects {
    pub targets: Vec<(CompactString, Target)>,
    pub lighting: Option<Lighting>,
    /// Each with its layer, or with none for the screen, in the order that they apply.
    pub materials: Vec<(Option<u8>, Material)>,
    pub fade: Option<Fade>,
}

impl Effects {
    pub fn is_unused(&self) -> bool {
        *self == Self::default()
    }
}
