//! World-wide values that outlive the program, such as a player's progress.

use std::collections::BTreeMap;

use dacapo_macros::verbs;

use super::tree::Node;
use super::{Envelope, write};
use crate::rules::Rules;
use crate::{Data, Error, Message, Request, Result, World};

const KEPT: Envelope = Envelope { name: "profile", magic: b"DACAPOkp", version: 1 };

/// Kept values as RON, by their types' names. As text they can be read by a later version of the game.
pub type Kept = BTreeMap<String, String>;

/// A type that a game keeps.
#[derive(Clone)]
pub struct KeptType {
    default: Message,
}

impl KeptType {
    /// The type `T`, which starts as its default.
    pub fn of<T: Data + Default>() -> Self {
        Self { default: Message::new(T::default()) }
    }

    /// The name that saves know it by.
    pub fn name(&self) -> &'static str {
        self.default.name()
    }

    /// Reads a file that [`Rules::seal_kept`] made, and gives its text for [`Kept`].
    pub fn open(&self, rules: &Rules, file: &[u8]) -> Result<String> {
        rules.open(&KEPT, file, |tree| write(&self.read(tree)?))
    }

    fn read(&self, tree: &Node) -> Result<Message> {
        let own = Node::of(&self.default)?;
        let held = tree.field("holds").filter(|_| tree.field("named") == own.field("named"));
        let held = held.ok_or_else(|| Error::new(format!("it holds no {}", self.name())))?;
        self.default.registration().read(held, own.field("holds"))
    }
}

impl Rules {
    /// A kept value as a file's contents.
    pub fn seal_kept(&self, value: &Message) -> Result<Vec<u8>> {
        self.seal(&KEPT, value)
    }

    /// The names that a type has had, from the latest, as the game's migrations tell.
    pub fn names_of(&self, name: &str) -> Vec<String> {
        let mut names = vec![name.to_string()];
        for (_, step) in self.migrations.iter().rev() {
            let renames = super::Migration::renames(&**step);
            let earlier = renames.into_iter().find(|(_, new)| names.last() == Some(new));
            names.extend(earlier.map(|(old, _)| old));
        }
        names
    }

    /// The type of a value, if the game keeps it.
    pub fn kept_type(&self, value: &Message) -> Option<&KeptType> {
        self.kept.iter().find(|kept| kept.name() == value.name())
    }
}

#[verbs(world)]
impl World {
    /// Changes a value that the game has declared with `Game::keep`, and has it stored. Read it with `value`.
    ///
    /// It is written after this tick, so call this when something has been achieved rather than on every tick.
    pub fn keep<T: Data + Default>(&mut self, change: impl FnOnce(&mut T)) {
        change(self.value_mut::<T>());
        let value = Message::new(self.value_mut::<T>().clone());
        match self.rules.kept_type(&value) {
            Some(_) => self.request(Request::Keep(value)),
            None => {
                self.report(Error::new(format!("can't keep a {0}: declare it with Game::keep::<{0}>()", value.name())))
            }
        }
    }
}

impl World {
    /// Those of this world's values that `rules` keep, for the [`Start`](crate::Start) of another.
    #[doc(hidden)]
    pub fn kept_for(&self, rules: &Rules) -> Kept {
        let kept = self.values.iter().filter(|value| rules.kept_type(value).is_some());
        kept.filter_map(|value| Some((value.name().into(), write(value).ok()?))).collect()
    }

    /// Sets the kept values that are given. Any other that the world lacks starts as its default.
    #[doc(hidden)]
    pub fn take_kept(&mut self, kept: &Kept) {
        for declared in &self.rules.clone().kept {
            match kept.get(declared.name()).and_then(|text| declared.read(&Node::parse(text).ok()?).ok()) {
                Some(value) => self.put_value(value),
                None if self.values.iter().any(|value| value.name() == declared.name()) => {}
                None => self.put_value(declared.default.clone()),
            }
        }
    }
}
