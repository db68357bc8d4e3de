//! The real window.

use std::io::{BufReader, Read};
use std::process::Command;
use std::sync::mpsc::channel;

use dacapo::Color;

use crate::desktop::{Desktop, PATIENCE, eventually};
use crate::summary;

fn plays_by_keys_and_mouse(flags: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut desktop = Desktop::open(folder.path(), flags, "1");
    assert!(desktop.xdotool("getwindowgeometry --shell WINDOW").contains("X=30\nY=20\nWIDTH=400\nHEIGHT=240"));
    assert!(
        String::from_utf8_lossy(&desktop.run("xprop", "-id WINDOW -f _NET_WM_ICON 32c _NET_WM_ICON"))
            .contains("64, 64")
    );
    desktop.wait_for_pixels(&[(300, 60, Color::RED), (100, 180, Color::WHITE), (5, 5, Color::BLUE)]);

    assert_eq!(desktop.answer("key F5"), "Saved(Ok(()))");
    assert_eq!(desktop.answer("key Right"), "walked to 70");
    assert_eq!(desktop.answer("key F2"), "Loaded");
    // Faster than the ticks come.
    assert_eq!(desktop.answer("key --delay 0 Right Right Right"), "walked to 70");
    assert_eq!([desktop.game.line(), desktop.game.line()], ["walked to 90", "walked to 110"]);
    assert_eq!(desktop.answer("key shift+t"), "Text(\"T\")");
    assert_eq!(desktop.answer("mousemove --window WINDOW 310 50 click 1"), "clicked [155, 25]");
    desktop.wait_for_pixels(&[(300, 60, Color::GREEN), (220, 180, Color::WHITE), (100, 180, Color::BLUE)]);

    // Wider than the game, so with a bar of 100 on each side.
    desktop.xdotool("windowsize --sync WINDOW 1000 480");
    desktop.wait_for_pixels(&[
        (99, 9, Color::BLACK),
        (100, 9, Color::BLUE),
        (700, 120, Color::GREEN),
        (350, 100, Color::BLUE),
    ]);
    assert_eq!(desktop.answer("mousemove --window WINDOW 660 140 click 1"), "clicked [140, 35]");
    desktop.xdotool("key F3");
    eventually(|| desktop.xdotool("getwindowname WINDOW") == "Renamed");
    assert!(desktop.answer("click 5").starts_with("Wheel(Vec2(-0.0, 1.0))"));

    desktop.xdotool("key F4");
    assert_eq!(desktop.game.1.iter().last().unwrap(), "Exit");
    assert!(desktop.game.0.wait().unwrap().success());
    assert_eq!(summary(folder.path(), "--headless --replay trial/last.replay")["score"], 2);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop and ImageMagick"]
fn the_window_plays_on_the_cpu() {
    plays_by_keys_and_mouse("--renderer cpu");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop, ImageMagick and Mesa's software drivers"]
fn the_window_plays_on_the_gpu() {
    plays_by_keys_and_mouse("--renderer gpu");
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn the_pointer_round_trips_on_dense_displays() {
    for (density, scale) in [("1.25", 2.5), ("2", 4.0)] {
        let folder = tempfile::tempdir().unwrap();
        let desktop = Desktop::open(folder.path(), "", density);
        let (x, y) = ((132.0 * scale) as u32, (22.0 * scale) as u32);
        desktop.wait_for_pixels(&[(x, y, Color::RED), ((129.0 * scale) as u32, y, Color::BLUE)]);
        assert_eq!(desktop.answer(&format!("mousemove --window WINDOW {x} {y} click 1")), "clicked [132, 22]");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's software drivers"]
fn a_saved_file_shows_in_the_running_game_and_a_broken_one_shows_its_error_on_the_cpu_and_gpu() {
    for flags in ["--renderer cpu", "--renderer gpu"] {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("assets")).unwrap();
        let badge = |fill| {
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><path d="M0 0H20V20H0" fill="{fill}"/></svg>"#
            )
        };
        let save = |text: &str| std::fs::write(folder.path().join("assets/badge.svg"), text).unwrap();
        let (cyan, lime) = (Color::hex(0x00ffff), Color::hex(0x00ff00));
        save(&badge("cyan"));
        let desktop = Desktop::open(folder.path(), flags, "1");
        desktop.wait_for_pixels(&[(200, 200, cyan), (2, 2, Color::BLUE)]);

        save(&badge("lime")[..70]);
        eventually(|| desktop.picture().pixel(2, 2).r > 120);
        desktop.wait_for_pixels(&[(200, 200, cyan)]);
        save(&badge("lime"));
        desktop.wait_for_pixels(&[(200, 200, lime), (2, 2, Color::BLUE)]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_sound_device_gets_the_music_and_the_game_plays_on_without_one() {
    let folder = tempfile::tempdir().unwrap();
    let silent = Desktop::open(folder.path(), "--option music=yes", "1");
    silent.wait_for_pixels(&[(2, 2, Color::BLUE)]);
    drop(silent);

    // This device never waits, so it writes to a pipe, which holds it to the pace of the reading.
    let pipe = folder.path().join("out.raw");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let device = format!("pcm.!default {{ type file; slave.pcm {{ type null }}; file {pipe:?}; format \"raw\" }}");
    std::fs::write(folder.path().join("alsa.conf"), device).unwrap();
    let (send, receive) = channel();
    std::thread::spawn(move || {
        let mut file = BufReader::new(std::fs::File::open(pipe).unwrap());
        let left = std::iter::from_fn(|| {
            let mut frame = [[0; 4]; 2];
            file.read_exact(frame.as_flattened_mut()).ok().map(|()| f32::from_ne_bytes(frame[0]))
        });
        // Once it has a second, the pipe closes, which is a device being unplugged.
        send.send(left.skip_while(|sample| *sample == 0.0).skip(4800).take(48_000).collect::<Vec<_>>())
    });
    let desktop = Desktop::open(folder.path(), "--option music=yes", "1");
    let heard = receive.recv_timeout(PATIENCE).unwrap();
    let cycles = heard.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    let peak = heard.iter().copied().fold(0.0, f32::max);
    assert!(cycles.abs_diff(500) <= 1 && (peak - 0.5).abs() < 0.01, "{cycles} cycles, up to {peak}");
    desktop.xdotool("windowsize --sync WINDOW 800 480");
    desktop.wait_for_pixels(&[(790, 470, Color::BLUE)]);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's software drivers"]
fn a_window_is_lit_on_both_renderers_and_shaded_on_the_gpu() {
    for (renderer, lamp) in [("cpu", Color::RED), ("gpu", Color::YELLOW)] {
        let folder = tempfile::tempdir().unwrap();
        let desktop = Desktop::open(folder.path(), &format!("--renderer {renderer} --option shade=yes"), "1");
        desktop.wait_for_pixels(&[(300, 60, lamp), (240, 60, Color::BLUE), (5, 200, Color::BLACK)]);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_hundred_rounds_of_loading_groups_leave_memory_flat() {
    let folder = tempfile::tempdir().unwrap();
    for (group, color) in [("east", 0xff10_2030), ("west", 0xff30_2010)] {
        let (path, mut picture) =
            (folder.path().join("assets").join(group), dacapo::Picture::new(dacapo::uvec2(700, 700)).unwrap());
        picture.pixels_mut().fill(color);
        std::fs::create_dir_all(&path).unwrap();
        let files = [
            ("group.toml", Vec::new()),
            ("view.png", picture.to_png()),
            ("call.sound.toml", b"preset = 'coin'".into()),
        ];
        files.into_iter().for_each(|(name, bytes)| std::fs::write(path.join(name), bytes).unwrap());
    }
    let desktop = Desktop::open(folder.path(), "--option groups=yes --renderer cpu", "1");
    let kilobytes = |_| {
        assert!(desktop.game.line().starts_with("round"));
        let status = std::fs::read_to_string(format!("/proc/{}/status", desktop.game.0.id())).unwrap();
        status.split("RssAnon:").nth(1).and_then(|rest| rest.split_whitespace().next()?.parse::<u32>().ok()).unwrap()
    };
    let held: Vec<_> = (0..11).map(kilobytes).collect();
    // Each round loads 3.9 MB. A reading may catch a group on its way.
    assert!(held[8..].iter().min().unwrap() < &(held[..3].iter().max().unwrap() + 2000), "{held:?}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn what_a_game_copies_can_be_pasted_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let desktop = Desktop::open(folder.path(), "--renderer cpu", "1");
    assert_eq!(desktop.answer("key F6 Right"), "walked to 70");
    assert_eq!(desktop.answer("key ctrl+v"), r#"Text("AB-12")"#);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and Mesa's software drivers"]
fn a_tiny_a_huge_and_a_hidden_window_and_a_ten_second_stall_do_no_harm() {
    let abuse = |renderer| {
        let folder = tempfile::tempdir().unwrap();
        let desktop = Desktop::open(folder.path(), &format!("--renderer {renderer} --option shade=yes"), "1");
        for (step, size) in ["1 1", "2 900", "17000 40", "5000 4000"].into_iter().enumerate() {
            desktop.xdotool(&format!("windowsize --sync WINDOW {size}"));
            assert_eq!(desktop.answer("key Right"), format!("walked to {}", 70 + 20 * step));
        }
        desktop
            .xdotool("windowunmap --sync WINDOW windowsize WINDOW 400 240 windowmap --sync WINDOW windowfocus WINDOW");
        desktop.run("kill", &format!("-STOP {}", desktop.game.0.id()));
        std::thread::sleep(std::time::Duration::from_secs(10));
        desktop.run("kill", &format!("-CONT {}", desktop.game.0.id()));
        desktop.wait_for_pixels(&[(240, 60, Color::BLUE), (5, 200, Color::BLACK)]);
        assert_eq!(desktop.answer("key Right"), "walked to 150");
    };
    std::thread::scope(|threads| _ = ["cpu", "gpu"].map(|renderer| threads.spawn(move || abuse(renderer))));
}
