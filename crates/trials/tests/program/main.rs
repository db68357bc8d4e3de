//! A game as a program.

#[cfg(target_os = "linux")]
mod desktop;
mod flags;
mod online;
#[cfg(target_os = "linux")]
mod overlay;
mod sound;
#[cfg(unix)]
mod storage;
#[cfg(target_os = "linux")]
mod window;

use std::path::Path;
use std::process::Command;

/// The game, run in `folder`, which also stands in for the home and temporary folders.
fn trial(folder: &Path, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dacapo-trials"));
    command.args(flags.split_whitespace()).current_dir(folder).env_remove("RUST_BACKTRACE");
    // No test makes a noise: the only sound devices are those that it defines.
    command.env("ALSA_CONFIG_PATH", folder.join("alsa.conf"));
    command.envs(["HOME", "XDG_DATA_HOME", "TMPDIR", "TMP"].map(|name| (name, folder)));
    command
}

/// The JSON that a successful run ends with.
#[track_caller]
fn summary(folder: &Path, flags: &str) -> serde_json::Value {
    let output = trial(folder, flags).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_str(String::from_utf8_lossy(&output.stdout).lines().last().unwrap()).unwrap()
}
