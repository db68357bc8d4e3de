//! A player with one mouse. They know the campaign's ten armies, build the one that looks best on paper, and after a defeat
//! the next best.

use dacapo::prelude::*;

use crate::army::{Army, Design};
use crate::battle::Referee;
use crate::campaign::{ARMIES, Campaign, Opponent};
use crate::ground;
use crate::parts::Parts;
use crate::workshop::{Command, Workshop};

/// They press the button or let it go once in so many ticks.
const BEAT: u64 = 5;

pub fn play(world: &World, _: usize) -> Controls {
    let mouse = world.input().controls().pointers[0];
    let mouse = match mouse.held(PointerButton::Left) {
        _ if !world.ticks().is_multiple_of(BEAT) => mouse,
        true => mouse.holding(PointerButton::Left, false),
        false => click(world).map_or(mouse, |at| Pointer::at(at).holding(PointerButton::Left, true)),
    };
    Controls::NONE.with_pointer(0, mouse)
}

fn click(world: &World) -> Option<Vec2> {
    if world.state() == "battle" {
        let widgets = world.the::<Referee>()?.menu.widgets();
        return widgets.last().filter(|_| world.ticks().is_multiple_of(90)).map(|button| button.area.center());
    }
    let (plan, army) = (plan(world), &Campaign::of(world).army);
    let wrong = plan.tanks().iter().find(|(cell, design)| army.at(*cell).is_some_and(|own| own != *design));
    if let Some(widgets) = world.the::<Workshop>()?.widgets() {
        let label = wrong.and_then(|&(cell, design)| difference(design, army.at(cell)?));
        let widget = widgets.iter().find(|widget| Some(&*widget.text) == label).or(widgets.last())?;
        return Some(vec2(widget.area.max.x - 16.0, widget.area.center().y));
    }
    if army.tanks().iter().any(|(cell, _)| plan.at(*cell).is_none()) {
        return Some(Command::Clear.area().center());
    }
    let next = wrong.or(plan.tanks().iter().find(|(cell, _)| army.at(*cell).is_none()));
    Some(next.map_or(Command::Fight.area().center(), |(cell, _)| ground::middle(*cell)))
}

/// The first of the menu's choices in which two designs differ.
fn difference(one: Design, other: Design) -> Option<&'static str> {
    let same = [one.hull == other.hull, one.gun == other.gun, one.armour == other.armour, one.order == other.order];
    ["Hull", "Gun", "Armour", "Order"].into_iter().zip(same).find(|(_, same)| !same).map(|(label, _)| label)
}

fn plan(world: &World) -> Army {
    let (parts, Campaign { foe, losses, .. }) = (Parts::of(world), Campaign::of(world));
    let mut armies: Vec<_> = (1..=ARMIES).map(|number| Opponent::numbered(world, number).tanks(world)).collect();
    let enemy = armies[foe - 1].clone();
    let edge = |army: &Army| might(army, &enemy, &parts) / might(&enemy, army, &parts);
    armies.sort_by(|one, other| edge(other).total_cmp(&edge(one)));
    armies.swap_remove(losses[0] % ARMIES)
}

/// An army's health, times the fire that it gets through another's armour, with something for its range.
fn might(army: &Army, against: &Army, parts: &Parts) -> f32 {
    let (mut health, mut fire) = (0.0, 0.0);
    for (hull, gun, _) in army.tanks().iter().map(|(_, design)| design.parts(parts)) {
        let shares = against.tanks().iter().map(|(_, design)| design.parts(parts).2.lets_in(gun.shot));
        health += hull.health;
        fire += gun.damage / gun.reload as f32 * gun.range.sqrt() * shares.sum::<f32>() / against.tanks().len() as f32;
    }
    health * fire
}
