//! Saves: a whole world as self-describing bytes.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::behavior::Behaviors;
use crate::envelope::Envelope;
use crate::error::ensure;
use crate::layer::Layers;
use crate::rules::Rules;
use crate::{Error, Result, World};

const SAVE: Envelope = Envelope { name: "save", magic: b"DACAPOsv", version: 1 };

/// The contents of a save, as RON, which unlike CBOR or JSON can tell `Some(None)` from `None`.
#[derive(Serialize, Deserialize)]
struct Contents<W, B> {
    game: String,
    game_version: String,
    /// The names behind the asset ids in the world.
    images: BTreeSet<String>,
    animations: BTreeSet<String>,
    world: W,
    behaviors: B,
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
            game: self.rules.name.clone(),
            game_version: self.rules.version.clone(),
            images: images.into_iter().filter_map(|id| facts.images.name(id)).map(String::from).collect(),
            animations: animations.into_iter().filter_map(|id| facts.animations.name(id)).map(String::from).collect(),
            world: self,
            behaviors: &self.behaviors,
        };
        let text = ron::to_string(&contents).map_err(|cause| Error::about("can't save the world", cause))?;
        Ok(SAVE.seal(text.as_bytes()))
    }

    /// The world in a save. Sprite ids mean what they did, and no event is sent.
    pub fn load(rules: Arc<Rules>, save: &[u8]) -> Result<World> {
        #[derive(Deserialize)]
        struct Owner {
            game: String,
        }

        let bytes = SAVE.open(save)?;
        let contents = ron::de::from_bytes::<Contents<World, Behaviors>>(bytes);
        let game = match &contents {
            Ok(contents) => Some(contents.game.clone()),
            Err(_) => ron::de::from_bytes::<Owner>(bytes).ok().map(|owner| owner.game),
        };
        if let Some(game) = game.filter(|game| *game != rules.name) {
            return Err(Error::new(format!("this is a save of {game:?}, not of {:?}", rules.name)));
        }
        let unusable = |cause: &dyn std::fmt::Display| Error::about("the save doesn't fit this game", cause);
        let Contents { mut world, behaviors, images, animations, .. } =
            contents.map_err(|cause| unusable(&cause.code))?;
        (world.behaviors, world.rules) = (behaviors, rules);
        world.restore().map_err(|cause| unusable(&cause))?;

        let facts = &world.rules.facts;
        let missing = images.iter().filter_map(|name| facts.images.named(name).err());
        let missing = missing.chain(animations.iter().filter_map(|name| facts.animations.named(name).err()));
        missing.for_each(|missing| world.report(Error::about("the save shows art that is gone", missing)));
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
        Ok(())
    }
}
