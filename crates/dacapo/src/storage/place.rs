//! Where a game's own files are.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use dacapo_core::{Error, Result};

pub(crate) trait Place {
    /// What to call a file in a message.
    fn describe(&self, name: &str) -> String;

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>>;

    /// Writes a whole file, or nothing.
    fn put(&mut self, name: &str, bytes: &[u8]) -> Result;

    fn remove(&mut self, name: &str) -> Result;

    /// Puts a file where the player will find it, and says where that is.
    fn share(&mut self, name: &str, bytes: &[u8]) -> Result<String>;

    /// Keeps other copies of the game out, or fails if one is in.
    fn claim(&mut self) -> Result {
        Ok(())
    }

    /// Whether its files outlive the program.
    fn lasts(&self) -> bool {
        true
    }

    /// Why a write that seemed to have worked didn't.
    fn late_failure(&mut self) -> Option<String> {
        None
    }
}

pub(crate) struct Folder {
    own: PathBuf,
    shared: PathBuf,
    lock: Option<File>,
}

impl Folder {
    pub fn new(own: PathBuf, shared: PathBuf) -> Self {
        Self { own, shared, lock: None }
    }

    pub fn at(folder: &Path) -> Self {
        Self::new(folder.into(), folder.join("shared"))
    }
}

impl Place for Folder {
    fn claim(&mut self) -> Result {
        // A folder that can't be written needs no lock, and is reported when something is to be saved in it.
        self.lock = std::fs::create_dir_all(&self.own).and_then(|()| File::create(self.own.join("lock"))).ok();
        match self.lock.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => Err(Error::about(
                self.own.display(),
                "another copy of the game is using it; close that, or name another folder with --data-dir",
            )),
            _ => Ok(()),
        }
    }
    fn describe(&self, name: &str) -> String {
        self.own.join(name).display().to_string()
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        present(std::fs::read(self.own.join(name)))
            .map_err(|cause| Error::about(format!("can't read {}", self.describe(name)), cause))
    }

    fn put(&mut self, name: &str, bytes: &[u8]) -> Result {
        write_in_new_folder(&self.own.join(name), bytes)
    }

    fn remove(&mut self, name: &str) -> Result {
        let removed = present(std::fs::remove_file(self.own.join(name)));
        removed.map(drop).map_err(|cause| Error::about(format!("can't delete {}", self.describe(name)), cause))
    }

    fn share(&mut self, name: &str, bytes: &[u8]) -> Result<String> {
        // Another file of that name is left as it is, as a browser would leave it.
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "bin"));
        let mut path = self.shared.join(name);
        for number in 2.. {
            if !path.exists() || std::fs::read(&path).is_ok_and(|old| old == bytes) {
                break;
            }
            path.set_file_name(format!("{stem}-{number}.{extension}"));
        }
        write_in_new_folder(&path, bytes).map(|()| path.display().to_string())
    }
}

fn present<T>(result: std::io::Result<T>) -> std::io::Result<Option<T>> {
    result.map(Some).or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(None) } else { Err(cause) })
}

fn write_in_new_folder(path: &Path, bytes: &[u8]) -> Result {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|cause| Error::unwritable(path, cause))?;
    super::write(path, bytes)
}

#[derive(Default)]
pub(crate) struct Memory(BTreeMap<String, Vec<u8>>);

impl Place for Memory {
    fn describe(&self, name: &str) -> String {
        name.into()
    }

    fn get(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(name).cloned())
    }

    fn put(&mut self, name: &str, bytes: &[u8]) -> Result {
        self.0.insert(name.into(), bytes.into());
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result {
        self.0.remove(name);
        Ok(())
    }

    fn share(&mut self, _: &str, _: &[u8]) -> Result<String> {
        Err(Error::new("This run stores nothing"))
    }

    fn lasts(&self) -> bool {
        false
    }
}
