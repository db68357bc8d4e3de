//! Running Cargo.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use cargo_metadata::Message;
use dacapo_core::{Error, Result};

use super::Project;

impl Project {
    /// A Cargo command that builds the game's program.
    pub(super) fn cargo(&self, command: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([command, "--message-format=json-render-diagnostics", "--bin", &self.program, "--manifest-path"]);
        cargo.arg(&self.package.manifest_path);
        cargo
    }

    /// Runs one, with its progress and errors going to the terminal.
    pub(super) fn build(&self, cargo: &mut Command) -> Result<Built> {
        let cant_run = |cause| Error::about("can't run cargo", cause);
        let mut running = cargo.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().map_err(cant_run)?;
        let messages =
            running.stdout.take().into_iter().flat_map(|output| Message::parse_stream(BufReader::new(output)));
        let (mut program, mut files) = (None, Vec::new());
        for message in messages {
            if let Ok(Message::CompilerArtifact(artifact)) = message {
                program = artifact.executable.filter(|_| artifact.target.name == self.program).or(program);
                files.extend(artifact.filenames.into_iter().map(PathBuf::from));
            }
        }
        match (running.wait().map_err(cant_run)?.success(), program) {
            (true, Some(program)) => Ok(Built { program: program.into(), files }),
            _ => Err(Error::new(format!("{} doesn't compile", self.package.name))),
        }
    }
}

pub(super) struct Built {
    pub program: PathBuf,
    /// All that was made on the way.
    pub files: Vec<PathBuf>,
}
