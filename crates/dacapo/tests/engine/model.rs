//! The world against a model that is too simple to be wrong.

use dacapo::prelude::*;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::scenes::game;

const STATES: [&str; 3] = ["", "one", "two"];

/// Counts its ticks.
#[behavior]
struct Counter(u32);

impl SpriteBehavior for Counter {
    fn tick(&mut self, _: &mut Me) {
        self.0 += 1;
    }

    fn end(&mut self, me: &mut Me, _: Ending) {
        me.add_score(1);
    }
}

#[derive(Clone, Debug)]
enum Op {
    Spawn(usize),
    Child(Index),
    Despawn(Index),
    Attach(Index),
    Detach(Index),
    Push(Index, i8),
    Goto(usize),
    Restart(usize),
    Tick,
    Snapshot,
    SaveAndLoad,
}

struct Thing {
    id: SpriteId,
    state: usize,
    parent: Option<usize>,
    alive: bool,
    x: f32,
    speed: f32,
    counters: Vec<u32>,
}

#[derive(Default)]
struct Model {
    things: Vec<Thing>,
    state: usize,
    /// Behaviors that have been removed, and so are owed an `end`.
    ended: i64,
}

impl Model {
    fn despawn(&mut self, index: usize) {
        self.things[index].alive = false;
        self.ended += std::mem::take(&mut self.things[index].counters).len() as i64;
        (index..self.things.len()).for_each(|child| {
            if self.things[child].parent == Some(index) {
                self.despawn(child);
            }
        });
    }

    fn x(&self, index: usize) -> f32 {
        self.things[index].x + self.things[index].parent.map_or(0.0, |parent| self.x(parent))
    }

    fn tick(&mut self, test: &mut Test) {
        test.run(1);
        for thing in self.things.iter_mut().filter(|thing| [0, self.state].contains(&thing.state)) {
            thing.x += thing.speed;
            thing.counters.iter_mut().for_each(|count| *count += 1);
        }
    }

    fn apply(&mut self, op: &Op, test: &mut Test) {
        let chosen = |index: &Index| (!self.things.is_empty()).then(|| index.index(self.things.len()));
        let thing =
            |id, state, parent| Thing { id, state, parent, alive: true, x: 0.0, speed: 0.0, counters: Vec::new() };
        match *op {
            Op::Spawn(state) => {
                self.things.push(thing(test.in_state(STATES[state], |world| world.spawn("box").id()), state, None))
            }
            Op::Child(index) | Op::Despawn(index) | Op::Attach(index) | Op::Detach(index) | Op::Push(index, _) => {
                let Some(index) = chosen(&index) else { return };
                let Some(mut sprite) = test.sprite_mut(self.things[index].id) else { return };
                match *op {
                    Op::Child(_) => {
                        self.things.push(thing(sprite.child("box").id(), self.things[index].state, Some(index)))
                    }
                    Op::Despawn(_) => {
                        sprite.die();
                        self.despawn(index);
                    }
                    Op::Attach(_) => {
                        sprite.with(Counter(0));
                        self.things[index].counters.push(0);
                    }
                    Op::Push(_, speed) => self.things[index].speed = sprite.moving([speed.into(), 0.0]).velocity().x,
                    _ => {
                        sprite.without::<Counter>();
                        self.ended += std::mem::take(&mut self.things[index].counters).len() as i64;
                    }
                }
            }
            Op::Goto(state) | Op::Restart(state) => {
                let fresh = matches!(op, Op::Restart(_));
                if fresh {
                    test.restart(STATES[state])
                } else {
                    test.goto(STATES[state])
                }
                self.tick(test);
                self.state = state;
                (0..self.things.len()).for_each(|index| {
                    if fresh && self.things[index].state == state {
                        self.despawn(index);
                    }
                });
            }
            Op::Tick => self.tick(test),
            Op::Snapshot => **test = test.clone(),
            Op::SaveAndLoad => {
                let hash = test.hash();
                **test = World::load(test.rules().clone(), &test.save().unwrap()).unwrap();
                assert_eq!(test.hash(), hash);
            }
        }
    }

    fn check(&self, world: &World) {
        assert_eq!(world.state(), STATES[self.state]);
        assert_eq!(world.sprite_count(), self.things.iter().filter(|thing| thing.alive).count());
        for (index, thing) in self.things.iter().enumerate() {
            assert_eq!(world.position_of(thing.id), thing.alive.then(|| vec2(self.x(index), 0.0)));
            assert_eq!(world.get::<Counter>(thing.id).map(|counter| counter.0), thing.counters.first().copied());
        }
        let shown = |wanted: &dyn Fn(usize) -> bool| -> Vec<_> {
            let things = self
                .things
                .iter()
                .enumerate()
                .filter(|(_, thing)| thing.alive && [0, self.state].contains(&thing.state));
            things.filter(|(index, _)| wanted(*index)).map(|(_, thing)| thing.id).collect()
        };
        let counts = |index: usize| !self.things[index].counters.is_empty();
        assert_eq!(*world.all::<AnySprite>(), shown(&|_| true));
        assert_eq!(*world.all::<Counter>(), shown(&counts));
        assert_eq!(
            *world.overlapping::<Counter>(vec2(5.0, 0.0)),
            shown(&|index| counts(index) && (self.x(index) - 5.0).abs() <= 10.0)
        );
    }
}

fn op() -> impl Strategy<Value = Op> {
    let index = any::<Index>;
    prop_oneof![
        4 => (0..3usize).prop_map(Op::Spawn),
        2 => index().prop_map(Op::Child),
        3 => index().prop_map(Op::Despawn),
        5 => index().prop_map(Op::Attach),
        1 => index().prop_map(Op::Detach),
        2 => (index(), -6..6i8).prop_map(|(index, speed)| Op::Push(index, speed)),
        1 => (1..3usize).prop_map(Op::Goto),
        1 => (1..3usize).prop_map(Op::Restart),
        4 => Just(Op::Tick),
        1 => Just(Op::Snapshot),
        1 => Just(Op::SaveAndLoad),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..default() })]

    #[test]
    fn the_world_does_what_the_model_does(ops in prop::collection::vec(op(), 0..120)) {
        let mut test = game().state("one", |_| {}).state("two", |_| {}).test();
        let mut model = Model { state: 1, ..default() };
        for op in &ops {
            model.apply(op, &mut test);
            model.check(&test);
        }
        prop_assert_eq!(test.run(1).score(), model.ended);
    }
}
