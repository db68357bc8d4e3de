//! Boxes tumbling into a bin, beside the same scene in bare rapier.

use std::hint::black_box;

use dacapo::prelude::*;
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};

use crate::{Table, take_turns, time};

/// The steps that are timed. The boxes fall, collide and pile up in that time, and don't yet sleep.
const TICKS: u32 = 300;

pub fn run(table: &mut Table) {
    for count in [10, 1000, 5000].into_iter().filter(|_| table.wants("physics")).collect::<Vec<u16>>() {
        let (columns, mut random) = (f32::from(count).sqrt().ceil() as u16, Random::new(3));
        let width = f32::from(columns) * 30.0 + 30.0;
        let walls = [
            (vec2(width / 2.0, 20.0), vec2(width, 40.0)),
            (vec2(-20.0, 0.0), vec2(40.0, 9000.0)),
            (vec2(width + 20.0, 0.0), vec2(40.0, 9000.0)),
        ];
        let mut place = |at: u16| {
            (vec2(f32::from(at % columns) + 1.0, -f32::from(at / columns) - 1.0) * 30.0, random.range(0.0..1.5))
        };
        let boxes: Vec<(Vec2, f32)> = (0..count).map(&mut place).collect();

        let mut test = dacapo_bench::game(|_| {}).test();
        walls.iter().for_each(|&(at, size)| _ = test.spawn(Shape::rect(size)).at(at).body(Body::FIXED));
        boxes
            .iter()
            .for_each(|&(at, angle)| _ = test.spawn(Shape::rect([20.0; 2])).at(at).rotated(angle).body(Body::DYNAMIC));
        let bare = || {
            let mut world = PhysicsWorld { gravity: test.gravity() * 64.0 * 64.0, ..PhysicsWorld::new() };
            (world.integration_parameters.dt, world.integration_parameters.length_unit) = (1.0 / 64.0, 50.0);
            for (at, size) in walls {
                world.insert(
                    RigidBodyBuilder::fixed().translation(at),
                    ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0),
                );
            }
            for &(at, angle) in &boxes {
                world.insert(
                    RigidBodyBuilder::dynamic().translation(at).rotation(angle),
                    ColliderBuilder::cuboid(10.0, 10.0),
                );
            }
            world
        };

        let (mut our_world, mut their_world) = (World::clone(&test), bare());
        let [ours, theirs] = take_turns(
            7,
            [
                &mut || {
                    our_world = World::clone(&test);
                    time(|| (0..TICKS).for_each(|_| our_world.tick(&Input::NONE)))
                },
                &mut || {
                    their_world = bare();
                    time(|| (0..TICKS).for_each(|_| their_world.step()))
                },
            ],
        );
        let our_height: f32 =
            our_world.all::<AnySprite>().into_iter().filter_map(|id| Some(our_world.position_of(id)?.y)).sum();
        let their_height: f32 = their_world.rigid_bodies().map(|(_, body)| body.translation().y).sum();
        assert!(
            (our_height - their_height).abs() / f32::from(count) < 15.0,
            "the piles differ: {our_height} and {their_height}"
        );
        table.row(
            "physics",
            &format!("{count} boxes: a step"),
            ours / f64::from(TICKS),
            &[("rapier2d", theirs / f64::from(TICKS))],
            count == 1000,
        );

        let mut row = |case: &str, work: &mut dyn FnMut(&mut World)| {
            let [ours] = take_turns(15, [&mut || time(|| work(&mut our_world))]);
            table.row("physics", &format!("{count} boxes: {case}"), ours, &[], false);
        };
        row("snapshot", &mut |world| _ = black_box(world.clone()));
        row("hash", &mut |world| _ = black_box(world.hash()));
        row("1,000 rays", &mut |world| {
            let sky = Rect::new(0.0, -width, width, 1.0);
            (0..1000)
                .for_each(|_| _ = black_box(world.cast(random.inside(sky), random.inside(sky) + vec2(0.0, width))));
        });
    }
}
