//! Whole frames on a real GPU, with no window. With only a software driver there are no rows.

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};
use dacapo_bench::{HEIGHT, Scene, WIDTH};
use dacapo_render::GpuRenderer;

use crate::stage::Stage;
use crate::{Table, assert_same_picture, take_turns, time};

pub fn run(table: &mut Table) {
    const FRAMES: u32 = 20;
    let gpu = table.wants("offscreen").then(|| pollster::block_on(GpuRenderer::offscreen()).ok()).flatten();
    let Some((device, mut gpu)) = gpu.and_then(|gpu| Some((gpu.hardware()?, gpu))) else { return };
    let (mut stage, mut picture) = (Stage::new(), Picture::new(uvec2(WIDTH, HEIGHT)).expect("it is small"));
    for (name, scene) in [("moving", Scene::Plain), ("mixed", Scene::Mixed)] {
        for count in [1000, 10_000, 100_000, 1_000_000] {
            let sprites = dacapo_bench::scatter(count);
            let mut test = dacapo_bench::game(move |world| dacapo_bench::fill(world, scene, &sprites)).test();
            // Each frame is waited for and read back, so the two processors never work at once, as they would in a window.
            let mut frame = || {
                stage
                    .paint(test.run(1), |list, pages| gpu.capture(list, pages, picture.pixels_mut()).expect("it draws"))
            };
            let [ours] = take_turns(5, [&mut || time(|| (0..FRAMES).for_each(|_| frame())) / f64::from(FRAMES)]);
            assert_same_picture("the CPU renderer", &picture, test.picture_with(Shot::default()).pixels());
            table.row("offscreen", &format!("a tick and a frame of {count} {name}, on {device}"), ours, &[], false);
        }
    }
}
