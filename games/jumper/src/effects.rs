//! Dust, sparks, debris and score popups.

use dacapo::prelude::*;

use crate::{GOLD, Passing, label};

/// Shrinks a sprite to nothing.
fn dwindle(sprite: &mut Me, time: Ticks) {
    sprite.sequence([Step::Tween(To::Scale(Vec2::ZERO), time, Ease::In), Step::Despawn]);
}

/// Puffs from under the hero's feet.
pub fn dust(hero: &mut Me) {
    for side in [-1.0, 1.0, -0.5, 0.5] {
        let (speed, size) = (hero.random().range(2.5..4.0), hero.random().range(0.5..0.85));
        let motion = Motion { velocity: vec2(side * speed, -0.6), drag: 0.1, spin: side * 0.06, ..default() };
        dwindle(
            hero.spawn("puff").depth(3).scaled(size).tinted(Color::WHITE.with_alpha(0.85)).moving_with(motion),
            Ticks(22),
        );
    }
}

/// A spark left behind by the hero.
pub fn trail(hero: &mut Me, color: Color) {
    let at = hero.position + hero.random().direction() * 16.0;
    dwindle(
        hero.spawn("spark").at(at).depth(1).tinted(color).moving_with(Motion { spin: 0.15, ..default() }),
        Ticks(28),
    );
}

/// Sparks in every direction.
pub fn burst(world: &mut World, at: Vec2, color: Color, sparks: u32) {
    for _ in 0..sparks {
        let velocity = world.random().direction() * world.random().range(2.5..6.5);
        let motion = Motion { velocity, drag: 0.09, spin: 0.2, ..default() };
        dwindle(world.spawn("spark").at(at).depth(3).tinted(color).moving_with(motion), Ticks(26));
    }
}

/// Sends a sprite tumbling off the screen.
pub fn debris(mut piece: Me, velocity: Vec2) {
    piece
        .moving_with(Motion { velocity, acceleration: vec2(0.0, 0.45), spin: velocity.x * 0.04, ..default() })
        .with(Passing);
}

/// Scores points, and shows them rising from where they were won.
pub fn reward(world: &mut World, at: Vec2, points: i64) {
    world.add_score(points);
    let mut popup = world.spawn(label(format_args!("+{points}"), if points > 10 { 28.0 } else { 20.0 }));
    popup.at(at).depth(4).tinted(GOLD).moving_with(Motion { velocity: vec2(0.0, -3.0), drag: 0.07, ..default() });
    popup.sequence([Step::Wait(Ticks(28)), Step::Tween(To::Alpha(0.0), Ticks(12), Ease::Linear), Step::Despawn]);
}

/// Plays a sound from where the sprite is, so many semitones up.
pub fn sound(me: &mut Me, name: &str, pitch: f32) {
    me.play_with(name, Play { pitch: Semitones(pitch), pan: Pan::Of(me.id()), ..default() });
}
