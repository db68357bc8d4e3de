//! What lasts from planet to planet.

use dacapo::analysis::SONG;
use dacapo::prelude::*;

use crate::planet::Planet;

/// Our own songs, and their titles.
pub const SONGS: [(&str, &str); 3] =
    [("songs/low_tide", "Low Tide"), ("songs/copper_market", "Copper Market"), ("songs/glass_storm", "Glass Storm")];

pub const MOST_HEARTS: u8 = 5;

#[data]
#[derive(Default)]
pub struct Journey {
    /// Which planet is next or underfoot, from 0.
    pub stop: usize,
    pub hearts: u8,
    pub notes: u32,
    pub longest_chain: u32,
    /// The planets that have broken through.
    pub behind: Vec<Planet>,
}

pub fn begin(world: &mut World) {
    let number = world
        .option("planet")
        .and_then(|number| number.parse().ok())
        .filter(|number| (1..=SONGS.len()).contains(number));
    if number.is_none() {
        world.report_mistake(format_args!("the planets are numbered from 1 to {}", SONGS.len()));
    }
    let stop = if own_song(world).is_some() { 0 } else { number.unwrap_or(1) - 1 };
    world.set_value(Journey { stop, hearts: MOST_HEARTS, ..default() });
}

/// The song that the player has brought, which is then the whole journey.
pub fn own_song(world: &World) -> Option<&str> {
    world.option(SONG).filter(|song| !song.is_empty())
}

impl Journey {
    pub fn of(world: &World) -> &Self {
        world.value().expect("the setup makes it")
    }

    /// The sound and the title of the planet that is next or underfoot, unless the last is behind.
    pub fn song(world: &World) -> Option<(&str, &str)> {
        match (own_song(world), Self::of(world).stop) {
            (Some(song), 0) => Some((song, song.rsplit('/').next()?)),
            (Some(_), _) => None,
            (None, stop) => SONGS.get(stop).copied(),
        }
    }

    pub fn heal(world: &mut World) {
        let journey = world.value_mut::<Self>();
        journey.hearts = MOST_HEARTS.min(journey.hearts + 1);
    }

    pub fn end(world: &mut World, outcome: Outcome) {
        let Self { notes, longest_chain, .. } = *Self::of(world);
        world.game_over(outcome.line("Notes", notes).line("Longest chain", longest_chain));
    }
}
