//! Playing a match between two programs on this computer, for the games' tests and the engine's.

#![expect(clippy::disallowed_methods, reason = "a relay holds packets back by the clock")]

use std::io::{BufRead, BufReader, Read};
use std::net::{SocketAddr, UdpSocket};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use dacapo::Random;

/// A game with no window, which is killed if it is dropped.
pub struct Side {
    /// Its process.
    pub child: Child,
    errors: BufReader<std::process::ChildStderr>,
}

impl Side {
    /// Starts it in `folder`, which also stands in for the temporary one.
    pub fn start(program: &mut Command, folder: &Path, flags: &str) -> Self {
        program.arg("--headless").args(flags.split_whitespace()).current_dir(folder).env("TMPDIR", folder);
        let mut child = program.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        Self { errors: BufReader::new(child.stderr.take().unwrap()), child }
    }

    /// Starts a host on a free port, and says where that is.
    pub fn host(program: &mut Command, folder: &Path, flags: &str) -> (Self, SocketAddr) {
        let mut host = Self::start(program, folder, &format!("--host 127.0.0.1:0 {flags}"));
        let line = host.next_warning();
        let address = line.trim().rsplit(' ').next().and_then(|address| address.parse().ok());
        (host, address.unwrap_or_else(|| panic!("the host says {line:?}")))
    }

    /// Waits for a line on standard error.
    pub fn next_warning(&mut self) -> String {
        let mut line = String::new();
        self.errors.read_line(&mut line).unwrap();
        line
    }

    /// Waits for its end, and gives its line of JSON, or else what it complained of.
    pub fn finish(mut self) -> Result<serde_json::Value, String> {
        let (mut errors, mut output) = (String::new(), String::new());
        self.errors.read_to_string(&mut errors).unwrap();
        self.child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
        match self.child.wait().unwrap().code() {
            Some(0) => Ok(serde_json::from_str(output.lines().last().unwrap()).unwrap()),
            Some(1) => Err(errors),
            other => panic!("it ended with {other:?}: {errors}"),
        }
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

/// Stands between a guest and a host until it is dropped.
pub struct Relay {
    /// What the guest joins.
    pub address: SocketAddr,
    _alive: Arc<()>,
}

impl Relay {
    /// Each packet, either way, goes to `fate`, which gives those to send in its place with their delays.
    pub fn start(host: SocketAddr, fate: impl FnMut(&[u8]) -> Vec<(Duration, Vec<u8>)> + Send + 'static) -> Self {
        let (socket, alive) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Arc::new(()));
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let (address, wanted) = (socket.local_addr().unwrap(), Arc::downgrade(&alive));
        std::thread::spawn(move || Self::run(&socket, host, &wanted, fate));
        Self { address, _alive: alive }
    }

    /// One that loses a tenth of the packets each way, and holds the rest for 100 to 140 ms, which also reorders them.
    pub fn lossy(host: SocketAddr) -> Self {
        let mut random = Random::new(11);
        Self::start(host, move |packet| {
            let delay = Duration::from_millis(random.range::<u32>(100..=140).into());
            Vec::from_iter((!random.chance(0.1)).then(|| (delay, packet.into())))
        })
    }

    fn run(
        socket: &UdpSocket,
        host: SocketAddr,
        wanted: &Weak<()>,
        mut fate: impl FnMut(&[u8]) -> Vec<(Duration, Vec<u8>)>,
    ) {
        let (mut buffer, mut guest, mut held) = ([0; 1 << 16], host, Vec::new());
        while wanted.strong_count() > 0 {
            if let Ok((size, from)) = socket.recv_from(&mut buffer) {
                guest = if from == host { guest } else { from };
                let to = if from == host { guest } else { host };
                held.extend(
                    fate(&buffer[..size]).into_iter().map(|(delay, packet)| (Instant::now() + delay, to, packet)),
                );
            }
            held.extract_if(.., |(due, ..)| *due <= Instant::now())
                .for_each(|(_, to, packet)| _ = socket.send_to(&packet, to));
        }
    }
}

/// Has a game's bots play 900 ticks against each other, directly and through a lossy relay. Both sides and both their replays
/// must end alike, with some score.
pub fn assert_matches_agree(program: &str) {
    let play = |is_lossy: bool| {
        let (folder, flags) = (tempfile::tempdir().unwrap(), "--bot --ticks 900");
        let start = |flags: &str| Side::start(&mut Command::new(program), folder.path(), flags);
        let (host, address) =
            Side::host(&mut Command::new(program), folder.path(), &format!("{flags} --seed 5 --record host"));
        let relay = is_lossy.then(|| Relay::lossy(address));
        let address = relay.as_ref().map_or(address, |relay| relay.address);
        let guest = start(&format!("{flags} --seed 6 --record guest --join {address}"));
        let end = host.finish().unwrap();
        assert!(end["tick"] == 900 && end["seed"] == 5 && end["score"].as_i64() > Some(0), "{end}");
        assert_eq!(guest.finish().unwrap(), end);
        ["host", "guest"]
            .iter()
            .for_each(|replay| assert_eq!(start(&format!("--replay {replay}")).finish().unwrap(), end));
    };
    std::thread::scope(|threads| _ = [false, true].map(|is_lossy| threads.spawn(move || play(is_lossy))));
}
