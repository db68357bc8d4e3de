//! `dacapo build`.

use std::path::{Path, PathBuf};

use dacapo_core::{Error, Result};

use super::{Choice, folder, serve, web};

const OVERLAY: &str = "dacapo/overlay";

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
    /// Make a folder for any static host or itch.io
    #[arg(long)]
    web: bool,
    /// Then serve it to this machine, on the port given [default: 8080; 0 is any that is free]
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8080", requires = "web")]
    serve: Option<u16>,
    /// Skip link-time optimisation: the folder is made much sooner, and is larger
    #[arg(long, requires = "web")]
    quick: bool,
    /// Leave each group of assets out of the program, in a pack beside it
    #[arg(long, conflicts_with = "web")]
    packs: bool,
    /// Where it goes [default: dist, or dist/web, in the game's folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result {
    let project = options.choice.find()?;
    let out =
        options.out.clone().unwrap_or(folder(&project.package).join(if options.web { "dist/web" } else { "dist" }));
    if options.web {
        let size = web::build(&project, &out, options.quick)?;
        crate::print(format_args!("{} is ready to upload: {:.1} MB", out.display(), size as f64 / 1e6))?;
        return options.serve.map_or(Ok(()), |port| serve::run(&out, port));
    }
    let mut cargo = project.cargo("build");
    // A release build leaves the overlay out, so its dependencies needn't be compiled.
    if let Some(usual) =
        project.package.features.get("default").filter(|usual| usual.iter().any(|name| name == OVERLAY))
    {
        let rest: Vec<_> = usual.iter().map(String::as_str).filter(|name| *name != OVERLAY).collect();
        cargo.args(["--no-default-features", "--features", &rest.join(",")]);
    }
    _ = if options.packs { cargo.env(dacapo_files::PACKS, "1") } else { cargo.env_remove(dacapo_files::PACKS) };
    let program = project.build(cargo.arg("--release"))?.program;
    let copy = out.join(program.file_name().unwrap_or_default());
    // The last one may be running, and so can be replaced but not written to.
    let _ = std::fs::remove_file(&copy);
    let size = std::fs::create_dir_all(&out)
        .and_then(|()| std::fs::copy(&program, &copy))
        .map_err(|cause| Error::unwritable(&copy, cause))?;
    if options.packs {
        let packs = write_packs(&folder(&project.package).join("assets"), &out)?;
        return crate::print(format_args!(
            "{} is the game, with {} beside it",
            copy.display(),
            crate::import::counted(packs, "pack")
        ));
    }
    crate::print(format_args!("{} is the whole game: {:.1} MB", copy.display(), size as f64 / 1e6))
}

/// Writes each group's files as an archive, and returns how many there are.
fn write_packs(assets: &Path, out: &Path) -> Result<usize> {
    let files = dacapo_files::list(assets).map_err(|cause| Error::about("can't read the assets", cause))?;
    let groups: Vec<_> = files.iter().filter_map(|(name, _)| dacapo_files::marked_group(name)).collect();
    for group in &groups {
        let path = out.join(dacapo_files::pack_of(group));
        let write = || {
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            let mut pack = tar::Builder::new(std::fs::File::create(&path)?);
            pack.mode(tar::HeaderMode::Deterministic);
            pack.sparse(false);
            let mut own = files.iter().filter(|(name, _)| dacapo_files::group_of(name, &groups) == Some(group));
            own.try_for_each(|(name, place)| pack.append_path_with_name(place, name)).and_then(|()| pack.finish())
        };
        write().map_err(|cause| Error::unwritable(&path, cause))?;
    }
    Ok(groups.len())
}
