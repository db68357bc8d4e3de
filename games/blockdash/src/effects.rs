//! How things are shown and heard.

use dacapo::prelude::*;

use crate::score::LADDER;
use crate::stage::Stage;

/// A player's colour.
pub fn color(player: u8) -> Color {
    Color::hex(if player == 0 { 0xff7a3d } else { 0x3fe0d0 })
}

/// The folder of a player's art.
pub fn costume(player: u8) -> &'static str {
    if player == 0 { "ember" } else { "frost" }
}

/// The look of someone on the field. Their own sprite is at their feet, over its shadow, and the body can leave the ground.
#[data]
#[derive(Copy)]
pub struct Figure {
    pub body: SpriteId,
}

impl Figure {
    pub fn spawn<'w>(world: &'w mut World, look: &str) -> (Me<'w>, Self) {
        let mut sprite = world.spawn(());
        sprite.on("actors").child("shadow").depth(-2);
        let body = sprite.child(look).depth(-1).id();
        (sprite, Self { body })
    }

    pub fn show(self, me: &mut Me, look: &str) {
        me.sprite_mut(self.body).into_iter().for_each(|mut body| _ = body.show(look));
    }

    /// Shows a pose from the front or the back, mirrored for the ways that lead left.
    pub fn face(self, me: &mut Me, who: &str, pose: &str, way: IVec2) {
        let side = if way.x + way.y > 0 { "front" } else { "back" };
        if let Some(mut body) = me.sprite_mut(self.body) {
            body.show(&format!("{who}/{side}_{pose}")).flip_x = way.x < way.y;
        }
    }

    /// Puts them at a place on the grid, or over it.
    pub fn stand(self, me: &mut Me, place: Vec2, lift: f32, angle: f32) {
        me.position = Stage::of(me.world()).iso().to_world(place);
        me.sprite_mut(self.body).into_iter().for_each(|mut body| _ = body.at([0.0, -lift]).rotated(angle));
    }
}

/// Plays a sound from where the sprite is. With two players, each has a side, and what is nobody's is in the middle.
pub fn sound(me: &mut Me, name: &str, player: Option<u8>, pitch: i8) {
    let pan = if me.players() == 1 { Pan::Of(me.id()) } else { player.map_or(Pan::Center, Pan::Player) };
    me.play_with(&format!("sounds/{name}"), Play { pitch: Semitones(pitch.into()), pan, ..default() });
}

/// Plays a sound on a step of a rising major scale, from 0.
pub fn rung(me: &mut Me, name: &str, player: u8, step: u32) {
    const SCALE: [i8; LADDER as usize] = [-8, -7, -5, -3, -1, 0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17];
    sound(me, name, Some(player), SCALE[step.min(LADDER - 1) as usize]);
}

pub fn sparks(me: &mut Me, offset: Vec2, color: Color, count: u32) {
    let at = me.position + offset;
    me.burst(at, Particles { count, spin: 0.2, scale: [1.3, 0.0], color: [color; 2], ..Particles::of("spark") })
        .on("effects");
}

pub fn dust(me: &mut Me) {
    let (at, color) = (me.position, [Color::WHITE.with_alpha(0.9), Color::WHITE.with_alpha(0.3)]);
    me.burst(
        at,
        Particles { count: 7, life: Ticks(20), speed: 1.2..2.4, scale: [0.7, 0.1], color, ..Particles::of("puff") },
    )
    .on("marks");
}

/// A ripple on the ground, where the sprite is.
pub fn ring(me: &mut Me, color: Color) {
    let at = me.position;
    ripple(me.world(), at, color);
}

pub fn ripple(world: &mut World, at: Vec2, color: Color) {
    let mut ring = world.spawn("ring");
    ring.on("marks").at(at).tinted(color).scaled(0.3).tween(To::Scale(Vec2::splat(1.1)), Ticks(18), Ease::OutCubic);
    ring.sequence(Step::fade(Ticks(0), Ticks(20)));
}
