//! The overlay, in the real window.

use dacapo::{Color, Picture};

use crate::desktop::{Desktop, eventually};
use crate::summary;

const PANEL: Color = Color::hex(0x1b1b1b);
const CHOSEN: Color = Color::hex(0x005c80);

/// Places in a window of 1000 x 600, with the overlay open.
const SLIDERS_END: [u32; 2] = [113, 92];
const KEEP: [u32; 2] = [35, 116];
const INSPECT: [u32; 2] = [95, 58];
const TIMELINES_START: [u32; 2] = [9, 563];
const TIMELINES_END: [u32; 2] = [991, 563];
const PLAY_ON: [u32; 2] = [196, 587];

impl Desktop {
    fn with_overlay(folder: &std::path::Path, flags: &str) -> Self {
        let desktop = Self::open(folder, &format!("--size 1000x600 {flags}"), "1");
        desktop.xdotool("key F1");
        desktop.wait_for_pixels(&[(20, 58, CHOSEN), (300, 58, PANEL), (990, 590, PANEL)]);
        desktop
    }

    fn click(&self, [x, y]: [u32; 2]) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
    }

    /// Moves the slider to its end, where its rail is filled.
    fn slide(&self) {
        self.click(SLIDERS_END);
        self.wait_for_pixels(&[(90, 92, CHOSEN)]);
    }

    /// Waits for the walker to be drawn at an x of the game's.
    #[track_caller]
    fn wait_for_walker(&self, x: u32) {
        self.wait_for_pixels(&[(x * 5, 450, Color::WHITE)]);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's software drivers"]
fn moving_a_slider_rewinding_and_playing_on_gives_a_replay_that_checks_on_the_cpu_and_gpu() {
    for renderer in ["cpu", "gpu"] {
        let folder = tempfile::tempdir().unwrap();
        let mut desktop = Desktop::with_overlay(folder.path(), &format!("--renderer {renderer} --record run.replay"));
        desktop.slide();
        assert_eq!([desktop.answer("key Right"), desktop.answer("key Right")], ["walked to 110", "walked to 170"]);

        desktop.click(TIMELINES_START);
        desktop.wait_for_walker(50);
        desktop.click(TIMELINES_END);
        desktop.wait_for_walker(170);
        desktop.click(TIMELINES_START);
        desktop.wait_for_walker(50);
        desktop.click(PLAY_ON);
        assert_eq!([desktop.game.line(), desktop.answer("key Right")], ["ready", "walked to 70"]);
        desktop.slide();
        assert_eq!(desktop.answer("key Right"), "walked to 130");

        // The inspector takes the click, so the lamp stays red, and outlines it.
        desktop.click(INSPECT);
        desktop.wait_for_pixels(&[(70, 58, CHOSEN)]);
        desktop.click([750, 150]);
        desktop.wait_for_pixels(&[(750, 97, Color::hex(0xffd700)), (750, 150, Color::RED)]);
        assert_eq!(desktop.answer("key F4"), "Exit");
        assert!(desktop.game.0.wait().unwrap().success());

        assert_eq!(summary(folder.path(), "--headless --replay run.replay --screenshot end.png")["proof"], false);
        let end = Picture::decode(&std::fs::read(folder.path().join("end.png")).unwrap()).unwrap();
        assert_eq!([end.pixel(130, 90), end.pixel(170, 90)], [Color::WHITE, Color::BLUE]);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_kept_value_is_the_games_own_from_then_on() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("assets")).unwrap();
    let desktop = Desktop::with_overlay(folder.path(), "");
    desktop.slide();
    desktop.click(KEEP);
    eventually(|| {
        std::fs::read_to_string(folder.path().join("assets/tuning.toml")).is_ok_and(|text| text == "stride = 60.0\n")
    });
    assert_eq!(desktop.answer("key Right"), "walked to 110");
    drop(desktop);
    assert_eq!(Desktop::open(folder.path(), "", "1").answer("key Right"), "walked to 110");
}
