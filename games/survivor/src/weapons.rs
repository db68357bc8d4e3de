//! What each weapon does when its time comes.

use std::f32::consts::TAU;

use dacapo::prelude::*;

use crate::effects;
use crate::foe::{self, Blow, Foe};
use crate::gear::{Gear, Upgrade};
use crate::hero::Hero;
use crate::shot::{Flight, Shot};

/// One use of a weapon, with the charms counted in.
#[derive(Clone, Copy)]
struct Use {
    damage: i32,
    count: u8,
    size: f32,
    facing: Vec2,
}

/// Uses each weapon that is ready. One that needs a target waits for it.
pub fn wield(hero: &mut Hero, me: &mut Me, table: &[Upgrade]) {
    let [lens, hourglass, oil] = [Gear::Lens, Gear::Hourglass, Gear::Oil].map(|charm| hero.arsenal.charm(table, charm));
    let weapons: [fn(&mut Me, Use) -> Option<()>; Gear::WEAPONS] = [spark, wisp, halo, sickle, pot, storm];
    for ((gear, weapon), wait) in Gear::ALL.into_iter().zip(weapons).zip(&mut hero.waits) {
        let Some(row) = gear.at(table, hero.arsenal.level(gear)) else { continue };
        *wait -= hourglass;
        if *wait <= 0.0 {
            let this =
                Use { damage: (row.power * lens) as i32, count: row.count, size: row.size * oil, facing: hero.facing };
            *wait = if weapon(me, this).is_some() { row.wait } else { 6.0 };
            if *wait > 6.0 && gear != Gear::Pot {
                me.emit(&format!("sounds/{gear:?}").to_lowercase());
            }
        }
    }
}

fn throw<'a>(me: &'a mut Me, look: &str, light: u32, shot: Shot) -> Me<'a> {
    let mut sprite = me.spawn(look);
    sprite.on("glow").light(effects::glow(44.0, Color::hex(light))).with(shot);
    sprite
}

fn spark(me: &mut Me, Use { damage, count, size, .. }: Use) -> Option<()> {
    let aim = (me.position_of(me.nearest::<Foe>(220.0)?)? - me.position).to_angle();
    for index in 0..count {
        let angle = aim + f32::from(index.div_ceil(2)) * if index % 2 == 0 { 0.16 } else { -0.16 };
        let shot = Shot::new(Flight::Dart { pierces: count }, damage, size, Ticks(60));
        throw(me, "shots/spark", 0xffe070, shot).rotated(angle).moving(Vec2::from_angle(angle) * 4.5);
    }
    Some(())
}

fn wisp(me: &mut Me, Use { damage, count, size, .. }: Use) -> Option<()> {
    let around = me.id();
    for index in 0..count {
        let flight = Flight::Orbit { around, angle: f32::from(index) / f32::from(count) * TAU, radius: size };
        throw(me, "shots/wisp", 0x60b0ff, Shot::new(flight, damage, 9.0, Ticks(150)));
    }
    Some(())
}

fn halo(me: &mut Me, Use { damage, size, .. }: Use) -> Option<()> {
    let at = me.position;
    effects::ring(me.world(), at, size, Color::hex(0xfff0b0));
    foe::strike(me.world(), Blow { at, radius: size, damage, force: 2.2, most: usize::MAX });
    Some(())
}

fn sickle(me: &mut Me, Use { damage, count, size, facing }: Use) -> Option<()> {
    for index in 0..count {
        let way = Vec2::from_angle(f32::from(index) / f32::from(count) * TAU).rotate(facing);
        let motion = Motion { velocity: way * 5.2, acceleration: way * -0.11, spin: 0.4, ..default() };
        let shot = Shot::new(Flight::Reap, damage, size, Ticks(110));
        throw(me, "shots/sickle", 0xc0d8ff, shot).scaled(size / 10.0).moving_with(motion);
    }
    Some(())
}

/// The places of so many foes that are in reach, each the nearest to some spot there.
fn marks(me: &mut Me, count: u8, reach: f32) -> Option<Vec<Vec2>> {
    let here = me.position;
    let mark = |world: &mut World| {
        let spot = here + world.random().direction() * world.random().range(0.3..1.0) * reach;
        world.position_of(world.nearest::<Foe>(spot, reach * 0.8)?)
    };
    Some((0..count).filter_map(|_| mark(me.world())).collect::<Vec<_>>()).filter(|marks| !marks.is_empty())
}

fn pot(me: &mut Me, Use { damage, count, size, .. }: Use) -> Option<()> {
    const FLIGHT: f32 = 36.0;
    const FALL: f32 = 0.22;
    for mark in marks(me, count, 95.0)? {
        let velocity = (mark - me.position) / FLIGHT - vec2(0.0, FALL * FLIGHT / 2.0);
        let motion = Motion { velocity, acceleration: vec2(0.0, FALL), spin: 0.25, ..default() };
        throw(me, "shots/pot", 0xff9040, Shot::new(Flight::Lob, damage, size, Ticks(FLIGHT as u32)))
            .moving_with(motion);
    }
    Some(())
}

fn storm(me: &mut Me, Use { damage, count, size, .. }: Use) -> Option<()> {
    for at in marks(me, count, 140.0)? {
        effects::lightning(me.world(), at, size);
        foe::strike(me.world(), Blow { at, radius: size, damage, force: 3.0, most: usize::MAX });
    }
    Some(())
}
