//! Engines in a window.
//!
//! An engine's own CPU time is taken on a driver that does no drawing, which leaves what a real GPU would leave. Dacapo
//! talks OpenGL to Mesa's no-op back end. macroquad can crash that, so its draw calls are stubbed and rasterising is switched
//! off instead. ggez and Bevy can't open it, and talk Vulkan with rasterising off.

use std::path::Path;
use std::process::Command;

use dacapo::Picture;
use dacapo_bench::{HEIGHT, WIDTH};

use crate::programs::{output, program, stopwatch};
use crate::{Table, assert_same_picture, take_turns};

/// What is drawn, and for how many timed frames.
#[derive(Clone, Copy)]
struct Job<'a> {
    home: &'a Path,
    scene: &'a str,
    count: usize,
    frames: u64,
}

impl Job<'_> {
    fn of(self, name: &str, flags: &str) -> Command {
        let mut command = program(name, self.home, flags);
        command.env("SCENE", self.scene).env("SPRITES", self.count.to_string()).env("FRAMES", self.frames.to_string());
        command
    }

    fn dacapo(self, name: &str, flags: &str) -> Command {
        let ticks = (self.frames / 4 + self.frames).max(1);
        self.of(name, &format!("--uncapped --size {WIDTH}x{HEIGHT} --ticks {ticks} {flags}"))
    }

    /// With its default batch, or the largest that its 16-bit indexes allow.
    fn macroquad(self, is_large: bool) -> Command {
        let mut command = self.of("sprites_macroquad", "");
        command.env("BATCH", if is_large { "16000" } else { "833" });
        command
    }

    fn check_pictures(self) {
        let (job, path) = (Self { count: 300, frames: 0, ..self }, self.home.join("shot.png"));
        let picture = |command: &mut Command| {
            output(command.env("SHOT", &path));
            let file = std::fs::read(&path).and_then(|file| std::fs::remove_file(&path).map(|()| file));
            Picture::decode(&file.expect("it was written")).expect("it is a PNG")
        };
        let ours = picture(job.dacapo("sprites_dacapo", "--renderer gpu --screenshot").arg(&path));
        let job = Self { frames: 100, ..job };
        let peers = [
            ("macroquad", job.macroquad(false)),
            ("ggez", job.of("sprites_ggez", "")),
            ("Bevy", job.of("sprites_bevy", "")),
        ];
        peers.into_iter().for_each(|(name, mut peer)| assert_same_picture(name, &ours, picture(&mut peer).pixels()));
    }
}

pub fn run(table: &mut Table) {
    let home = tempfile::tempdir().expect("there is a folder for temporary files");
    let job = |scene, count| Job { home: home.path(), scene, count, frames: 130 };
    for name in ["sprites", "sprites_mixed"].into_iter().filter(|name| table.wants(name)).collect::<Vec<_>>() {
        job(name, 0).check_pictures();
        [0, 1000, 10_000, 100_000]
            .into_iter()
            .skip(usize::from(name != "sprites"))
            .for_each(|count| cpu_time(table, name, job(name, count)));
    }
    if table.wants("particles") {
        [1000, 100_000].into_iter().for_each(|count| cpu_time(table, "particles", job("particles", count)));
    }
    if table.wants("frames_no_gpu") {
        job("sprites", 0).check_pictures();
        [0, 1000, 10_000].into_iter().for_each(|count| whole_frames(table, job("sprites", count)));
    }
    for count in [10, 100, 1000].into_iter().filter(|_| table.wants("lights")).collect::<Vec<_>>() {
        let [ours] =
            take_turns(3, [&mut || stopwatch(&mut job("", count).dacapo("lights_dacapo", "--renderer cpu"))[1]]);
        table.row("lights", &format!("a frame with {count}"), ours, &[], false);
    }
    if table.wants("swarm") {
        // By the timed frames the wave has filled the field, and has got to the player.
        let job = Job { frames: 2400, ..job("", 0) };
        let flags = "--renderer cpu --bot --no-menus --seed 1 --option minute=9";
        let [ours] = take_turns(3, [&mut || stopwatch(&mut job.dacapo("survivor_timed", flags))[1]]);
        table.row("swarm", "a frame of Survivor with 10,000 foes", ours, &[], false);
    }
}

fn cpu_time(table: &mut Table, name: &'static str, job: Job) {
    let idle = |mut command: Command| stopwatch(command.env("GALLIUM_NOOP", "1").env("WGPU_BACKEND", "gl"))[0];
    let blind = |mut command: Command| stopwatch(command.env("LP_NO_RAST", "1"))[0];
    let others = |time: &dyn Fn() -> f64| if name == "particles" { f64::INFINITY } else { time() };
    let [ours, small, large, ggez, bevy] = take_turns(
        3,
        [
            &mut || idle(job.dacapo("sprites_dacapo", "--renderer gpu")),
            &mut || blind(job.macroquad(false)),
            &mut || blind(job.macroquad(true)),
            &mut || others(&|| blind(job.of("sprites_ggez", ""))),
            &mut || others(&|| blind(Job { frames: 20, ..job }.of("sprites_bevy", ""))),
        ],
    );
    let peers = [("macroquad", small.min(large)), ("ggez", ggez), ("Bevy", bevy)];
    table.row(name, &format!("{} moving", job.count), ours, &peers, job.count == 100_000);
}

/// Each engine as it comes, on a computer with no GPU.
fn whole_frames(table: &mut Table, job: Job) {
    let (time, brief) = (|mut command: Command| stopwatch(&mut command)[1], Job { frames: 40, ..job });
    let [ours, macroquad, ggez, bevy] = take_turns(
        3,
        [
            &mut || time(Job { frames: 400, ..job }.dacapo("sprites_dacapo", "")),
            &mut || time(brief.macroquad(true)),
            &mut || time(brief.of("sprites_ggez", "")),
            &mut || time(brief.of("sprites_bevy", "")),
        ],
    );
    let peers = [("macroquad", macroquad), ("ggez", ggez), ("Bevy", bevy)];
    table.row("frames_no_gpu", &format!("a frame of {}", job.count), ours, &peers, job.count == 10_000);
}
