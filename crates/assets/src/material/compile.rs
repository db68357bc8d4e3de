//! Checking a material, and finding its parameters.

use std::fmt::Write;

use dacapo_core::draw::SHADER;
use dacapo_core::effects::{Parameter, Program, ValueKind};
use dacapo_core::{Error, Result};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, ArraySize, Module, Scalar, Span, TypeInner, VectorSize};

use crate::markup::{at_line, line_of};

const SIGNATURES: &str = "it needs `fn shade(at: Pixel) -> vec4f`, and may have `fn glow(color: vec4f) -> vec4f`";

pub(super) fn program(text: &str) -> Result<Program> {
    // naga lets a branch take derivatives, and a browser does only when told. Being on the first line, this moves no other.
    let text = &format!("diagnostic(off, derivative_uniformity); {text}");
    // The file comes first, so that its lines keep their numbers.
    let join = |setters: &str, glow: &str| {
        format!(
            "{text}\n{SHADER}{}{glow}fn dacapo_set(dacapo_given: u32) {{\n{setters}}}\n",
            include_str!("prelude.wgsl")
        )
    };
    let module = parse(text, &join("", ""))?;
    if let Some((handle, _)) = module.overrides.iter().next() {
        let cause = "nothing can set an `override`; use `const` or `var<private>`";
        return Err(located(text, std::iter::once(module.overrides.get_span(handle)), cause.into()));
    }
    check_webgl(text, &module)?;
    let (mut parameters, mut setters, mut slot) = (Vec::new(), String::new(), 1);
    for (handle, variable) in module.global_variables.iter() {
        let (Some(line), Some(name)) = (line_in(text, module.global_variables.get_span(handle)), &variable.name) else {
            continue;
        };
        if variable.space != AddressSpace::Private {
            return Err(at_line(line, "a material's own variables are `var<private>`; the engine binds all the rest"));
        }
        let Some(kind) = kind_of(&module, &module.types[variable.ty].inner) else { continue };
        let (slots, setter) = match kind {
            ValueKind::Number => (1, format!("{name} = dacapo_values[{slot}].x;")),
            ValueKind::Vector => (1, format!("{name} = dacapo_values[{slot}].xy;")),
            ValueKind::Color => (1, format!("{name} = dacapo_values[{slot}];")),
            ValueKind::Colors(count) => (
                count,
                format!(
                    "for (var dacapo_at = 0; dacapo_at < {count}; dacapo_at++) {{ {name}[dacapo_at] = dacapo_values[{slot} + dacapo_at]; }}"
                ),
            ),
        };
        if slot + slots > Program::SLOTS || parameters.len() == Program::MOST_PARAMETERS {
            let (most, values) = (Program::MOST_PARAMETERS, Program::SLOTS - 1);
            return Err(at_line(line, format!("a material has up to {most} parameters, with {values} values in all")));
        }
        // Writing to a string can't fail.
        let _ = writeln!(setters, "if (dacapo_given & {}u) != 0u {{ {setter} }}", 1 << parameters.len());
        parameters.push(Parameter { name: name.clone(), kind, slot });
        slot += slots;
    }

    let glows = module.functions.iter().any(|(_, function)| function.name.as_deref() == Some("glow"));
    let source = join(&setters, if glows { include_str!("glow.wgsl") } else { "" });
    // WebGL2 has no capabilities beyond the least.
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&parse(text, &source)?).map_err(
        |fault| {
            let causes =
                std::iter::successors(Some(fault.as_inner() as &dyn std::error::Error), |cause| cause.source());
            located(
                text,
                fault.spans().map(|(span, _)| *span).last().into_iter(),
                causes.last().map_or(String::new(), ToString::to_string),
            )
        },
    )?;
    Ok(Program { hash: xxhash_rust::xxh3::xxh3_64(source.as_bytes()), source, parameters, glows })
}

fn parse(text: &str, source: &str) -> Result<Module> {
    naga::front::wgsl::parse_str(source)
        .map_err(|fault| located(text, fault.labels().map(|(span, _)| span), fault.message().into()))
}

/// The line of a span, unless that is in the engine's part.
fn line_in(text: &str, span: Span) -> Option<usize> {
    span.to_range().filter(|range| range.start < text.len()).map(|range| line_of(text.as_bytes(), range.start))
}

fn located(text: &str, mut spans: impl Iterator<Item = Span>, cause: String) -> Error {
    match spans.find_map(|span| line_in(text, span)) {
        Some(line) => at_line(line, cause),
        None if text.matches('{').count() > text.matches('}').count() => {
            at_line(text.lines().count(), "a `{` is never closed")
        }
        None => Error::new(format!("{cause}; {SIGNATURES}")),
    }
}

fn kind_of(module: &Module, inner: &TypeInner) -> Option<ValueKind> {
    match *inner {
        TypeInner::Scalar(Scalar::F32) => Some(ValueKind::Number),
        TypeInner::Vector { size: VectorSize::Bi, scalar: Scalar::F32 } => Some(ValueKind::Vector),
        TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 } => Some(ValueKind::Color),
        TypeInner::Array { base, size: ArraySize::Constant(count), .. } => {
            (kind_of(module, &module.types[base].inner)? == ValueKind::Color)
                .then_some(ValueKind::Colors(count.get() as usize))
        }
        _ => None,
    }
}

/// Refuses what naga accepts, and then writes in a later GLSL than WebGL2's.
fn check_webgl(text: &str, module: &naga::Module) -> Result {
    use naga::MathFunction::*;
    let is_array = |ty| matches!(module.types[ty].inner, TypeInner::Array { .. });
    if module.types.iter().any(|(_, ty)| matches!(ty.inner, TypeInner::Array { base, .. } if is_array(base))) {
        return Err(Error::new("WebGL2 has no arrays of arrays; use one array, or a matrix"));
    }
    let lacking = [
        Ldexp,
        CountOneBits,
        ReverseBits,
        ExtractBits,
        InsertBits,
        FirstLeadingBit,
        FirstTrailingBit,
        CountLeadingZeros,
        CountTrailingZeros,
    ];
    for all in module.functions.iter().map(|(_, function)| &function.expressions) {
        if let Some(call) =
            all.fetch_if(|own| matches!(own, naga::Expression::Math { fun, .. } if lacking.contains(fun)))
        {
            return Err(located(text, std::iter::once(all.get_span(call)), "WebGL2 doesn't have this function".into()));
        }
    }
    Ok(())
}
