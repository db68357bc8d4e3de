//! Building a game of one sprite, with only the features that it needs. `cargo xtask bench` has done the clean builds.

use std::process::Command;

use crate::programs::{folder, output, path, target};
use crate::{Table, take_turns, time};

/// Each side's package, program and source.
const SIDES: [[&str; 3]; 2] =
    [["hello", "hello_dacapo", "src/main.rs"], ["bevy", "hello_bevy", "src/bin/hello_bevy.rs"]];

pub fn run(table: &mut Table) {
    let mut row = |name, case, measure: &dyn Fn() -> [f64; 2]| {
        if table.wants(name) {
            let [ours, theirs] = measure();
            table.row(name, case, ours, &[("Bevy", theirs)], true);
        }
    };
    row("clean_build", "release, in CPU seconds", &|| {
        let note =
            |package| std::fs::read_to_string(target().join("alone").join(package).join("seconds")).ok()?.parse().ok();
        SIDES.map(|[package, ..]| note(package).expect("its build was timed"))
    });
    row("binary", "stripped, in MB", &|| {
        let stripped = tempfile::NamedTempFile::new().expect("there is a folder for temporary files");
        SIDES.map(|[_, program, _]| {
            output(Command::new("strip").arg(path(program)).arg("-o").arg(stripped.path()));
            stripped.path().metadata().expect("it was written").len() as f64 / 1e6
        })
    });
    row("rebuild", "debug, after saving its source", &|| {
        let [ours, theirs] = SIDES.map(|side| move || rebuild(side));
        _ = (ours(), theirs());
        take_turns(5, [&mut { ours }, &mut { theirs }])
    });
}

fn rebuild([package, program, source]: [&str; 3]) -> f64 {
    let (package, built) = (folder().join(package), target().join("alone").join(package));
    let saved =
        std::fs::File::open(package.join(source)).and_then(|file| file.set_modified(std::time::SystemTime::now()));
    saved.expect("the source is there");
    time(|| {
        _ = output(
            Command::new("cargo").args(["build", "--bin", program, "--target-dir"]).arg(built).current_dir(package),
        )
    })
}
