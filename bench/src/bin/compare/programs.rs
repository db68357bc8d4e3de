//! Running the other programs.

use std::path::{Path, PathBuf};
use std::process::Command;

pub fn target() -> PathBuf {
    let own = std::env::current_exe().expect("this program has a path");
    own.ancestors().nth(2).expect("it is in a target folder").into()
}

/// The folder of this package.
pub fn folder() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn path(name: &str) -> PathBuf {
    let own = match name {
        "sprites_bevy" | "hello_bevy" => "alone/bevy",
        "sprites_ggez" => "alone/ggez",
        "hello_dacapo" => "alone/hello",
        _ => "",
    };
    target().join(own).join("release").join(name)
}

/// One of them, with every core, and with `home` for whatever it stores.
pub fn program(name: &str, home: &Path, flags: &str) -> Command {
    let mut command = Command::new(path(name));
    command
        .args(flags.split_whitespace())
        .env_remove("RAYON_NUM_THREADS")
        .env("XDG_DATA_HOME", home)
        .env("XDG_CONFIG_HOME", home);
    command
}

pub fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("can't run {command:?}: {cause}"));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

/// A frame's milliseconds by a program's stopwatch: of CPU time, and of the clock.
pub fn stopwatch(command: &mut Command) -> [f64; 2] {
    let printed = output(command);
    let times =
        |line: &str| line.split(' ').map(|time| time.parse().ok()).collect::<Option<Vec<f64>>>()?.try_into().ok();
    printed.lines().find_map(times).expect("it prints its times")
}

/// A process's anonymous memory in MB, while it runs.
pub fn memory(id: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix("RssAnon:"))?;
    Some(kilobytes.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}
