//! Runs each benchmark beside its peers, in turns, and prints a table. Arguments choose rows by name.

mod assets;
mod curves;
mod kit;
mod mixer;
mod music;
mod physics;
mod pixman;
mod raster;
mod timeline;
mod vello;
mod windowed;
mod world;

use std::collections::BTreeMap;

use dacapo::Picture;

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

    /// Times are in milliseconds. Only a row that `counts` goes into the last line.
    fn row(&mut self, name: &'static str, case: &str, ours: f64, peers: &[(&str, f64)], counts: bool) {
        let Some((peer, theirs)) = peers.iter().min_by(|a, b| a.1.total_cmp(&b.1)) else {
            return println!("| {name} | {case} | {ours:.3} | | | |");
        };
        let ratio = (theirs / ours * 100.0).round() / 100.0;
        println!("| {name} | {case} | {ours:.3} | {peer} | {theirs:.3} | {ratio:.1} |");
        if counts {
            self.ratios.entry(name).and_modify(|worst| *worst = worst.min(ratio)).or_insert(ratio);
        }
    }
}

/// Runs the contenders in turns, so that a noisy moment hurts them alike, and gives each one's median.
fn take_turns<const N: usize>(rounds: usize, mut contenders: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let times: Vec<[f64; N]> = (0..rounds).map(|_| contenders.each_mut().map(|run| run())).collect();
    std::array::from_fn(|contender| {
        let mut times: Vec<f64> = times.iter().map(|round| round[contender]).collect();
        times.sort_by(f64::total_cmp);
        times[rounds / 2]
    })
}

fn time(work: impl FnOnce()) -> f64 {
    let start = std::time::Instant::now();
    work();
    dacapo_bench::milliseconds(start.elapsed())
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
        "| benchmark | case | Dacapo, ms | fastest peer | its ms | times faster |\n| --- | --- | --- | --- | --- | --- |"
    );
    windowed::run(&mut table);
    windowed::lights(&mut table);
    raster::run(&mut table);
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
