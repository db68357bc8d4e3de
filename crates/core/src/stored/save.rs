//! Saves: a whole world as self-describing bytes.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Envelope;
use crate::behavior::Behaviors;
use crate::error::ensure;
use crate::layer::Layers;
use crate::rules::Rules;
use crate::shell::{Runs, SavedRuns};
use crate::{Error, Result, World};

const SAVE: Envelope = Envelope { name: "save", magic: b"DACAPOsv", version: 1 };

#[derive(Serialize, Deserialize)]
struct Contents<W, B> {
    /// The names behind the asset ids in the world.
    images: BTreeSet<String>,
    animations: BTreeSet<String>,
    world: W,
    behaviors: B,
    runs: SavedRuns,
}

impl World {
    /// The whole world as bytes that [`load`](Self::load) resumes from, bit for bit.
    ///
    /// It fails from inside a behavior, which asks for a save with `Request::Save` instead.
    pub fn save(&self) -> Result<Vec<u8>> {
        ensure(self.behaviors.running.is_none(), "can't save in the middle of a tick; use request(Request::Save)")?;
        let facts = &self.rules.facts;
        let images: BTreeSet<_> = self.sprites.records.iter().map(|sprite| sprite.image).collect();
        let animations: BTreeSet<_> = self.sprites.tables.animations.rows.iter().map(|row| row.1.animation).collect();
        let contents = Contents {
            images: images.into_iter().filter_map(|id| facts.images.name(id)).map(String::from).collect(),
            animations: animations.into_iter().filter_map(|id| facts.animations.name(id)).map(String::from).collect(),
            world: self,
            behaviors: &self.behaviors,
            runs: self.runs.save()?,
        };
        self.rules.seal(&SAVE, &contents)
    }

    /// The world in a save. Sprite ids mean what they did, and no event is sent.
    pub fn load(rules: Arc<Rules>, save: &[u8]) -> Result<World> {
        let Contents::<World, Behaviors> { mut world, behaviors, images, animations, runs } =
            rules.open(&SAVE, save, |tree| super::read(tree, None))?;
        (world.runs, world.behaviors, world.rules) = (Runs::load(&rules, runs)?, behaviors, rules);
        world.restore().map_err(|cause| Error::about("the save doesn't fit this game", cause))?;

        let facts = &world.rules.facts;
        let missing = images.iter().filter_map(|name| facts.images.named(name).err());
        let missing = missing.chain(animations.iter().filter_map(|name| facts.animations.named(name).err()));
        missing.for_each(|missing| {
            world.report(Error::about("the save shows art that is gone, or needs rename_art in Game::migrate", missing))
        });
        Ok(world)
    }

    /// Checks all that the engine's code relies on, and rebuilds what is derived.
    fn restore(&mut self) -> Result {
        self.start.check()?;
        self.states.check()?;
        self.schedule.check(self.states.last())?;
        self.behaviors.restore(&self.sprites, &self.states)?;
        let (layers, last_state) = (self.layers.0.len(), self.states.last());
        ensure((1..=Layers::MOST).contains(&layers) && !self.cameras.is_empty(), "it lacks its layers or its camera")?;
        let placed = self.sprites.tags.iter().all(|tag| usize::from(tag.layer) < layers && tag.state <= last_state);
        ensure(placed, "a sprite is in an unknown layer or state")?;
        self.states.define(&self.rules);
        self.take_kept(&super::Kept::new());
        Ok(())
    }
}
