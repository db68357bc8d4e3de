//! Shots, from the muzzle to what they hit.

use dacapo::prelude::*;

use crate::battle::Battle;
use crate::effects;
use crate::parts::{Gun, Shot};
use crate::tank::Tank;

/// What a tank is told when it is hit.
#[data]
pub struct Hit {
    pub shot: Shot,
    pub damage: f32,
}

/// How far a shot goes in a tick, and how far it can stray to either side in each unit of that.
fn flight(shot: Shot) -> (f32, f32) {
    match shot {
        Shot::Bullet => (9.0, 0.06),
        Shot::Shell => (7.0, 0.035),
        Shot::Beam => (f32::INFINITY, 0.0),
        Shot::Bomb => (4.2, 0.07),
        Shot::Flame => (4.5, 0.16),
    }
}

/// For how many ticks ahead a gunner allows. A mortar's doesn't.
pub fn lead(shot: Shot, distance: f32) -> f32 {
    if shot == Shot::Bomb { 0.0 } else { distance / flight(shot).0 }
}

pub fn fire(me: &mut Me, gun: &Gun, side: usize, target: SpriteId, mark: Vec2) {
    let (hit, (speed, stray)) = (Hit { shot: gun.shot, damage: gun.damage }, flight(gun.shot));
    let muzzle = me.position + (mark - me.position).normalize_or_zero() * gun.barrel;
    me.emit(&format!("sounds/{}", gun.name));
    if gun.shot == Shot::Beam {
        effects::beam(me.world(), muzzle, mark);
        return me.send(target, hit);
    }
    let (far, random) = (mark.distance(me.position), &mut Battle::of_mut(me.world()).random);
    let way = mark + random.direction() * random.range(0.0..1.0) * far * stray - me.position;
    let reach = if gun.shot == Shot::Bomb { way.length() } else { gun.range * 1.15 };
    let life = (((reach - gun.barrel) / speed) as u32).max(1);
    let mut shot = effects::shot(me.world(), gun.shot, muzzle, way.to_angle(), Ticks(life));
    shot.moving(way.normalize_or_zero() * speed).with(Round { hit, side, splash: gun.splash, life });
}

#[behavior]
struct Round {
    hit: Hit,
    side: usize,
    splash: f32,
    life: u32,
}

impl Round {
    fn enemies(&self, me: &Me, reach: f32) -> Vec<SpriteId> {
        let near = me.overlapping::<Tank>(Area::circle(reach).at(me.position)).into_iter();
        near.filter(|&id| me.get::<Tank>(id).is_some_and(|tank| tank.side != self.side)).collect()
    }
}

impl SpriteBehavior for Round {
    fn tick(&mut self, me: &mut Me) {
        let (at, is_lobbed) = (me.position, self.hit.shot == Shot::Bomb);
        let struck = if is_lobbed { None } else { self.enemies(me, 2.0).first().copied() };
        let is_blocked = !is_lobbed && me.is_solid(at);
        self.life = self.life.saturating_sub(1);
        if struck.is_none() && !is_blocked && self.life > 0 {
            return;
        }
        let splashes = self.splash > 0.0 && (is_lobbed || struck.is_some());
        for id in if splashes { self.enemies(me, self.splash) } else { struck.into_iter().collect() } {
            // At the edge of a blast, it is half.
            let far =
                me.position_of(id).filter(|_| Some(id) != struck).map_or(0.0, |place| place.distance(at) / self.splash);
            me.send(id, Hit { damage: self.hit.damage * (1.0 - 0.5 * far.min(1.0)), ..self.hit });
        }
        effects::spent(me, self.hit.shot, self.splash);
    }
}
