//! What gameplay calls.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use dacapo_core::prelude::*;

use crate::{Disc, Jostle, Particles, Popup, crowd, particles, popups};

/// How a game ended, for the last screen.
#[data(name = "kit.Outcome")]
#[derive(Default)]
pub struct Outcome {
    /// Whether it was won.
    pub won: bool,
    /// Things to list under the score, each a name and a value.
    pub lines: Vec<(String, String)>,
}

impl Outcome {
    /// A game that was lost.
    pub fn lost() -> Self {
        Self::default()
    }

    /// A game that was won.
    pub fn won() -> Self {
        Self { won: true, ..default() }
    }

    /// Adds a line.
    pub fn line(mut self, name: impl Display, value: impl Display) -> Self {
        self.lines.push((name.to_string(), value.to_string()));
        self
    }
}

/// The last of the kit's levels that a run has reached.
#[data(name = "kit.Reached")]
pub(crate) struct Reached(pub String);

/// The kit's methods on a [`World`] and on [`Me`]. Popups and particles work without `Game::kit` too.
pub trait KitVerbs {
    #[doc(hidden)]
    fn whole_world(&mut self) -> &mut World;

    /// Ends the game after this tick: the kit records the score and shows its last screen over the run, which stands still.
    ///
    /// Without the menus the run goes on, and `value::<Outcome>()` tells that it has ended.
    fn game_over(&mut self, outcome: Outcome) {
        self.whole_world().set_value(outcome);
    }

    /// An option that is a number in a range, such as the level to start on. Anything else is reported, and gives the first.
    fn numbered_option<T: FromStr + PartialOrd + Display + Copy>(&mut self, name: &str, range: RangeInclusive<T>) -> T {
        let world = self.whole_world();
        let (option, first, last) = (world.option(name).unwrap_or_default(), *range.start(), *range.end());
        option.parse().ok().filter(|number| range.contains(number)).unwrap_or_else(|| {
            world.report_mistake(format_args!("there is no {name} {option:?}; they go from {first} to {last}"));
            first
        })
    }

    /// Opens one of [`Kit::levels`](crate::Kit::levels) for good, offers to continue from it, and saves the game.
    fn reach_level(&mut self, level: impl Display) {
        self.whole_world().set_value(Reached(level.to_string()));
    }

    /// Shows points that were won at a place in the world, where they cover no others. It doesn't add them to the score.
    fn popup(&mut self, at: impl Into<Vec2>, popup: Popup) {
        popups::add(self.whole_world(), at.into(), popup);
    }

    /// Throws out particles from a place in the world. It returns their sprite, for setting its layer, depth or blend.
    fn burst(&mut self, at: impl Into<Vec2>, particles: Particles) -> Me<'_> {
        particles::spawn(self.whole_world(), at.into(), particles, None)
    }

    /// Has a sprite throw out particles every so often, until it is gone or [`stop_trail`](Self::stop_trail) is called.
    ///
    /// It returns their sprite, as [`burst`](Self::burst) does.
    fn trail(&mut self, source: SpriteId, every: Ticks, particles: Particles) -> Me<'_> {
        let world = self.whole_world();
        particles::spawn(world, world.position_of(source).unwrap_or_default(), particles, Some((source, every)))
    }

    /// Ends a sprite's trails. The particles that are out live out their time.
    fn stop_trail(&mut self, source: SpriteId) {
        particles::stop(self.whole_world(), source);
    }

    /// Works out how the sprites with a `T` push each other, each being a `disc`, and `give`s each its share.
    ///
    /// Call it once a tick from another behavior, and move each by [`Jostle::walk`].
    fn jostle<T: SpriteBehavior>(&mut self, disc: impl Fn(&T) -> Disc, give: impl Fn(&mut T, Jostle)) {
        let world = self.whole_world();
        let (ids, members): (Vec<_>, Vec<_>) =
            world.each::<T>().map(|(sprite, member)| (sprite.id(), (sprite.position, disc(member)))).unzip();
        for (id, jostle) in ids.into_iter().zip(crowd::jostles(&members)) {
            world.get_mut::<T>(id).into_iter().for_each(|member| give(member, jostle));
        }
    }
}

impl KitVerbs for World {
    fn whole_world(&mut self) -> &mut World {
        self
    }
}

impl KitVerbs for Me<'_> {
    fn whole_world(&mut self) -> &mut World {
        self.world()
    }
}
