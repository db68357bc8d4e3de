//! The world: everything that can affect a later tick.

use std::sync::Arc;

use dacapo_macros::verbs;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::behavior::Behaviors;
use crate::effects::Effects;
use crate::facts::{Facts, ImageFacts};
use crate::hash::Hasher;
use crate::layer::Layers;
use crate::part::Meeting;
use crate::pointer::Pointers;
use crate::query::Indexes;
use crate::rules::Rules;
use crate::schedule::Schedule;
use crate::shell::Runs;
use crate::sound::Sounds;
use crate::sprite::Sprites;
use crate::state::States;
use crate::tick::Clock;
use crate::verify::Trace;
use crate::{Camera, Color, Data, Error, Event, Input, Message, PlayerInput, Random, Rect, Request, Start};

/// A whole game at one moment. A clone is a snapshot: given the same input, it goes on bit for bit.
///
/// To store one, use [`World::save`] and [`World::load`]; the serde traits leave the behaviors out.
#[derive(Clone, Serialize, Deserialize)]
pub struct World {
    pub(crate) start: Start,
    pub(crate) clock: Clock,
    pub(crate) players: [PlayerInput; Input::PLAYERS],
    pub(crate) events: Vec<Event>,
    pub(crate) pointers: Pointers,
    pub(crate) states: States,
    pub(crate) sprites: Sprites,
    pub(crate) schedule: Schedule,
    pub(crate) layers: Layers,
    pub(crate) cameras: Vec<Camera>,
    pub(crate) background: Color,
    pub(crate) visible: Rect,
    pub(crate) sounds: Sounds,
    #[serde(default, skip_serializing_if = "Effects::is_unused")]
    pub(crate) effects: Effects,
    pub(crate) values: Vec<Message>,
    random: Random,
    score: i64,
    best_score: i64,
    /// Hashed and saved apart from the rest, since the two take different paths into a game's own types.
    #[serde(skip)]
    pub(crate) behaviors: Behaviors,
    #[serde(skip)]
    pub(crate) runs: Runs,
    #[serde(skip)]
    pub(crate) rules: Arc<Rules>,
    #[serde(skip)]
    pub(crate) requests: Vec<Request>,
    #[serde(skip)]
    pub(crate) indexes: Indexes,
    #[serde(skip)]
    pub(crate) meeting: Meeting,
    #[serde(skip)]
    pub(crate) trace: Option<Trace>,
}

impl World {
    /// Builds a run: calls the game's setup, sends `init` and `begin`, and enters the first state.
    pub fn new(rules: Arc<Rules>, start: Start) -> Self {
        Self::build(rules, start, None)
    }

    pub(crate) fn build(rules: Arc<Rules>, mut start: Start, trace: Option<Trace>) -> Self {
        let kept = std::mem::take(&mut start.kept);
        let screen = Rect { min: Vec2::ZERO, max: start.size.as_vec2() };
        let mut world = Self {
            random: Random::new(start.seed),
            start,
            clock: Clock::default(),
            players: Default::default(),
            events: Vec::new(),
            pointers: Pointers::default(),
            states: States::new(&rules),
            sprites: Sprites::default(),
            schedule: Schedule::default(),
            layers: Layers::new(),
            cameras: vec![Camera::new("main", screen)],
            background: Color::hex(0x1d1b2e),
            visible: screen,
            sounds: Sounds::default(),
            effects: Effects::default(),
            values: Vec::new(),
            score: 0,
            best_score: 0,
            behaviors: Behaviors::default(),
            runs: Runs::default(),
            rules,
            requests: Vec::new(),
            indexes: Indexes::default(),
            meeting: Meeting::default(),
            trace,
        };
        world.take_kept(&kept);
        world.take_tuning(&kept);
        world.open();
        world
    }

    /// A hash of everything that can affect a later tick. It is the same on every platform.
    pub fn hash(&self) -> u64 {
        let mut hasher = Hasher::new();
        hasher.add(self);
        self.behaviors.hash(&mut hasher);
        self.runs.hash(&mut hasher);
        hasher.finish()
    }

    /// The game's code and facts.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Goes on with other assets. Maps that have been spawned follow their files, but for tiles that the game has changed.
    #[doc(hidden)]
    pub fn set_facts(&mut self, facts: Arc<Facts>) {
        self.runs.set_facts(&facts);
        let old = Rules::set_facts(&mut self.rules, facts);
        self.refresh_maps(&old);
        self.sprites.edits.restart(self.sprites.edits.ignored);
    }

    /// What this run was built from, but for the kept values, which are the world's own now.
    pub fn start(&self) -> &Start {
        &self.start
    }

    pub(crate) fn report(&self, problem: Error) {
        self.rules.problems.report(problem);
    }

    pub(crate) fn put_value(&mut self, value: Message) {
        match self.values.iter_mut().find(|old| std::ptr::eq(old.registration(), value.registration())) {
            Some(old) => *old = value,
            None => self.values.push(self.checked(value)),
        }
    }

    /// Wraps a game's value, reporting it if a save couldn't tell its type from another.
    pub(crate) fn checked(&self, message: Message) -> Message {
        if let Err(clash) = message.registration().check_unique() {
            self.report(clash);
        }
        message
    }
}

#[verbs(world)]
impl World {
    /// The screen in logical units, from (0, 0) at the top left.
    #[inline]
    pub fn screen(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.start.size.as_vec2() }
    }

    /// How many are playing.
    pub fn players(&self) -> usize {
        self.start.players.into()
    }

    /// One of the options that this run was started with.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.start.options.get(name).map(String::as_str)
    }

    /// The part of the screen that a shell's window shows, which can be more than the screen. In a run it is the screen.
    pub fn visible(&self) -> Rect {
        self.visible
    }

    /// The world's random numbers.
    #[inline]
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// Sets the colour behind everything.
    pub fn set_background(&mut self, color: Color) {
        self.background = color;
    }

    /// The size of an image in logical units.
    pub fn image_size(&self, name: &str) -> Vec2 {
        let facts = self.rules.facts.images.named(name).map_err(|unknown| self.report(unknown));
        facts.unwrap_or(&ImageFacts::STAND_IN).size
    }

    /// The score now.
    pub fn score(&self) -> i64 {
        self.score
    }

    /// The highest that the score has been in this run.
    pub fn best_score(&self) -> i64 {
        self.best_score
    }

    /// Sets the score.
    pub fn set_score(&mut self, score: i64) {
        self.score = score;
        self.best_score = self.best_score.max(score);
    }

    /// Adds to the score.
    pub fn add_score(&mut self, points: i64) {
        self.set_score(self.score.saturating_add(points));
    }

    /// The world-wide value of type `T`, if one has been set.
    pub fn value<T: Data>(&self) -> Option<&T> {
        self.values.iter().find_map(Message::get)
    }

    /// The world-wide value of type `T`, which starts as its default.
    pub fn value_mut<T: Data + Default>(&mut self) -> &mut T {
        if self.value::<T>().is_none() {
            self.set_value(T::default());
        }
        self.values.iter_mut().find_map(Message::get_mut).expect("it was just set")
    }

    /// Sets the world-wide value of type `T`. Values belong to no state, so they outlive a restart.
    pub fn set_value<T: Data>(&mut self, value: T) {
        match self.values.iter_mut().find_map(Message::get_mut) {
            Some(old) => *old = value,
            None => self.values.push(self.checked(Message::new(value))),
        }
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("World")
            .field("ticks", &self.ticks())
            .field("state", &self.state())
            .field("sprites", &self.sprite_count())
            .field("values", &self.values)
            .field("behaviors", &self.behaviors)
            .finish_non_exhaustive()
    }
}
