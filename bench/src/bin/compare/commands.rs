//! The ways in that aren't the API: a game's flags, the `dacapo` command and the browser, each at two sizes ten times apart.

use std::process::Command;

use dacapo::Random;

use crate::programs::{folder, output, program, target};
use crate::{Table, take_turns, time};

pub fn run(table: &mut Table) {
    if table.wants("flags") {
        [1000, 10_000].into_iter().for_each(|count| flags(table, count));
    }
    if table.wants("command") {
        [560, 5600].into_iter().for_each(|count| command(table, count));
    }
    if table.wants("browser") {
        let mut node = Command::new("node");
        node.arg(folder().join("../tests/browser/timing.js")).env("GAMES", target().join("pages"));
        table.rows("browser", "Chromium", &output(&mut node));
    }
}

fn flags(table: &mut Table, count: u32) {
    let home = tempfile::tempdir().expect("there is a folder for temporary files");
    let all =
        ["", "--record run", "--replay run", "--verify", "--screenshot end.png", "--gif run.gif", "--audio run.wav"];
    for flag in all {
        let mut game = program("sprites_dacapo", home.path(), &format!("--headless --ticks 600 {flag}"));
        game.env("SPRITES", count.to_string()).current_dir(home.path());
        let [ours] = take_turns(3, [&mut || time(|| _ = output(&mut game))]);
        table.row("flags", &format!("{count} sprites: --headless --ticks 600 {flag}"), ours, &[], false);
    }
}

fn command(table: &mut Table, count: u32) {
    let (home, mut random) = (tempfile::tempdir().expect("there is a folder for temporary files"), Random::new(3));
    let assets = home.path().join("assets");
    let save =
        |number| std::fs::write(assets.join(format!("{number}x.png")), crate::assets::sprite(&mut random).to_png());
    std::fs::create_dir(&assets).and_then(|()| (0..count).try_for_each(save)).expect("the folder takes files");
    for words in ["check assets", "pack assets --out packed", "preview assets/0x.png --out one.png"] {
        let mut dacapo = Command::new(target().join("debug/dacapo"));
        dacapo.args(words.split(' ')).current_dir(home.path()).env_remove("RAYON_NUM_THREADS");
        let [ours] = take_turns(5, [&mut || time(|| _ = output(&mut dacapo))]);
        table.row("command", &format!("{count} PNGs: dacapo {words}"), ours, &[], false);
    }
}
