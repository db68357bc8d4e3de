//! Where a game's files come from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use dacapo_core::{Error, Result};
use walkdir::WalkDir;

/// A game's asset files. `assets!()` makes one from the `assets/` folder.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    folder: Option<PathBuf>,
    held: Vec<(String, Cow<'static, [u8]>)>,
}

/// One file, by its path inside the assets with `/` between folders.
pub(crate) struct File<'a> {
    pub path: String,
    source: Source<'a>,
}

enum Source<'a> {
    Disk(PathBuf),
    Memory(&'a [u8]),
}

impl Assets {
    /// The files in a folder and its subfolders, read when the game starts.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self { folder: Some(path.into()), held: Vec::new() }
    }

    /// Files inside the program, each with its path.
    pub fn embedded(files: &[(&str, &'static [u8])]) -> Self {
        files.iter().fold(Self::default(), |assets, &(path, bytes)| assets.with(path, bytes))
    }

    /// Adds a file from memory, such as generated art. The extension of `path` says what it is.
    pub fn with(mut self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.held.push((path.into(), bytes.into()));
        self
    }

    /// Every file, in order of path.
    pub(crate) fn list(&self) -> Result<Vec<File<'_>>> {
        let mut files: Vec<_> =
            self.held.iter().map(|(path, bytes)| File { path: path.clone(), source: Source::Memory(bytes) }).collect();
        if let Some(root) = &self.folder {
            let walk = WalkDir::new(root).follow_links(true).into_iter();
            for entry in
                walk.filter_entry(|entry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.'))
            {
                let entry = entry.map_err(|cause| Error::about("can't read the assets", cause))?;
                if entry.file_type().is_file() {
                    let inside = entry.path().strip_prefix(root).unwrap_or(entry.path());
                    let path = inside.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
                    files.push(File { path, source: Source::Disk(entry.into_path()) });
                }
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }
}

impl File<'_> {
    /// The path without its extension, which is what a game calls the asset.
    pub fn name(&self) -> &str {
        self.path.rsplit_once('.').map_or(&self.path, |(name, _)| name)
    }

    /// The extension, in lower case.
    pub fn extension(&self) -> String {
        Path::new(&self.path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        match &self.source {
            Source::Memory(bytes) => Ok(Cow::Borrowed(bytes)),
            Source::Disk(path) => std::fs::read(path).map(Cow::Owned).map_err(Error::new),
        }
    }
}
