//! Which groups of assets a world wants in memory. It never hears whether they are, so loading can't change a tick.

use dacapo_macros::{data, verbs};

use crate::World;

/// Each wanted group, and whether the ticks wait for it.
#[data(name = "dacapo.Groups")]
#[derive(Default)]
struct Wanted(Vec<(String, bool)>);

#[verbs(world)]
impl World {
    /// Has the pixels and sounds of a folder with a `group.toml` loaded, in the background. Until then they are unseen and unheard.
    pub fn load_group(&mut self, folder: &str) {
        self.want_group(folder, false);
    }

    /// Like [`load_group`](Self::load_group), but the next tick waits for it. Frames are drawn meanwhile, and
    /// [`Pen::loaded`](crate::Pen::loaded) tells how far it has got.
    pub fn await_group(&mut self, folder: &str) {
        self.want_group(folder, true);
    }

    /// Frees a group's pixels and sounds.
    pub fn unload_group(&mut self, folder: &str) {
        self.rules.facts.groups.named(folder).err().into_iter().for_each(|unknown| self.report(unknown));
        self.value_mut::<Wanted>().0.retain(|(other, _)| other != folder);
    }
}

impl World {
    fn want_group(&mut self, folder: &str, waits: bool) {
        if !self.own_groups().any(|group| group == (folder, waits)) {
            self.unload_group(folder);
            self.value_mut::<Wanted>().0.push((folder.into(), waits));
        }
    }

    fn own_groups(&self) -> impl Iterator<Item = (&str, bool)> + Clone {
        let all = self.value::<Wanted>().into_iter().flat_map(|wanted| &wanted.0);
        // A save can name any.
        let known = all.filter(|(folder, _)| self.rules.facts.groups.find(folder).is_some());
        known.map(|(folder, waits)| (&**folder, *waits))
    }

    /// The groups that it and the run that it shows want, each with whether the ticks wait for it.
    #[doc(hidden)]
    pub fn wanted_groups(&self) -> impl Iterator<Item = (&str, bool)> + Clone {
        self.own_groups().chain(self.shown_run().into_iter().flat_map(|run| run.world.own_groups()))
    }

    /// Reports an image or a sound of a group that isn't wanted.
    pub(crate) fn check_group(&self, asset: crate::facts::AssetId, name: impl FnOnce() -> String) {
        let group = self.rules.facts.grouped.get(&asset);
        if let Some(group) = group.filter(|group| self.own_groups().all(|(wanted, _)| wanted != &***group)) {
            self.report_mistake(format_args!(
                "{:?} is in the group {group:?}; call load_group or await_group first",
                name()
            ));
        }
    }
}
