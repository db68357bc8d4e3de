//! Keeping a player's files so that nothing is lost.
//!
//! Each has a spare, `NAME.previous`, which is the last good one before it. A file that the game can't use, or that
//! something else has changed, is copied to `NAME.aside-HASH` before anything takes its place.

mod files;
mod place;

use std::collections::BTreeMap;

use dacapo_core::{Error, Result};
use xxhash_rust::xxh3::xxh3_64;

pub(crate) use self::files::{file_name, is_same, read, write};
pub(crate) use self::place::{Folder, Memory, Place};

pub(crate) struct Storage {
    pub place: Box<dyn Place>,
    /// What the player should be told.
    pub notices: Vec<String>,
    /// Why the first file that didn't open didn't.
    pub refusal: Option<Error>,
    /// The hash of each file as this program last used or wrote it, or `None` if there was no good one.
    known: BTreeMap<String, Option<u64>>,
}

/// Tells whether the game can use a file.
type Opens<'a, T> = &'a dyn Fn(&[u8]) -> Result<T>;

impl Storage {
    pub fn new(place: Box<dyn Place>) -> Self {
        Self { place, notices: Vec::new(), refusal: None, known: BTreeMap::new() }
    }

    /// Opens a file, or failing that its spare. It changes nothing, and fails only if there is one but neither opens.
    pub fn load<T>(&mut self, name: &str, open: Opens<T>) -> Result<Option<T>> {
        self.known.insert(name.into(), None);
        let first = self.open(name, open);
        let Some(spare) = matches!(first, Ok(None) | Err(_)).then(|| self.open(&spare(name), open).ok()?).flatten()
        else {
            return first.inspect_err(|cause| _ = self.refusal.get_or_insert(cause.clone()));
        };
        let problem = first.err().unwrap_or_else(|| Error::about(self.place.describe(name), "it is missing"));
        self.notices.push(format!("The last good copy is being used. {problem}"));
        Ok(Some(spare))
    }

    fn open<T>(&mut self, name: &str, open: Opens<T>) -> Result<Option<T>> {
        let Some(bytes) = self.place.get(name)? else { return Ok(None) };
        let opened = open(&bytes).map_err(|cause| Error::about(self.place.describe(name), cause))?;
        self.known.insert(name.into(), Some(xxh3_64(&bytes)));
        Ok(Some(opened))
    }

    /// Writes a file. Wherever the program is stopped, it afterwards loads as the old one or the new.
    pub fn store<T>(&mut self, name: &str, bytes: &[u8], opens: Opens<T>) -> Result {
        match self.vacate(name, opens)? {
            Some(old) if old == bytes => return Ok(()),
            Some(old) => self.vacate(&spare(name), opens).and_then(|_| self.put(&spare(name), &old))?,
            None => {}
        }
        self.put(name, bytes)
    }

    /// Deletes a file and its spare.
    pub fn discard<T>(&mut self, name: &str, opens: Opens<T>) -> Result {
        [&spare(name), name]
            .into_iter()
            .try_for_each(|name| self.vacate(name, opens).and_then(|_| self.place.remove(name)))
    }

    fn put(&mut self, name: &str, bytes: &[u8]) -> Result {
        self.place.put(name, bytes)?;
        self.known.insert(name.into(), Some(xxh3_64(bytes)));
        Ok(())
    }

    /// Makes it safe to replace a file. Returns its contents if they are good, and else sets them aside.
    fn vacate<T>(&mut self, name: &str, opens: Opens<T>) -> Result<Option<Vec<u8>>> {
        let Some(bytes) = self.place.get(name)? else { return Ok(None) };
        let hash = xxh3_64(&bytes);
        if self.known.get(name).map_or_else(|| opens(&bytes).is_ok(), |known| *known == Some(hash)) {
            return Ok(Some(bytes));
        }
        let aside = format!("{name}.aside-{hash:016x}");
        self.place.put(&aside, &bytes)?;
        self.notices.push(format!("A file that wasn't used has been kept as {}", self.place.describe(&aside)));
        Ok(None)
    }
}

fn spare(name: &str) -> String {
    format!("{name}.previous")
}
