//! The answer to a query.

use std::cell::RefCell;
use std::ops::Deref;

use crate::SpriteId;

thread_local! {
    /// The storage of earlier answers, so that a steady game's queries don't allocate.
    static SPARE: RefCell<Vec<Vec<SpriteId>>> = const { RefCell::new(Vec::new()) };
}

/// Sprites' ids, oldest first. It doesn't borrow the world, so a loop over it can change anything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found(pub(super) Vec<SpriteId>);

impl Found {
    pub(super) fn new() -> Self {
        Self(SPARE.with_borrow_mut(Vec::pop).unwrap_or_default())
    }
}

impl Drop for Found {
    fn drop(&mut self) {
        const KEPT: usize = 8;
        let mut ids = std::mem::take(&mut self.0);
        ids.clear();
        // This fails only while the thread is exiting.
        let _ = SPARE.try_with(|spare| {
            let mut spare = spare.borrow_mut();
            if spare.len() < KEPT {
                spare.push(ids);
            }
        });
    }
}

impl Deref for Found {
    type Target = [SpriteId];

    fn deref(&self) -> &[SpriteId] {
        &self.0
    }
}

impl FromIterator<SpriteId> for Found {
    fn from_iter<I: IntoIterator<Item = SpriteId>>(ids: I) -> Self {
        let mut found = Self::new();
        found.0.extend(ids);
        found
    }
}

impl IntoIterator for Found {
    type Item = SpriteId;
    type IntoIter = Ids;

    fn into_iter(self) -> Ids {
        Ids { found: self, next: 0 }
    }
}

/// Goes through a [`Found`].
pub struct Ids {
    found: Found,
    next: usize,
}

impl Iterator for Ids {
    type Item = SpriteId;

    fn next(&mut self) -> Option<SpriteId> {
        self.next += 1;
        self.found.get(self.next - 1).copied()
    }
}
