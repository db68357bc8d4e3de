//! Running with no window.

use dacapo_core::{Error, Input, Result};

use crate::flags::Flags;
use crate::session::Session;
use crate::studio::Studio;
use crate::{Renderer, Shot, platform, storage};

pub(crate) fn run(mut session: Session, mut studio: Studio, flags: &Flags) -> Result {
    let played = session.guard(|session| {
        while !session.is_over() {
            session.tick(&Input::NONE)?;
        }
        let shot = Shot {
            size: flags.size.map(Into::into),
            renderer: flags.renderer.unwrap_or(Renderer::Cpu),
            ..Shot::default()
        };
        screenshot(session, &mut studio, flags, shot)
    });
    session.finish(played)?;
    session.world.rules().problems.check()?;
    print(&session.summary())
}

/// Writes the last frame, if the flags ask for it.
pub(crate) fn screenshot(session: &Session, studio: &mut Studio, flags: &Flags, shot: Shot) -> Result {
    let Some(path) = &flags.screenshot else { return Ok(()) };
    storage::write(path, &studio.picture(&session.world, shot)?.to_png())
}

pub(crate) fn print(summary: &serde_json::Value) -> Result {
    platform::print(&summary.to_string()).map_err(|cause| Error::about("can't print the result", cause))
}
