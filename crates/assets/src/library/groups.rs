//! Keeping the groups that a world wants in memory, and no others.

use dacapo_core::facts::AssetId;
use dacapo_core::{Error, Result};

use super::Library;
use crate::groups::{Job, Load};

impl Library {
    /// Loads and frees groups to suit `wanted`. With `wait` all are there when it returns; without, call it on each frame.
    ///
    /// It fails with the files that have broken since the game started, and does without them.
    pub fn follow<'a>(&mut self, wanted: impl Iterator<Item = &'a str> + Clone, wait: bool) -> Result {
        let is_wanted = |group: &str| wanted.clone().any(|other| other == group);
        self.groups.loading.retain(|group, _| is_wanted(group));
        self.free(|group| !is_wanted(group));
        for group in wanted {
            if (self.groups.stale.remove(group) || !self.is_loaded(group)) && !self.groups.loading.contains_key(group) {
                let own = self.entries.iter().filter(|(_, entry)| entry.group.as_deref() == Some(group));
                let paths = own.map(|(path, _)| path.clone()).collect();
                let job = Job::new(self.assets.clone(), self.settings.data.clone(), self.gallery.finish(), paths);
                self.groups.loading.insert(group.into(), Load::start(job, !wait));
            }
        }
        let (arrived, mut errors) =
            (self.groups.loading.extract_if(.., |_, load| wait || load.poll()).collect::<Vec<_>>(), Vec::new());
        for (group, load) in arrived {
            // A file that is broken keeps what it last gave.
            let loaded = self.groups.loaded.entry(group.clone()).or_default();
            match load.finish() {
                Ok(cargo) => {
                    errors.extend(cargo.errors);
                    loaded.images.extend(self.gallery.receive(cargo.images));
                    loaded.sounds.extend(cargo.sounds);
                }
                Err(cause) => errors.push(Error::about(format!("the group {group:?}"), cause)),
            }
            self.gather_sounds();
        }
        self.gallery.loaded = self.groups.progress();
        super::all_of(&errors)
    }

    /// Whether a group is in memory.
    pub fn is_loaded(&self, group: &str) -> bool {
        self.groups.loaded.contains_key(group)
    }

    fn free(&mut self, goes: impl Fn(&str) -> bool) {
        let gone: Vec<_> = self.groups.loaded.extract_if(.., |group, _| goes(group)).collect();
        if gone.is_empty() {
            return;
        }
        // Maps in several places can have the same image.
        let others: rustc_hash::FxHashSet<_> = self.groups.loaded.values().flat_map(|group| &group.images).collect();
        let is_unused = |image: &&AssetId| self.facts.grouped.contains_key(image) && !others.contains(image);
        self.gallery.release(&gone.iter().flat_map(|(_, group)| &group.images).filter(is_unused).copied().collect());
        drop(gone);
        self.gather_sounds();
        crate::memory::give_back();
    }

    pub(super) fn gather_sounds(&mut self) {
        let all = self.groups.loaded.values().flat_map(|group| &group.sounds).chain(&self.resident_sounds);
        self.sounds = all.map(|(id, sound)| (*id, sound.clone())).collect::<dacapo_audio::Bank>().into();
    }
}
