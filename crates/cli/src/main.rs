//! The `dacapo` command.

mod export;
mod import;
mod pack;
mod player;
mod project;
mod sound;
mod viewer;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Parser;
use dacapo_core::{Error, Result};

/// Makes, runs and builds a Dacapo game, and checks, previews and packs its assets.
#[derive(Parser)]
#[command(name = "dacapo", version)]
enum Command {
    /// Makes a small, complete game to start from
    New(project::new::Options),
    /// Plays the game, and rebuilds it on each change without losing your place
    Dev(project::dev::Options),
    /// Makes one file that runs from anywhere, or a folder for the web
    Build(project::build::Options),
    /// Imports a file or an assets folder, and lists each problem
    Check {
        /// A file, or a folder of them
        #[arg(default_value = "assets")]
        path: PathBuf,
    },
    /// Shows or plays an asset in a window that follows its file, or writes it as a PNG or a WAV
    Preview(export::Options),
    /// Makes line art (.svg), one-bit images (.png) and songs into Rust or a C header, for an 8-bit game
    Convert {
        /// Files, or folders of them
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// Where it goes: a name that ends in .rs or .h
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Scale each drawing so that its longer side is this many pixels
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=254))]
        size: Option<u8>,
    },
    /// Writes a folder's atlas pages and their index, and ends with a line of JSON
    Pack {
        /// The assets
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Where the pages and atlas.json go
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

fn main() -> Result {
    match Command::parse() {
        Command::New(options) => project::new::run(&options),
        Command::Dev(options) => project::dev::run(&options),
        Command::Build(options) => project::build::run(&options),
        Command::Check { path } => check(&path),
        Command::Preview(options) => match &options.out {
            Some(out) => export::run(&options, out),
            None if options.trace => sound::trace(&options.file),
            None => viewer::run(&options),
        },
        Command::Convert { paths, out, size } => {
            let c = match dacapo_files::extension(&out.to_string_lossy()).as_str() {
                "rs" => false,
                "h" | "hpp" => true,
                _ => return Err(Error::about(out.display(), "give --out a name that ends in .rs, or for C in .h")),
            };
            write(&out, dacapo_convert::source(&paths, &dacapo_convert::Options { c, size })?.as_bytes())
        }
        Command::Pack { folder, out } => pack::run(&folder, &out),
    }
}

fn check(path: &Path) -> Result {
    let mut library = import::open(path)?;
    let mut late = Vec::from_iter(library.gallery.prepare(1.0).err());
    late.extend(library.damaged_sounds());
    late.extend(library.gallery.untranslated());
    let problems: Vec<_> = library.errors().chain(library.warnings()).chain(&late).collect();
    problems.iter().for_each(|problem| eprintln!("{problem}"));
    match (problems.len(), import::describe(&library.facts)) {
        (0, None) if path.is_file() && !library.knows_every_file() => Err(import::not_an_asset(path)),
        (0, contents) => {
            print(format_args!("{}: no problems in {}", path.display(), contents.as_deref().unwrap_or("no assets")))
        }
        (count, _) => Err(Error::new(format!("{} has {}", path.display(), import::counted(count, "problem")))),
    }
}

fn print(line: impl std::fmt::Display) -> Result {
    writeln!(std::io::stdout(), "{line}").map_err(|cause| Error::about("can't print the result", cause))
}

fn write(path: &Path, bytes: &[u8]) -> Result {
    std::fs::write(path, bytes).map_err(|cause| Error::unwritable(path, cause))
}
