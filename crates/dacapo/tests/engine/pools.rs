//! Pools.

use dacapo::prelude::*;

use crate::scenes::{game, start};

/// Who has ended, and why.
#[data]
#[derive(Default)]
struct Ended(Vec<String>);

macro_rules! pooled {
    ($($name:ident),*) => {$(
        #[behavior]
        struct $name(u32);

        impl SpriteBehavior for $name {
            fn end(&mut self, me: &mut Me, why: Ending) {
                if me.value::<Ended>().is_some() {
                    me.value_mut::<Ended>().0.push(format!("{} {why:?}", self.0));
                }
            }
        }
    )*};
}

pooled!(Bee, Wasp, Ant);

fn hive(world: &mut World) {
    world.pool::<Bee>(3);
    world.pool::<Wasp>(4);
    world.pool_all(5);
}

/// Spawns one for each letter, numbered on from `first`, and gives those that then end, oldest first.
fn spawn(test: &mut Test, first: u32, kinds: &str) -> String {
    test.set_value(Ended::default());
    for (number, kind) in (first..).zip(kinds.chars()) {
        let mut sprite = test.spawn("ship");
        _ = match kind {
            'b' => sprite.with(Bee(number)),
            'w' => sprite.with(Wasp(number)),
            _ => sprite.with(Ant(number)),
        };
    }
    let mut ended = test.run(1).value::<Ended>().unwrap().0.clone();
    ended.reverse();
    ended.join(", ")
}

#[test]
fn at_its_own_cap_a_type_loses_its_oldest_and_at_the_cap_for_all_the_oldest_of_any_goes() {
    let mut test = start(hive);
    assert_eq!(spawn(&mut test, 1, "awbbb"), "");
    assert_eq!(spawn(&mut test, 6, "b"), "3 Recycled");
    assert_eq!(spawn(&mut test, 7, "www"), "2 Recycled, 4 Recycled");
    let uses: Vec<_> = test.pools().iter().map(|pool| (pool.name, pool.count, pool.most)).collect();
    assert_eq!(uses, [(Some("Bee"), 2, Some(3)), (Some("Wasp"), 3, Some(4)), (None, 5, Some(5))]);

    // One that is despawned makes room at once.
    let bee = test.find::<Bee>().unwrap().id();
    test.despawn(bee);
    assert_eq!(spawn(&mut test, 10, "ba"), "5 Despawned");
    test.pool::<Wasp>(0);
    assert_eq!(spawn(&mut test, 12, "w"), "7 Recycled, 8 Recycled, 9 Recycled, 12 Recycled");
    assert_eq!(test.sprite_count(), 4);
}

#[behavior]
struct Queen;

impl Behavior for Queen {
    fn tick(&mut self, world: &mut World) {
        for number in 0..7 {
            let (is_bee, mut sprite) = (world.random().chance(0.6), world.spawn("ship"));
            if is_bee {
                sprite.with(Bee(number));
            } else {
                sprite.with(Wasp(number)).child("box").with(Ant(0));
            }
        }
    }
}

fn swarm() -> Game {
    game().setup(|world| {
        world.pool::<Bee>(300);
        world.pool::<Wasp>(300);
        world.pool_all(400);
        world.add(Queen);
    })
}

#[test]
fn a_warm_pool_allocates_nothing() {
    let mut test = swarm().test();
    test.run(2000);
    assert_eq!(allocation_counter::measure(|| _ = test.run(2000)).count_total, 0);
    assert_eq!(test.pools()[2].count, 400);
}

#[test]
fn pools_go_on_alike_from_snapshots_and_saves() {
    swarm().run_with("test --headless --verify --ticks 200".split(' ')).unwrap();
}
