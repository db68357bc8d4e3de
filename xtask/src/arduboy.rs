//! Voidrun's firmware: built, and held to the desktop's game in a simulator.

use crate::{Result, cargo, command, io, output, root, run, target};

pub fn test() -> Result {
    let (folder, out) = (root().join("games/voidrun/arduboy"), target().join("arduboy"));
    io(&out, std::fs::create_dir_all(&out))?;
    // Building `core` for the chip is unstable.
    for arguments in ["clippy --locked --release -- -D warnings", "build --locked --release"] {
        run(cargo(arguments).current_dir(&folder).env("RUSTC_BOOTSTRAP", "1").env("CARGO_TARGET_DIR", target()))?;
    }
    let (elf, hex, trace) =
        (target().join("avr-none/release/voidrun-arduboy.elf"), out.join("voidrun.hex"), out.join("voidrun.trace"));
    run(command("avr-objcopy", "-O ihex -j .text -j .data").arg(&elf).arg(&hex))?;
    eprintln!("{} is ready to flash", hex.display());
    let sizes = output(command("avr-size", "").arg(&elf))?;
    // After the headings come the sizes of the code, the data and the zeroed data.
    let statics: u32 = sizes.split_whitespace().filter_map(|word| word.parse::<u32>().ok()).skip(1).take(2).sum();

    run(&mut cargo("build --locked --workspace --example trace"))?;
    run(command(target().join("debug/examples/trace"), "").arg(&trace))?;
    run(cargo("clippy --locked --manifest-path simulator/Cargo.toml --target-dir")
        .arg(target())
        .args(["--", "-Dwarnings"]))?;
    let mut simulator = cargo("run --locked --manifest-path simulator/Cargo.toml --target-dir");
    run(simulator.arg(target()).arg("--").args([hex, trace]).arg(statics.to_string()))
}
