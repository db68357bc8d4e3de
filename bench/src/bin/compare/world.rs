//! What the world itself costs, at two sizes, to show that nothing grows faster than its job. These have no peer.

use std::hint::black_box;

use dacapo::prelude::*;

use crate::{Table, take_turns, time};

#[behavior]
struct Thing;

impl SpriteBehavior for Thing {
    fn tick(&mut self, me: &mut Me) {
        me.position.x += 0.1;
    }
}

pub fn run(table: &mut Table) {
    for count in [10_000, 100_000].into_iter().filter(|_| table.wants("world")).collect::<Vec<u32>>() {
        // Each sprite overlaps about one other, at either size.
        let side = (count as f32).sqrt() * 64.0;
        let field = Rect::new(0.0, 0.0, side, side);
        let spawn = move |world: &mut World, count| {
            for _ in 0..count {
                let at = world.random().inside(field);
                world.spawn("ring").at(at).with(Thing);
            }
        };
        let mut test = dacapo_bench::game(move |world| spawn(world, count)).test();
        let mut row = |case: &str, work: &mut dyn FnMut(&mut World)| {
            let [ours] = take_turns(15, [&mut || time(|| work(&mut test))]);
            table.row("world", &format!("{count}: {case}"), ours, &[], false);
        };
        row("tick", &mut |world| world.tick(&Input::NONE));
        row("tick, and the first query", &mut |world| {
            world.tick(&Input::NONE);
            black_box(world.overlapping::<Thing>(field.center()));
        });
        let mut random = Random::new(1);
        row("1,000 more overlap queries", &mut |world| {
            (0..1000)
                .for_each(|_| _ = black_box(world.overlapping::<Thing>(Area::circle(24.0).at(random.inside(field)))));
        });
        row("1,000 more nearest queries", &mut |world| {
            (0..1000).for_each(|_| _ = black_box(world.nearest::<Thing>(random.inside(field), f32::INFINITY)));
        });
        row("snapshot", &mut |world| _ = black_box(world.clone()));
        row("hash", &mut |world| _ = black_box(world.hash()));
        row("save", &mut |world| _ = black_box(world.save()));
        let save = dacapo_bench::game(move |world| spawn(world, count)).test().save().expect("it can be saved");
        row("load", &mut |world| _ = black_box(World::load(world.rules().clone(), &save).expect("it loads")));
        row("tick, respawning 1%", &mut |world| {
            let old: Found = world.each::<Thing>().take(count as usize / 100).map(|(sprite, _)| sprite.id()).collect();
            old.into_iter().for_each(|id| _ = world.despawn(id));
            spawn(world, count / 100);
            world.tick(&Input::NONE);
        });
    }
}
