//! The notes that a song scatters over its planet, and gathering them.

use dacapo::libm;
use dacapo::prelude::*;

use crate::hero::Hero;
use crate::journey::{Journey, MOST_HEARTS};
use crate::planet::{Planet, stand};
use crate::{CYAN, GOLD, PINK, effects};

/// A chain goes on for as long as notes are gathered this close together.
pub const CHAIN: Ticks = Ticks::seconds(2.0);

#[data]
#[derive(Copy, PartialEq)]
pub enum Worth {
    Note,
    Chord,
    Heart,
}

impl Worth {
    fn image_and_color(self) -> (&'static str, Color) {
        match self {
            Self::Note => ("note", GOLD),
            Self::Chord => ("chord", CYAN),
            Self::Heart => ("heart", PINK),
        }
    }
}

#[behavior]
pub struct Note {
    pub worth: Worth,
    pub angle: f32,
    /// Its height over the ground.
    pub height: f32,
    born: Tick,
}

pub fn spawn(world: &mut World, worth: Worth, angle: f32, height: f32) {
    let (born, ground) = (world.now(), Planet::of(world).ground(angle));
    let mut note = world.spawn(worth.image_and_color().0);
    note.depth(1).scaled(0.0).hitbox(Area::circle(21.0)).with(Note { worth, angle, height, born });
    stand(&mut note, angle, ground);
}

impl SpriteBehavior for Note {
    fn tick(&mut self, me: &mut Me) {
        let (risen, planet) = (Ease::OutBack.at((me.now() - self.born).0 as f32 / 22.0), Planet::of(me.world()));
        let (radius, beat) = (planet.ground(self.angle) + self.height * risen, 1.0 - planet.music.phase);
        // It rides the ground more gently than the ground moves.
        let radius = lerp(me.position.length(), radius, 0.2);
        stand(me, self.angle, radius);
        me.scaled(risen * (1.0 + 0.22 * beat * beat));
    }

    fn end(&mut self, me: &mut Me, why: Ending) {
        if why == Ending::Recycled {
            let at = me.position;
            effects::ring(me.world(), at, self.worth.image_and_color().1.with_alpha(0.5), 0.3);
        }
    }
}

/// Lays out a note for each onset, in phrases whose height follows the music's brightness, and keeps count of the chain.
#[behavior]
#[derive(Default)]
pub struct Melody {
    usual_brightness: f32,
    /// Where the next note goes, and which way the phrase runs.
    angle: f32,
    way: f32,
    height: f32,
    last: Tick,
    laid: u32,
    pub chain: u32,
    pub chain_ends: Tick,
}

impl Melody {
    pub fn new(usual: Moment) -> Self {
        Self { usual_brightness: usual.brightness.max(1.0), ..default() }
    }

    pub fn multiplier(&self) -> u32 {
        (1 + self.chain / 8).min(5)
    }
}

impl Behavior for Melody {
    fn tick(&mut self, world: &mut World) {
        self.chain *= u32::from(world.now() < self.chain_ends);
        let (&Planet { music, radius, mass, .. }, waited) = (Planet::of(world), (world.now() - self.last).0);
        // Even silence has its notes, so that every planet can be finished.
        let is_due = waited >= 50 || (waited >= 22 && music.onset > 0.0);
        let Some((hero, run)) = world.the::<Hero>().filter(|_| is_due && mass < 1.0).map(|hero| (hero.angle, hero.run))
        else {
            return;
        };
        if self.laid.is_multiple_of(8) || angle_between(hero, self.angle).abs() * radius > 400.0 {
            self.way = if run.abs() > 1.0 && world.random().chance(0.7) { run.signum() } else { world.random().sign() };
            self.angle = hero + self.way * 130.0 / radius;
        }
        let pitch = libm::log2f(music.brightness.max(self.usual_brightness / 2.0) / self.usual_brightness);
        let goal = 52.0 + pitch * 70.0 + sin(self.laid as f32 * 0.7) * 34.0;
        self.height = lerp(self.height, goal, 0.7).clamp(24.0, 118.0);
        (self.angle, self.last, self.laid) = (self.angle + self.way * 50.0 / radius, world.now(), self.laid + 1);
        let (worth, height) = match self.laid {
            laid if laid % 45 == 0 && Journey::of(world).hearts < MOST_HEARTS => (Worth::Heart, 100.0),
            laid if laid % 4 == 0 && music.onset > 0.6 => (Worth::Chord, self.height + 34.0),
            _ => (Worth::Note, self.height),
        };
        spawn(world, worth, self.angle, height);
    }
}

pub fn gather(world: &mut World, id: SpriteId) {
    let Some((worth, at)) = world.get::<Note>(id).map(|note| note.worth).zip(world.position_of(id)) else { return };
    let ends = world.now() + CHAIN;
    let Some(melody) = world.the_mut::<Melody>() else { return };
    (melody.chain, melody.chain_ends) = (melody.chain + 1, ends);
    let (chain, multiplier) = (melody.chain, melody.multiplier());
    let notes = match worth {
        Worth::Note => 1,
        Worth::Chord => 3,
        Worth::Heart => 0,
    };
    let journey = world.value_mut::<Journey>();
    (journey.notes, journey.longest_chain) = (journey.notes + notes, journey.longest_chain.max(chain));
    let needed =
        world.tune("notes to break through", 110.0, 10.0..=400.0) * (1.0 + 0.15 * Journey::of(world).stop as f32);
    world.value_mut::<Planet>().mass += notes as f32 / needed;
    let points = i64::from(20 * notes * multiplier);
    world.add_score(points);
    match worth {
        Worth::Note => world.play_with(
            "sounds/note",
            Play {
                pitch: Semitones([0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0][(chain as usize - 1) % 8]),
                ..default()
            },
        ),
        Worth::Chord => {
            world.play("sounds/chord");
            world.popup(at, Popup::points(points));
        }
        Worth::Heart => {
            world.play("sounds/heart");
            Journey::heal(world);
        }
    }
    effects::sparks(world, at, worth.image_and_color().1, 6 + 2 * notes);
    effects::sink(world, at, worth.image_and_color().1);
    world.despawn(id);
}

pub fn break_chain(world: &mut World) {
    world.the_mut::<Melody>().into_iter().for_each(|melody| melody.chain = 0);
}
