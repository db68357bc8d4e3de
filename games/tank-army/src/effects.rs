//! How a battle is shown and heard.

use dacapo::prelude::*;

use crate::parts::Shot;

const FIRE: [Color; 2] = [Color::hex(0xffe27a), Color::hex(0xf0502a)];

fn puffs(world: &mut World, at: Vec2, count: u32, size: f32, color: [Color; 2]) {
    let (speed, scale) = (0.2 * size..2.0 * size, [size, 0.1]);
    world.burst(at, Particles { count, speed, scale, color, spin: 0.1, ..Particles::of("bits/puff") }).on("air");
}

pub fn dust(world: &mut World, at: Vec2, count: u32) {
    puffs(world, at, count, 0.6, [Color::hex(0xf0e4c0), Color::hex(0xd8c8a0).with_alpha(0.4)]);
}

pub fn tracks(me: &mut Me, hovers: bool) {
    let (angle, mut mark) = (me.angle, me.spawn(if hovers { "bits/ring" } else { "props/tread" }));
    mark.on("marks").rotated(angle);
    if hovers {
        mark.scaled(0.35).tinted(Color::WHITE.with_alpha(0.3)).tween(To::Scale(Vec2::splat(0.7)), Ticks(24), Ease::Out);
    }
    mark.sequence(if hovers { Step::fade(Ticks(0), Ticks(24)) } else { Step::fade(Ticks(60), Ticks(90)) });
}

/// The sprite of a shot that has just left a muzzle, and will fly for so long.
pub fn shot(world: &mut World, shot: Shot, at: Vec2, angle: f32, life: Ticks) -> Me<'_> {
    if shot != Shot::Flame {
        let size = if shot == Shot::Bullet { 0.55 } else { 1.1 };
        world
            .spawn("shots/flash")
            .on("air")
            .at(at)
            .rotated(angle)
            .scaled(size)
            .sequence(Step::fade(Ticks(2), Ticks(3)));
    }
    let mut sprite = world.spawn(match shot {
        Shot::Bullet => "shots/bullet",
        Shot::Bomb => "shots/bomb",
        Shot::Flame => "bits/puff",
        Shot::Shell | Shot::Beam => "shots/shell",
    });
    sprite.on("air").at(at).rotated(angle);
    let (half, large) = (Ticks(life.0 / 2), To::Scale(Vec2::splat(1.9)));
    match shot {
        Shot::Bomb => {
            _ = sprite
                .sequence([Step::Tween(large, half, Ease::Out), Step::Tween(To::Scale(Vec2::ONE), half, Ease::In)])
        }
        Shot::Flame => {
            _ = sprite.scaled(0.4).tinted(FIRE[0]).tween(To::Scale(Vec2::splat(1.4)), life, Ease::Out).tween(
                To::Tint(FIRE[1]),
                life,
                Ease::Out,
            )
        }
        _ => {}
    }
    sprite
}

/// A shot has hit, or landed. It is despawned.
pub fn spent(me: &mut Me, shot: Shot, splash: f32) {
    let at = me.position;
    match shot {
        Shot::Bomb => {
            me.emit("sounds/blast");
            explosion(me.world(), at, splash);
        }
        Shot::Flame => puffs(me.world(), at, 2, 0.8, [FIRE[1], Color::hex(0x504848).with_alpha(0.3)]),
        Shot::Shell => dust(me.world(), at, 5),
        Shot::Bullet | Shot::Beam => {}
    }
    me.die();
}

pub fn beam(world: &mut World, from: Vec2, to: Vec2) {
    for (width, color) in [(7.0, Color::hex(0x40d8ff).with_alpha(0.6)), (2.5, Color::WHITE)] {
        world.spawn(Shape::line(from, to, width)).on("air").tinted(color).sequence(Step::fade(Ticks(3), Ticks(12)));
    }
}

/// A shot has hit a tank, and perhaps glanced off its armour.
pub fn hit(me: &mut Me, shot: Shot, glances: bool) {
    let (at, is_heavy) = (me.position, !matches!(shot, Shot::Bullet | Shot::Flame));
    me.play_at(if glances { "sounds/glance" } else { "sounds/hit" }, at);
    if !glances {
        me.flash(Color::WHITE.with_alpha(if is_heavy { 1.0 } else { 0.4 }), Ticks(8));
    }
    let (count, color) =
        (if is_heavy { 9 } else { 2 }, if glances { [Color::WHITE, Color::hex(0xa0c8ff)] } else { FIRE });
    me.burst(at, Particles { count, color, life: Ticks(16), speed: 1.5..4.0, ..Particles::of("bits/spark") }).on("air");
}

fn explosion(world: &mut World, at: Vec2, radius: f32) {
    world.spawn("props/crater").on("marks").at(at).rotated(at.x).sequence(Step::fade(Ticks(400), Ticks(200)));
    puffs(world, at, 9, 1.5, [Color::hex(0x686060), Color::hex(0x989090).with_alpha(0.2)]);
    puffs(world, at, 10, 1.1, FIRE);
    let mut ring = world.spawn("bits/ring");
    ring.on("air").at(at).scaled(0.2).tween(To::Scale(Vec2::splat(radius / 32.0)), Ticks(14), Ease::OutCubic);
    ring.sequence(Step::fade(Ticks(2), Ticks(14)));
    world
        .spawn("bits/glow")
        .on("air")
        .at(at)
        .scaled(2.0)
        .tinted(FIRE[0])
        .blended(Blend::Add)
        .sequence(Step::fade(Ticks(0), Ticks(14)));
}

pub fn wreck(me: &mut Me) {
    let (at, angle) = (me.position, me.angle);
    me.emit("sounds/wreck");
    me.camera().shake(4.0, Ticks(14));
    explosion(me.world(), at, 50.0);
    let wreck = me.spawn("props/wreck").on("marks").depth(1).rotated(angle).id();
    let color = [Color::hex(0x484444).with_alpha(0.6), Color::hex(0x989090).with_alpha(0.0)];
    let (speed, gravity) = (0.0..0.3, vec2(0.004, -0.012));
    let smoke =
        Particles { count: 1, life: Ticks(90), speed, gravity, scale: [0.5, 1.4], color, ..Particles::of("bits/puff") };
    me.trail(wreck, Ticks(16), smoke).on("air");
}
