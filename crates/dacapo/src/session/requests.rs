//! Serving the requests that need no window.

use dacapo_core::bindings::Bindings;
use dacapo_core::shell::{self, Errand};
use dacapo_core::{Error, Event, Request, Result, World};

use super::stored::{SAVE, SUSPENDED, replay_file};
use super::{Driver, Session};
use crate::platform;
use crate::platform::warn;

impl Session {
    /// Gives the next tick something that didn't come from the player's hands. A replay has all that it needs.
    pub fn tell(&mut self, event: Event) {
        if !self.driver.is_recorded() {
            self.answers.push(event);
        }
    }

    #[cfg(not(feature = "analysis"))]
    pub(super) fn serve_songs(&mut self) {
        if !self.world.analyses().is_empty() {
            self.world.report_mistake("analysing a sound needs dacapo's \"analysis\" feature");
        }
    }

    pub(super) fn serve(&mut self, requests: Vec<Request>) -> Result {
        if self.driver.is_recorded() {
            return Ok(());
        }
        for request in requests {
            let Some(request) = self.network.allowed(request) else { continue };
            let done = match request {
                Request::Keep(value) => {
                    self.unkept.insert(value.name(), value);
                    self.keep()
                }
                Request::Errand(errand) => self.run_errand(errand),
                Request::Share { name, bytes } => self.share(&name, &bytes),
                request => Ok(self.answer(request)?),
            };
            self.storage.notices.extend(done.err().map(|problem| problem.to_string()));
        }
        if let Some(made) = self.suspending.take_if(|making| making.is_finished()) {
            let stored = self
                .suspend(made.join().unwrap_or_else(|_| Err(Error::new("the game crashed while it was being saved"))));
            self.storage.notices.extend(stored.err().map(|problem| problem.to_string()));
        }
        self.storage.notices.extend(self.storage.place.late_failure());
        for notice in std::mem::take(&mut self.storage.notices) {
            warn(&Error::new(&notice));
            self.tell(Event::Notice(notice));
        }
        Ok(())
    }

    /// It fails only for a mistake in the game's code.
    fn answer(&mut self, request: Request) -> Result {
        match request {
            // The monkey is there to play for as long as it was told to.
            Request::Quit => self.quit = !matches!(self.driver, Driver::Monkey(_)),
            Request::Save => {
                let rules = self.game_rules();
                let opens = |save: &[u8]| World::load(rules.clone(), save);
                let saved = self.world.game().save().and_then(|save| self.storage.store(SAVE, &save, &opens));
                self.tell(Event::Saved(saved.inspect_err(warn).map_err(|cause| cause.to_string())));
            }
            Request::Load => self.load_stored().unwrap_or_else(|cause| self.tell(Event::LoadFailed(cause.to_string()))),
            Request::Custom(request) => {
                let unserved =
                    || Error::new(format!("the game requested {request:?}, but has no Game::on_request to serve it"));
                let answer = self.handler.as_mut().ok_or_else(unserved)?(&request);
                if answer.is_some() && self.network.is_playing() {
                    self.world
                        .report_mistake(format_args!("a match can't be given the answer to a {}", request.name()));
                }
                self.answers.extend(answer.map(Event::Message));
            }
            Request::AskForFile => self.ask_for_file("one"),
            Request::Language(language) => self.language = language,
            Request::Output(output) => self.soundtrack.output = output,
            _ if self.flags.headless => {}
            request => self.for_window.push(request),
        }
        Ok(())
    }

    fn run_errand(&mut self, errand: Errand) -> Result {
        let rules = self.game_rules();
        let opens = |file: &[u8]| shell::check_suspended(&rules, file).map(|()| file.to_vec());
        if matches!(errand, Errand::Suspend | Errand::Discard) {
            self.suspending = None;
        }
        match errand {
            Errand::SuspendSoon if platform::HAS_THREADS && !self.flags.headless => {
                let world = self.world.clone();
                self.suspending = Some(std::thread::spawn(move || world.suspend_runs()));
            }
            // These go only once the score that takes their place is safe.
            Errand::Discard | Errand::DropReplay(_) if !self.unkept.is_empty() => {}
            Errand::Suspend | Errand::SuspendSoon => self.suspend(self.world.suspend_runs())?,
            Errand::Resume => self.answers.extend(self.storage.load(SUSPENDED, &opens)?.map(Event::Suspended)),
            Errand::Discard => self.storage.discard(SUSPENDED, &opens)?,
            Errand::KeepReplay(name) => {
                let replay = self.world.played_replay();
                replay
                    .into_iter()
                    .try_for_each(|replay| self.storage.place.put(&replay_file(&name), &replay.to_bytes()))?;
            }
            Errand::OpenReplay(name) => self.tell(Event::File { bytes: self.stored_replay(&name)?, name }),
            Errand::ShareReplay(name) => {
                self.share(&format!("{}-{name}.replay", rules.name), &self.stored_replay(&name)?)?
            }
            Errand::DropReplay(name) => self.storage.place.remove(&replay_file(&name))?,
            Errand::AskForReplay => self.ask_for_file("a replay"),
            Errand::GameControls(players, rebound) => self.devices.bind(&rules.bindings, players.into(), &rebound),
            Errand::MenuControls => self.devices.bind(&Bindings::default(), 1, &[]),
            errand @ (Errand::Connect(..) | Errand::Steer(_) | Errand::Leave) => self.serve_match(errand)?,
        }
        Ok(())
    }
}
