//! Importing what the command line names.

use std::path::Path;
use std::sync::Arc;

use dacapo_assets::{Assets, Library, Settings};
use dacapo_core::facts::Facts;
use dacapo_core::{Error, Filter, Map, Result};
use indicatif::{ProgressBar, ProgressStyle};

/// Work that is done sooner than this shows no progress.
const QUICK: std::time::Duration = std::time::Duration::from_millis(300);

/// Imports a folder or a file, with its problems left in the library.
pub fn open(path: &Path) -> Result<Library> {
    let about =
        std::fs::metadata(path).map_err(|cause| Error::about(format!("can't read {}", path.display()), cause))?;
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("importing {wide_bar} {pos}/{len}").map_err(Error::new)?);
    let shown = bar.clone();
    let progress = move |done: usize, total: usize| {
        if shown.elapsed() > QUICK {
            shown.set_length(total.max(done) as u64);
            shown.set_position(done as u64);
        }
    };
    // An enlarged preview is for looking at pixels.
    let settings = Settings {
        filter: Filter::Nearest,
        words: dacapo::kit::Kit::WORDS,
        progress: Some(Arc::new(progress)),
        ..Settings::default()
    };
    let library = Library::open(if about.is_dir() { Assets::folder(path) } else { Assets::file(path) }, settings);
    bar.finish_and_clear();
    Ok(library)
}

/// Like [`open`], for work that needs every file.
pub fn whole(path: &Path) -> Result<Library> {
    let library = open(path)?;
    library.check()?;
    library.warnings().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(library)
}

/// The maps that can be shown. A drawing's outlines can't, though its picture can.
pub fn maps(facts: &Facts) -> Vec<(&str, &Arc<Map>)> {
    facts.maps.sorted().into_iter().filter(|(_, map)| !map.is_drawing()).collect()
}

/// How many assets of each kind there are, if there are any.
pub fn describe(facts: &Facts) -> Option<String> {
    let counts = [
        (facts.images.sorted().len(), "image"),
        (facts.animations.sorted().len(), "animation"),
        (facts.fonts.sorted().len(), "font"),
        (facts.maps.sorted().len(), "map"),
        (facts.sounds.sorted().len(), "sound"),
        (facts.data.sorted().len(), "data file"),
        (facts.materials.sorted().len(), "material"),
        (facts.languages.len() * usize::from(facts.languages.len() > 1), "language"),
    ];
    let counts: Vec<_> =
        counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, kind)| counted(count, kind)).collect();
    (!counts.is_empty()).then(|| counts.join(", "))
}

pub fn counted(count: usize, kind: &str) -> String {
    format!("{count} {kind}{}", if count == 1 { "" } else { "s" })
}

pub fn not_an_asset(path: &Path) -> Error {
    Error::about(
        path.display(),
        "it holds no asset of its own; assets are PNG, JPEG, SVG, Aseprite, BMFont, TTF, OTF, Tiled, TOML, RON, JSON, CSV, Fluent, WGSL, sound and song files",
    )
}
