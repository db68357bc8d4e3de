//! What a planet holds on to.

use dacapo::prelude::*;
use tether::mission::Mission;

#[test]
fn loading_and_leaving_a_planet_a_thousand_times_leaves_the_heap_as_it_was() {
    // A bare world has no recording, which is meant to grow.
    let mut world = World::clone(&tether::game().test());
    let mut input = Input::NONE;
    input.players[0] = Controls::NONE.with(tether::FIRE).with(tether::THRUST);
    let mut visit = |visits: std::ops::Range<u32>| {
        for visit in visits {
            world.value_mut::<Mission>().number = (visit % 6) as u8 + 1;
            world.restart("mission");
            (0..40).for_each(|_| world.tick(&input));
        }
    };
    let [early, late] = [0..60, 60..1062].map(|visits| allocation_counter::measure(|| visit(visits)).bytes_current);
    assert!(early > 0 && late < 4096, "{early} bytes, and then {late} more");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_largest_planet_plays_in_a_window_in_15_megabytes_of_anonymous_memory() {
    let watch = r#""$@" & while grep RssAnon /proc/$!/status 2>/dev/null; do sleep 0.05; done; wait $!"#;
    let mut game = std::process::Command::new("xvfb-run");
    game.args(["-a", "sh", "-c", watch, "sh", env!("CARGO_BIN_EXE_tether")]).env_remove("WAYLAND_DISPLAY");
    let output = game
        .args("--bot --no-menus --option mission=6 --renderer cpu --uncapped --ticks 1500".split(' '))
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    let samples = printed
        .lines()
        .filter_map(|line| line.strip_prefix("RssAnon:")?.trim_end_matches("kB").trim().parse::<u64>().ok());
    let most = samples.max().unwrap_or(0) * 1024;
    assert!(output.status.success() && (1_000_000..=15_000_000).contains(&most), "{most} bytes");
}
