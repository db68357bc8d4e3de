//! Side tables: what only some sprites have, at no cost to the rest.

use serde::{Deserialize, Serialize};

use super::SpriteId;

/// Values by sprite, stored densely. A despawned sprite's value stays until the sweep removes it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Table<T> {
    pub rows: Vec<(SpriteId, T)>,
    /// Each slot's row, plus one.
    #[serde(skip)]
    row_of: Vec<u32>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), row_of: Vec::new() }
    }
}

impl<T> Table<T> {
    #[inline]
    fn row(&self, id: SpriteId) -> Option<usize> {
        (*self.row_of.get(id.slot())? as usize).checked_sub(1)
    }

    #[inline]
    pub fn get(&self, id: SpriteId) -> Option<&T> {
        self.row(id).map(|row| &self.rows[row].1)
    }

    #[inline]
    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut T> {
        self.row(id).map(|row| &mut self.rows[row].1)
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn insert(&mut self, id: SpriteId, value: T) {
        match self.row(id) {
            Some(row) => self.rows[row].1 = value,
            None => {
                self.rows.push((id, value));
                self.point(id, self.rows.len());
            }
        }
    }

    #[inline]
    pub fn get_or_default(&mut self, id: SpriteId) -> &mut T
    where
        T: Default,
    {
        let row = self.row(id).unwrap_or_else(|| {
            self.insert(id, T::default());
            self.rows.len() - 1
        });
        &mut self.rows[row].1
    }

    fn point(&mut self, id: SpriteId, row_plus_one: usize) {
        if self.row_of.len() <= id.slot() {
            self.row_of.resize(id.slot() + 1, 0);
        }
        self.row_of[id.slot()] = row_plus_one as u32;
    }
}

/// What the store does to every table, whatever it holds.
pub(crate) trait AnyTable {
    fn remove(&mut self, id: SpriteId);

    /// Rebuilds the look-up after loading. False if a row is for an unknown sprite, or is there twice.
    fn reindex(&mut self, exists: &dyn Fn(SpriteId) -> bool) -> bool;
}

impl<T> AnyTable for Table<T> {
    fn remove(&mut self, id: SpriteId) {
        let Some(row) = self.row(id) else { return };
        self.rows.swap_remove(row);
        self.row_of[id.slot()] = 0;
        if let Some(&(moved, _)) = self.rows.get(row) {
            self.point(moved, row + 1);
        }
    }

    fn reindex(&mut self, exists: &dyn Fn(SpriteId) -> bool) -> bool {
        (0..self.rows.len()).all(|row| {
            let id = self.rows[row].0;
            let sound = exists(id) && self.row(id).is_none();
            if sound {
                self.point(id, row + 1);
            }
            sound
        })
    }
}
