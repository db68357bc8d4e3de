//! The time on a planet, from landing to breaking through.

use std::f32::consts::TAU;

use dacapo::prelude::*;

use crate::foes::{Foe, Swarm};
use crate::hero::Hero;
use crate::hud::{self, Hud};
use crate::journey::{Journey, own_song};
use crate::notes::{Melody, Note};
use crate::planet::{NORTH, Planet, RADII, polar};
use crate::sky::Sky;
use crate::{FADE, GOLD, NIGHT, effects, hero, scenery};

/// How long the peaks take to pierce the atmosphere, and until the void follows.
const PIERCING: u32 = 70;
const LEAVING: u32 = 210;

/// How far under the ground the camera looks.
const DEPTH: f32 = 24.0;

pub fn begin(world: &mut World) {
    let Some((song, title)) = Journey::song(world).map(|(song, title)| (song.to_string(), title.to_string())) else {
        return;
    };
    world.music(&song);
    let Analysed::Done(analysis) = world.analyse(&song) else { return };
    let pace =
        analysis.overview().tempo.map_or("A song with no beat".into(), |tempo| format!("{tempo:.0} beats a minute"));
    let silent = analysis.overview().usual.intensity == 0.0;
    hud::announce(world, title, if silent { "All is silent here" } else { &pace }, Planet::of(world).looks.air());
    world.pool::<Note>(20);
    world.pool::<Foe>(10);
    world.pool_all(26);
    world.add(Visit { song, view: NORTH, ..default() });
    hero::spawn(world);
    world.add(Melody::new(analysis.overview().usual));
    world.add(Swarm::new(analysis.overview().usual));
    world.add(Sky);
    world.add(Hud);
    world.camera().teleport(polar(NORTH, RADII[0] - DEPTH));
    world.fade_in(NIGHT, FADE);
}

#[behavior]
#[derive(Default)]
pub struct Visit {
    song: String,
    /// The angle that is at the top of the screen.
    view: f32,
    /// How many quarters of its mass the planet has been cheered for.
    quarters: u8,
    /// Ticks since it had enough.
    breaking: u32,
}

impl Behavior for Visit {
    const LAYER: &str = "planet";

    fn tick(&mut self, world: &mut World) {
        let (music, height) =
            (world.music_in(Ticks(0)).unwrap_or(Moment::SILENT), world.tune("heave", 26.0, 0.0..=60.0));
        let planet = world.value_mut::<Planet>();
        self.breaking += u32::from(planet.mass >= 1.0);
        planet.burst = Ease::In.at(self.breaking as f32 / PIERCING as f32);
        planet.heave(music, height);
        let (radius, sky, quarters, color) =
            (planet.radius, planet.sky(), (planet.mass * 4.0) as u8, planet.looks.air());
        if quarters > self.quarters && quarters < 4 {
            self.quarters = quarters;
            world.play("sounds/grow");
            effects::shockwave(world, sky, color);
            world.camera().shake(3.0, Ticks(30));
        }
        self.aim_camera(world, radius);
        match self.breaking {
            1 => {
                world.play("sounds/rumble");
                world.camera().shake(7.0, Ticks(PIERCING * 2));
                world.all::<Foe>().into_iter().for_each(|foe| effects::vanish(world, foe));
            }
            PIERCING => shatter(world, sky, color),
            LEAVING => self.leave(world),
            ticks if ticks == LEAVING - FADE.0 => world.fade_out(NIGHT, FADE),
            _ => {}
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let planet = Planet::of(world);
        scenery::draw_flora(planet, pen);
        planet.draw_body(pen);
    }
}

impl Visit {
    fn aim_camera(&mut self, world: &mut World, radius: f32) {
        self.view = lerp(self.view, world.the::<Hero>().map_or(self.view, |hero| hero.angle), 0.09);
        let away = Ease::InOut.at(self.breaking as f32 / PIERCING as f32);
        let near = lerp(1.2, 1.12, (radius - RADII[0]) / (RADII[1] - RADII[0]));
        let camera = world.camera();
        camera.position = polar(self.view, lerp(radius - DEPTH, 110.0, away));
        (camera.angle, camera.zoom) = (self.view - NORTH, near * lerp(1.0, 0.45, away));
    }

    fn leave(&self, world: &mut World) {
        let planet = Planet::of(world).clone();
        let journey = world.value_mut::<Journey>();
        journey.behind.push(planet);
        journey.stop += 1;
        world.forget_analysis(&self.song);
        if Journey::song(world).is_some() && own_song(world).is_none() {
            world.reach_level(Journey::of(world).stop + 1);
        }
        world.restart(if Journey::song(world).is_some() { "void" } else { "ending" });
    }
}

fn shatter(world: &mut World, sky: f32, color: Color) {
    let bonus = 2000 + 500 * i64::from(Journey::of(world).hearts);
    world.add_score(bonus);
    hud::announce(world, "Breakthrough!", format_args!("+{bonus}"), GOLD);
    world.play("sounds/breakthrough");
    world.stop_music(Ticks::seconds(1.5));
    world.camera().shake(14.0, Ticks(50));
    effects::shockwave(world, sky * 1.8, Color::WHITE);
    for direction in (0..40u8).map(|piece| f32::from(piece) / 40.0 * TAU) {
        let shards = Particles {
            count: 7,
            life: Ticks(130),
            radius: 34.0,
            spread: 0.9,
            speed: 1.0..6.0,
            ..Particles::of("shard")
        };
        let color = [color.mix(Color::WHITE, 0.6), color.with_alpha(0.0)];
        world.burst(
            polar(direction, sky),
            Particles { direction, color, drag: 0.01, spin: 0.12, scale: [1.7, 0.8], ..shards },
        );
    }
}
