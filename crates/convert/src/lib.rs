//! Line art, one-bit images and songs as source code, for a chip that has no files.
//!
//! `dacapo convert` runs this, and so can a build script:
//!
//! ```no_run
//! let source = dacapo_convert::source(&["art".into()], &Default::default()).unwrap();
//! std::fs::write(std::env::var("OUT_DIR").unwrap() + "/art.rs", source).unwrap();
//! println!("cargo::rerun-if-changed=art");
//! ```

mod image;
mod lines;
mod text;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use dacapo_assets::{Assets, Library, Picture, Settings};
use dacapo_core::{Error, Result};

/// How to convert.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Writes a C header instead of Rust.
    pub c: bool,
    /// Scales each drawing so that its longer side is this many pixels. Without it, one is shrunk only if it is over 254.
    pub size: Option<u8>,
}

/// One file, converted.
struct Item {
    file: String,
    about: String,
    bytes: Vec<u8>,
}

/// Converts files, and all those in folders that are of a known kind, to constants that are named after them.
pub fn source(paths: &[PathBuf], options: &Options) -> Result<String> {
    let mut items = BTreeMap::<String, Item>::new();
    for path in files(paths)? {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let bytes = std::fs::read(&path).map_err(Error::new).and_then(|bytes| convert(&file, bytes, options));
        let (about, bytes) = bytes.map_err(|cause| {
            let cause = cause.to_string();
            Error::about(path.display(), cause.strip_prefix(&format!("{file}: ")).unwrap_or(&cause))
        })?;
        let name = text::name(&path.file_stem().unwrap_or_default().to_string_lossy());
        if let Some(other) = items.insert(name.clone(), Item { file, about, bytes }) {
            return Err(Error::new(format!(
                "{} and {} would both be called {name}; rename one",
                other.file,
                path.display()
            )));
        }
    }
    match items.is_empty() {
        true => Err(Error::new(format!("there is nothing to convert; it takes {}", KINDS.join(", ")))),
        false => Ok(text::write(&items, options.c)),
    }
}

const KINDS: [&str; 4] = ["svg", "png", "song", "atm"];

fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_wanted = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with('.') && KINDS.contains(&&*dacapo_files::extension(&name))
    };
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in path.read_dir().map_err(|cause| Error::about(path.display(), cause))? {
            files.extend(
                Some(entry.map_err(|cause| Error::about(path.display(), cause))?.path()).filter(|path| is_wanted(path)),
            );
        }
    }
    Ok(files)
}

/// What a file is, in words, and its bytes.
fn convert(file: &str, bytes: Vec<u8>, options: &Options) -> Result<(String, Vec<u8>)> {
    let import = |assets: Assets| {
        let library = Library::open(assets, Settings::default());
        let problem = library.errors().chain(library.warnings()).next().cloned();
        problem.map_or(Ok(library), Err)
    };
    match &*dacapo_files::extension(file) {
        "svg" => {
            let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
            let sidecar = b"outlines = true\npicture = false".to_vec();
            let library = import(Assets::default().with(file, bytes).with(&format!("{stem}.art.toml"), sidecar))?;
            lines::convert(library.facts.maps.named(stem)?, options.size)
        }
        "png" => image::convert(&Picture::decode(&bytes)?),
        "song" | "atm" => {
            let library = import(Assets::default().with(file, bytes))?;
            let score = library.sounds.values().find_map(|sound| sound.score.clone()).unwrap_or_default();
            Ok(("a score".into(), score.to_vec()))
        }
        _ => Err(Error::new(format!("it can't be converted; the kinds that can are {}", KINDS.join(", ")))),
    }
}
