//! The missions: arriving, losing a ship, leaving, and the score.

use dacapo::prelude::*;

use crate::orb::{self, Orb};
use crate::reactor::Reactor;
use crate::ship::{self, Ship};
use crate::{AMBER, CYAN, RED, SCREEN, effects, hud, planet, scenery};

/// The planets, in order.
pub const PLANETS: [&str; 6] = ["Ochre", "Verdigris", "Rime", "Amethyst", "Cinder", "Ossuary"];
/// The planets as they are, then with gravity reversed, then with hidden walls.
pub const MISSIONS: u8 = 18;
/// A ship that rises past this has left.
pub const SPACE: f32 = 100.0;
/// The least fuel that a ship arrives with.
const RESERVE: f32 = 250.0;
const POINTS_TO_A_LIFE: i64 = 10_000;

/// What is carried from planet to planet.
#[data]
#[derive(Copy)]
pub struct Mission {
    /// From 1.
    pub number: u8,
    /// Ships left, with the one in flight.
    pub ships: u32,
    /// Fuel left.
    pub fuel: f32,
    lives_won: i64,
}

impl Default for Mission {
    fn default() -> Self {
        Self { number: 1, ships: 4, fuel: 1000.0, lives_won: 0 }
    }
}

impl Mission {
    /// The mission that is under way.
    pub fn of(world: &World) -> Self {
        world.value().copied().unwrap_or_default()
    }

    /// Its planet, from 0.
    pub fn planet(self) -> usize {
        usize::from(self.number.saturating_sub(1)) % PLANETS.len()
    }

    /// Whether things fall upward.
    pub fn is_reversed(self) -> bool {
        (7..=12).contains(&self.number)
    }

    /// Whether only the shield shows the rock.
    pub fn is_hidden(self) -> bool {
        self.number > 12
    }

    fn gravity(self) -> Vec2 {
        let strength = ship::POWER * lerp(1.0 / 8.0, 1.0 / 3.0, self.planet() as f32 / 5.0);
        vec2(0.0, if self.is_reversed() { -strength } else { strength })
    }
}

pub(crate) fn begin(world: &mut World) {
    if world.value::<Mission>().is_none() {
        let number = world.numbered_option("mission", 1..=MISSIONS);
        world.set_value(Mission { number, ..default() });
    }
    let mission = Mission::of(world);
    world.set_gravity(mission.gravity());
    scenery::add(world);
    let start = planet::build(world);
    let flight = Flight { restart: start, with_orb: false, score: world.score(), over: false };
    flight.launch(world);
    world.add(flight);
    world.add(hud::Hud);
    let twist = match mission {
        _ if mission.is_reversed() => ", with gravity reversed",
        _ if mission.is_hidden() => ", where only the shield shows the rock",
        _ => "",
    };
    hud::announce(world, format!("Mission {}", mission.number), format!("{}{twist}", PLANETS[mission.planet()]), CYAN);
}

/// Scores points, and shows them where they were won.
pub(crate) fn reward(world: &mut World, at: Vec2, points: i64) {
    world.add_score(points);
    let (score, mission) = (world.score(), world.value_mut::<Mission>());
    let lives = (score / POINTS_TO_A_LIFE - mission.lives_won).max(0);
    (mission.ships, mission.lives_won) = (mission.ships + lives as u32, mission.lives_won + lives);
    if lives > 0 {
        world.play("sounds/life");
    }
    world.popup(at, Popup { lives: lives as u32, ..Popup::points(points) });
}

/// What ends a flight.
#[data]
#[derive(Copy, PartialEq)]
pub(crate) enum Loss {
    Crash,
    Planet,
}

/// What comes after a pause for breath.
#[data]
#[derive(Copy)]
enum Next {
    Ship,
    Planet,
    Mission,
}

/// One visit to a planet.
#[behavior]
pub struct Flight {
    /// Where the next ship appears, and whether it has the orb.
    restart: Vec2,
    with_orb: bool,
    /// The score on arrival. A planet that has to be done again pays only once.
    score: i64,
    over: bool,
}

impl Flight {
    fn launch(&self, world: &mut World) {
        let mission = world.value_mut::<Mission>();
        mission.fuel = mission.fuel.max(RESERVE);
        let ship = ship::spawn(world, self.restart);
        orb::spawn(world, Some(ship).filter(|_| self.with_orb));
        world.camera().teleport(self.restart).follow(Follow { speed: 0.09, slack: SCREEN * 0.04, ..ship.into() });
        let tune = match Mission::of(world).planet() {
            _ if self.with_orb => "sounds/haul",
            0..3 => "sounds/caves",
            _ => "sounds/deep",
        };
        world.music_with(tune, Music { fade: Ticks(30), ..default() });
    }

    fn pass_beacons(&mut self, world: &mut World, at: Vec2, with_orb: bool) {
        let near = planet::restart_points(world).into_iter().find(|point| point.distance(at) < 150.0);
        if let Some(point) = near.filter(|&point| (point, with_orb) != (self.restart, self.with_orb)) {
            (self.restart, self.with_orb) = (point, with_orb);
            effects::ring(world, point, CYAN, 1.6);
            world.play("sounds/checkpoint");
        }
    }

    fn leave(&mut self, world: &mut World, at: Vec2, with_orb: bool) {
        let (mission, melting) = (Mission::of(world), Reactor::countdown(world).is_some());
        self.clear_away(world, |world, at| effects::ring(world, at, CYAN, 2.5));
        world.play("sounds/warp_out");
        if !with_orb {
            world.stop_music(Ticks(30));
            hud::announce(world, "The orb is still down there", "Go back for it", AMBER);
            return world.after(Ticks(130), Next::Planet);
        }
        reward(world, at, 1600 + 400 * i64::from(mission.number) + if melting { 2000 } else { 0 });
        let heading = if mission.number == MISSIONS { "Every orb is home!" } else { "Orb recovered" };
        hud::announce(world, heading, if melting { "and the planet destroyed" } else { "" }, CYAN);
        world.music_with("sounds/success", Music { once: true, ..default() });
        if melting {
            effects::doom(world);
        }
        self.score = world.score();
        world.after(Ticks(200), Next::Mission);
    }

    fn lose(&mut self, world: &mut World, loss: Loss) {
        let melting = Reactor::countdown(world).is_some();
        self.clear_away(world, |world, at| effects::explosion(world, at, CYAN, 1.5));
        world.play("sounds/crash");
        world.hit_stop(Ticks(5));
        if melting {
            effects::doom(world);
            world.stop_music(Ticks(20));
            hud::announce(world, if loss == Loss::Planet { "Too late" } else { "Lost with the planet" }, "", RED);
        }
        let mission = world.value_mut::<Mission>();
        mission.ships = mission.ships.saturating_sub(1);
        world.after(Ticks(120), if melting { Next::Planet } else { Next::Ship });
    }

    /// Takes away the ship and what it carries, and stops the countdown.
    fn clear_away(&mut self, world: &mut World, effect: fn(&mut World, Vec2)) {
        self.over = true;
        Reactor::defuse(world);
        let going =
            world.find::<Ship>().into_iter().chain(Orb::carried(world)).map(|sprite| (sprite.id(), sprite.position));
        for (id, at) in going.collect::<Vec<_>>() {
            world.despawn(id);
            effect(world, at);
        }
    }
}

impl Behavior for Flight {
    fn tick(&mut self, world: &mut World) {
        let Some(at) = world.find::<Ship>().map(|ship| ship.position) else { return };
        let with_orb = Orb::carried(world).is_some();
        self.pass_beacons(world, at, with_orb);
        planet::wrap(world, at);
        if at.y < SPACE {
            self.leave(world, at, with_orb);
        }
    }

    fn message(&mut self, world: &mut World, message: &Message) {
        if let Some(&loss) = message.get().filter(|_| !self.over) {
            self.lose(world, loss);
        }
        let Mission { number, ships, .. } = Mission::of(world);
        match message.get() {
            Some(Next::Mission) if number == MISSIONS => world.game_over(Outcome::won().line("Mission", number)),
            // A shot that was in flight may have won another since the crash.
            Some(_) if ships == 0 => world.game_over(Outcome::lost().line("Mission", number)),
            Some(Next::Ship) => {
                self.over = false;
                self.launch(world);
            }
            Some(Next::Planet) => {
                world.set_score(self.score);
                world.restart("mission");
            }
            Some(Next::Mission) => {
                world.value_mut::<Mission>().number += 1;
                world.reach_level(number + 1);
                world.restart("mission");
            }
            None => {}
        }
    }
}
