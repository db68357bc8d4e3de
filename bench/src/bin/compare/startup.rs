//! From starting a program to its picture on the screen, and the memory that it then has.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use dacapo_bench::milliseconds;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};

use crate::games::GAMES;
use crate::programs::{memory, program};
use crate::{Table, take_turns};

/// Milliseconds until the pixel at (100, 100) `is_drawn`, and megabytes of anonymous memory a moment later.
fn start(command: &mut Command, is_drawn: fn(&[u8]) -> bool) -> [f64; 2] {
    let (display, screen) = x11rb::connect(None).expect("there is an X display");
    let root = display.setup().roots[screen].root;
    let pixel = || {
        display.get_image(ImageFormat::Z_PIXMAP, root, 100, 100, 1, 1, !0).ok()?.reply().ok().map(|image| image.data)
    };
    let wait_until = |wanted: bool, since: Instant| {
        while is_drawn(&pixel().expect("the display can be read")[..3]) != wanted {
            assert!(since.elapsed() < Duration::from_secs(30), "the screen never changed");
            std::thread::sleep(Duration::from_micros(300));
        }
    };
    wait_until(false, Instant::now());
    let (began, mut child) = (Instant::now(), command.stderr(Stdio::null()).spawn().expect("it is built"));
    wait_until(true, began);
    let taken = milliseconds(began.elapsed());
    std::thread::sleep(Duration::from_millis(400));
    let megabytes = memory(child.id()).expect("it is running");
    child.kill().and_then(|()| child.wait()).expect("it can be stopped");
    [taken, megabytes]
}

pub fn run(table: &mut Table) {
    let home = tempfile::tempdir().expect("there is a folder for temporary files");
    for (part, name, case) in [(0, "first_frame", "one sprite"), (1, "memory", "one sprite, in MB")] {
        if table.wants(name) {
            let hello =
                |name, flags| start(&mut program(name, home.path(), flags), |pixel| pixel == [0, 128, 255])[part];
            let [ours, theirs] =
                take_turns(9, [&mut || hello("hello_dacapo", "--renderer cpu"), &mut || hello("hello_macroquad", "")]);
            table.row(name, case, ours, &[("macroquad", theirs)], true);
        }
    }
    for name in GAMES.into_iter().filter(|_| table.wants("start")).collect::<Vec<_>>() {
        let [ours] = take_turns(
            5,
            [&mut || start(&mut program(&format!("{name}_timed"), home.path(), ""), |pixel| pixel != [0; 3])[0]],
        );
        table.row("start", &format!("{name}, to its first frame"), ours, &[], false);
    }
}
