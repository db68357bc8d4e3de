//! The engine's own CPU time a frame, in a window, on a driver that does no drawing.
//!
//! That leaves what a real GPU would leave. Both engines talk OpenGL to Mesa. Ours goes to its no-op back end;
//! macroquad can crash that, so its draw calls are stubbed and rasterising is switched off instead.

use std::process::Command;

use dacapo::Picture;
use dacapo_bench::{HEIGHT, TIMED, WARM_UP, WIDTH};

use crate::{Table, assert_same_picture, take_turns};

pub fn run(table: &mut Table) {
    if !table.wants("sprites") && !table.wants("particles") {
        return;
    }
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    let dacapo = |count, ticks: u64| {
        let mut command = program("sprites_dacapo", count);
        command.args([
            "--renderer",
            "gpu",
            "--uncapped",
            "--size",
            &format!("{WIDTH}x{HEIGHT}"),
            "--ticks",
            &ticks.to_string(),
        ]);
        command.arg("--data-dir").arg(folder.path()).env("WGPU_BACKEND", "gl");
        command
    };
    let macroquad = |count, batch: &str| {
        let mut command = program("sprites_macroquad", count);
        command.env("BATCH", batch);
        command
    };

    let [ours, theirs] = ["ours.png", "theirs.png"].map(|name| folder.path().join(name));
    output(dacapo(1000, 1).arg("--screenshot").arg(&ours));
    output(macroquad(1000, "833").arg(&theirs));
    let [ours, theirs] =
        [ours, theirs].map(|path| Picture::decode(&std::fs::read(path).expect("it was written")).expect("it is a PNG"));
    assert_same_picture("macroquad", &ours, theirs.pixels());

    let cases = [0, 1000, 10_000, 100_000].map(|count| ("sprites", count)).into_iter();
    for (name, count) in cases.chain([1000, 100_000].map(|count| ("particles", count))) {
        if !table.wants(name) {
            continue;
        }
        let time = |mut command: Command, switch: &str| -> f64 {
            first_number(command.env(switch, "1").envs((name == "particles").then_some(("PARTICLES", "1"))))
        };
        // macroquad's default batch, and the largest that its 16-bit indexes allow.
        let [ours, small, large] = take_turns(
            5,
            [
                &mut || time(dacapo(count, WARM_UP + TIMED), "GALLIUM_NOOP"),
                &mut || time(macroquad(count, "833"), "LP_NO_RAST"),
                &mut || time(macroquad(count, "16000"), "LP_NO_RAST"),
            ],
        );
        table.row(name, &format!("{count} moving"), ours, &[("macroquad", small.min(large))], count == 100_000);
    }
}

/// Whole frames of a lit scene on the CPU renderer, with every core.
pub fn lights(table: &mut Table) {
    let folder = tempfile::tempdir().expect("there is a folder for temporary files");
    for count in [10, 100, 1000].into_iter().filter(|_| table.wants("lights")).collect::<Vec<_>>() {
        let frame = &mut || {
            let mut command = program("lights_dacapo", count);
            command.args(
                format!("--renderer cpu --uncapped --size {WIDTH}x{HEIGHT} --ticks {}", WARM_UP + TIMED).split(' '),
            );
            first_number(command.arg("--data-dir").arg(folder.path()).env_remove("RAYON_NUM_THREADS"))
        };
        table.row("lights", &format!("a frame with {count}"), take_turns(3, [frame])[0], &[], false);
    }
}

fn first_number(command: &mut Command) -> f64 {
    output(command).lines().next().and_then(|line| line.parse().ok()).expect("it prints its time first")
}

fn program(name: &str, sprites: usize) -> Command {
    let mut command = Command::new(std::env::current_exe().expect("this program has a path").with_file_name(name));
    command.env("SPRITES", sprites.to_string());
    command
}

fn output(command: &mut Command) -> String {
    let output = command.output().expect("the engines' programs are built");
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}
