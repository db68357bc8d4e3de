//! Bringing what was stored up to date with a game's types.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::lenient;
use super::tree::Node;
use crate::facts::AssetId;
use crate::{Error, Result};

/// A save or a kept value from before one of `Game::migrate`'s steps, to change before it is read.
///
/// A path starts with a behavior, a message or a value, and may go on through its fields: `"Hero"`, `"Hero.pack.gold"`.
/// It goes through lists, maps, options and variants to all that they hold. One that finds nothing does nothing.
/// Calls apply in order, so a path uses the names that those before it have left.
pub struct Migration {
    tree: Node,
    result: Result,
    /// The types that it has renamed, from and to.
    renames: Vec<(String, String)>,
    /// The paths whose types the file has, and whose fields it hasn't.
    missed: Vec<String>,
}

impl Migration {
    /// Reads a tree once it has been through some steps.
    pub(super) fn read<'a, T>(
        mut tree: Node,
        steps: impl Iterator<Item = &'a (dyn Fn(&mut Self) + Send + Sync)>,
        make: impl FnOnce(&Node) -> Result<T>,
    ) -> Result<T> {
        let mut missed = Vec::new();
        for step in steps {
            let migration = Self::apply(tree, step);
            missed.extend(migration.missed);
            tree = migration.result.map(|()| migration.tree)?;
        }
        make(&tree).map_err(|cause| match missed.join(", ") {
            missed if !missed.is_empty() => Error::new(format!("{cause} (Game::migrate found no {missed})")),
            _ if cause.to_string().contains("Game::migrate") => cause,
            _ => Error::new(format!("{cause} (if that has been renamed, changed or removed, say so in Game::migrate)")),
        })
    }

    /// The types that a step renames, from and to.
    pub(super) fn renames(step: &dyn Fn(&mut Self)) -> Vec<(String, String)> {
        Self::apply(Node::default(), step).renames
    }

    fn apply(tree: Node, step: &dyn Fn(&mut Self)) -> Self {
        let mut migration = Self { tree, result: Ok(()), renames: Vec::new(), missed: Vec::new() };
        step(&mut migration);
        migration
    }

    /// Gives a type or a field its new name.
    pub fn rename(&mut self, path: &str, name: &str) {
        match path.rsplit_once('.') {
            Some(_) => self.each(path, &mut |field| field.key = Some(Node::word(name).into())),
            None => {
                self.renames.push((path.into(), name.into()));
                self.tree.walk(&mut |node| {
                    if is_named(node, path) {
                        node.items[0].word = format!("{name:?}").into();
                    }
                });
            }
        }
    }

    /// Drops a field; or a type, with any timers that would send it. A dropped behavior's sprites stay.
    pub fn remove(&mut self, path: &str) {
        /// Drops each list's items that hold the type. Returns whether `node` holds it outside any list.
        fn prune(node: &mut Node, name: &str) -> bool {
            if node.brackets == Some(('[', ']')) {
                node.items.retain_mut(|item| !prune(item, name));
                return false;
            }
            is_named(node, name) | node.items.iter_mut().fold(false, |found, item| prune(item, name) | found)
        }
        match path.rsplit_once('.') {
            Some((owner, field)) => {
                // This notes a field that isn't there.
                self.each(path, &mut |_| {});
                self.each(owner, &mut |node| {
                    holders(node, field, &mut |holder| holder.items.retain(|item| item.name() != Some(field)));
                });
            }
            None => _ = prune(&mut self.tree, path),
        }
    }

    /// Reads a field or a whole type as it was, and puts what `convert` makes of it in its place.
    pub fn change<Old: DeserializeOwned, New: Serialize>(&mut self, path: &str, convert: impl Fn(Old) -> New) {
        let mut result = Ok(());
        self.each(path, &mut |node| match lenient::read(node, None).and_then(|old| Node::of(&convert(old))) {
            Ok(new) => *node = Node { key: node.key.take(), ..new },
            Err(cause) => result = Err(Error::about(format!("can't migrate {path}"), cause)),
        });
        self.result = self.result.clone().and(result);
    }

    /// Gives a state its new name.
    pub fn rename_state(&mut self, old: &str, new: &str) {
        let path = ["world", "states", "defined"];
        let states = path.into_iter().try_fold(&mut self.tree, |node, field| node.field_mut(field));
        for name in states.into_iter().flat_map(|states| &mut states.items).filter_map(|state| state.field_mut("name"))
        {
            replace(name, [(format!("{old:?}"), format!("{new:?}"))]);
        }
    }

    /// Has the sprites that showed an image or an animation show it under its new name.
    pub fn rename_art(&mut self, old: &str, new: &str) {
        let ids =
            [AssetId::image, AssetId::animation].map(|id| (id(old).bits().to_string(), id(new).bits().to_string()));
        replace(&mut self.tree, ids);
        for list in ["images", "animations"] {
            self.tree
                .field_mut(list)
                .into_iter()
                .for_each(|names| replace(names, [(format!("{old:?}"), format!("{new:?}"))]));
        }
    }

    /// Visits all that `path` names.
    fn each(&mut self, path: &str, visit: &mut dyn FnMut(&mut Node)) {
        fn descend(node: &mut Node, fields: &[&str], visit: &mut dyn FnMut(&mut Node)) {
            let [field, rest @ ..] = fields else { return visit(node) };
            holders(node, field, &mut |holder| {
                holder.field_mut(field).into_iter().for_each(|field| descend(field, rest, visit))
            });
        }
        let (whole, path, mut has_type, mut found) = (path, Vec::from_iter(path.split('.')), false, false);
        let visit = &mut |node: &mut Node| (found = true, visit(node)).1;
        self.tree.walk(&mut |node| {
            if !is_named(node, path[0]) {
                return;
            }
            has_type = true;
            match &mut node.items[1] {
                // Each row is the engine's half of a behavior, and then the game's.
                rows if rows.name() == Some("rows") => rows
                    .items
                    .iter_mut()
                    .filter_map(|row| row.items.get_mut(1))
                    .for_each(|own| descend(own, &path[1..], visit)),
                value => descend(value, &path[1..], visit),
            }
        });
        self.missed.extend((has_type && !found).then(|| whole.into()));
    }
}

/// Whether this is a message, a value or a column of behaviors whose type has this name.
fn is_named(node: &Node, name: &str) -> bool {
    matches!(&node.items[..], [named, _] if named.name() == Some("named") && named.word == format!("{name:?}"))
}

/// Visits the structs with this field that `node` is or, without going through another struct, holds.
fn holders(node: &mut Node, field: &str, visit: &mut dyn FnMut(&mut Node)) {
    if node.brackets != Some(('(', ')')) || node.items.iter().all(|item| item.key.is_none()) {
        node.items.iter_mut().for_each(|item| holders(item, field, visit));
    } else if node.field(field).is_some() {
        visit(node);
    }
}

fn replace<const N: usize>(tree: &mut Node, words: [(String, String); N]) {
    tree.walk(&mut |node| {
        if let Some((_, new)) = words.iter().find(|(old, _)| *old == node.word) {
            node.word = new.into();
        }
    });
}
