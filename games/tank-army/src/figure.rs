//! How a tank looks.

use dacapo::prelude::*;

use crate::army::Design;
use crate::parts::Parts;

/// The player's colour, or the enemy's.
pub fn color(is_own: bool) -> Color {
    Color::hex(if is_own { 0x58b4ff } else { 0xff6a58 })
}

/// The images of a design's hull, armour and gun, and the size of the armour.
pub fn images(world: &World, design: Design, is_own: bool) -> (String, Option<(String, Vec2)>, String) {
    let (parts, team) = (Parts::of(world), if is_own { "blue" } else { "red" });
    let (hull, gun, armour) = design.parts(&parts);
    let hull = format!("hulls/{}/{team}", hull.name);
    let armour = (design.armour > 0).then(|| (format!("armour/{}", armour.name), world.image_size(&hull)));
    (hull, armour, format!("guns/{}/{team}", gun.name))
}

/// Spawns a hull that faces away from its `side`, and returns it with its turret.
pub fn spawn(world: &mut World, design: Design, side: usize, is_own: bool, at: Vec2) -> (Me<'_>, SpriteId) {
    let (hull, armour, gun) = images(world, design, is_own);
    let (size, angle) = (world.image_size(&hull), side as f32 * std::f32::consts::PI);
    let mut tank = world.spawn(&hull);
    tank.on("tanks").at(at).rotated(angle).child("bits/shadow").depth(-1).sized(size + 8.0);
    armour.into_iter().for_each(|(armour, size)| _ = tank.child(&armour).sized(size));
    let turret = tank.child(&gun).upright().rotated(angle).id();
    (tank, turret)
}
