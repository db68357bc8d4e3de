//! Bytes as Rust or as C.

use std::collections::BTreeMap;

use crate::Item;

/// A file's name as a constant's.
pub fn name(stem: &str) -> String {
    let name: String = stem
        .chars()
        .map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_uppercase() } else { '_' })
        .collect();
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) { name } else { format!("N_{name}") }
}

pub fn write(items: &BTreeMap<String, Item>, c: bool) -> String {
    let (start, indent, end) = match c {
        true => (
            "#pragma once\n#include <stdint.h>\n#ifdef __AVR__\n#include <avr/pgmspace.h>\n#elif !defined(PROGMEM)\n#define PROGMEM\n#endif\n\n",
            "",
            "",
        ),
        false => ("dacapo_micro::flash! {\n", "    ", "}\n"),
    };
    let mut text = format!("// Made by `dacapo convert`. Change the files that it was made from, not this.\n\n{start}");
    for (name, Item { file, about, bytes }) in items {
        let (comment, open, close) = match c {
            true => ("//", format!("static const uint8_t {name}[] PROGMEM = {{"), "};"),
            false => ("///", format!("pub {name} = ["), "];"),
        };
        // The name is quoted, so that no file's can end the comment.
        text += &format!("{indent}{comment} {file:?}: {about}.\n{indent}{open}\n");
        for row in bytes.chunks(16) {
            text += &format!(
                "{indent}    {}\n",
                row.iter().map(|byte| format!("{byte:#04x},")).collect::<Vec<_>>().join(" ")
            );
        }
        text += &format!("{indent}{close}\n");
    }
    text + end
}
