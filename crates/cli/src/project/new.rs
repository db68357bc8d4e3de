//! `dacapo new`.

use std::path::{Path, PathBuf};

use dacapo_core::{Error, Result};

use super::{fill, title_of, write_with_folder};

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make, whose name becomes the game's
    name: PathBuf,
    /// Where the game gets the engine from [default: where this command was installed from]
    #[arg(long, value_name = "PATH-OR-GIT-URL")]
    engine: Option<String>,
}

/// Each file of a new game, and its contents. Cargo would leave some out of this package under their own names.
macro_rules! template {
    ($($path:literal $(from $source:literal)?),*) => {
        [$(($path, template!(@text $path $($source)?))),*]
    };
    (@text $path:literal) => { include_str!(concat!("../../template/", $path)) };
    (@text $path:literal $source:literal) => { template!(@text $source) };
}

const TEMPLATE: [(&str, &str); 17] = template![
    "Cargo.toml" from "manifest.toml", ".cargo/config.toml" from "config.toml", ".gitignore" from "ignore.txt",
    "clippy.toml", "rustfmt.toml", "build.rs", "README.md", "src/lib.rs", "src/main.rs", "tests/play.rs",
    "assets/ship.svg", "assets/star.svg", "assets/rock.svg", "assets/icon.svg",
    "assets/catch.sound.toml", "assets/crash.sound.toml", "assets/tune.song"
];

/// Names that Cargo or Rust won't take for a crate, or that the game needs for something else.
const TAKEN: &str = "abstract alloc as async await become box break build const continue core crate dacapo deps do dyn else \
    enum examples extern false final fn for gen if impl in incremental let loop macro match mod move mut override priv proc_macro \
    pub ref return self static std struct super test trait true try type typeof unsafe unsized use virtual where while yield";

pub fn run(Options { name: folder, engine }: &Options) -> Result {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let (title, package) = (title_of(&name), package_name(&name));
    if folder.exists() && !folder.read_dir().is_ok_and(|mut files| files.next().is_none()) {
        return Err(Error::about(folder.display(), "it is there already; name a new folder, or an empty one"));
    }
    let source = engine.as_deref().map_or_else(|| Ok(installed_from()), source)?;
    // JSON's strings are TOML's too.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let source: Vec<_> = source.iter().map(|(key, value)| format!("{key} = {}", quoted(value))).collect();
    let values = [
        ("package", &*package),
        ("crate", &package.replace('-', "_")),
        ("title", &title),
        ("title in toml", &quoted(&title)),
        ("title in rust", &format!("{title:?}")),
        ("engine", &source.join(", ")),
    ];
    TEMPLATE
        .iter()
        .try_for_each(|(path, text)| write_with_folder(&folder.join(path), fill(text, &values).as_bytes()))?;
    crate::print(format_args!(
        "{title} is in {}. Its first build takes some minutes. Go there, and play it with: dacapo dev",
        folder.display()
    ))
}

/// A name that Cargo takes, as near to the game's as can be.
fn package_name(name: &str) -> String {
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_lowercase();
    let fits = name.starts_with(char::is_alphabetic) && !TAKEN.split(' ').any(|taken| taken == name.replace('-', "_"));
    if fits { name } else { format!("game-{name}").trim_end_matches('-').into() }
}

/// The keys and values of a dependency.
type Source = Vec<(&'static str, String)>;

fn source(place: &str) -> Result<Source> {
    if place.contains("://") {
        return Ok(vec![("git", place.into())]);
    }
    let is_engine = |folder: &PathBuf| folder.join("web/host.js").is_file();
    let engine = [Path::new(place).join("crates/dacapo"), place.into()]
        .into_iter()
        .find(is_engine)
        .and_then(|engine| std::path::absolute(engine).ok());
    let engine = engine
        .ok_or_else(|| Error::about(place, "it is neither a copy of Dacapo nor a URL such as https://… or ssh://…"))?;
    Ok(vec![("path", engine.display().to_string())])
}

/// `cargo install` lists what it has installed beside the folder that it installs to. Otherwise this was built in place.
fn installed_from() -> Source {
    let listed = || {
        let list = std::fs::read(std::env::current_exe().ok()?.parent()?.with_file_name(".crates2.json")).ok()?;
        let list: serde_json::Value = serde_json::from_slice(&list).ok()?;
        let own = concat!(env!("CARGO_PKG_NAME"), " ", env!("CARGO_PKG_VERSION"), " (");
        list["installs"].as_object()?.keys().find_map(|key| Some(key.strip_prefix(own)?.strip_suffix(')')?.to_string()))
    };
    match listed().as_deref().and_then(|source| source.split_once('+')) {
        Some(("git", place)) => {
            let (url, commit) = place.rsplit_once('#').unwrap_or((place, "HEAD"));
            vec![("git", url.split('?').next().unwrap_or(url).into()), ("rev", commit.into())]
        }
        Some(("registry" | "sparse", _)) => vec![("version", env!("CARGO_PKG_VERSION").into())],
        _ => vec![("path", Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("dacapo").display().to_string())],
    }
}
