//! Where a game's files come from, and which of them an import has looked at.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use dacapo_audio::Media;
use dacapo_core::{Error, Result};

/// The largest file that is read, in bytes.
const LARGEST_FILE: u64 = 256 << 20;

/// A game's asset files. `assets!()` makes one from the `assets/` folder.
#[derive(Clone, Debug, Default)]
pub struct Assets {
    folder: Option<PathBuf>,
    /// Only this file of the folder, and what it refers to.
    only: Option<String>,
    held: Vec<(String, Arc<Cow<'static, [u8]>>)>,
    packs: Vec<PathBuf>,
}

impl Assets {
    /// The files in a folder and its subfolders. A game in a window follows changes to them.
    pub fn folder(path: impl Into<PathBuf>) -> Self {
        Self { folder: Some(path.into()), ..Self::default() }
    }

    /// One file, and those that it refers to, wherever they are.
    pub fn file(path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let folder = path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
        Self { only: Some(path.file_name().unwrap_or_default().to_string_lossy().into()), ..Self::folder(folder) }
    }

    /// Files inside the program, each with its path.
    pub fn embedded(files: &[(&str, &'static [u8])]) -> Self {
        files.iter().fold(Self::default(), |assets, &(path, bytes)| assets.with(path, bytes))
    }

    /// Adds a file from memory, such as generated art. The extension of `path` says what it is.
    pub fn with(mut self, path: &str, bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        self.held.push((dacapo_files::path(path), Arc::new(bytes.into())));
        self
    }

    /// Adds the files of a pack, which is a plain tar archive. A path that isn't absolute starts beside the game's program.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn with_pack(mut self, path: impl AsRef<Path>) -> Self {
        self.packs.push(std::env::current_exe().unwrap_or_default().with_file_name("").join(path));
        self
    }

    /// The folder that the files are read from, if they are.
    pub fn source(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The files as they are now.
    pub(crate) fn list(&self) -> Result<Files<'_>> {
        let mut listed = BTreeMap::new();
        match (&self.folder, &self.only) {
            (Some(folder), Some(only)) => _ = listed.insert(dacapo_files::path(only), Source::Disk(folder.join(only))),
            (Some(folder), None) => {
                let files = dacapo_files::list(folder).map_err(|cause| Error::about("can't read the assets", cause))?;
                listed.extend(files.into_iter().map(|(path, place)| (path, Source::Disk(place))));
            }
            (None, _) => {}
        }
        for pack in &self.packs {
            listed.extend(
                packed_in(pack).map_err(|cause| Error::about(format!("can't read {}", pack.display()), cause))?,
            );
        }
        listed.extend(self.held.iter().map(|(path, bytes)| (path.clone(), Source::Memory(bytes))));
        Ok(Files { listed, open: self.folder.as_deref().filter(|_| self.only.is_some()) })
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn packed_in(pack: &Path) -> std::io::Result<Vec<(String, Source<'_>)>> {
    let mut archive = tar::Archive::new(std::fs::File::open(pack)?);
    let entries = archive.entries_with_seek()?.map(|entry| {
        let entry = entry?;
        Ok((
            dacapo_files::path(&entry.path()?.to_string_lossy()),
            Source::Packed(pack, entry.raw_file_position(), entry.size()),
        ))
    });
    let (entries, length) = (entries.collect::<std::io::Result<Vec<_>>>()?, std::fs::metadata(pack)?.len());
    // An archive ends with two empty blocks.
    let end =
        entries.last().map_or(0, |(_, source)| if let Source::Packed(_, at, size) = source { at + size } else { 0 });
    if length < end + 1024 { Err(std::io::Error::other("it is cut off")) } else { Ok(entries) }
}

#[cfg(target_arch = "wasm32")]
fn packed_in(_: &Path) -> std::io::Result<[(String, Source<'_>); 0]> {
    Ok([])
}

#[derive(Clone)]
enum Source<'a> {
    /// A pack, and the start and length of the file within it.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    Packed(&'a Path, u64, u64),
    Disk(PathBuf),
    Memory(&'a Arc<Cow<'static, [u8]>>),
}

/// Differs after a file has been saved. A file that isn't there has none.
pub(crate) type Stamp = Option<(u64, Option<SystemTime>)>;

/// The files, by their paths inside the assets.
pub(crate) struct Files<'a> {
    listed: BTreeMap<String, Source<'a>>,
    /// The folder from which a lone file may refer to any other.
    open: Option<&'a Path>,
}

impl<'a> Files<'a> {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.listed.keys().map(String::as_str)
    }

    fn source(&self, path: &str) -> Option<Source<'a>> {
        self.listed.get(path).cloned().or_else(|| Some(Source::Disk(self.open?.join(path))))
    }

    pub fn stamp(&self, path: &str) -> Stamp {
        match self.source(path)? {
            Source::Memory(bytes) => Some((bytes.len() as u64, None)),
            Source::Packed(.., length) => Some((length, None)),
            Source::Disk(place) => std::fs::metadata(place).ok().map(|file| (file.len(), file.modified().ok())),
        }
    }
}

/// Reads files for one import, and notes each that was asked for, so that a change to any of them redoes it.
pub(crate) struct Reader<'a> {
    files: &'a Files<'a>,
    pub seen: BTreeMap<String, Stamp>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a Files) -> Self {
        Self { files, seen: BTreeMap::new() }
    }

    /// The contents of the file that is being imported.
    pub fn whole(&mut self, path: &str) -> Result<Cow<'a, [u8]>> {
        self.try_read(path)?.ok_or_else(|| Error::new("there is no such file"))
    }

    /// Parses a text file that needn't be there. Any error names the file.
    pub fn optional<T>(&mut self, path: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
        let parsed =
            self.try_read(path).and_then(|bytes| bytes.map(|bytes| parse(crate::markup::text(&bytes)?)).transpose());
        parsed.map_err(|cause| Error::about(path, cause))
    }

    /// Where a sound file is, so that a long one can be read as it plays.
    pub fn media(&mut self, path: &str) -> Result<Media> {
        self.seen.insert(path.into(), self.files.stamp(path));
        match self.files.source(path) {
            Some(Source::Memory(bytes)) => Ok(Media::Memory(bytes.clone())),
            Some(Source::Disk(place)) if place.is_file() => Ok(Media::Disk(place)),
            _ => Ok(Media::Memory(Arc::new(self.whole(path)?.into_owned().into()))),
        }
    }

    /// A file's contents, or `None` if it isn't there.
    pub fn try_read(&mut self, path: &str) -> Result<Option<Cow<'a, [u8]>>> {
        let stamp = *self.seen.entry(path.into()).or_insert_with(|| self.files.stamp(path));
        match (stamp, self.files.source(path)) {
            (Some((size, _)), _) if size > LARGEST_FILE => {
                Err(Error::new(format!("it is {size} bytes, and a file can be up to {LARGEST_FILE}")))
            }
            (Some(_), Some(Source::Memory(bytes))) => Ok(Some(Cow::Borrowed(bytes))),
            (Some(_), Some(Source::Disk(place))) if !place.is_file() => Err(Error::new("it isn't a file")),
            (Some(_), Some(Source::Disk(place))) => {
                std::fs::read(place).map(|bytes| Some(bytes.into())).map_err(Error::new)
            }
            (Some(_), Some(Source::Packed(pack, start, length))) => {
                let mut bytes = vec![0; length as usize];
                let read = std::fs::File::open(pack)
                    .and_then(|mut file| file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)));
                read.map(|()| Some(bytes.into())).map_err(|cause| Error::about(pack.display(), cause))
            }
            _ => Ok(None),
        }
    }

    /// The names of the files in the same folder as `path`, in order.
    #[cfg(feature = "tiled")]
    pub fn beside(&self, path: &str) -> std::collections::BTreeSet<String> {
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let listed = self
            .files
            .paths()
            .filter_map(|other| other.strip_prefix(folder))
            .filter(|name| !name.contains('/'))
            .map(String::from);
        let found =
            self.files.open.and_then(|root| std::fs::read_dir(root.join(folder)).ok()).into_iter().flatten().flatten();
        listed.chain(found.map(|entry| entry.file_name().to_string_lossy().into())).collect()
    }

    /// Reads a file that another refers to, and makes something of it. Any error names the file.
    pub fn needed<T>(&mut self, path: &str, make: impl FnOnce(&mut Self, &[u8]) -> Result<T>) -> Result<T> {
        let Some(bytes) = self.try_read(path).map_err(|cause| Error::about(path, cause))? else {
            let outside = self.files.open.is_none() && (path.starts_with("../") || Path::new(path).is_absolute());
            let twin = self.files.paths().find(|other| other.eq_ignore_ascii_case(path));
            return Err(Error::new(match twin {
                _ if outside => {
                    format!("it needs {path}, which is outside the assets folder, and so wouldn't ship with the game")
                }
                Some(twin) => format!("it needs {path}, which is missing; {twin} differs in case"),
                None => format!("it needs {path}, which is missing"),
            }));
        };
        make(self, &bytes).map_err(|cause| Error::about(path, cause))
    }
}

/// The path that `reference`, in the file at `from`, means.
pub(crate) fn resolve(from: &str, reference: &str) -> String {
    let reference = dacapo_files::path(reference);
    if reference.starts_with('/') || reference.get(1..3) == Some(":/") {
        return reference;
    }
    let mut parts: Vec<&str> = from.split('/').collect();
    parts.pop();
    for part in reference.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            part => parts.push(part),
        }
    }
    parts.join("/")
}

/// A path without its extension, which is what a game calls the asset.
pub(crate) fn name(path: &str) -> &str {
    path.rsplit_once('.').filter(|(_, extension)| !extension.contains('/')).map_or(path, |(name, _)| name)
}
