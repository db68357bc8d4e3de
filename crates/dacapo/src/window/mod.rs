//! Playing in a window.

#![expect(clippy::disallowed_methods, reason = "the loop is where the clock is read")]

mod app;
mod events;
#[cfg(feature = "gamepad")]
mod gamepads;
mod pacer;
mod presenter;
mod settings;
#[cfg(all(feature = "hot-reload", not(target_arch = "wasm32")))]
mod watcher;

use dacapo_core::{Error, Result};
use web_time::{SystemTime, UNIX_EPOCH};
use winit::event_loop::EventLoop;

use self::app::App;
pub use self::settings::Window;

use crate::flags::Flags;
use crate::session::Session;
use crate::studio::Studio;

pub(crate) fn run(session: Session, studio: Studio, flags: &Flags, settings: Window) -> Result {
    let events = EventLoop::new().map_err(cant_open)?;

    let mut app = App::new(session, studio, flags.clone(), settings);
    let ran = events.run_app(&mut app).map_err(|cause| Error::about("the window failed", cause));
    app.finish(ran)
}

/// A seed that differs from run to run. It is small enough to read out, and for any JSON reader to hold exactly.
pub(crate) fn fresh_seed() -> u64 {
    (SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() % 1_000_000_000) as u64
}

fn cant_open(cause: impl std::fmt::Display) -> Error {
    // winit starts its messages with the place in its own source.
    let cause = cause.to_string();
    let cause =
        cause.strip_prefix("os error at ").and_then(|rest| rest.split_once(": ")).map_or(&*cause, |(_, cause)| cause);
    Error::new(format!("can't open a window: {cause}\nTo run without one, use --headless --ticks N"))
}
