//! The course of a night: its waves, its omens, and its two ends.

use dacapo::prelude::*;

use crate::arena::{self, Scent};
use crate::foe::{self, Breed, Foe, Gait};
use crate::gear::Arsenal;
use crate::hero::{self, Hero};
use crate::{effects, hud};

/// How long it is.
pub const LENGTH: Ticks = Ticks::seconds(600.0);

/// A row of `waves.csv`: how many of a foe are on the field at some time. Between its rows, the numbers slide.
#[data]
pub struct Wave {
    second: f32,
    foe: String,
    count: f32,
    /// Multiplies their health.
    toughness: f32,
}

/// A row of `omens.csv`: what the players are told, and when.
#[data]
pub struct Omen {
    second: u32,
    text: String,
    sound: Option<String>,
    music: Option<String>,
}

/// How the night has gone so far.
#[data]
#[derive(Copy, Default)]
pub struct Night {
    /// How much of it has passed.
    pub time: Ticks,
    /// How many foes have died.
    pub kills: u32,
    /// The players' level, from 0.
    pub level: u32,
    /// Their gems toward the next.
    pub gems: u32,
    /// Whether the boss has come, and whether she has fallen.
    pub boss: [bool; 2],
    /// Whether it is over, for better or worse.
    pub ended: bool,
    /// When a foe last left a find.
    pub(crate) found: Ticks,
}

impl Night {
    /// The world's.
    pub fn of(world: &World) -> Self {
        world.value().copied().unwrap_or_default()
    }

    /// How many gems the next level takes.
    pub fn needed(self) -> u32 {
        4 + 4 * self.level + self.level.pow(3) / 14
    }
}

pub(crate) fn begin(world: &mut World) {
    let minute = world.numbered_option("minute", 0..=9);
    let time = Ticks(minute * 3600);
    world.set_value(Night { time, level: minute * 5, ..default() });
    let start = arena::lay_out(world);
    for player in 0..world.players() {
        let arsenal = Arsenal::at_level(world, minute * 5);
        hero::spawn(world, player, start + vec2(player as f32 * 32.0, 0.0), arsenal);
    }
    Scent::leave(world, vec![start]);
    let omens = world.data::<Vec<Omen>>("omens");
    let mut tunes = omens.iter().filter(|omen| omen.second <= minute * 60 + 1).filter_map(|omen| omen.music.as_ref());
    tunes.next_back().into_iter().for_each(|tune| world.music(&format!("music/{tune}")));
    arena::set_ambient(world, ambient(time));
    world.add(Nightfall);
    world.add(effects::Numbers::default());
    world.add(hero::Bars);
    world.add(hud::Hud);
}

fn ambient(time: Ticks) -> Color {
    let [dusk, dark, dawn] = [0x9088bc, 0x545c9c, 0xffe8d8].map(Color::hex);
    let seconds = time.as_seconds();
    dusk.mix(dark, (seconds / 200.0).min(1.0)).mix(dawn, Ease::InCubic.at(((seconds - 560.0) / 42.0).clamp(0.0, 1.0)))
}

#[behavior]
struct Nightfall;

#[data]
struct End {
    won: bool,
}

impl Behavior for Nightfall {
    fn tick(&mut self, world: &mut World) {
        let standing = world.each::<Hero>().filter(|(_, hero)| hero.is_up()).map(|(sprite, _)| sprite.position);
        let standing: Vec<_> = standing.collect();
        if !standing.is_empty() {
            let (middle, camera) = (Rect::enclosing(standing.iter().copied()).center(), world.camera());
            camera.position = camera.position.lerp(middle, 0.12);
        }
        let (all_down, night) = (standing.is_empty(), Night::of(world));
        Scent::leave(world, standing);
        world.jostle::<Foe>(|foe| foe.disc, |foe, jostle| foe.jostle = jostle);
        if night.ended {
            return;
        }
        if all_down || night.time >= LENGTH {
            return end(world, !all_down);
        }
        let time = Ticks(night.time.0 + 1);
        world.value_mut::<Night>().time = time;
        if time.0.is_multiple_of(10) {
            arena::set_ambient(world, ambient(time));
            muster(world, time);
        }
        for omen in world.data::<Vec<Omen>>("omens").iter().filter(|omen| omen.second * 60 == time.0) {
            hud::announce(world, &omen.text);
            omen.sound.iter().for_each(|sound| world.play(&format!("sounds/{sound}")));
            let fade = Ticks::seconds(1.5);
            omen.music.iter().for_each(|tune| world.music_with(&format!("music/{tune}"), Music { fade, ..default() }));
        }
        if night.gems >= night.needed() {
            let kept = world.value_mut::<Night>();
            (kept.gems, kept.level) = (night.gems - night.needed(), night.level + 1);
            crate::choice::offer(world);
        }
    }

    fn message(&mut self, world: &mut World, message: &Message) {
        let Some(&End { won }) = message.get() else { return };
        let night = Night::of(world);
        let outcome = if won { Outcome::won() } else { Outcome::lost().line("Lasted", hud::clock(night.time)) };
        let outcome = outcome.line("Level", night.level + 1).line("Foes", night.kills);
        world.game_over(if night.boss[1] { outcome.line("The Moth Queen", "slain") } else { outcome });
    }
}

fn end(world: &mut World, won: bool) {
    world.value_mut::<Night>().ended = true;
    world.stop_music(Ticks(60));
    if won {
        world.add_score(10_000);
        world.play("sounds/flare");
        arena::set_ambient(world, ambient(Ticks(LENGTH.0 + 120)));
        hud::announce(world, "Dawn");
    }
    world.after(Ticks(if won { 200 } else { 110 }), End { won });
}

/// Brings each kind of foe toward the number that there should be, out of sight.
fn muster(world: &mut World, time: Ticks) {
    let (breeds, waves) = (world.data::<Vec<Breed>>("foes"), world.data::<Vec<Wave>>("waves"));
    if let Some(wave) = waves.iter().find(|wave| breeds.iter().all(|breed| breed.name != wave.foe)) {
        world.report_mistake(format_args!("waves.csv has the foe {:?}, and foes.csv doesn't", wave.foe));
    }
    let mut counts = vec![0; breeds.len()];
    world
        .each::<Foe>()
        .for_each(|(_, foe)| counts.get_mut(usize::from(foe.breed)).into_iter().for_each(|count| *count += 1));
    let (now, sight) = (time.as_seconds(), world.view().grown(30.0));
    // Two have twice the weapons.
    let company = 0.5 + 0.5 * world.players() as f32;
    for (index, (breed, count)) in breeds.iter().zip(counts).enumerate() {
        let own = || waves.iter().filter(|wave| wave.foe == breed.name);
        let Some(last) = own().rfind(|wave| wave.second <= now) else { continue };
        let next = own().find(|wave| wave.second > now).unwrap_or(last);
        let along = (now - last.second) / (next.second - last.second).max(1.0);
        let wanted = lerp(last.count, next.count, along) as u32;
        let toughness = lerp(last.toughness, next.toughness, along) * company;
        // The rare ones are slow to come back, and the boss never is.
        let has_come = breed.gait == Gait::Reign && Night::of(world).boss[0];
        let rests = breed.gait != Gait::Reign && wanted < 8 && !time.0.is_multiple_of(60 * (1 + breed.gem / 2).min(15));
        if has_come || rests {
            continue;
        }
        let ring = sight.grown(20.0 + (wanted as f32).sqrt() * 3.5);
        for _ in 0..wanted.saturating_sub(count).min(1 + wanted / 30) {
            let places = [(); 12].map(|()| world.random().inside(ring));
            if let Some(at) = places.into_iter().find(|&at| !sight.contains(at) && Scent::of(world).is_open(at)) {
                foe::spawn(world, index, at, toughness);
            }
        }
    }
}
