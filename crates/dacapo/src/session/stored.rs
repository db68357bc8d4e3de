//! The saves, kept values and replays that a session stores.

use std::sync::Arc;

use dacapo_core::rules::Rules;
use dacapo_core::shell;
use dacapo_core::stored::Kept;
use dacapo_core::{Error, Event, Result, World};

use super::Session;
use crate::storage::{Storage, file_name};

pub(super) const SAVE: &str = "world.save";
pub(super) const SUSPENDED: &str = "suspended.save";

fn kept_file(name: &str) -> String {
    format!("{}.profile", file_name(name))
}

pub(super) fn replay_file(name: &str) -> String {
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
    pub(super) fn game_rules(&self) -> Arc<Rules> {
        self.world.rules().of_game().clone()
    }

    pub(super) fn load_stored(&mut self) -> Result {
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

    pub(super) fn suspend(&mut self, file: Result<Vec<u8>>) -> Result {
        let rules = self.game_rules();
        self.storage.store(SUSPENDED, &file?, &|file| shell::check_suspended(&rules, file))
    }

    pub(super) fn stored_replay(&self, name: &str) -> Result<Vec<u8>> {
        let (place, file) = (&self.storage.place, replay_file(name));
        place.get(&file)?.ok_or_else(|| Error::about(place.describe(&file), "the replay is gone"))
    }
}
