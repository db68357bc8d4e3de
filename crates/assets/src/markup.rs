//! Text files: their characters, their lines, and parsing TOML and XML with errors by line.

use dacapo_core::{Error, Result};
use serde::de::DeserializeOwned;

/// The deepest that XML may nest.
const DEEPEST: usize = 200;

/// A file's text, without its byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> Result<&str> {
    let text = str::from_utf8(bytes).map_err(|cause| {
        at_line(line_of(bytes, cause.valid_up_to()), "this isn't UTF-8 text; save the file as UTF-8")
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

/// The line, from 1, that a byte is on.
pub(crate) fn line_of(text: &[u8], at: usize) -> usize {
    1 + text.iter().take(at).filter(|&&byte| byte == b'\n').count()
}

pub(crate) fn at_line(line: usize, cause: impl std::fmt::Display) -> Error {
    Error::about(format!("line {line}"), cause)
}

pub(crate) fn toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text)
        .map_err(|cause| at_line(line_of(text.as_bytes(), cause.span().unwrap_or_default().start), cause.message()))
}

#[cfg(any(feature = "data", feature = "tiled"))]
pub(crate) fn json<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text)
        .map_err(|cause| at_line(cause.line(), cause.to_string().split(" at line ").next().unwrap_or_default()))
}

pub(crate) fn xml(text: &str) -> Result<roxmltree::Document<'_>> {
    // The parser takes some stack for each level.
    let mut depth = 0usize;
    for (at, _) in text.match_indices(['<', '/']) {
        depth = match &text.as_bytes()[at..] {
            [b'<', b'/', ..] | [b'/', b'>', ..] => depth.saturating_sub(1),
            [b'<', b'!' | b'?', ..] | [b'/', ..] => depth,
            _ if depth < DEEPEST => depth + 1,
            _ => return Err(at_line(line_of(text.as_bytes(), at), format!("elements can nest up to {DEEPEST} deep"))),
        };
    }
    // A blank line before the declaration is no reason to refuse a file.
    let (trimmed, options) = (text.trim_start(), roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() });
    roxmltree::Document::parse_with_options(trimmed, options).map_err(|cause| match cause {
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::NoRootNode => {
            at_line(line_of(text.as_bytes(), text.len()), "the XML is cut off")
        }
        cause => {
            let line = cause.pos().row as usize + line_of(text.as_bytes(), text.len() - trimmed.len()) - 1;
            at_line(line, cause.to_string().replace(&format!(" at {}", cause.pos()), ""))
        }
    })
}

/// The line that an element begins on.
#[cfg(feature = "svg")]
pub(crate) fn line(element: roxmltree::Node) -> usize {
    line_of(element.document().input_text().as_bytes(), element.range().start)
}

/// Finds the lines of places that are asked for in order, without counting from the start each time.
pub(crate) struct Lines<'a> {
    text: &'a [u8],
    counted: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), counted: 0, line: 1 }
    }

    pub fn at(&mut self, place: usize) -> usize {
        if let Some(more) = place.checked_sub(self.counted) {
            (self.line, self.counted) = (self.line + line_of(&self.text[self.counted..], more) - 1, place);
        }
        self.line
    }
}
