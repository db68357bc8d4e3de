//! Every file imported, named, and kept up to date.

mod groups;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dacapo_audio::{Bank, Sound};
use dacapo_core::facts::{AssetId, Facts};
use dacapo_core::{Error, Filter, Result};
use rayon::prelude::*;

use crate::files::{self, Files, Reader, Stamp};
use crate::groups::Groups;
use crate::importer::{self, Imported, Role};
use crate::text::BuiltIn;
use crate::{Assets, DataTypes, Gallery, sidecar, sound};

/// How a game wants its assets.
#[derive(Clone)]
pub struct Settings {
    /// The filter of images that don't choose one.
    pub filter: Filter,
    /// The font of text that doesn't choose one. Without it, the built-in one.
    pub font: Option<String>,
    /// The tag of the language that it is written in.
    pub language: String,
    /// The engine's own messages.
    pub words: BuiltIn,
    /// Leaves the pixels and sounds of groups out until they are wanted.
    pub groups: bool,
    /// How many times finer than the display drawings are rasterised.
    pub detail: f32,
    /// What its data files hold.
    pub data: DataTypes,
    /// Sounds from its own decoders, by name.
    pub sounds: Vec<(String, Result<Arc<Sound>>)>,
    /// Called with how many files are done, and how many there are.
    pub progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            filter: Filter::Smooth,
            font: None,
            language: "en".into(),
            words: &[],
            groups: false,
            detail: 1.0,
            data: DataTypes::default(),
            sounds: Vec::new(),
            progress: None,
        }
    }
}

/// A game's assets, imported.
pub struct Library {
    /// What ticks may know.
    pub facts: Arc<Facts>,
    /// What drawing needs.
    pub gallery: Gallery,
    /// What playing sounds needs.
    pub sounds: Arc<Bank>,
    /// Those that are in no group.
    resident_sounds: Bank,
    groups: Groups,
    assets: Assets,
    settings: Settings,
    entries: BTreeMap<String, Entry>,
    /// What is wrong between files, rather than in one.
    errors: Vec<Error>,
    unused: Vec<Error>,
    /// Reloads since everything was last packed together.
    patches: usize,
}

/// One file.
#[derive(Default)]
struct Entry {
    /// From the last time that it could be read.
    imported: Imported,
    error: Option<Error>,
    /// The group that it is in, and the same again if that loads its pixels or its sound.
    place: Option<Arc<str>>,
    group: Option<Arc<str>>,
    /// The files that the last attempt read or looked for, itself included.
    seen: BTreeMap<String, Stamp>,
}

impl Library {
    /// Imports every file of a known kind. Those that fail are left out, and are in [`errors`](Self::errors).
    pub fn open(assets: Assets, settings: Settings) -> Self {
        let gallery = Gallery::new(&settings);
        let mut library = Self {
            facts: Arc::default(),
            sounds: Arc::default(),
            gallery,
            resident_sounds: Bank::new(),
            groups: Groups::default(),
            assets,
            settings,
            entries: BTreeMap::new(),
            errors: Vec::new(),
            unused: Vec::new(),
            patches: 0,
        };
        library.update(true);
        crate::memory::give_back();
        library
    }

    /// Imports the files that have changed, and returns whether any had. One that now fails keeps what it last gave.
    pub fn refresh(&mut self) -> bool {
        /// Each reload packs what changed on a page of its own. Once this many pile up, everything is packed again.
        const MOST_PATCHES: usize = 12;
        let changed = self.update(false);
        self.patches += usize::from(changed);
        if self.patches.min(self.gallery.pages().len()) > MOST_PATCHES {
            self.patches = 0;
            self.update(true);
        }
        changed
    }

    /// Where the files come from.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The files that can't be used, and why.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        let all = || self.entries.values().filter_map(|entry| entry.error.as_ref());
        // A broken file that others need is named in their errors already.
        let repeated = move |error: &Error| {
            all().take(100).any(|other| other != error && other.to_string().ends_with(&format!(": {error}")))
        };
        all().filter(move |error| !repeated(error)).chain(&self.errors)
    }

    /// What was left out of the files that can.
    pub fn warnings(&self) -> impl Iterator<Item = &Error> {
        self.entries.values().flat_map(|entry| &entry.imported.warnings).chain(&self.unused)
    }

    /// Decodes the long sounds in full, which importing doesn't, and gives what is wrong with them.
    pub fn damaged_sounds(&self) -> Vec<Error> {
        let check = |(path, entry): (&String, &Entry)| {
            Some(Error::about(path, entry.imported.sound.as_ref()?.1.check().err()?))
        };
        self.entries.iter().filter_map(check).collect()
    }

    /// Whether each file is of a kind that is read, though perhaps only for another's sake, as a template is.
    pub fn knows_every_file(&self) -> bool {
        self.entries.values().all(|entry| !entry.imported.ignored)
    }

    /// Fails with a line for each of the [`errors`](Self::errors).
    pub fn check(&self) -> Result {
        all_of(self.errors())
    }

    /// Imports `everything`, or else what has changed. Returns whether there was anything to do.
    fn update(&mut self, everything: bool) -> bool {
        let assets = self.assets.clone();
        let files = match assets.list() {
            Ok(files) => files,
            Err(error) => return std::mem::replace(&mut self.errors, vec![error]) != self.errors,
        };

        let (done, mut wanted, mut changed) = (AtomicUsize::new(0), BTreeSet::new(), everything);
        let (images, mut next): (Vec<_>, Vec<_>) =
            files.paths().map(String::from).partition(|path| importer::is_plain_image(path));
        let total = images.len() + next.len();
        while !next.is_empty() {
            changed |= self.import(&next, &files, everything, (&done, total));
            wanted.extend(next.iter().cloned());
            let needs: BTreeSet<_> = next
                .iter()
                .flat_map(|path| &self.entries[path].imported.needs)
                .filter(|path| !wanted.contains(*path))
                .cloned()
                .collect();
            next = needs.into_iter().collect();
        }
        // An image that a font, a map or a drawing uses isn't a sprite too.
        let used: BTreeSet<_> = wanted.iter().flat_map(|path| self.entries[path].seen.keys()).cloned().collect();
        let images: Vec<_> = images.into_iter().filter(|path| !used.contains(path)).collect();
        changed |= self.import(&images, &files, everything, (&done, total));
        wanted.extend(images);

        let before = self.entries.len();
        self.entries.retain(|path, _| wanted.contains(path));
        if !changed && before == self.entries.len() {
            return false;
        }

        let loaded: Vec<_> = self.groups.loaded.keys().cloned().collect();
        self.groups.loading.clear();
        self.assemble();
        let all = self.entries.iter_mut().map(|(path, entry)| (files::name(path), &mut entry.imported));
        self.gallery.stock(all, |image| self.facts.grouped.contains_key(image));
        // A file of theirs that is broken is among the errors already.
        _ = self.follow(loaded.iter().map(String::as_str), true);
        true
    }

    /// Imports those of `paths` that are new or have changed. Returns whether any were.
    fn import(
        &mut self,
        paths: &[String],
        files: &Files,
        everything: bool,
        (done, total): (&AtomicUsize, usize),
    ) -> bool {
        let groups = files.paths().filter_map(dacapo_files::marked_group).filter(|_| self.settings.groups);
        let (groups, entries, Settings { data, progress, .. }) =
            (groups.collect::<Vec<_>>(), &self.entries, &self.settings);
        let is_fresh = |path: &str, entry: &Entry| {
            let is_in_place = entry.place.as_deref() == dacapo_files::group_of(path, &groups);
            !everything && is_in_place && entry.seen.iter().all(|(path, stamp)| files.stamp(path) == *stamp)
        };
        let results = paths
            .par_iter()
            .filter(|path| !entries.get(*path).is_some_and(|entry| is_fresh(path, entry)))
            .map(|path| {
                let (mut reader, place) =
                    (Reader::new(files), dacapo_files::group_of(path, &groups).map(Arc::<str>::from));
                let mut imported = importer::import_guarded(path, &mut reader, data);
                progress.iter().for_each(|progress| progress(done.fetch_add(1, Relaxed) + 1, total));
                let group = place.clone().filter(|_| imported.as_mut().is_ok_and(Imported::drop_bulk));
                (path, imported, reader.seen, place, group)
            });
        let results: Vec<_> = results.collect();
        let changed = !results.is_empty();
        for (path, result, seen, place, group) in results {
            let entry = self.entries.entry(path.clone()).or_default();
            match result {
                Ok(mut imported) => {
                    imported.warnings.iter_mut().for_each(|warning| *warning = Error::about(path, &warning));
                    self.groups.stale.extend(group.as_deref().map(String::from));
                    *entry = Entry { imported, error: None, place, group, seen };
                }
                Err(cause) => {
                    // What it used before is still its own while it is broken.
                    entry.seen.iter_mut().for_each(|(path, stamp)| *stamp = files.stamp(path));
                    entry.seen.extend(seen);
                    entry.place = place;
                    entry.error = Some(Error::about(path, cause));
                }
            }
        }
        changed
    }

    /// Gathers the facts, and finds what is wrong between files.
    fn assemble(&mut self) {
        let (mut facts, mut errors) = (Facts::default(), Vec::new());
        let (mut claims, mut sounds) = (BTreeMap::new(), Bank::new());
        let (mut clashing, mut resident) = (BTreeSet::new(), rustc_hash::FxHashSet::default());
        let mut runs: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (path, Entry { imported, group, .. }) in &self.entries {
            let name = files::name(path);
            let mut claim = |kind, name: &str| {
                if let Some(other) =
                    claims.insert((kind, name.to_owned()), path).filter(|other| clashing.insert((*other, path)))
                {
                    errors.push(Error::new(match other == path {
                        true => format!("{path} has more than one {kind} called {name:?}; rename one"),
                        false => format!("{other} and {path} are both the {kind} {name:?}; rename one"),
                    }));
                }
            };
            for image in imported.images.iter().filter(|image| image.role != Role::Glyph) {
                if image.role == Role::Sprite {
                    claim("image", &image.name);
                }
                let id = facts.images.insert(&image.name, image.facts);
                match group {
                    Some(group) if !resident.contains(&id) => _ = facts.grouped.insert(id, group.clone()),
                    _ => _ = (resident.insert(id), facts.grouped.remove(&id)),
                }
            }
            if let Some((name, group)) = imported.absent_sound.as_ref().zip(group.clone()) {
                claim("sound", name);
                facts.grouped.insert(facts.sounds.insert(name, ()), group);
            }
            dacapo_files::marked_group(path).into_iter().for_each(|group| _ = facts.groups.insert(group, ()));
            for (name, animation) in &imported.animations {
                claim("animation", name);
                facts.animations.insert(name, animation.clone());
            }
            for (name, tileset) in &imported.tilesets {
                claim("tileset", name);
                facts.tilesets.insert(name, tileset.clone());
            }
            if let Some((name, sound)) = &imported.sound {
                claim("sound", name);
                sounds.insert(facts.sounds.insert(name, ()), sound.clone());
            }
            imported.tuning.iter().for_each(|(name, value)| _ = facts.tuning.insert(name, *value));
            let whole = [
                ("font", imported.font.as_ref().map(|_| facts.fonts.insert(name, ()))),
                ("map", imported.map.as_ref().map(|map| facts.maps.insert(name, map.clone()))),
                ("material", imported.material.as_ref().map(|program| facts.materials.insert(name, program.clone()))),
                ("data file", imported.data.as_ref().map(|data| facts.data.insert(name, data.clone()))),
            ];
            whole.into_iter().filter(|(_, id)| id.is_some()).for_each(|(kind, _)| claim(kind, name));
            if let Some((timing, (run, number))) = imported.as_frame.zip(sidecar::numbered(name)) {
                runs.entry(run).or_default().push((number, name, timing));
            }
        }
        for (run, mut frames) in
            runs.into_iter().filter(|(run, _)| !claims.contains_key(&("animation", (*run).to_owned())))
        {
            frames.sort_by_key(|&(number, name, _)| (number, name));
            facts.animations.insert(run, frames[0].2.animation(frames.iter().map(|(_, name, _)| AssetId::image(name))));
        }

        for (name, sound) in &self.settings.sounds {
            match sound {
                Ok(sound) => _ = sounds.insert(facts.sounds.insert(name, ()), sound.clone()),
                Err(cause) => errors.push(Error::about(format!("the sound {name:?}"), cause)),
            }
        }

        let is_broken =
            |name: &str| self.entries.iter().any(|(path, entry)| files::name(path) == name && entry.error.is_some());
        let wanted = self.settings.data.names().map(|name| (name, facts.data.named(name).err()));
        let wanted = wanted.chain(self.settings.font.iter().map(|name| (name.as_str(), facts.fonts.named(name).err())));
        errors.extend(wanted.filter(|(name, _)| !is_broken(name)).filter_map(|(_, error)| error));
        let wordings = self.entries.values().filter_map(|entry| entry.imported.wording.as_ref());
        errors.extend(
            self.gallery.typesetter.languages.stock(&self.settings.language, self.settings.words, wordings).err(),
        );
        self.gallery.typesetter.languages.add_to(&mut facts);
        self.unused = self.unused_sidecars();
        (self.facts, self.resident_sounds, self.errors) = (facts.into(), sounds, errors);
        self.gather_sounds();
    }

    /// Files that were surely meant to describe some art or sound, and don't.
    fn unused_sidecars(&self) -> Vec<Error> {
        let sought: BTreeSet<_> =
            self.entries.iter().flat_map(|(path, entry)| entry.seen.keys().filter(move |seen| *seen != path)).collect();
        let unused = self.entries.iter().filter_map(|(path, entry)| {
            let name = files::name(path);
            if path.to_lowercase().ends_with(sidecar::SUFFIX) && !sought.contains(path) && self.entries.len() > 1 {
                return Some(Error::about(path, "it describes nothing: no art, numbered run or folder has its name"));
            }
            let is_levels = path.to_lowercase().ends_with(sound::SUFFIX)
                && entry.imported.sound.is_none()
                && entry.group.is_none()
                && entry.error.is_none();
            if is_levels && !sought.contains(path) {
                return Some(Error::about(path, "it has no preset or [[layer]], and no sound file has its name"));
            }
            (entry.imported.reads_as_sidecar && sought.contains(&format!("{name}{}", sidecar::SUFFIX))).then(|| {
                Error::about(
                    path,
                    format!("it is read as data; to describe the art, call it {name}{}", sidecar::SUFFIX),
                )
            })
        });
        unused.collect()
    }
}

/// Fails with a line for each, if there are any.
fn all_of<'a>(errors: impl IntoIterator<Item = &'a Error>) -> Result {
    let errors: Vec<_> = errors.into_iter().map(Error::to_string).collect();
    if errors.is_empty() { Ok(()) } else { Err(Error::new(errors.join("\n"))) }
}
