//! `dacapo dev`: rebuilding on a change, and handing the running game over to the new build.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use dacapo_core::{Error, Result};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::{Choice, Project, folder};

/// Editors save in several steps, so a change counts once this long has passed without another.
const QUIET: Duration = Duration::from_millis(25);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    choice: Choice,
    /// Flags for the game, after --
    #[arg(last = true)]
    flags: Vec<OsString>,
}

pub fn run(options: &Options) -> Result {
    let project = options.choice.find()?;
    let (_watcher, changes) = watch(&project)?;
    let desk = tempfile::tempdir().map_err(|cause| Error::about("can't make a temporary folder", cause))?;
    let mut game: Option<Child> = None;
    loop {
        match project.build(&mut project.cargo("build")) {
            Ok(built) => {
                // Closing its input tells it to leave its world and go.
                game.take().into_iter().for_each(|mut old| _ = old.wait());
                game = Some(start(&built.program, desk.path(), &options.flags)?);
                eprintln!("playing. F7 plays your input again from the start at once, and F8 as you gave it");
            }
            Err(problem) => {
                eprintln!("{problem}; waiting for a change");
                let notice = serde_json::Value::from(format!("{problem}. The terminal says why."));
                // It may have just been closed.
                game.iter_mut().flat_map(|game| &mut game.stdin).for_each(|input| _ = writeln!(input, "{notice}"));
            }
        }
        while changes.recv_timeout(Duration::from_millis(100)).is_err() {
            match game.as_mut().and_then(|game| game.try_wait().ok()?) {
                Some(status) if status.success() => return Ok(()),
                Some(_) => {
                    eprintln!("the game has stopped; after a change, your input will be played again up to there");
                    game = None;
                }
                None => {}
            }
        }
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}

fn start(program: &Path, desk: &Path, flags: &[OsString]) -> Result<Child> {
    let cant_start = |cause| Error::about(format!("can't start {}", program.display()), cause);
    // Windows won't let the next build replace a program that is running.
    let copy = desk.join(program.file_name().unwrap_or_default());
    let program =
        if cfg!(windows) { std::fs::copy(program, &copy).map(|_| &*copy).map_err(cant_start)? } else { program };
    Command::new(program).arg("--dev").arg(desk).args(flags).stdin(Stdio::piped()).spawn().map_err(cant_start)
}

/// Follows the code. The game follows its own assets.
fn watch(project: &Project) -> Result<(RecommendedWatcher, Receiver<()>)> {
    let (send, changes) = channel();
    let is_code = |path: &Path| path.extension().is_some_and(|kind| kind == "rs") || path.ends_with("Cargo.toml");
    let cant_follow = |cause| Error::about(format!("can't follow {}", folder(&project.package).display()), cause);
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| {
            !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(|path| is_code(path))
        }) {
            let _ = send.send(());
        }
    })
    .map_err(cant_follow)?;
    for source in &project.sources {
        watcher.watch(source, RecursiveMode::NonRecursive).map_err(cant_follow)?;
        let parts = std::fs::read_dir(source).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_own = |part: &Path| {
            part.is_dir() && *part != project.target && !part.ends_with(".git") && !part.ends_with("assets")
        };
        parts
            .filter(|part| is_own(part))
            .try_for_each(|part| watcher.watch(&part, RecursiveMode::Recursive))
            .map_err(cant_follow)?;
    }
    Ok((watcher, changes))
}
