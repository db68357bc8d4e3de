//! What a world is built from: the game's [`Rules`], which never change, and a run's [`Start`].

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{UVec2, uvec2};
use serde::{Deserialize, Serialize};

use crate::bindings::Bindings;
use crate::error::ensure;
use crate::facts::Facts;
use crate::probe::Probe;
use crate::stored::{Kept, KeptType};
use crate::{Controls, Error, Input, Migration, Result, World};

/// All that makes one run differ from another before any input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    /// Fixes the random stream.
    pub seed: u64,
    /// How many play, from 1 to 4.
    pub players: u8,
    /// The size of the screen in logical units. The window's size never reaches a run.
    pub size: UVec2,
    /// The game's own choices, such as a level, for [`World::option`].
    pub options: BTreeMap<String, String>,
    /// The state to start in, if not the first.
    pub state: Option<String>,
    /// The values that the game keeps, as they were then.
    pub kept: Kept,
}

impl Default for Start {
    fn default() -> Self {
        Self { seed: 0, players: 1, size: uvec2(640, 360), options: BTreeMap::new(), state: None, kept: Kept::new() }
    }
}

impl Start {
    /// Fails if the number of players or the size is out of range.
    pub fn check(&self) -> Result {
        ensure((1..=Input::PLAYERS).contains(&self.players.into()), "a game has from 1 to 4 players")?;
        ensure(
            self.size.min_element() >= 1 && self.size.max_element() <= 8192,
            "each side of a game's size is from 1 to 8192",
        )
    }
}

/// Code that fills a world, or one of its states.
pub type Build = Arc<dyn Fn(&mut World) + Send + Sync>;

/// A game's own player: given a world and a player's number, it works the controls.
pub type Bot = Arc<dyn Fn(&World, usize) -> Controls + Send + Sync>;

/// Code that brings what was stored up to date.
pub type Step = Arc<dyn Fn(&mut Migration) + Send + Sync>;

/// The part of a game that is code and assets. Every copy of a world shares it, and no save holds it.
#[derive(Clone, Default)]
pub struct Rules {
    /// The game's name. Saves and replays carry it, so that another game refuses them.
    pub name: String,
    /// The game's version, for explaining why a replay no longer checks.
    pub version: String,
    /// What ticks may know of the assets.
    pub facts: Arc<Facts>,
    /// These make what belongs to no state.
    pub setups: Vec<Build>,
    /// The states, each with the code that fills it. The first is entered at the start.
    pub states: Vec<(String, Build)>,
    /// The game's own player.
    pub bot: Option<Bot>,
    /// The keys that the game has chosen.
    pub bindings: Bindings,
    /// The extensions of the files that a player can give the game.
    pub files: Vec<String>,
    /// The values that outlive the program.
    pub kept: Vec<KeptType>,
    /// The steps that bring older saves up to date, by rising number.
    pub migrations: Vec<(u32, Step)>,
    /// If these are a shell's rules, those of its runs.
    pub runs: Option<Arc<Rules>>,
    /// How the game has set up the kit, which is the kit's to read.
    pub shell: Option<Arc<dyn Any + Send + Sync>>,
    /// What a developer's tools watch it through.
    pub probe: Option<Arc<Probe>>,
    /// The mistakes that the game's code has made.
    pub problems: Problems,
}

impl Rules {
    /// Gives these rules and their runs' other facts, and returns the old ones.
    pub fn set_facts(rules: &mut Arc<Self>, facts: Arc<Facts>) -> Arc<Facts> {
        let rules = Arc::make_mut(rules);
        rules.runs.iter_mut().for_each(|runs| Arc::make_mut(runs).facts = facts.clone());
        std::mem::replace(&mut rules.facts, facts)
    }

    /// Whether a file with this name is one of the game's own, and not a replay or a song.
    pub fn takes_file(&self, name: &str) -> bool {
        // A browser or a text editor may have added another extension.
        name.split('.').skip(1).any(|extension| self.files.iter().any(|own| own.eq_ignore_ascii_case(extension)))
    }

    /// Fails if the states, the buttons or the migrations can't be told apart.
    pub fn check(&self) -> Result {
        self.bindings.check()?;
        let numbers = std::iter::once(0).chain(self.migrations.iter().map(|(number, _)| *number));
        ensure(numbers.is_sorted_by(|a, b| a < b), "migrations are numbered from 1, each higher than the one before")?;
        ensure(self.states.len() <= 255, "a game has up to 255 states")?;
        for (index, (name, _)) in self.states.iter().enumerate() {
            ensure(!name.is_empty(), "a state needs a name: \"\" stands for no state")?;
            ensure(
                self.states[..index].iter().all(|(other, _)| other != name),
                &format!("the state {name:?} is defined twice"),
            )?;
        }
        Ok(())
    }
}

/// Mistakes, such as unknown names, that a game plays on through. Each is reported once.
#[derive(Clone, Default)]
pub struct Problems(Arc<Mutex<Reported>>);

#[derive(Default)]
struct Reported {
    all: Vec<Error>,
    taken: usize,
}

impl Problems {
    /// A mistake made with a new name on every tick must not fill the memory.
    const MOST: usize = 100;

    /// Notes a problem, unless it has been noted before.
    #[cold]
    pub fn report(&self, problem: Error) {
        let mut reported = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if reported.all.len() < Self::MOST && !reported.all.contains(&problem) {
            reported.all.push(problem);
        }
    }

    /// Fails with the problems noted since the last call, one to a line.
    pub fn check(&self) -> Result {
        let mut reported = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let new: Vec<String> = reported.all[reported.taken..].iter().map(Error::to_string).collect();
        reported.taken = reported.all.len();
        if new.is_empty() { Ok(()) } else { Err(Error::new(new.join("\n"))) }
    }
}
