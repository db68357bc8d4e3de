//! Making a web program as small as it can be, in a way that `dacapo-unpack` undoes.

use std::error::Error;
use std::io::Write;

use dacapo_unpack::lanes;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// An LZMA file of the program with its code in lanes, and then their bounds.
pub(super) fn pack(program: &[u8], quick: bool) -> Result<Vec<u8>> {
    let (mut program, mut code) = (Order::of(program)?.apply(program)?, 0..0);
    for payload in Parser::new(0).parse_all(&program) {
        if let Payload::CodeSectionStart { range, .. } = payload? {
            code = range;
        }
    }
    let bounds = lanes::part(&mut program, code);
    let mut options = lzma_rust2::LzmaOptions::with_preset(if quick { 1 } else { 9 });
    // Code has no alignment to go by.
    (options.pb, options.lc, options.nice_len, options.dict_size) = (0, 4, if quick { 32 } else { 273 }, 16 << 20);
    let mut writer = lzma_rust2::LzmaWriter::new_use_header(Vec::new(), &options, Some(program.len() as u64))?;
    writer.write_all(&program)?;
    let mut packed = writer.finish()?;
    packed.extend(bounds.into_iter().flat_map(|bound| (bound as u32).to_le_bytes()));
    Ok(packed)
}

/// A new order for a program's functions, in which those that are alike are neighbours.
struct Order {
    /// The old place of each.
    functions: Vec<usize>,
    /// The new number for each old one. The imported ones come first, and keep theirs.
    numbers: Vec<u32>,
}

impl Order {
    fn of(program: &[u8]) -> Result<Self> {
        let (mut imported, mut bodies) = (0, Vec::new());
        for payload in Parser::new(0).parse_all(program) {
            match payload? {
                Payload::ImportSection(imports) => {
                    imported =
                        imports.into_imports().flatten().filter(|import| matches!(import.ty, TypeRef::Func(_))).count();
                }
                Payload::CodeSectionEntry(body) => bodies.push(lanes::of(body.as_bytes())),
                _ => {}
            }
        }
        let mut functions: Vec<_> = (0..bodies.len()).collect();
        functions.sort_by_key(|&function| &bodies[function]);
        let mut numbers: Vec<_> = (0..(imported + functions.len()) as u32).collect();
        functions.iter().enumerate().for_each(|(new, old)| numbers[imported + old] = (imported + new) as u32);
        Ok(Self { functions, numbers })
    }

    fn apply(mut self, program: &[u8]) -> Result<Vec<u8>> {
        let mut module = Module::new();
        self.parse_core_module(&mut module, Parser::new(0), program)?;
        Ok(module.finish())
    }
}

type Reencoded<T> = std::result::Result<T, reencode::Error>;

impl Reencode for Order {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.numbers[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Reencoded<()> {
        let types = old.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        self.functions.iter().for_each(|&function| _ = new.function(types[function]));
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Reencoded<()> {
        let bodies = old.into_iter().collect::<wasmparser::Result<Vec<_>>>()?;
        self.functions
            .clone()
            .into_iter()
            .try_for_each(|function| self.parse_function_body(new, bodies[function].clone()))
    }
}
