//! A new game's first day, outside the repository: made, linted, tested, built, served, and edited while it runs.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::{Result, command, dacapo, io, output, root, run, target};

/// A program that is ended with the test, and the lines that it prints on either stream.
struct Running(Child, Receiver<String>);

impl Running {
    fn start(command: &mut Command) -> Result<Self> {
        let (reader, writer) = io(Path::new("a pipe"), std::io::pipe())?;
        let child = writer.try_clone().and_then(|twin| command.stdout(writer).stderr(twin).spawn());
        let (send, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(|line| line.ok()).try_for_each(|line| send.send(line))
        });
        Ok(Self(child.map_err(|cause| format!("can't run {command:?}: {cause}"))?, lines))
    }

    /// The rest of the next line that has these words.
    #[expect(clippy::disallowed_methods, reason = "it is no part of a game")]
    fn after(&self, words: &str) -> Result<String> {
        let end = Instant::now() + Duration::from_secs(300);
        let mut lines = std::iter::from_fn(|| self.1.recv_timeout(end.checked_duration_since(Instant::now())?).ok())
            .inspect(|line| eprintln!("{line}"));
        lines.find_map(|line| Some(line.split_once(words)?.1.into())).ok_or(format!("it never said {words:?}"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

fn ensure(holds: bool, promise: &str) -> Result {
    if holds { Ok(()) } else { Err(format!("it isn't so that {promise}")) }
}

pub fn test() -> Result {
    // The same folder each time lets Cargo reuse its work.
    let (dacapo, home) = (dacapo()?, std::env::temp_dir().join("dacapo-newcomer"));
    let _ = std::fs::remove_dir_all(&home);
    let game = home.join("star catch");
    run(command(&dacapo, "new").arg(&game))?;
    // With our lock file it shares the libraries that have been built already.
    io(&game, std::fs::copy(root().join("Cargo.lock"), game.join("Cargo.lock")))?;
    let within = |program: &Path, arguments: &str| {
        let mut command = command(program, arguments);
        command.current_dir(&game).env("CARGO_TARGET_DIR", target());
        command
    };
    for arguments in ["fmt --check", "clippy --all-targets -- -D warnings", "test"] {
        run(&mut within(Path::new(env!("CARGO")), arguments))?;
    }
    edit_while_playing(&game, within(&dacapo, "dev -- --seed 1 --data-dir saves"))?;

    let served = Running::start(&mut command(
        &dacapo,
        "build --web --quick --package jumper --serve 0 --out target/pages/jumper-quick",
    ))?;
    let address = served.after("http://")?;
    let get = |path: &str| -> std::io::Result<String> {
        let (mut stream, mut answer) =
            (std::net::TcpStream::connect(address.split('/').next().unwrap_or_default())?, String::new());
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").and_then(|()| stream.read_to_string(&mut answer)).map(|_| answer)
    };
    ensure(io(&game, get("/?seed=1"))?.contains("<title>Jumper"), "the page is served")?;
    ensure(io(&game, get("/../jumper/index.html"))?.contains(" 404 "), "nothing outside the folder is served")
}

fn edit_while_playing(game: &Path, mut dev: Command) -> Result {
    let server = Running::start(&mut command("Xvfb", "-displayfd 1 -nolisten tcp -screen 0 1280x800x24"))?;
    let display = format!(
        ":{}",
        std::iter::from_fn(|| server.after("").ok()).find(|line| line.parse::<u16>().is_ok()).unwrap_or_default()
    );
    let keys = |keys: &str| {
        output(
            command("xdotool", &format!("search --sync --onlyvisible --name ^Star.Catch$ windowfocus --sync {keys}"))
                .env("DISPLAY", &display),
        )
    };

    // Each build says where the ship is on every tenth tick.
    let source = game.join("src/lib.rs");
    let original = io(&source, std::fs::read_to_string(&source))?;
    let save = |build: &str, speed: &str| {
        let talking = format!(
            "if me.ticks() % 10 == 0 {{ eprintln!(\"{build}: {{}} {{}}\", me.ticks(), me.position.x); }}\nlet steering ="
        );
        io(&source, std::fs::write(&source, original.replacen("let steering =", &talking, 1).replace("5.5", speed)))
    };
    save("first", "1.0")?;
    let dev = Running::start(dev.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY"))?;
    let ship = |build: &str| {
        let said = dev.after(&format!("{build}: "))?;
        said.split_once(' ').and_then(|(tick, x)| Some((tick.parse::<u64>().ok()?, x.parse::<f32>().ok()?))).ok_or(said)
    };
    dev.after("playing")?;
    keys("key Return sleep 1.5 key Return")?;
    ship("first")?;
    keys("keydown Right sleep 0.5 keyup Right sleep 0.3")?;

    save("broken", "fast")?;
    dev.after("doesn't compile")?;
    let (tick, x) = ship("first")?;
    ensure(x > 325.0, "a compile error leaves the game running")?;

    save("second", "2.0")?;
    let resumed = ship("second")?;
    ensure(resumed.0 > tick && resumed.1 == x, "the game comes back where it was")?;

    keys("key F7")?;
    while ship("second")?.0 > 10 {}
    let again = std::iter::repeat_with(|| ship("second")).find(|ship| !ship.as_ref().is_ok_and(|ship| ship.0 < tick));
    ensure(again == Some(Ok((tick, 320.0 + (x - 320.0) * 2.0))), "the same input is played under the new code")
}
