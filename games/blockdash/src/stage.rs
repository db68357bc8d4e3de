//! The way through the floors: setting each out, clearing it, scrolling to the next, and the two ends of a game.

use dacapo::prelude::*;

use crate::board::Board;
use crate::bug::{self, Bug};
use crate::floor::SIZE;
use crate::hero::{self, Hero};
use crate::score::Feats;
use crate::{SCREEN, hud, orders, scenery, sky};

/// How many floors there are.
pub const FLOORS: u8 = 50;
pub(crate) const CONTINUE_EVERY: u8 = 5;
/// How long the camera takes to get to the next floor, and how far apart they are.
pub(crate) const SCROLL: Ticks = Ticks(72);
const APART: f32 = 1100.0;
/// How long the bugs wait once the floor is in view.
const GRACE: Ticks = Ticks(50);

/// The floor that is being played.
#[data]
#[derive(Copy, Default)]
pub struct Stage {
    /// Its number, from 1.
    pub number: u8,
    /// When the camera gets to it.
    pub arrival: Tick,
    /// When its last bug was collected.
    pub cleared: Option<Tick>,
}

impl Stage {
    /// The world's.
    pub fn of(world: &World) -> Self {
        world.value().copied().unwrap_or_default()
    }

    /// The floor as it is now.
    pub fn board(self, world: &World) -> Board {
        Board::new(world.data(&format!("floors/{:02}", self.number)), (world.now() - self.arrival).0)
    }

    /// Where the floor is in the world.
    pub fn iso(self) -> Iso {
        Iso::centered(
            vec2(SCREEN.x / 2.0 + f32::from(self.number) * APART, SCREEN.y / 2.0 + 10.0),
            SIZE,
            vec2(80.0, 44.0),
        )
    }

    /// Whether the players can act.
    pub fn has_arrived(self, now: Tick) -> bool {
        now >= self.arrival && self.cleared.is_none()
    }

    /// Whether the bugs can.
    pub fn is_playing(self, now: Tick) -> bool {
        now >= self.arrival + GRACE && self.cleared.is_none()
    }

    /// The number of the floor that the camera is at, with a fraction while it scrolls.
    pub(crate) fn progress(self, time: f32) -> f32 {
        f32::from(self.number) - Ease::InOut.at((self.arrival.0 as f32 - time) / SCROLL.0 as f32)
    }
}

pub(crate) fn begin(world: &mut World) {
    let number = world.numbered_option("floor", 1..=FLOORS);
    world.set_value(Stage { number, arrival: world.now(), cleared: None });
    // A combo is many sounds at once.
    world.set_volume(Bus::Effects, Decibels(-3.0));
    world.add(Usher { over: false });
    sky::add(world);
    hud::add(world);
    world.add(orders::Pointing::default());
    let starts = set_out(world).floor.starts;
    for (player, start) in (0..).zip(starts).take(world.players()) {
        hero::spawn(world, player, start);
    }
    aim_camera(world);
}

fn set_out(world: &mut World) -> Board {
    let stage = Stage::of(world);
    let board = stage.board(world);
    scenery::lay_blocks(world, stage, &board.floor);
    board.floor.bugs.iter().for_each(|&(kind, block)| bug::spawn(world, kind, block));
    world.music_with(&format!("music/{}", board.floor.tune), Music { fade: Ticks(30), ..default() });
    if stage.number % CONTINUE_EVERY == 1 {
        world.reach_level(stage.number);
    }
    board
}

fn aim_camera(world: &mut World) {
    world.camera().position.x = SCREEN.x / 2.0 + Stage::of(world).progress(world.now().0 as f32) * APART;
}

/// Sees the players from one floor to the next.
#[behavior]
struct Usher {
    over: bool,
}

#[data]
enum Cue {
    NextFloor,
    End { won: bool },
}

impl Behavior for Usher {
    fn tick(&mut self, world: &mut World) {
        aim_camera(world);
        let stage = Stage::of(world);
        if self.over || stage.cleared.is_some() {
            return;
        }
        if world.find::<Bug>().is_none() {
            world.set_value(Stage { cleared: Some(world.now()), ..stage });
            if stage.number == FLOORS {
                scenery::celebrate(world);
                return world.after(Ticks::seconds(13.0), Cue::End { won: true });
            }
            world.play_with("sounds/clear", Play { after: Ticks(12), ..default() });
            world.after(Ticks(80), Cue::NextFloor);
        } else if world.each::<Hero>().all(|(_, hero)| hero.is_out()) {
            self.over = true;
            world.stop_music(Ticks(40));
            world.after(Ticks(90), Cue::End { won: false });
        }
    }

    fn message(&mut self, world: &mut World, message: &Message) {
        let old = Stage::of(world);
        match message.get() {
            Some(Cue::NextFloor) => {
                let new = Stage { number: old.number + 1, arrival: world.now() + SCROLL, cleared: None };
                world.set_value(new);
                world.play("sounds/scroll");
                let starts = set_out(world).floor.starts;
                for id in world.all::<Hero>() {
                    let Some(hero) = world.get_mut::<Hero>(id) else { continue };
                    hero.move_on(new.iso().to_grid(old.iso().to_world(hero.place)), starts[usize::from(hero.player)]);
                }
            }
            Some(&Cue::End { won }) => {
                let Feats { chain, combo } = *world.value_mut();
                let outcome = if won { Outcome::won() } else { Outcome::lost().line("Floor", old.number) };
                world.game_over(outcome.line("Longest chain", chain).line("Largest combo", combo));
            }
            None => {}
        }
    }
}
