//! Reading and writing whole files.

use std::path::Path;

use dacapo_core::{Error, Result};

/// A game's name with nothing in it that a path would act on.
pub(crate) fn file_name(game: &str) -> String {
    let name: String = game.chars().map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    if name.is_empty() { "game".into() } else { name }
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|cause| Error::about(format!("can't read {}", path.display()), cause))
}

/// Writes a whole file. Whatever happens meanwhile, the file is afterwards either the old one or the new.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    let written = match std::fs::metadata(path) {
        // A pipe or a device, such as /dev/stdout, must be written to and not replaced.
        Ok(existing) if !existing.is_file() => std::fs::write(path, bytes),
        _ => replace(path, bytes),
    };
    written.map_err(|cause| Error::unwritable(path, cause))
}

#[cfg(not(target_arch = "wasm32"))]
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    std::io::Write::write_all(&mut file, bytes)?;
    file.commit()
}

#[cfg(target_arch = "wasm32")]
fn replace(_: &Path, _: &[u8]) -> std::io::Result<()> {
    Err(std::io::Error::other("a browser has no files"))
}
