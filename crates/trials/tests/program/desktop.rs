//! A virtual X display of its own for the game, driven by real key presses and clicks.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use dacapo::{Color, Picture};

use crate::trial;

/// How long anything may take before it counts as never happening.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// A program that is killed when the test ends, and the lines that it prints.
pub struct Running(pub Child, pub Receiver<String>);

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let mut child =
            command.stdout(Stdio::piped()).spawn().unwrap_or_else(|cause| panic!("can't run {command:?}: {cause}"));
        let (lines, (send, receive)) = (BufReader::new(child.stdout.take().unwrap()).lines(), channel());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| send.send(line)));
        Self(child, receive)
    }

    #[track_caller]
    pub fn line(&self) -> String {
        self.1.recv_timeout(PATIENCE).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

pub struct Desktop {
    pub game: Running,
    window: String,
    display: String,
    _server: Running,
}

impl Desktop {
    pub fn open(folder: &Path, flags: &str, density: &str) -> Self {
        let server = Running::start(Command::new("Xvfb").args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "1280x900x24",
            "-nolisten",
            "tcp",
        ]));
        let display = format!(":{}", server.line());
        let mut game = trial(folder, &format!("--option talk=yes {flags}"));
        game.envs(folder.join("assets").is_dir().then_some(("TRIAL_ASSETS", "assets")));
        let game = Running::start(
            game.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", density),
        );
        assert_eq!(game.line(), "ready");
        let mut desktop = Self { game, window: String::new(), display, _server: server };
        desktop.window = desktop.xdotool("search --name Trial.<1>");
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    pub fn run(&self, program: &str, arguments: &str) -> Vec<u8> {
        let arguments = arguments.replace("WINDOW", &self.window);
        let output = Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output().unwrap();
        assert!(output.status.success(), "{program} {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        String::from_utf8(self.run("xdotool", arguments)).unwrap().trim().into()
    }

    /// Does something, and gives the game's answer.
    #[track_caller]
    pub fn answer(&self, arguments: &str) -> String {
        self.xdotool(arguments);
        self.game.line()
    }

    pub fn picture(&self) -> Picture {
        Picture::decode(&self.run("import", "-window WINDOW png24:-")).unwrap()
    }

    #[track_caller]
    pub fn wait_for_pixels(&self, expected: &[(u32, u32, Color)]) {
        eventually(|| {
            let picture = self.picture();
            expected
                .iter()
                .all(|&(x, y, color)| x < picture.size().x && y < picture.size().y && picture.pixel(x, y) == color)
        });
    }
}

#[track_caller]
pub fn eventually(mut happened: impl FnMut() -> bool) {
    const TRIES: u32 = 600;
    assert!((0..TRIES).any(|_| happened() || (std::thread::sleep(PATIENCE / TRIES), false).1), "it never happened");
}
