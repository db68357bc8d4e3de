//! Runs each benchmark beside its peers, in turns, and prints a table. Arguments choose rows by name.

mod assets;
mod builds;
mod commands;
mod curves;
mod games;
mod gpu;
mod importers;
mod kit;
mod mixer;
mod music;
mod physics;
mod pixman;
mod programs;
mod raster;
mod scenes;
mod sdl;
mod skia;
mod soak;
mod stage;
mod startup;
mod timeline;
mod vello;
mod windowed;
mod world;

use std::collections::BTreeMap;

use dacapo::Picture;
use dacapo_bench::{take_turns, time};

/// The rows so far.
struct Table {
    wanted: Vec<String>,
    /// For each benchmark, how many times faster we are than the best peer, in its worst row.
    ratios: BTreeMap<&'static str, f64>,
}

impl Table {
    fn wants(&self, name: &str) -> bool {
        self.wanted.is_empty() || self.wanted.iter().any(|wanted| name.contains(wanted))
    }

    /// A row for each line that a program has printed: a figure, and what it is of.
    fn rows(&mut self, name: &'static str, subject: &str, printed: &str) {
        for (figure, case) in printed.lines().filter_map(|line| line.split_once(' ')) {
            self.row(name, &format!("{subject}: {case}"), figure.parse().expect("it is a number"), &[], false);
        }
    }

    /// Figures are milliseconds unless the case says otherwise, and a peer that can't do the work has an infinite one.
    /// Only a row that `counts` goes into the last line.
    fn row(&mut self, name: &'static str, case: &str, ours: f64, peers: &[(&str, f64)], counts: bool) {
        let mut peers: Vec<_> = peers.iter().filter(|(_, theirs)| theirs.is_finite()).collect();
        peers.sort_by(|one, other| one.1.total_cmp(&other.1));
        let Some(((peer, theirs), others)) = peers.split_first() else {
            return println!("| {name} | {case} | {ours:.3} | | | | |");
        };
        let ratio = (theirs / ours * 100.0).round() / 100.0;
        let others: Vec<_> = others.iter().map(|(peer, theirs)| format!("{peer} {theirs:.3}")).collect();
        println!("| {name} | {case} | {ours:.3} | {peer} | {theirs:.3} | {ratio:.1} | {} |", others.join(", "));
        if counts {
            self.ratios.entry(name).and_modify(|worst| *worst = worst.min(ratio)).or_insert(ratio);
        }
    }
}

/// Stops the benchmark unless a peer has drawn what we have, give or take edges and rounding.
fn assert_same_picture(peer: &str, ours: &Picture, theirs: &[u32]) {
    let channels = |pixels: &[u32]| pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect::<Vec<_>>();
    let total: f64 = channels(ours.pixels())
        .iter()
        .zip(channels(theirs))
        .map(|(ours, theirs)| f64::from(ours.abs_diff(theirs)))
        .sum();
    let mean = total / (theirs.len() * 3) as f64;
    assert!(
        theirs.len() == ours.pixels().len() && mean < 2.5,
        "{peer} draws another picture: channels differ by {mean:.2} on average"
    );
}

fn main() {
    let mut table = Table { wanted: std::env::args().skip(1).collect(), ratios: BTreeMap::new() };
    println!(
        "| benchmark | case | Dacapo | best peer | its figure | times better | other peers |\n| --- | --- | --- | --- | --- | --- | --- |"
    );
    windowed::run(&mut table);
    raster::run(&mut table);
    startup::run(&mut table);
    builds::run(&mut table);
    gpu::run(&mut table);
    games::run(&mut table);
    soak::run(&mut table);
    commands::run(&mut table);
    scenes::run(&mut table);
    importers::run(&mut table);
    world::run(&mut table);
    assets::run(&mut table);
    mixer::run(&mut table);
    kit::run(&mut table);
    physics::run(&mut table);
    curves::run(&mut table);
    music::run(&mut table);
    timeline::run(&mut table);
    println!("{}", serde_json::json!(table.ratios));
}
