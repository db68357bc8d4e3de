//! A player that sees what is on the screen, thinks one bounce ahead, and has only the stick.

use dacapo::prelude::*;

use crate::WIDTH;
use crate::hazards::{self, Hazard};
use crate::hero::{self, FASTEST_FALL, GRAVITY, Hero, WAIST};
use crate::platforms::{Ghost, HALF, Patrol, Platform};

pub fn play(world: &World, _player: usize) -> Controls {
    let Some(hero) = world.find::<Hero>() else { return Controls::NONE };
    let seen = world.each::<Platform>().filter(|(platform, _)| world.view().contains(platform.world_position()));
    let plans = seen.filter_map(|(platform, _)| plan(hero, platform));
    let steering = plans.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, steering)| steering);

    Controls::NONE.with_stick([steering, 0.0])
}

/// How good it would be to make for a platform, and how to steer for it now.
fn plan(hero: SpriteRef, platform: SpriteRef) -> Option<(f32, f32)> {
    let world = hero.world();
    let (mut place, mut speed, target) = (hero.position, hero.velocity(), platform.world_position());
    // A spring moves with what it stands on.
    let carrier = platform.parent().and_then(|parent| world.sprite(parent)).unwrap_or(platform);
    let ticks = ticks_to_fall(place.y, speed.y, target.y)?;
    let goal = predict(carrier, ticks) + target.x - carrier.position.x;
    let gone = world.get::<Ghost>(platform.id()).is_some_and(|ghost| ghost.presence(world.now() + Ticks(ticks)) < 0.05);
    let thorny = platform.children().iter().any(|&child| world.get::<Hazard>(child).is_some());

    let (mut first, mut danger) = (None, gone || thorny);
    for tick in 1..=ticks {
        let steering = ((across(place.x, goal) - speed.x * 3.0) / 22.0).clamp(-1.0, 1.0);
        first.get_or_insert(steering);
        speed = vec2(hero::steered(speed.x, steering), (speed.y + GRAVITY).min(FASTEST_FALL));
        place += speed;
        danger |= world.each::<Hazard>().any(|(hazard, kind)| {
            let near = *kind != Hazard::Thorns && (hazard.position.y - place.y - WAIST.y).abs() < 50.0;
            near && vec2(across(place.x, predict(hazard, tick)), hazard.position.y - place.y - WAIST.y).length()
                < hero::RADIUS + hazards::RADIUS + 5.0
        });
    }
    let width = if platform.parent().is_some() { 16.0 } else { HALF };
    let miss = (across(place.x, goal).abs() - width).max(0.0);
    let penalty = if miss > 0.0 { 2000.0 + miss * 20.0 } else { 0.0 } + if danger { 1500.0 } else { 0.0 };
    Some((-target.y - penalty, first?))
}

/// When the hero's feet will come down through `level`, if they get that high.
fn ticks_to_fall(mut y: f32, mut speed: f32, level: f32) -> Option<u32> {
    (1..200).find(|_| {
        speed = (speed + GRAVITY).min(FASTEST_FALL);
        y += speed;
        speed > 0.0 && y - speed <= level && level <= y
    })
}

/// The x that a sprite will have after some ticks.
fn predict(sprite: SpriteRef, ticks: u32) -> f32 {
    let Some(patrol) = sprite.world().get::<Patrol>(sprite.id()) else { return sprite.position.x };
    let (mut x, mut speed) = (sprite.position.x, sprite.velocity().x);
    for _ in 0..ticks {
        speed = patrol.turned(x, speed);
        x += speed;
    }
    x
}

/// The shorter way from one x to another, on a screen whose sides are joined.
fn across(from: f32, to: f32) -> f32 {
    (to - from + WIDTH / 2.0).rem_euclid(WIDTH) - WIDTH / 2.0
}
