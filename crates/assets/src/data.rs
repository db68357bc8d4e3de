//! A game's own data files: TOML, RON, JSON and CSV.

#![cfg_attr(not(feature = "data"), allow(dead_code, unused_imports))]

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
        self.0.push((pattern.into(), |format, text| Ok(Arc::new(rows::<T>(format, text)?))));
    }

    /// A file that hasn't been declared is still checked for its syntax.
    pub(crate) fn import(&self, name: &str, format: &str, bytes: &[u8]) -> Result<Imported> {
        // However the lines end, it is the same data.
        let text = markup::text(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        let typed = match self.reader(name) {
            Some(read) => Some(read(format, &text)?),
            None if matches!(format, "csv" | "tsv") => table(format, &text).map(|_| None)?,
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

#[cfg(feature = "data")]
fn rows<T: DeserializeOwned>(format: &str, text: &str) -> Result<Vec<T>> {
    let (header, rows) = table(format, text)?;
    let rows = rows.iter().map(|(line, row)| {
        row.deserialize(Some(&header)).map_err(|cause| match cause.kind() {
            csv::ErrorKind::Deserialize { err, .. } => match err
                .field()
                .and_then(|at| header.get(at as usize).zip(row.get(at as usize)))
            {
                Some((column, cell)) => at_line(*line, format!("{cell:?} in the column {column:?}: {}", err.kind())),
                None => at_line(
                    *line,
                    format!("{}; the columns are {}", err.kind(), header.iter().collect::<Vec<_>>().join(", ")),
                ),
            },
            _ => at_line(*line, cause),
        })
    });
    rows.collect()
}

/// The header, and each row that isn't empty with its line.
#[cfg(feature = "data")]
fn table(format: &str, text: &str) -> Result<(csv::StringRecord, Vec<(usize, csv::StringRecord)>)> {
    if !matches!(format, "csv" | "tsv") {
        return Err(Error::new("Game::rows reads CSV; declare this with Game::data"));
    }
    // Spreadsheets use semicolons where a comma is the decimal mark. The header tells which this is.
    let first = text.lines().find(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
    let stated = first.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let delimiter = stated.or([b'|', b'\t', b';', b',']
        .into_iter()
        .max_by_key(|&mark| first.bytes().filter(|&byte| byte == mark).count()));
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter.unwrap_or(b',')).has_headers(false).flexible(true).trim(csv::Trim::All);

    let mut rows = Vec::new();
    let mut lines = markup::Lines::new(text);
    for row in reader.from_reader(text.as_bytes()).into_records() {
        let row = row.map_err(Error::new)?;
        // The reader's own count leaves out the blank lines just before a row.
        let start = row.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[start..].trim_start_matches('\n').len();
        let line = lines.at(start);
        // Spreadsheets write TRUE and FALSE.
        let cells =
            row.iter().map(|cell| if matches!(cell, "TRUE" | "FALSE") { cell.to_lowercase() } else { cell.into() });
        rows.extend(
            Some((line, cells.collect::<csv::StringRecord>()))
                .filter(|(_, row)| row.iter().any(|cell| !cell.is_empty())),
        );
    }
    let mut rows = rows.into_iter().skip(stated.iter().len());
    let (_, header) = rows.next().ok_or_else(|| Error::new("it is empty; its first line should name the columns"))?;
    let rows = rows.map(|(line, mut row)| {
        if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
            return Err(at_line(
                line,
                format!("it has {} cells, and the first line names {} columns", row.len(), header.len()),
            ));
        }
        (row.len()..header.len()).for_each(|_| row.push_field(""));
        Ok((line, row))
    });
    Ok((header.clone(), rows.collect::<Result<_>>()?))
}
