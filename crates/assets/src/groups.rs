//! Loading and freeing the pixels and sounds of groups, away from the game's thread where there is another.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dacapo_audio::Bank;
use dacapo_core::facts::AssetId;
use dacapo_core::{Error, Result};

use crate::files::Reader;
use crate::gallery::{Consignment, Finish};
use crate::importer::{self, Image, Role};
use crate::{Assets, DataTypes};

/// What a group holds once it is loaded.
pub(crate) struct Cargo {
    pub images: Consignment,
    pub sounds: Bank,
    /// Its files that have broken since the game started.
    pub errors: Vec<Error>,
}

/// A group's files, and what has been made of them so far.
pub(crate) struct Job {
    assets: Assets,
    types: DataTypes,
    finish: Finish,
    paths: Vec<String>,
    /// Its only other holder is the [`Load`], so once that is gone the work is of no use.
    done: Arc<AtomicUsize>,
    images: Vec<Image>,
    sounds: Bank,
    errors: Vec<Error>,
}

impl Job {
    pub fn new(assets: Assets, types: DataTypes, finish: Finish, paths: Vec<String>) -> Self {
        Self {
            assets,
            types,
            finish,
            paths,
            done: Arc::default(),
            images: Vec::new(),
            sounds: Bank::new(),
            errors: Vec::new(),
        }
    }

    /// Imports up to so many more files.
    fn advance(&mut self, most: usize) -> Result {
        let files = self.assets.list()?;
        for path in
            self.paths.iter().skip(self.done.load(Relaxed)).take(most).take_while(|_| Arc::strong_count(&self.done) > 1)
        {
            match importer::import_guarded(path, &mut Reader::new(&files), &self.types) {
                Ok(imported) => {
                    self.images.extend(imported.images.into_iter().filter(|image| image.role != Role::Glyph));
                    self.sounds.extend(imported.sound.map(|(name, sound)| (AssetId::sound(&name), sound)));
                }
                Err(cause) => self.errors.push(Error::about(path, cause)),
            }
            self.done.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    fn complete(mut self) -> Result<Cargo> {
        self.advance(usize::MAX)?;
        Ok(Cargo { images: Consignment::pack(self.images, self.finish)?, sounds: self.sounds, errors: self.errors })
    }
}

/// A group that is on its way.
pub(crate) struct Load {
    done: Arc<AtomicUsize>,
    files: usize,
    work: Work,
}

enum Work {
    Thread(std::thread::JoinHandle<Result<Cargo>>),
    /// A page has no threads, so it does a file on each frame.
    Here(Box<Job>),
}

impl Load {
    pub fn start(job: Job, in_background: bool) -> Self {
        let (done, files) = (job.done.clone(), job.paths.len());
        let threaded = in_background && cfg!(not(target_arch = "wasm32"));
        Self {
            done,
            files,
            work: if threaded { Work::Thread(std::thread::spawn(|| job.complete())) } else { Work::Here(job.into()) },
        }
    }

    /// Moves it on, and returns whether it can be finished without a wait.
    pub fn poll(&mut self) -> bool {
        match &mut self.work {
            Work::Thread(thread) => thread.is_finished(),
            Work::Here(job) => job.advance(1).is_err() || self.done.load(Relaxed) == self.files,
        }
    }

    pub fn finish(self) -> Result<Cargo> {
        match self.work {
            Work::Thread(thread) => thread.join().unwrap_or_else(|_| Err(Error::new("its loading crashed"))),
            Work::Here(job) => job.complete(),
        }
    }
}

/// A group that is in memory.
#[derive(Default)]
pub(crate) struct Loaded {
    pub images: rustc_hash::FxHashSet<AssetId>,
    pub sounds: Bank,
}

#[derive(Default)]
pub(crate) struct Groups {
    pub loading: BTreeMap<String, Load>,
    pub loaded: BTreeMap<String, Loaded>,
    /// Those with a file that has changed since they were last read.
    pub stale: BTreeSet<String>,
}

impl Groups {
    /// The share that is done of those that are on their way. Packing a group counts as one more.
    pub fn progress(&self) -> f32 {
        let (done, all) = self
            .loading
            .values()
            .fold((0, 0), |(done, all), load| (done + load.done.load(Relaxed), all + load.files + 1));
        if all == 0 { 1.0 } else { done as f32 / all as f32 }
    }
}
