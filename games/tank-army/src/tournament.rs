//! Battles with no window, to see that no one design wins everything.

use dacapo::prelude::*;

use crate::army::{Army, BUDGET, Design, MOST_TANKS, Order};
use crate::battle::{Battle, Verdict};
use crate::code;
use crate::parts::Parts;

/// Has an army, on the left, fight the campaign's `foe` on its field. `game` is any world of this game.
pub fn challenge(game: &World, army: &Army, foe: usize) -> Verdict {
    let mut start = game.start().clone();
    start.options.extend([("army".into(), code::write(army)), ("foe".into(), foe.to_string())]);
    let mut world = World::new(game.rules().clone(), start);
    world.tick(&Controls::NONE.with(Button::X).into());
    assert_eq!(world.state(), "battle", "the army wasn't allowed to fight");
    loop {
        world.tick(&Input::NONE);
        if let Some(verdict) = Battle::of(&world).verdict {
            return verdict;
        }
    }
}

/// For each design and order, an army of as many of it as the budget allows.
pub fn uniform_armies(parts: &Parts) -> impl Iterator<Item = (Design, Army)> {
    let frames = (0..parts.hulls.len()).flat_map(|hull| (0..parts.guns.len()).map(move |gun| (hull, gun)));
    let tanks = frames.flat_map(|(hull, gun)| (0..parts.armours.len()).map(move |armour| (hull, gun, armour)));
    tanks.flat_map(|(hull, gun, armour)| Order::ALL.map(|order| Design { hull, gun, armour, order })).map(|design| {
        let count = (BUDGET / design.cost(parts)).min(MOST_TANKS as u32) as i32;
        (design, (0..count).map(|at| (ivec2(4, 6 - count / 2 + at).min(ivec2(4, 11)), design)).collect())
    })
}
