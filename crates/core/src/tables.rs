//! A game's own data files, as typed values that ticks can read.

use std::any::Any;
use std::sync::Arc;

use dacapo_macros::verbs;
use serde::Serialize;

use crate::World;

/// A data file that has been read.
#[derive(Clone, Serialize)]
pub struct DataFacts {
    /// Its contents, as the type that the game asked for.
    #[serde(skip)]
    pub value: Option<Arc<dyn Any + Send + Sync>>,
    /// A hash of its text.
    pub hash: u64,
}

impl std::fmt::Debug for DataFacts {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "DataFacts({:016x})", self.hash)
    }
}

#[verbs(world)]
impl World {
    /// The contents of a data file that the game declared with `Game::data` or `Game::rows`.
    ///
    /// Ask for it when it is needed rather than keeping a copy, and a saved change shows at once.
    ///
    /// # Panics
    /// If there is no such file, or it wasn't declared as a `T`. There is nothing to stand in for it.
    #[track_caller]
    pub fn data<T: Send + Sync + 'static>(&self, name: &str) -> Arc<T> {
        let facts = self.rules.facts.data.named(name).unwrap_or_else(|unknown| panic!("{unknown}"));
        let value = facts.value.clone().and_then(|value| value.downcast().ok());
        value.unwrap_or_else(|| {
            panic!("{name:?} wasn't declared as a {}; see Game::data and Game::rows", std::any::type_name::<T>())
        })
    }
}
