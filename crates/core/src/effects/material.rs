//! Materials: a game's own shaders, and the values that it gives them.

use compact_str::CompactString;
use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{Color, Error, Result, World};

/// A WGSL file of the assets, and values for its parameters. Those that aren't given have the file's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub(crate) name: CompactString,
    pub(crate) values: SmallVec<[(CompactString, Value); 4]>,
}

/// The value of a material's parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// For an `f32`.
    Number(f32),
    /// For a `vec2f`.
    Vector(Vec2),
    /// For a `vec4f`, as red, green, blue and alpha from 0 to 1, not premultiplied.
    Color(Color),
    /// For an `array<vec4f, N>`. Any that are left over are clear.
    Colors(Vec<Color>),
}

/// A parameter's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// `f32`.
    Number,
    /// `vec2f`.
    Vector,
    /// `vec4f`.
    Color,
    /// `array<vec4f, N>`.
    Colors(usize),
}

macro_rules! values {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

values!(f32 => Number, Vec2 => Vector, Color => Color, Vec<Color> => Colors, &[Color] => Colors);

impl Material {
    /// The material that a file of this name, without `.wgsl`, defines.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), values: SmallVec::new() }
    }

    /// Gives one of its parameters a value.
    pub fn with(mut self, parameter: &str, value: impl Into<Value>) -> Self {
        self.values.retain(|(other, _)| other != parameter);
        self.values.push((parameter.into(), value.into()));
        self
    }

    /// Makes what is bright glow, on a layer or the screen. It has a `"strength"` of 1.5, and a `"threshold"` of 0.4.
    pub fn bloom() -> Self {
        Self::new("dacapo/bloom")
    }

    /// An old monitor. It has a `"curve"` of 0.08, `"lines"` of 0.3 that are a `"pitch"` of 3 units apart, and a `"vignette"` of 0.35.
    pub fn crt() -> Self {
        Self::new("dacapo/crt")
    }

    /// Puts the second colour of each pair in place of the first, for up to 32 pairs.
    pub fn palette_swap(pairs: &[[Color; 2]]) -> Self {
        let side = |side: usize| pairs.iter().map(|pair| pair[side]).collect::<Vec<_>>();
        Self::new("dacapo/palette_swap").with("originals", side(0)).with("replacements", side(1))
    }
}

/// A material's file, ready for a GPU.
#[derive(Debug, Default)]
pub struct Program {
    /// The file with the engine's own shader after it. It is empty in a build that can't read WGSL.
    pub source: String,
    /// Tells it from every other.
    pub hash: u64,
    /// Its parameters.
    pub parameters: Vec<Parameter>,
    /// It has a `glow` function, so the engine blurs what that gives.
    pub glows: bool,
}

/// One of a material's private variables, which a game can set.
#[derive(Debug)]
pub struct Parameter {
    /// Its name.
    pub name: String,
    /// Its type.
    pub kind: ValueKind,
    /// Its first place among the values.
    pub slot: usize,
}

impl Program {
    /// How many `vec4f`s a program's values take. The first holds the time, a bit for each parameter that is set, the density,
    /// and whether there is a blur.
    pub const SLOTS: usize = 80;
    /// The most parameters, which is as many bits as an `f32` holds exactly.
    pub const MOST_PARAMETERS: usize = 24;

    /// A value's place among the parameters, if it fits there.
    pub(crate) fn place_of(&self, name: &str, value: &Value) -> Result<usize> {
        let unknown = || Error::unknown("parameter", name, self.parameters.iter().map(|parameter| &*parameter.name));
        let place = self.parameters.iter().position(|parameter| parameter.name == name).ok_or_else(unknown)?;
        let wanted = match (self.parameters[place].kind, value) {
            (ValueKind::Number, Value::Number(_))
            | (ValueKind::Vector, Value::Vector(_))
            | (ValueKind::Color, Value::Color(_)) => return Ok(place),
            (ValueKind::Colors(most), Value::Colors(colors)) if colors.len() <= most => return Ok(place),
            (ValueKind::Number, _) => "an f32".into(),
            (ValueKind::Vector, _) => "a Vec2".into(),
            (ValueKind::Color, _) => "a Color".into(),
            (ValueKind::Colors(most), _) => format!("up to {most} colours"),
        };
        Err(Error::new(format!("{name:?} takes {wanted}")))
    }
}

#[verbs(world)]
impl World {
    /// Shades a layer with each of up to 8 materials in turn, or with none stops. Call it again to change their values.
    pub fn shade_layer(&mut self, layer: &str, materials: impl IntoIterator<Item = Material>) {
        self.set_materials(Some(self.layer_index(layer)), materials);
    }

    /// The same for all that the game draws. The kit's menus go over it.
    pub fn shade_screen(&mut self, materials: impl IntoIterator<Item = Material>) {
        self.set_materials(None, materials);
    }
}

impl World {
    pub(crate) const MOST_MATERIALS: usize = 8;

    fn set_materials(&mut self, layer: Option<u8>, materials: impl IntoIterator<Item = Material>) {
        self.effects.materials.retain(|(other, _)| *other != layer);
        for (count, material) in materials.into_iter().enumerate() {
            if count == Self::MOST_MATERIALS {
                return self.report(Error::new(format!("a layer or the screen takes up to {count} materials")));
            }
            self.check_material(&material);
            self.effects.materials.push((layer, material));
        }
    }

    /// Reports an unknown material or parameter, and a value of the wrong type. Drawing leaves those out.
    pub(crate) fn check_material(&self, material: &Material) {
        let checked = self.rules.facts.materials.named(&material.name).and_then(|program| {
            let mut values = material.values.iter().filter(|_| !program.source.is_empty());
            let fits = values.try_for_each(|(name, value)| program.place_of(name, value).map(drop));
            fits.map_err(|cause| Error::about(format_args!("the material {:?}", material.name), cause))
        });
        checked.unwrap_or_else(|mistake| self.report(mistake));
    }
}
