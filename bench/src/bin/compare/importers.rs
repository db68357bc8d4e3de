//! Each importer, on one thread, over some copies of one of the games' own files and over ten times as many.

use dacapo::Assets;
use dacapo_assets::{Library, Settings};

use crate::programs::folder;
use crate::{Table, take_turns, time};

/// A file, and those beside it that it needs.
const FILES: [(&str, &[&str]); 8] = [
    ("crates/dacapo/examples/assets/fox.aseprite", &[]),
    ("games/blockdash/assets/logo.svg", &[]),
    ("games/survivor/assets/logo.png", &[]),
    ("games/survivor/assets/arena.tmx", &["tiles.tsx", "tiles.png"]),
    ("games/survivor/assets/pixel.fnt", &["pixel_page.png"]),
    ("games/survivor/assets/upgrades.csv", &[]),
    ("games/survivor/assets/music/dusk.song", &[]),
    ("games/survivor/assets/sounds/flare.sound.toml", &[]),
];

pub fn run(table: &mut Table) {
    for (path, needed) in FILES.into_iter().filter(|_| table.wants("importers")).collect::<Vec<_>>() {
        let path = folder().join("..").join(path);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let read = |name: &str| std::fs::read(path.with_file_name(name)).expect("it is in the repository");
        for count in [4, 40] {
            let assets = needed.iter().fold(Assets::default(), |assets, name| assets.with(name, read(name)));
            let assets = (0..count).fold(assets, |assets, copy| assets.with(&format!("{copy}-{name}"), read(&name)));
            let import = || {
                let mut library = Library::open(assets.clone(), Settings::default());
                library.check().and_then(|()| library.gallery.prepare(1.0)).expect("it imports");
            };
            table.row("importers", &format!("{count} of {name}"), take_turns(5, [&mut || time(import)])[0], &[], false);
        }
    }
}
