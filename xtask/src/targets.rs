//! One recording of each game, replayed on every target.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cross::cargo_for;
use crate::{Result, browser, cargo, chosen, command, dacapo, io, output, root, run, target};

/// A minute: the splash, the title, and then the game.
const TICKS: &str = "3600";

/// Gives, for each game, the command that plays `GAME.replay` in a folder and writes its last frame there.
type Target = fn(&[String], &Path) -> Result<Vec<Command>>;

const TARGETS: [(&str, Target); 4] =
    [("x86_64-linux", native), ("aarch64-linux", arm), ("windows", windows), ("browser", web)];

pub fn compare(names: &[String]) -> Result {
    let (folder, scratch) = (root().join("games"), target().join("targets"));
    let mut games: Vec<String> =
        io(&folder, folder.read_dir())?.flatten().map(|game| game.file_name().to_string_lossy().into()).collect();
    games.sort();
    io(&scratch, std::fs::create_dir_all(&scratch))?;

    let (mut hashes, mut faults) = (BTreeMap::<_, BTreeMap<_, _>>::new(), Vec::new());
    let mut firsts = Vec::new();
    for (game, program) in games.iter().zip(build(&games, cargo("build --locked"), "")?) {
        let mut record = command(
            program,
            &format!("--headless --bot --seed 1 --ticks {TICKS} --record {game}.replay --screenshot {game}.png"),
        );
        firsts.push(play(record.current_dir(&scratch), &scratch, game, "recorded")?);
    }
    for (name, commands) in chosen(&TARGETS, names)? {
        for ((game, first), mut replay) in games.iter().zip(&firsts).zip(commands(&games, &scratch)?) {
            let (hash, picture) = play(&mut replay, &scratch, game, name)?;
            faults.extend((hash != first.0).then(|| format!("{game} ends with another hash on {name}")));
            faults.extend(
                (picture != first.1)
                    .then(|| format!("{game}'s last frame differs on {name}; see {}", scratch.display())),
            );
            hashes.entry(game).or_default().insert(name, hash);
        }
    }
    println!("{}", serde_json::json!(hashes));
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
}

/// The hash that a game ends with, and its last frame.
fn play(command: &mut Command, scratch: &Path, game: &str, target: &str) -> Result<(String, Vec<u8>)> {
    let printed = output(command)?;
    let summary: serde_json::Value = serde_json::from_str(printed.lines().last().unwrap_or_default())
        .map_err(|cause| format!("{game} on {target}: {cause}"))?;
    let (shot, kept) = (scratch.join(format!("{game}.png")), scratch.join(format!("{game}-{target}.png")));
    let picture = io(&shot, std::fs::rename(&shot, &kept).and_then(|()| std::fs::read(&kept)))?;
    Ok((summary["hash"].as_str().ok_or(format!("{game} printed no hash on {target}"))?.into(), picture))
}

/// Builds the games with no sound device, pads or GPU, whose libraries an emulated machine lacks.
fn build(games: &[String], mut cargo: Command, triple: &str) -> Result<Vec<PathBuf>> {
    run(cargo.args(["--release", "--no-default-features"]).args(games.iter().map(|game| format!("--package={game}"))))?;
    Ok(games.iter().map(|game| target().join(triple).join("release").join(game)).collect())
}

fn replays(
    games: &[String],
    scratch: &Path,
    programs: Vec<PathBuf>,
    start: impl Fn(PathBuf) -> Command,
) -> Vec<Command> {
    let replay = |(game, program)| {
        let mut replay = start(program);
        replay
            .args(["--headless", "--replay", &format!("{game}.replay"), "--screenshot", &format!("{game}.png")])
            .current_dir(scratch);
        replay
    };
    games.iter().zip(programs).map(replay).collect()
}

fn native(games: &[String], scratch: &Path) -> Result<Vec<Command>> {
    Ok(replays(games, scratch, build(games, cargo("build --locked"), "")?, Command::new))
}

fn arm(games: &[String], scratch: &Path) -> Result<Vec<Command>> {
    const TRIPLE: &str = "aarch64-unknown-linux-gnu";
    let mut cargo = cargo_for(TRIPLE, "build")?;
    cargo.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    Ok(replays(games, scratch, build(games, cargo, TRIPLE)?, |program| {
        let mut qemu = command("qemu-aarch64", "-L /usr/aarch64-linux-gnu");
        qemu.arg(program);
        qemu
    }))
}

fn windows(games: &[String], scratch: &Path) -> Result<Vec<Command>> {
    const TRIPLE: &str = "x86_64-pc-windows-gnu";
    let programs = build(games, cargo_for(TRIPLE, "build")?, TRIPLE)?;
    let stand_in = target().join(TRIPLE).join("release/bcryptprimitives.dll");
    run(command("x86_64-w64-mingw32-gcc", "-shared xtask/bcryptprimitives.c -ladvapi32 -o").arg(stand_in))?;
    Ok(replays(games, scratch, programs, |program| {
        let mut wine = Command::new("wine");
        wine.arg(program.with_extension("exe")).env("WINEDEBUG", "-all").env("WINEPREFIX", scratch.join("wine"));
        wine
    }))
}

fn web(games: &[String], scratch: &Path) -> Result<Vec<Command>> {
    let dacapo = dacapo()?;
    let replay = |game: &String| {
        let (folder, name) = (browser::build(&dacapo, game, &format!("{game}-quick"), true)?, format!("{game}.replay"));
        io(&folder, std::fs::copy(scratch.join(&name), folder.join(&name)))?;
        let mut node = browser::script("node", "replay.js")?;
        node.arg(folder).arg(name).arg(scratch.join(format!("{game}.png")));
        Ok(node)
    };
    games.iter().map(replay).collect()
}
