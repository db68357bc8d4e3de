//! The repository's chores: `cargo xtask bench [NAME...]`.

use std::path::Path;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.split_first() {
        Some((task, names)) if task == "bench" => bench(names),
        _ => Err("usage: cargo xtask bench [NAME...]\nRuns the benchmarks whose names contain a NAME, or all of them."
            .into()),
    };
    result.map(|()| ExitCode::SUCCESS).unwrap_or_else(|problem| {
        eprintln!("{problem}");
        ExitCode::FAILURE
    })
}

/// Builds the benchmarks and their peers, and runs them on a virtual display with Mesa's software drivers.
fn bench(names: &[String]) -> Result<(), String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let target = std::env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), Into::into);
    let mut build = Command::new(env!("CARGO"));
    build
        .args(["build", "--release", "--manifest-path"])
        .arg(root.join("bench/Cargo.toml"))
        .arg("--target-dir")
        .arg(&target);
    run(&mut build)?;

    let mut compare = Command::new("xvfb-run");
    compare.args(["-a", "-s", "-screen 0 1920x1080x24"]).arg(target.join("release/compare")).args(names);
    run(compare.env("RAYON_NUM_THREADS", "1").env_remove("WAYLAND_DISPLAY"))
}

fn run(command: &mut Command) -> Result<(), String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command
        .status()
        .map_err(|cause| format!("can't run {program}: {cause}; docs/performance.md lists what is needed"))?;
    if status.success() { Ok(()) } else { Err(format!("{program} failed: {status}")) }
}
