//! Files: where a game keeps its own, and how any is read and written.

use std::path::{Path, PathBuf};

use dacapo_core::{Error, Result};

/// Where saves and replays are kept.
pub(crate) enum Storage {
    Folder(PathBuf),
    /// Nothing outlives the run.
    Memory {
        save: Option<Vec<u8>>,
    },
}

const SAVE: &str = "world.save";

impl Storage {
    /// The platform's usual place for this game's data.
    pub fn usual(game: &str) -> Result<Self> {
        let folders = directories::ProjectDirs::from("", "", &file_name(game));
        let folders = folders
            .ok_or_else(|| Error::new("there is no home folder to keep saves in; name a folder with --data-dir"))?;
        Ok(Self::Folder(folders.data_dir().into()))
    }

    /// Where a file of this name goes, if files are kept. The folder is made.
    pub fn path(&self, name: &str) -> Result<Option<PathBuf>> {
        let Self::Folder(folder) = self else { return Ok(None) };
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::about(format!("can't make {}", folder.display()), cause))?;
        Ok(Some(folder.join(name)))
    }

    pub fn save(&mut self, bytes: Vec<u8>) -> Result {
        match self.path(SAVE)? {
            Some(path) => write(&path, &bytes)?,
            None => *self = Self::Memory { save: Some(bytes) },
        }
        Ok(())
    }

    /// The save, and what to call it in a message.
    pub fn load(&self) -> Result<(Vec<u8>, String)> {
        match self {
            Self::Folder(folder) => Ok((read(&folder.join(SAVE))?, folder.join(SAVE).display().to_string())),
            Self::Memory { save } => {
                Ok((save.clone().ok_or_else(|| Error::new("nothing has been saved"))?, "the save".into()))
            }
        }
    }
}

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
