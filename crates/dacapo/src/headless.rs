//! Running with no window.

use dacapo_core::{Error, Input, Result};

use crate::flags::Flags;
use crate::session::Session;
use crate::studio::Studio;
use crate::{Renderer, Shot, platform, storage};

pub(crate) fn run(mut session: Session, mut studio: Studio, flags: &Flags) -> Result {
    let played = session.guard(|session| {
        while !session.is_over() {
            studio.serve(session, true)?;
            session.tick(&Input::NONE)?;
        }
        studio.serve(session, true)?;
        let shot = Shot {
            size: flags.size.map(Into::into),
            renderer: flags.renderer.unwrap_or(Renderer::Cpu),
            ..Shot::default()
        };
        photograph(session, &mut studio, flags, shot)
    });
    session.finish(played)?;
    session.world.rules().problems.check()?;
    // A window plays on without it, but this may be the check before a release.
    session.storage.refusal.take().map_or_else(|| print(&session.summary()), Err)
}

/// Writes the last frame and the film, if the flags ask for them.
pub(crate) fn photograph(session: &mut Session, studio: &mut Studio, flags: &Flags, shot: Shot) -> Result {
    if let Some(path) = &flags.screenshot {
        storage::write(path, &studio.picture(&session.world, shot)?.to_png())?;
    }
    #[cfg(not(target_arch = "wasm32"))]
    if let Some(path) = &flags.gif {
        let (from, (to, _)) = (flags.gif_from.unwrap_or(0), session.position());
        if from >= to {
            return Err(Error::unwritable(
                path,
                format!("it would start at tick {from}, and the recording ends at {to}"),
            ));
        }

        let mut film = crate::film::Film::new(path, session, from..to, shot)?;
        while !film.is_done() {
            film.advance(studio)?;
        }
        film.finish()?;
    }
    Ok(())
}

pub(crate) fn print(summary: &serde_json::Value) -> Result {
    platform::print(&summary.to_string()).map_err(|cause| Error::about("can't print the result", cause))
}
