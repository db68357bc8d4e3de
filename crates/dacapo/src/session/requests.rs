//! Serving the requests that need no window.

use std::path::Path;
use std::sync::Arc;

use dacapo_core::bindings::Bindings;
use dacapo_core::replay::Replay;
use dacapo_core::rules::Rules;
use dacapo_core::shell::{self, Errand};
use dacapo_core::stored::Kept;
use dacapo_core::{Error, Event, Request, Result, World};

use super::{Driver, Session, warn};
use crate::platform;
use crate::storage::{self, Storage, file_name};

const SAVE: &str = "world.save";
const SUSPENDED: &str = "suspended.save";

fn kept_file(name: &str) -> String {
    format!("{}.profile", file_name(name))
}

fn replay_file(name: &str) -> String {
    format!("replays/{}.replay", file_name(name))
}

/// The values that the game keeps, as far as they have been stored. One that has been renamed is found by its old name.
pub(super) fn load_kept(storage: &mut Storage, rules: &Rules) -> Kept {
    let mut kept = Kept::new();
    for declared in &rules.kept {
        let open = |name: &String| storage.load(&kept_file(name), &|file| declared.open(rules, file)).transpose();
        match rules.names_of(declared.name()).iter().find_map(open) {
            Some(Ok(text)) => _ = kept.insert(declared.name().into(), text),
            Some(Err(problem)) => storage.notices.push(format!("Starting afresh. {problem}")),
            None => {}
        }
    }
    kept
}

impl Session {
    /// Gives the next tick something that didn't come from the player's hands. A replay has all that it needs.
    pub fn tell(&mut self, event: Event) {
        if !self.driver.is_recorded() {
            self.answers.push(event);
        }
    }

    /// Takes a file that the player has handed to the game, by its path or else with its contents.
    pub fn take_file(&mut self, path: &Path, bytes: Option<Vec<u8>>) -> Result {
        #[cfg(feature = "analysis")]
        if self.would_be_song(path) {
            return self.open_song(path, bytes);
        }
        self.open_file(path, bytes)
    }

    #[cfg(any(feature = "analysis", overlay))]
    pub fn would_be_song(&self, path: &Path) -> bool {
        self.world.option(dacapo_core::analysis::SONG).is_some()
            && !self.world.rules().takes_file(&path.file_name().unwrap_or_default().to_string_lossy())
            && path.extension().is_none_or(|extension| extension != "replay")
    }

    #[cfg(not(feature = "analysis"))]
    pub(super) fn serve_songs(&mut self) {
        if !self.world.analyses().is_empty() {
            self.world.report_mistake("analysing a sound needs dacapo's \"analysis\" feature");
        }
    }

    /// Hands the game one of its own files, or a shell a replay.
    pub(super) fn open_file(&mut self, path: &Path, bytes: Option<Vec<u8>>) -> Result {
        let (name, rules) = (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), self.world.rules());
        let is_own = rules.takes_file(&name);
        let size =
            || bytes.as_ref().map_or_else(|| path.metadata().map_or(0, |file| file.len()), |bytes| bytes.len() as u64);
        // A replay holds each file that it was given, and four hours of a song's analysis are 14 MB.
        let megabytes = if is_own { 1 } else { 32 };
        if size() > megabytes << 20 {
            return Err(Error::about(path.display(), format!("it is over {megabytes} MB")));
        }
        let bytes = bytes.map_or_else(|| storage::read(path), Ok)?;
        if !is_own {
            rules.of_runs()?;
            Replay::from_bytes(&bytes).map_err(|cause| Error::about(path.display(), cause))?;
        }
        self.tell(Event::File { name, bytes });
        Ok(())
    }

    fn share(&mut self, name: &str, bytes: &[u8]) -> Result {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "bin"));
        let place = self.storage.place.share(&format!("{}.{}", file_name(stem), file_name(extension)), bytes)?;
        self.tell(Event::Notice(format!("Saved as {place}")));
        Ok(())
    }

    fn ask_for_file(&mut self, kind: &str) {
        if !platform::ask_for_file() {
            self.tell(Event::Notice(format!("To open {kind}, drop its file on this window")));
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

    fn game_rules(&self) -> Arc<Rules> {
        self.world.rules().of_game().clone()
    }

    fn load_stored(&mut self) -> Result {
        let rules = self.game_rules();
        let save = self.storage.load(SAVE, &|save| World::load(rules.clone(), save).map(|_| save.to_vec()))?;
        let save = save.ok_or_else(|| Error::new("nothing has been saved"))?;
        if self.world.rules().runs.is_none() {
            return self.load(save);
        }
        shell::suspended_from(save).map(|game| self.tell(Event::Suspended(game)))
    }

    /// Stores the kept values that have changed. One that can't be is tried again with the next, and at the end.
    pub(super) fn keep(&mut self) -> Result {
        let (rules, mut result) = (self.world.rules(), Ok(()));
        self.unkept.retain(|name, value| {
            let Some(declared) = rules.kept_type(value) else { return false };
            let stored = rules
                .seal_kept(value)
                .and_then(|file| self.storage.store(&kept_file(name), &file, &|file| declared.open(rules, file)));
            stored.map_err(|problem| result = Err(problem)).is_err()
        });
        result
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

    fn suspend(&mut self, file: Result<Vec<u8>>) -> Result {
        let rules = self.game_rules();
        self.storage.store(SUSPENDED, &file?, &|file| shell::check_suspended(&rules, file))
    }

    fn stored_replay(&self, name: &str) -> Result<Vec<u8>> {
        let (place, file) = (&self.storage.place, replay_file(name));
        place.get(&file)?.ok_or_else(|| Error::about(place.describe(&file), "the replay is gone"))
    }
}
