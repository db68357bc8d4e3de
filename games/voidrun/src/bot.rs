//! A pilot with the pad and two buttons, who sees what is ahead.

use dacapo::micro::Vec3;
use dacapo::prelude::*;
use voidrun_rules::{Kind, Mode, SHOT_SPEED, Voidrun};

use crate::Cockpit;

fn flat(vector: Vec3) -> Vec2 {
    vec2(vector.x.into(), vector.y.into())
}

pub fn play(world: &World, _player: usize) -> Controls {
    let Some(game) = world.the::<Cockpit>().map(|cockpit| &cockpit.game) else { return Controls::NONE };
    if game.mode != Mode::Play {
        // It reads the title for a second.
        return if world.ticks() % 64 == 63 { Controls::NONE.with(Button::A) } else { Controls::NONE };
    }
    let target = aim(game);
    let pads = (-1i8..=1).flat_map(|x| (-1i8..=1).map(move |y| vec2(x.into(), y.into())));
    // Where it would come to rest if it held a way for a moment, against where it wants to be.
    let miss = |pad: Vec2| {
        target.map_or(pad.length(), |target| target.distance(flat(game.camera.velocity) * 4.0 + pad * 130.0))
    };
    let pad = pads
        .map(|pad| (danger(game, pad) * 20.0 + miss(pad), pad))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(Vec2::ZERO, |(_, pad)| pad);
    let wishes = [
        (Button::LEFT, pad.x < 0.0),
        (Button::RIGHT, pad.x > 0.0),
        (Button::UP, pad.y < 0.0),
        (Button::DOWN, pad.y > 0.0),
        (Button::A, target.is_some_and(|target| target.length() < 1100.0)),
        (Button::B, danger(game, pad) > 0.0),
    ];
    wishes.into_iter().filter(|(_, wanted)| *wanted).fold(Controls::NONE, |controls, (button, _)| controls.with(button))
}

/// How far to slide to hit the easiest enemy, allowing for the shot's flight.
fn aim(game: &Voidrun) -> Option<Vec2> {
    let enemies = game.things.iter().filter(|thing| thing.data.hull != 0 && thing.data.kind != Kind::Asteroid);
    let leads = enemies.filter_map(|thing| {
        let offset = thing.position - game.camera.position;
        (300..6000).contains(&offset.z).then(|| flat(offset) + flat(thing.velocity) * f32::from(offset.z / SHOT_SPEED))
    });
    leads.min_by(|a, b| a.length().total_cmp(&b.length()))
}

/// How far inside the reach of bolts and asteroids it would be, if it held this way until they arrive.
fn danger(game: &Voidrun, pad: Vec2) -> f32 {
    let threats =
        game.things.iter().filter(|thing| matches!(thing.data.kind, Kind::Bolt | Kind::Asteroid) && thing.blast == 0);
    let depths = threats.filter_map(|thing| {
        let offset = thing.position - game.camera.position;
        let ticks = f32::from(offset.z) / f32::from(game.camera.velocity.z - thing.velocity.z).max(1.0);
        let slid = pad * 40.0 * ticks + (flat(game.camera.velocity) - pad * 40.0) * ticks.min(6.0);
        let miss = (flat(offset) + flat(thing.velocity) * ticks - slid).abs().max_element();
        (ticks < 25.0).then(|| (f32::from(thing.data.kind.reach()) + 110.0 - miss).max(0.0))
    });
    depths.sum()
}
