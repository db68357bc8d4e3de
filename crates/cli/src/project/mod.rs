//! The commands that work on a whole game: `new`, `dev` and `build`.

pub mod build;
mod cargo;
pub mod dev;
pub mod new;
mod pack;
mod serve;
mod web;

use std::path::{Path, PathBuf};

use cargo_metadata::{MetadataCommand, Package};
use dacapo_core::{Error, Result};

/// Which game a command is for.
#[derive(clap::Args)]
pub struct Choice {
    /// The game's package, in a workspace that has several [default: the one that this folder is in]
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
}

/// A game, as Cargo knows it.
struct Project {
    package: Package,
    /// The name of its program.
    program: String,
    target: PathBuf,
    /// The folder of the `dacapo` crate that it uses.
    engine: PathBuf,
    /// The folders of its own packages: itself, and those of its workspace that it depends on.
    sources: Vec<PathBuf>,
    /// The versions of wasm-bindgen in its lock file.
    bindgen: Vec<String>,
}

fn folder(package: &Package) -> PathBuf {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(".")).into()
}

impl Choice {
    fn find(&self) -> Result<Project> {
        let metadata = MetadataCommand::new().exec().map_err(|cause| match cause {
            cargo_metadata::Error::CargoMetadata { stderr } => Error::about("can't find a game here", stderr.trim()),
            cause => Error::about("can't run cargo", cause),
        })?;
        let uses =
            |package: &Package, name: &str| package.dependencies.iter().any(|dependency| dependency.name == name);
        let members = metadata.workspace_packages();
        let games = || {
            members
                .iter()
                .copied()
                .filter(|package| uses(package, "dacapo") && package.targets.iter().any(|target| target.is_bin()))
        };
        let package = match &self.package {
            Some(name) => games()
                .find(|game| game.name == *name)
                .ok_or_else(|| Error::unknown("game", name, games().map(|game| game.name.as_str())))?,
            None => games().find(|game| metadata.root_package().is_some_and(|root| root.id == game.id)).ok_or_else(
                || {
                    let names: Vec<_> = games().map(|game| game.name.as_str()).collect();
                    Error::new(format!(
                        "this folder isn't a program that depends on dacapo; go to one, or name one with -p: {names:?}"
                    ))
                },
            )?,
        };

        let programs = || package.targets.iter().filter(|target| target.is_bin()).map(|target| &target.name);
        let program =
            package.default_run.as_ref().or(programs().find(|name| package.name == **name)).or(programs().next());
        let named = |name: &'static str| metadata.packages.iter().filter(move |package| package.name == name);
        let mut sources = vec![package];
        while let Some(next) =
            members.iter().find(|other| !sources.contains(other) && sources.iter().any(|own| uses(own, &other.name)))
        {
            sources.push(next);
        }
        Ok(Project {
            program: program.cloned().unwrap_or_default(),
            target: metadata.target_directory.clone().into(),
            engine: named("dacapo").map(folder).next().unwrap_or_default(),
            sources: sources.into_iter().map(folder).collect(),
            bindgen: named("wasm-bindgen").map(|package| package.version.to_string()).collect(),
            package: package.clone(),
        })
    }
}

/// "star-catch" is "Star Catch".
fn title_of(name: &str) -> String {
    let capitalised =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    name.split(['-', '_', ' ']).filter(|word| !word.is_empty()).map(capitalised).collect::<Vec<String>>().join(" ")
}

/// Puts values in place of a text's `{{names}}`. What a value holds is never taken for a name.
fn fill(text: &str, values: &[(&str, &str)]) -> String {
    let mut parts = text.split("{{");
    let mut filled = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let known =
            values.iter().find_map(|(name, value)| Some((*value, part.strip_prefix(name)?.strip_prefix("}}")?)));
        filled.extend(<[&str; 2]>::from(known.unwrap_or(("{{", part))));
    }
    filled
}

fn write_with_folder(path: &Path, bytes: &[u8]) -> Result {
    path.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(|cause| Error::unwritable(path, cause))?;
    crate::write(path, bytes)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|cause| Error::about(format!("can't read {}", path.display()), cause))
}
