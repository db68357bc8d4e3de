//! A game's own data files: TOML, RON, JSON and CSV.

#![cfg_attr(not(feature = "data"), allow(dead_code, unused_imports))]

#[cfg(feature = "data")]
mod table;

use std::any::Any;
use std::sync::Arc;

use dacapo_core::facts::DataFacts;
use dacapo_core::{Error, Result};
use serde::de::{DeserializeOwned, IgnoredAny};

use crate::importer::Imported;
use crate::markup::{self, at_line};
use crate::sidecar::Sidecar;

/// Reads text in the format that an extension names.
type Read = fn(&str, &str) -> Result<Arc<dyn Any + Send + Sync>>;

/// The types that a game has declared for its data files.
#[derive(Clone, Default)]
pub struct DataTypes(Vec<(String, Read)>);

impl DataTypes {
    fn reader(&self, name: &str) -> Option<Read> {
        let matches =
            |pattern: &str| pattern.strip_suffix('*').map_or(pattern == name, |prefix| name.starts_with(prefix));
        self.0.iter().find(|(pattern, _)| matches(pattern)).map(|(_, read)| *read)
    }

    pub(crate) fn declares(&self, name: &str) -> bool {
        self.reader(name).is_some()
    }

    /// The names that must be there.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str()).filter(|name| !name.ends_with('*'))
    }
}

#[cfg(feature = "data")]
impl DataTypes {
    /// Declares that the TOML, RON or JSON files that `pattern` names each hold a `T`.
    pub fn value<T: DeserializeOwned + Send + Sync + 'static>(&mut self, pattern: &str) {
        self.0.push((pattern.into(), |format, text| Ok(Arc::new(value::<T>(format, text)?))));
    }

    /// Declares that the CSV files that `pattern` names each hold a `Vec<T>`, with a row for each.
    pub fn rows<T: DeserializeOwned + Send + Sync + 'static>(&mut self, pattern: &str) {
        self.0.push((pattern.into(), |format, text| Ok(Arc::new(table::Table::read(format, text)?.rows::<T>()?))));
    }

    /// A file that hasn't been declared is still checked for its syntax.
    pub(crate) fn import(&self, name: &str, format: &str, bytes: &[u8]) -> Result<Imported> {
        // However the lines end, it is the same data.
        let text = markup::text(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        let typed = match self.reader(name) {
            Some(read) => Some(read(format, &text)?),
            None if matches!(format, "csv" | "tsv") => table::Table::read(format, &text).map(|_| None)?,
            None => value::<IgnoredAny>(format, &text).map(|_| None)?,
        };
        let reads_as_sidecar =
            typed.is_none() && format == "toml" && text.contains('=') && markup::toml::<Sidecar>(&text).is_ok();
        let data = DataFacts { value: typed, hash: xxhash_rust::xxh3::xxh3_64(text.as_bytes()) };
        Ok(Imported { data: Some(data), reads_as_sidecar, ..Imported::default() })
    }
}

#[cfg(feature = "data")]
fn value<T: DeserializeOwned>(format: &str, text: &str) -> Result<T> {
    match format {
        "toml" => markup::toml(text),
        "json" => markup::json(text),
        "ron" => {
            let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
            options.from_str(text).map_err(|cause| at_line(cause.span.start.line, cause.code))
        }
        _ => Err(Error::new("it is a table of rows; declare it with Game::rows")),
    }
}
