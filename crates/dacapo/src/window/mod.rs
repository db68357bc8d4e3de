//! Playing in a window.

#![allow(clippy::disallowed_methods, reason = "the loop is where the clock is read")]

mod app;
mod events;
#[cfg(feature = "gamepad")]
mod gamepads;
mod host;
mod pacer;
mod presenter;
mod settings;
#[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
mod watcher;
mod workshop;

use dacapo_core::{Error, Result};
use web_time::{SystemTime, UNIX_EPOCH};

pub(crate) use self::app::App;
use self::host::Host;
pub use self::settings::Window;

use crate::flags::Flags;
use crate::overlay::Overlay;
use crate::session::Session;
use crate::studio::Studio;

pub(crate) fn run(session: Session, studio: Studio, overlay: Overlay, flags: &Flags, settings: Window) -> Result {
    crate::platform::run_window(App::new(session, Host::new(studio, overlay, flags.clone(), settings)))
}

/// A seed that differs from run to run. It is small enough to read out, and for any JSON reader to hold exactly.
pub(crate) fn fresh_seed() -> u64 {
    (SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() % 1_000_000_000) as u64
}

pub(crate) fn cant_open(cause: impl std::fmt::Display) -> Error {
    // winit starts its messages with the place in its own source.
    let cause = cause.to_string();
    let cause =
        cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*cause, |(_, cause)| cause);
    Error::new(format!("can't open a window: {cause}\nTo run without one, use --headless --ticks N"))
}
