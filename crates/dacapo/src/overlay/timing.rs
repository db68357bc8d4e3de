//! Where the last few seconds' frames spent their time.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dacapo_core::draw::DrawList;
use dacapo_core::probe::Probe;
use web_time::Instant;

/// Amounts, by name.
pub(super) type Shares = Vec<(&'static str, f32)>;

/// The stages of a frame, but for its ticks.
pub(super) enum Stage {
    Drawing,
    Rendering,
    Overlay,
}

#[derive(Default)]
pub(super) struct Frame {
    /// Milliseconds in each stage; and within the ticks, in each type of behavior and each part.
    pub stages: Shares,
    pub types: Shares,
    pub calls: Shares,
    pub shapes: Shares,
}

#[derive(Default)]
struct Stopwatch {
    last: Option<Instant>,
    laps: Shares,
}

impl Stopwatch {
    fn lap(&mut self, who: &'static str) {
        let now = Instant::now();
        let time = self.last.replace(now).map_or(0.0, |last| (now - last).as_secs_f32() * 1e3);
        match self.laps.iter_mut().find(|(other, _)| *other == who) {
            Some((_, total)) => *total += time,
            None => self.laps.push((who, time)),
        }
    }
}

#[derive(Default)]
pub(super) struct Timing {
    pub frames: VecDeque<Frame>,
    frame: Frame,
    stages: Stopwatch,
    /// Whether a tick is being timed, and its laps.
    types: Arc<(AtomicBool, Mutex<Stopwatch>)>,
}

fn lock(stopwatch: &Mutex<Stopwatch>) -> MutexGuard<'_, Stopwatch> {
    stopwatch.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Timing {
    pub const FRAMES: usize = 120;

    pub fn probe(&self) -> Probe {
        let types = self.types.clone();
        Probe::new(move |who| {
            if types.0.load(Relaxed) {
                lock(&types.1).lap(who);
            }
        })
    }

    pub fn tick<T>(&mut self, timed: bool, tick: impl FnOnce() -> T) -> T {
        if !timed {
            return tick();
        }
        self.start();
        lock(&self.types.1).last = self.stages.last;
        self.types.0.store(true, Relaxed);
        let ticked = tick();
        self.types.0.store(false, Relaxed);
        lock(&self.types.1).lap(Probe::ENGINE);
        self.stages.lap("ticks and sound");
        ticked
    }

    pub fn start(&mut self) {
        self.stages.last = Some(Instant::now());
    }

    pub fn end(&mut self, stage: Stage) {
        self.stages.lap(["draw list", "rendering and waiting", "overlay"][stage as usize]);
    }

    pub fn count(&mut self, list: &DrawList) {
        self.frame.calls = vec![("draw calls", list.batches.len() as f32)];
        self.frame.shapes = vec![("quads", list.quads.len() as f32), ("triangles", (list.vertices.len() / 3) as f32)];
    }

    pub fn end_frame(&mut self) {
        let (stages, types) = (std::mem::take(&mut self.stages.laps), std::mem::take(&mut lock(&self.types.1).laps));
        self.frames.push_back(Frame { stages, types, ..std::mem::take(&mut self.frame) });
        if self.frames.len() > Self::FRAMES {
            self.frames.pop_front();
        }
    }
}
