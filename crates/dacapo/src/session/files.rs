//! Files that the player hands to the game, and that the game hands back.

use std::path::Path;

use dacapo_core::replay::Replay;
use dacapo_core::{Error, Event, Result};

use super::Session;
use crate::platform;
use crate::storage::{self, file_name};

impl Session {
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

    pub(super) fn share(&mut self, name: &str, bytes: &[u8]) -> Result {
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "bin"));
        let place = self.storage.place.share(&format!("{}.{}", file_name(stem), file_name(extension)), bytes)?;
        self.tell(Event::Notice(format!("Saved as {place}")));
        Ok(())
    }

    pub(super) fn ask_for_file(&mut self, kind: &str) {
        if !platform::ask_for_file() {
            self.tell(Event::Notice(format!("To open {kind}, drop its file on this window")));
        }
    }
}
