//! The command line that every game has.

use std::path::PathBuf;

use clap::{ArgGroup, Parser, ValueEnum};
use dacapo_core::online::Role;
use dacapo_core::{UVec2, uvec2};

/// What turns frames into pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Renderer {
    /// Vector instructions and threads; the same bytes on every machine
    Cpu,
    /// Vulkan, Metal, DirectX 12 or OpenGL
    Gpu,
}

#[derive(Clone, Debug, Default, Parser)]
#[command(group = ArgGroup::new("length").args(["ticks", "replay"]).multiple(true))]
pub(crate) struct Flags {
    /// Run with no window, as fast as possible, and end with a line of JSON
    #[arg(long, requires = "length")]
    pub headless: bool,
    /// Stop after this many ticks (60 to a second)
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Fix the random stream
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Set one of the game's own options
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = option)]
    pub options: Vec<(String, String)>,
    /// Show text in this language, such as es or pt-BR [default: the player's setting, or the system's]
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
    /// Go straight into the game, with none of the kit's menus
    #[arg(long)]
    pub no_menus: bool,
    /// How many play, when there are no menus to ask
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    pub players: Option<u8>,
    /// Open a replay in the menus, to check its score, watch it or race it; or a file of the game's own
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    pub open: Option<PathBuf>,
    /// Play with a music file of your own, in a game that takes songs
    #[cfg(feature = "analysis")]
    #[arg(long, value_name = "FILE")]
    pub song: Option<PathBuf>,
    /// Wait for a second player on this PORT, or IP:PORT. With --headless there are no menus
    #[cfg(network)]
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["join", "replay", "open", "players"])]
    pub host: Option<String>,
    /// Be the second player in the game at this HOST, or HOST:PORT
    #[cfg(network)]
    #[arg(long, value_name = "ADDRESS", conflicts_with_all = ["replay", "open", "players"])]
    pub join: Option<String>,
    /// Let the game's own bot play
    #[arg(long, conflicts_with = "monkey")]
    pub bot: bool,
    /// Let seeded random input play
    #[arg(long)]
    pub monkey: bool,
    /// Write a replay of the run
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play a replay, checking its hashes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bot", "monkey", "seed", "options", "players"])]
    pub replay: Option<PathBuf>,
    /// Restore snapshots and saves along the way and run them again; name the tick and behavior that differ
    #[arg(long)]
    pub verify: bool,
    /// Write the last frame as a PNG
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,
    /// Write the run as an animated GIF
    #[cfg(not(target_arch = "wasm32"))]
    #[arg(long, value_name = "FILE.gif")]
    pub gif: Option<PathBuf>,
    /// Start the GIF after this many ticks
    #[cfg(not(target_arch = "wasm32"))]
    #[arg(long, value_name = "N", requires = "gif")]
    pub gif_from: Option<u64>,
    /// Write all the sound as a WAV
    #[arg(long, value_name = "FILE.wav")]
    pub audio: Option<PathBuf>,
    /// Choose the renderer [default: gpu in a window that has a real one, else cpu]
    #[arg(long, value_enum)]
    pub renderer: Option<Renderer>,
    /// The size of the window, the screenshot or the GIF, in pixels
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// Don't wait for the display; with --ticks, don't wait for the clock either, and draw one frame to a tick
    #[arg(long)]
    pub uncapped: bool,
    /// Keep saves and replays here. Without it, a headless, bot or monkey run stores nothing
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// For `dacapo dev`: where one build leaves the game for the next
    #[arg(long, value_name = "DIR", hide = true, conflicts_with = "replay")]
    pub dev: Option<PathBuf>,
}

impl Flags {
    /// The side of a match that is asked for.
    pub fn role(&self) -> Option<Role> {
        #[cfg(network)]
        return self.host.clone().map(Role::Host).or(self.join.clone().map(Role::Guest));
        #[cfg(not(network))]
        None
    }
}

fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    sides.ok_or("give a width and a height from 1 to 8192, such as 1280x720")
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("give a name and a value, such as level=3")
}
