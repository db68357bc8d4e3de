//! A world's behaviors: a column for each type, and the queues for `begin` and `end`.

use std::any::TypeId;
use std::fmt::{self, Debug};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::column::{Life, Meta};
use super::pool::Pools;
use super::{BehaviorId, Column, Hook, Kind};
use crate::data::Registration;
use crate::error::ensure;
use crate::hash::Hasher;
use crate::sprite::Sprites;
use crate::state::{StateId, States};
use crate::stored::Unread;
use crate::{Error, Result, SpriteId};

/// Where a behavior is stored. It holds until the end of the tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct At {
    pub(crate) column: usize,
    pub(crate) row: usize,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Behaviors {
    /// In order of first attachment, which is the order that they tick in.
    #[serde(deserialize_with = "known_columns")]
    pub columns: Vec<Column>,
    made: u64,
    #[serde(default, skip_serializing_if = "Pools::is_unused")]
    pub(super) pools: Pools,
    #[serde(skip)]
    by_type: FxHashMap<TypeId, usize>,
    #[serde(skip)]
    pub running: Option<At>,
    /// Those that may be waiting for `begin`.
    #[serde(skip)]
    pub(super) new: Vec<(BehaviorId, At)>,
    /// Those that are waiting for `end`.
    #[serde(skip)]
    pub(super) ending: Vec<(BehaviorId, At)>,
    /// Spare room for the recipients of one event.
    #[serde(skip)]
    pub(super) roll: Vec<(BehaviorId, At)>,
}

impl Behaviors {
    pub fn column(&self, at: At) -> &Column {
        &self.columns[at.column]
    }

    pub fn meta(&self, at: At) -> &Meta {
        &self.columns[at.column].metas[at.row]
    }

    #[inline]
    pub fn column_of(&self, type_id: TypeId) -> Option<usize> {
        self.by_type.get(&type_id).copied()
    }

    /// Adds a behavior. The second result is an error if this is its type's first, and the name is taken.
    pub fn add<T: Kind<M>, M>(&mut self, behavior: T, sprite: SpriteId, state: StateId) -> (BehaviorId, Result) {
        let (column, unique) = match self.column_of(TypeId::of::<T>()) {
            Some(column) => (column, Ok(())),
            None => self.add_column(Column::new::<T, M>()),
        };
        self.columns[column].values_mut().push(Some(behavior));
        (self.enrol(column, sprite, state), unique)
    }

    fn add_column(&mut self, column: Column) -> (usize, Result) {
        let unique = column.registration.check_unique();
        self.by_type.insert(column.type_id, self.columns.len());
        self.columns.push(column);
        (self.columns.len() - 1, unique)
    }

    fn enrol(&mut self, column: usize, sprite: SpriteId, state: StateId) -> BehaviorId {
        self.made = self.made.wrapping_add(1);
        let id = BehaviorId(self.made);
        let row = self.columns[column].push(Meta::new(id, sprite, state));
        self.new.push((id, At { column, row }));
        id
    }

    pub fn newest(&self) -> BehaviorId {
        BehaviorId(self.made)
    }

    /// Finds a behavior that hasn't been removed.
    pub fn locate(&self, id: BehaviorId) -> Option<At> {
        let found = self.columns.iter().enumerate().find_map(|(column, Column { metas, .. })| {
            Some(At { column, row: metas.binary_search_by_key(&id, |meta| meta.id).ok()? })
        });
        found.filter(|&at| self.meta(at).is_present())
    }

    /// The behaviors that haven't been removed, of the types that pass a test, type by type.
    pub(super) fn present(&self, wanted: impl Fn(&Column) -> bool) -> impl Iterator<Item = (At, &Meta)> {
        self.columns.iter().enumerate().filter(move |(_, column)| wanted(column)).flat_map(
            |(column, Column { metas, .. })| {
                metas
                    .iter()
                    .enumerate()
                    .filter(|(_, meta)| meta.is_present())
                    .map(move |(row, meta)| (At { column, row }, meta))
            },
        )
    }

    /// The behaviors that have begun, and may have a use for `hook`.
    pub fn listening(&self, hook: Hook) -> impl Iterator<Item = (At, &Meta)> {
        self.present(move |column| !column.registration.ignores(hook)).filter(|(_, meta)| meta.life == Life::Live)
    }

    pub fn remove(&mut self, at: At) {
        if self.columns[at.column].retire(at.row) {
            self.ending.push((self.meta(at).id, at));
        }
    }

    pub fn remove_from_sprite(&mut self, sprite: SpriteId) {
        (0..self.columns.len()).for_each(|column| self.detach(column, sprite));
    }

    pub(super) fn detach(&mut self, column: usize, sprite: SpriteId) {
        let mut next = self.columns[column].first_row(sprite);
        while let Some(row) = next {
            self.remove(At { column, row });
            next = self.columns[column].next_row(row);
        }
    }

    pub fn remove_state(&mut self, state: StateId) {
        self.for_each_in(state, Self::remove);
    }

    /// Drops a state's behaviors without their `end`.
    pub fn bury_state(&mut self, state: StateId) {
        self.for_each_in(state, |behaviors, at| {
            if behaviors.meta(at).life != Life::Gone {
                behaviors.columns[at.column].bury(at.row);
            }
        });
    }

    /// Queues the behaviors that were made for `state` while it wasn't current.
    pub fn queue_unbegun(&mut self, state: StateId) {
        self.for_each_in(state, |behaviors, at| {
            let meta = *behaviors.meta(at);
            if meta.life == Life::New {
                behaviors.new.push((meta.id, at));
            }
        });
    }

    fn for_each_in(&mut self, state: StateId, act: impl Fn(&mut Self, At)) {
        for column in 0..self.columns.len() {
            for row in 0..self.columns[column].metas.len() {
                if self.columns[column].metas[row].state == state {
                    act(self, At { column, row });
                }
            }
        }
    }

    pub fn compact(&mut self) {
        // The queues hold rows. They are only left over from a tick whose events ran away.
        if self.new.is_empty() && self.ending.is_empty() {
            self.columns.iter_mut().for_each(Column::compact);
        }
    }

    pub fn hash(&self, hasher: &mut Hasher) {
        hasher.add(&self.made);
        if !self.pools.is_unused() {
            hasher.add(&self.pools);
        }
        self.columns.iter().for_each(|column| column.hash(hasher));
    }

    /// Checks what was loaded against the rest of the world, and rebuilds the look-ups and queues.
    pub fn restore(&mut self, sprites: &Sprites, states: &States) -> Result {
        for (index, column) in self.columns.iter_mut().enumerate() {
            let name = column.registration.name;
            ensure(self.by_type.insert(column.type_id, index).is_none(), &format!("it lists {name} twice"))?;
            ensure(column.metas.is_sorted_by(|a, b| a.id < b.id), &format!("its {name} behaviors are out of order"))?;
            for (row, meta) in column.metas.iter().enumerate() {
                let placed = match column.free_layer {
                    Some(_) => meta.sprite == SpriteId::NONE,
                    None => sprites.holds(meta.sprite) && (sprites.index(meta.sprite).is_some() || !meta.is_present()),
                };
                if !(placed && meta.state <= states.last() && meta.id.0 <= self.made && meta.life != Life::Gone) {
                    return ensure(
                        false,
                        &format!("a {name} behavior is on a sprite or in a state that can't hold it"),
                    );
                }
                match meta.life {
                    Life::New => self.new.push((meta.id, At { column: index, row })),
                    Life::Ending => self.ending.push((meta.id, At { column: index, row })),
                    Life::Live | Life::Gone => {}
                }
            }
            column.relink();
        }
        Ok(())
    }
}

impl Debug for Behaviors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.columns.fmt(f)
    }
}

/// A column as it is stored. A migration knows it by its field `named`.
#[derive(Serialize, Deserialize)]
struct Stored<N, R> {
    named: N,
    rows: R,
}

impl Serialize for Column {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Stored { named: self.registration.name, rows: self.rows() }.serialize(to)
    }
}

/// Reads the columns. An empty one of a type that the game no longer has is left out.
fn known_columns<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Column>, D::Error> {
    let read = |Stored::<String, _> { named, rows: Unread(rows) }| match Registration::column_named(&named) {
        Ok(mut column) => {
            Some(column.read(&rows).map(|()| column).map_err(|cause| Error::about(format!("in {named}"), cause)))
        }
        Err(unknown) => (!rows.items.is_empty()).then_some(Err(unknown)),
    };
    Vec::deserialize(from)?.into_iter().filter_map(read).collect::<Result<_>>().map_err(de::Error::custom)
}
