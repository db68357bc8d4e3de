//! Building for other machines.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Result, cargo, chosen, command, io, output, root, run};

const PORTS: [(&str, &str); 4] = [
    ("android", "aarch64-linux-android"),
    ("ios", "aarch64-apple-ios"),
    ("macos", "aarch64-apple-darwin"),
    ("windows", "x86_64-pc-windows-gnu"),
];

/// Cargo for a target. Where rustup can't get its standard library, that is built from the `rust-src` component.
pub fn cargo_for(target: &str, arguments: &str) -> Result<Command> {
    let library = output(command("rustc", "--print target-libdir --target").arg(target))?;
    let install = || {
        command("rustup", "target add").arg(target).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
    };
    let mut cargo = cargo(arguments);
    cargo.args(["--locked", "--target", target]);
    if !Path::new(library.trim()).is_dir() && !install() {
        cargo.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
    }
    Ok(cargo)
}

pub fn check_ports(names: &[String]) -> Result {
    let manifest = root().join("crates/dacapo/Cargo.toml");
    let manifest = io(&manifest, std::fs::read_to_string(&manifest))?;
    let features =
        manifest.lines().skip_while(|line| *line != "[features]").skip(1).map_while(|line| line.split_once(" = "));
    for feature in [""].into_iter().chain(features.map(|(name, _)| name)).filter(|_| names.is_empty()) {
        run(cargo("clippy --locked --package dacapo --no-default-features --features")
            .args([feature, "--", "-D", "warnings"]))?;
    }
    chosen(&PORTS, names)?
        .into_iter()
        .try_for_each(|(_, target)| run(&mut cargo_for(target, "check --package jumper")?))
}
