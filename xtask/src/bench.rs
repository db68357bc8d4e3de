//! Building the benchmarks and their peers, and running them on a virtual display with Mesa's software drivers.

use std::process::Command;

use crate::{Result, browser, cargo, dacapo, io, run, target};

/// The benchmarks that need Bevy or ggez.
const WITH_PEERS: [&str; 6] = ["sprites", "sprites_mixed", "frames_no_gpu", "rebuild", "clean_build", "binary"];

pub fn compare(names: &[String]) -> Result {
    let wants =
        |all: &[&str]| names.is_empty() || all.iter().any(|name| names.iter().any(|wanted| name.contains(wanted)));
    if wants(&WITH_PEERS) {
        build_alone("bevy", "hello_bevy", false)?;
        for peer in ["bevy", "ggez"] {
            run(&mut alone(peer))?;
        }
    }
    if wants(&["first_frame", "memory", "rebuild", "clean_build", "binary"]) {
        build_alone("hello", "hello_dacapo", wants(&["clean_build"]))?;
    }
    if wants(&["command", "browser"]) {
        let dacapo = dacapo()?;
        if wants(&["browser"]) {
            browser::install()?;
            browser::build(&dacapo, "jumper", "jumper", false)?;
            browser::build(&dacapo, "dacapo-trials", "trial", true)?;
        }
    }
    run(cargo("build --release --manifest-path bench/Cargo.toml --target-dir").arg(target()))?;
    let mut compare = Command::new("xvfb-run");
    compare.args(["-a", "-s", "-screen 0 1920x1080x24 -noreset"]).arg(target().join("release/compare")).args(names);
    run(compare.env("RAYON_NUM_THREADS", "1").env_remove("WAYLAND_DISPLAY"))
}

fn alone(package: &str) -> Command {
    let mut build = cargo(&format!("build --release --manifest-path bench/{package}/Cargo.toml --target-dir"));
    build.arg(target().join("alone").join(package));
    build
}

/// Builds a program in a folder of its own. If that was empty, or is emptied `afresh`, the CPU seconds are noted there.
fn build_alone(package: &str, program: &str, afresh: bool) -> Result {
    let folder = target().join("alone").join(package);
    let (note, release) = (folder.join("seconds"), folder.join("release"));
    let is_timed = afresh || !note.exists();
    if is_timed && release.exists() {
        io(&release, std::fs::remove_dir_all(&release))?;
    }
    let before = childrens_seconds()?;
    run(alone(package).args(["--bin", program]))?;
    if is_timed { io(&note, std::fs::write(&note, (childrens_seconds()? - before).to_string())) } else { Ok(()) }
}

/// The CPU time of the programs that this one has waited for.
fn childrens_seconds() -> Result<f64> {
    let path = std::path::Path::new("/proc/self/stat");
    let stat = io(path, std::fs::read_to_string(path))?;
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    Ok(fields.skip(13).take(2).filter_map(|hundredths| hundredths.parse::<f64>().ok()).sum::<f64>() / 100.0)
}
