//! Noticing that the assets' folder has changed.

use std::path::Path;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use dacapo_core::{Error, Result};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use web_time::Instant;

/// Editors save in several steps, so a change counts once this long has passed without another.
const QUIET: Duration = Duration::from_millis(25);

/// Or once this long has passed at all.
const LATEST: Duration = Duration::from_millis(100);

pub(super) struct Watcher {
    changes: Receiver<Instant>,
    /// The first and last change that haven't been acted on.
    pending: Option<(Instant, Instant)>,
    _watcher: RecommendedWatcher,
}

impl Watcher {
    pub fn new(folder: &Path) -> Result<Self> {
        let (send, changes) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Our own reading is reported too.
            if !event.is_ok_and(|event| matches!(event.kind, EventKind::Access(_))) {
                let _ = send.send(Instant::now());
            }
        });
        let watcher = watcher.and_then(|mut watcher| watcher.watch(folder, RecursiveMode::Recursive).map(|()| watcher));
        Ok(Self {
            changes,
            pending: None,
            _watcher: watcher.map_err(|cause| Error::about(format!("can't follow {}", folder.display()), cause))?,
        })
    }

    /// Whether it is time to import again.
    pub fn is_due(&mut self) -> bool {
        for change in self.changes.try_iter() {
            self.pending = Some((self.pending.map_or(change, |(first, _)| first), change));
        }
        self.pending.take_if(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= LATEST).is_some()
    }
}
