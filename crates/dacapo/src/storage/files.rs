//! Reading and writing whole files.

use std::path::Path;

use dacapo_core::{Error, Result};

use crate::platform;

/// A game's name with nothing in it that a path would act on.
pub(crate) fn file_name(game: &str) -> String {
    let name: String = game.chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    if name.is_empty() { "game".into() } else { name }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    platform::read(path).map_err(|cause| Error::about(format!("can't read {}", path.display()), cause))
}

/// Writes a whole file, or nothing.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    platform::write(path, bytes).map_err(|cause| Error::unwritable(path, cause))
}

/// Whether two paths lead to one file.
pub(crate) fn is_same(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
