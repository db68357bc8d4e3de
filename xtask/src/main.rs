//! The repository's chores.

mod arduboy;
mod bench;
mod browser;
mod cross;
mod newcomer;
mod targets;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

type Result<T = ()> = std::result::Result<T, String>;

const USAGE: &str = "usage: cargo xtask TASK
  arduboy            builds Voidrun for the handheld, and holds it to the desktop in a simulator
  bench [NAME...]    runs the benchmarks whose names contain a NAME, or all of them
  browser            builds games for the web, and plays them in Chromium
  targets [NAME...]  records each game's bot, and replays that on the targets named, or on all
  ports [NAME...]    checks that a game compiles for android, ios, macos and windows, or for those named
  newcomer           makes, tests, builds and edits a game with the dacapo command";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.split_first().map(|(task, names)| (task.as_str(), names)) {
        Some(("arduboy", [])) => arduboy::test(),
        Some(("bench", names)) => bench::compare(names),
        Some(("browser", [])) => browser::test(),
        Some(("targets", names)) => targets::compare(names),
        Some(("ports", names)) => cross::check_ports(names),
        Some(("newcomer", [])) => newcomer::test(),
        _ => Err(USAGE.into()),
    };
    result.map(|()| ExitCode::SUCCESS).unwrap_or_else(|problem| {
        eprintln!("{problem}");
        ExitCode::FAILURE
    })
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."))
}

fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A command in the repository's root, from words parted by spaces.
fn command(program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(root());
    command
}

fn cargo(arguments: &str) -> Command {
    command(env!("CARGO"), arguments)
}

/// Builds the `dacapo` command as the tests do, and gives its path.
fn dacapo() -> Result<PathBuf> {
    run(&mut cargo("build --locked --workspace --bins")).map(|()| target().join("debug/dacapo"))
}

fn run(command: &mut Command) -> Result {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// What a command prints, unless it has been told to print elsewhere.
fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output =
        output.map_err(|cause| format!("can't run {program}: {cause}; docs/architecture.md lists what is needed"))?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into())
    } else {
        Err(format!("{command:?} failed: {}", output.status))
    }
}

/// The entries of a table that `names` choose: all of them, if there are no names.
fn chosen<'a, T>(table: &'a [(&str, T)], names: &[String]) -> Result<Vec<&'a (&'a str, T)>> {
    match names.iter().find(|name| table.iter().all(|(known, _)| known != name)) {
        Some(name) => Err(format!(
            "there is no {name:?}; there are {:?}",
            table.iter().map(|(known, _)| known).collect::<Vec<_>>()
        )),
        None => {
            Ok(table.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name)).collect())
        }
    }
}

fn io<T>(path: &Path, result: std::io::Result<T>) -> Result<T> {
    result.map_err(|cause| format!("{}: {cause}", path.display()))
}
