//! Which files of a folder are a game's assets. The importer and the macro that embeds them must agree on it.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

/// The extensions of files that an importer reads. Others, such as `.psd` and `.bak`, are left alone.
#[rustfmt::skip]
const READ: [&str; 41] = [
    "png", "jpg", "jpeg", "svg", "ase", "aseprite",
    "ttf", "otf", "fnt", "xml", "txt", "bin",
    "tmx", "tsx", "tx", "tmj", "tsj", "tj", "world", "json",
    "toml", "ron", "csv", "tsv", "ftl", "wgsl",
    "wav", "ogg", "oga", "flac", "mp3", "aac", "m4a", "song", "atm",
    // Images and sounds that aren't read are listed so that the importer can say so.
    "gif", "webp", "bmp", "opus", "aif", "aiff",
];

/// The assets under `root`, in order: each one's [`path`] inside it, and its place on disk.
pub fn list(root: &Path) -> Result<Vec<(String, PathBuf)>, walkdir::Error> {
    let mut files = Vec::new();
    for entry in WalkDir::new(root)
        .follow_links(true)
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_leftover(entry))
    {
        let entry = match entry {
            // Editors make links to nowhere as locks, and files come and go while they save.
            Err(cause)
                if cause.depth() > 0
                    && cause.io_error().is_some_and(|cause| cause.kind() == std::io::ErrorKind::NotFound) =>
            {
                continue;
            }
            entry => entry?,
        };
        let inside = path(&entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy());
        if entry.file_type().is_file() && READ.contains(&extension(&inside).as_str()) {
            files.push((inside, entry.into_path()));
        }
    }
    files.sort();
    Ok(files)
}

/// Hidden files, and the copies that editors and archivers leave: `~$a.csv`, `#a.toml#`, `a.png~`, `a.bak.png`.
fn is_leftover(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with(['.', '~', '#'])
        || name == "__macosx"
        || [".bak.", ".backup.", ".orig.", ".tmp.", "~."].iter().any(|mark| name.contains(mark))
}

/// A path as a game spells it on every system: with `/` between folders, and accents composed as they are typed.
pub fn path(path: &str) -> String {
    path.replace('\\', "/").nfc().collect()
}

/// A path's extension, in lower case.
pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file that makes its folder a group, whose pixels and sounds are loaded only when they are wanted.
pub const GROUP: &str = "group.toml";

/// The folder that a file makes a group of, if it does.
pub fn marked_group(path: &str) -> Option<&str> {
    path.rsplit_once('/').filter(|(_, name)| name.eq_ignore_ascii_case(GROUP)).map(|(folder, _)| folder)
}

/// The innermost of some groups that a file is in.
pub fn group_of<'a>(path: &str, groups: &[&'a str]) -> Option<&'a str> {
    let holds = |group: &&str| path.strip_prefix(group).is_some_and(|rest| rest.starts_with('/'));
    groups.iter().copied().filter(holds).max_by_key(|group| group.len())
}

/// Where a group's pack goes, from the folder of the game's program.
pub fn pack_of(group: &str) -> String {
    format!("packs/{group}.pack")
}

/// While this variable of the environment is set, `assets!` leaves groups out of a release build, for their packs to hold.
pub const PACKS: &str = "DACAPO_PACKS";
