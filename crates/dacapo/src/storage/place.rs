//! Where a game's own files are: in a folder, or nowhere that lasts.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use dacapo_core::{Error, Result};

use super::{file_name, files};

pub(crate) enum Place {
    /// With the folder that shared files go to.
    Folder(PathBuf, PathBuf),
    /// Nothing outlives the program.
    Memory(BTreeMap<String, Vec<u8>>),
}

impl Place {
    /// The platform's usual place for this game's data.
    pub fn usual(game: &str) -> Result<Self> {
        let folders = directories::ProjectDirs::from("", "", &file_name(game)).zip(directories::UserDirs::new());
        let (own, user) = folders.ok_or_else(|| Error::new("there is no home folder; name another with --data-dir"))?;
        Ok(Self::Folder(own.data_dir().into(), user.download_dir().unwrap_or(user.home_dir()).into()))
    }

    pub fn folder(folder: &Path) -> Self {
        Self::Folder(folder.into(), folder.join("shared"))
    }

    /// What to call a file in a message.
    pub fn describe(&self, name: &str) -> String {
        match self {
            Self::Folder(folder, _) => folder.join(name).display().to_string(),
            Self::Memory(_) => name.into(),
        }
    }

    pub fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Folder(folder, _) => present(std::fs::read(folder.join(name)))
                .map_err(|cause| Error::about(format!("can't read {}", self.describe(name)), cause)),
            Self::Memory(files) => Ok(files.get(name).cloned()),
        }
    }

    /// Writes a whole file, or nothing.
    pub fn put(&mut self, name: &str, bytes: &[u8]) -> Result {
        match self {
            Self::Folder(folder, _) => write_in_new_folder(&folder.join(name), bytes),
            Self::Memory(files) => {
                files.insert(name.into(), bytes.into());
                Ok(())
            }
        }
    }

    pub fn remove(&mut self, name: &str) -> Result {
        match self {
            Self::Folder(folder, _) => present(std::fs::remove_file(folder.join(name)))
                .map(drop)
                .map_err(|cause| Error::about(format!("can't delete {}", self.describe(name)), cause)),
            Self::Memory(files) => {
                files.remove(name);
                Ok(())
            }
        }
    }

    /// Puts a file where the player will find it, and says where that is.
    pub fn share(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        let Self::Folder(_, shared) = self else { return Err(Error::new("nothing is stored without --data-dir")) };
        let path = shared.join(name);
        write_in_new_folder(&path, bytes).map(|()| path.display().to_string())
    }
}

fn present<T>(result: std::io::Result<T>) -> std::io::Result<Option<T>> {
    result.map(Some).or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(None) } else { Err(cause) })
}

fn write_in_new_folder(path: &Path, bytes: &[u8]) -> Result {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|cause| Error::unwritable(path, cause))?;
    files::write(path, bytes)
}
