//! CSV, as spreadsheets save it.

use csv::StringRecord;
use dacapo_core::{Error, Result};
use serde::de::{DeserializeOwned, Visitor};

use crate::markup::{self, at_line};

pub(super) struct Table {
    header: StringRecord,
    /// Each that isn't empty, with its line.
    rows: Vec<(usize, StringRecord)>,
    /// Spreadsheets put semicolons between cells where a comma is the decimal mark.
    decimal_comma: bool,
}

impl Table {
    pub fn read(format: &str, text: &str) -> Result<Self> {
        if !matches!(format, "csv" | "tsv") {
            return Err(Error::new("Game::rows reads CSV; declare this with Game::data"));
        }
        let first = text.lines().find(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
        let stated = first.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
        let commonest = b"|\t;,".iter().max_by_key(|&&mark| first.bytes().filter(|&byte| byte == mark).count());
        let delimiter = stated.or(commonest.copied()).unwrap_or(b',');
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);

        let (mut rows, mut lines) = (Vec::new(), markup::Lines::new(text));
        for row in reader.from_reader(text.as_bytes()).into_records() {
            let row = row.map_err(Error::new)?;
            // The reader's own count leaves out the blank lines just before a row.
            let start = row.position().map_or(0, |position| position.byte() as usize);
            let start = text.len() - text[start..].trim_start_matches('\n').len();
            if row.iter().any(|cell| !cell.is_empty()) {
                rows.push((lines.at(start), row));
            }
        }
        let mut rows = rows.into_iter().skip(stated.iter().len());
        let (_, header) =
            rows.next().ok_or_else(|| Error::new("it is empty; its first line should name the columns"))?;
        if header.len().saturating_mul(rows.len()) > 16_000_000 {
            return Err(Error::new("a table can have 16 million cells, counting the empty ones"));
        }
        let rows = rows.map(|(line, mut row)| {
            if row.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                let (cells, columns) = (row.len(), header.len());
                return Err(at_line(line, format!("it has {cells} cells, and the first line names {columns} columns")));
            }
            (row.len()..header.len()).for_each(|_| row.push_field(""));
            Ok((line, row))
        });
        Ok(Self { rows: rows.collect::<Result<_>>()?, header, decimal_comma: delimiter == b';' })
    }

    /// A column called `Hit Points` fills the field `hit_points`.
    pub fn rows<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        let mut fields: &[&str] = &[];
        let _ = T::deserialize(FieldNames(&mut fields));
        let letters = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
        let field = |column| {
            let alike = fields.iter().find(|field| !fields.contains(&column) && letters(field) == letters(column));
            alike.copied().unwrap_or(column)
        };
        let names = self.header.iter().map(field).collect();
        self.rows.iter().map(|(line, row)| self.row(row, &names).map_err(|cause| at_line(*line, cause))).collect()
    }

    /// A cell is respelled only once its field has refused it, so text stays as it was typed.
    fn row<T: DeserializeOwned>(&self, row: &StringRecord, names: &StringRecord) -> Result<T, String> {
        let cause = match row.deserialize(Some(names)).map_err(csv::Error::into_kind) {
            Ok(value) => return Ok(value),
            Err(csv::ErrorKind::Deserialize { err, .. }) => err,
            Err(other) => return Err(format!("{other:?}")),
        };
        let Some(at) = cause.field().map(|at| at as usize).filter(|&at| at < self.header.len()) else {
            return Err(format!("{}; the columns are {}", cause.kind(), Vec::from_iter(&self.header).join(", ")));
        };
        let Some(plain) = self.respell(&row[at]).filter(|plain| *plain != row[at]) else {
            return Err(format!("{:?} in the column {:?}: {}", &row[at], &self.header[at], cause.kind()));
        };
        self.row(&row.iter().enumerate().map(|(other, cell)| if other == at { &plain } else { cell }).collect(), names)
    }

    /// Rust's spelling of `TRUE`, `12.0` or `1,5`.
    fn respell(&self, cell: &str) -> Option<String> {
        let plain = if self.decimal_comma { cell.replace(',', ".") } else { cell.into() }.to_lowercase();
        let short = plain.strip_suffix(".0").or(plain.strip_suffix(".00")).unwrap_or(&plain);
        (plain.parse::<bool>().is_ok() || plain.parse::<f64>().is_ok()).then(|| short.into())
    }
}

/// Notes the fields that a struct asks for, and gives it nothing.
struct FieldNames<'a>(&'a mut &'static [&'static str]);

impl<'de> serde::Deserializer<'de> for FieldNames<'_> {
    type Error = serde::de::value::Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
        Err(serde::de::Error::custom("only the names are wanted"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
