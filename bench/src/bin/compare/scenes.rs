//! Features that have no peer, at a usual size and at ten times that, to show that nothing grows faster than its job.

use std::hint::black_box;

use dacapo::prelude::*;
use dacapo::{Picture, uvec2};
use dacapo_bench::{Bounce, HEIGHT, Placed, WIDTH};

use crate::{Table, take_turns, time};

/// Says something new on each tick.
#[behavior]
struct Counter;

impl SpriteBehavior for Counter {
    fn tick(&mut self, me: &mut Me) {
        let count = me.ticks() * 37 + me.position.x as u64;
        me.set_text(format_args!("Score {count}"));
    }
}

#[behavior]
struct Member(Jostle);

impl SpriteBehavior for Member {
    fn tick(&mut self, me: &mut Me) {
        me.position = self.0.walk(me.position, (me.screen().center() - me.position).normalize_or_zero(), |_| true);
    }
}

#[behavior]
struct Usher;

impl Behavior for Usher {
    fn tick(&mut self, world: &mut World) {
        world.jostle::<Member>(|_| Disc { radius: 4.0, weight: 1.0 }, |member, jostle| member.0 = jostle);
    }
}

type Spawn = fn(&mut World, &Placed);

const SCENES: [(&str, usize, Spawn); 9] = [
    ("labels that stay the same", 100, |world, at| {
        _ = world.spawn(Text::new(format_args!("Unit {}", at.position.x))).at(at.position)
    }),
    ("labels that change on each tick", 100, |world, at| _ = world.spawn(Text::new("")).at(at.position).with(Counter)),
    ("outlined paragraphs", 10, |world, at| {
        let text =
            Text::new(format_args!("{} {}", at.angle, "The quick brown fox jumps over the lazy dog. ".repeat(6)));
        world.spawn(text.size(16.0).wrap(300.0).outline(2.0, Color::BLUE)).at(at.position);
    }),
    ("sprites with three children", 1000, |world, at| {
        let mut parent = world.spawn("ring");
        parent.at(at.position).with(Bounce(at.velocity));
        [-9.0, 0.0, 9.0].into_iter().for_each(|x| _ = parent.child("ring_b").at([x, 9.0]));
    }),
    ("tweens in a loop", 1000, |world, at| {
        let steps =
            [at.position + 40.0, at.position].map(|to| Step::Tween(To::Position(to), Ticks(at.life), Ease::InOut));
        world.spawn("ring").at(at.position).repeat(steps);
    }),
    ("discs", 1000, |world, at| _ = world.spawn(Shape::circle(16.0)).at(at.position).with(Bounce(at.velocity))),
    ("polygons", 1000, |world, at| {
        let star =
            (0..10u8).map(|point| Vec2::from_angle(f32::from(point) * 0.628) * if point % 2 == 0 { 20.0 } else { 9.0 });
        world.spawn(Shape::polygon(star)).at(at.position).with(Bounce(at.velocity));
    }),
    ("sliders among a tenth as many solids", 100, |world, at| {
        let mut sprite = world.spawn("ring");
        if at.life % 10 == 0 { sprite.with(Solid::Full) } else { sprite.move_and_slide().moving(at.velocity) }
            .at(at.position);
    }),
    ("in a crowd", 1000, |world, at| {
        if world.the::<Usher>().is_none() {
            world.add(Usher);
        }
        world.spawn("ring").at(at.position).with(Member(default()));
    }),
];

pub fn run(table: &mut Table) {
    for (name, usual, spawn) in SCENES.into_iter().filter(|_| table.wants("scenes")).collect::<Vec<_>>() {
        for count in [usual, usual * 10] {
            let (mut test, sprites) = (dacapo_bench::game(|_| {}).test(), dacapo_bench::scatter(count));
            let spawning = time(|| sprites.iter().for_each(|sprite| spawn(&mut test, sprite)));
            let mut picture = Picture::new(uvec2(WIDTH, HEIGHT)).expect("it is small");
            let test = std::cell::RefCell::new(test);
            test.borrow_mut().run(30);
            let [tick, frame, snapshot, hash] = take_turns(
                21,
                [
                    &mut || time(|| _ = test.borrow_mut().run(1)),
                    &mut || time(|| test.borrow_mut().draw(Shot::default(), &mut picture)),
                    &mut || time(|| _ = black_box(World::clone(&test.borrow()))),
                    &mut || time(|| _ = black_box(test.borrow().hash())),
                ],
            );
            for (part, taken) in [
                ("spawning", spawning),
                ("a tick", tick),
                ("a CPU frame", frame),
                ("a snapshot", snapshot),
                ("a hash", hash),
            ] {
                table.row("scenes", &format!("{count} {name}: {part}"), taken, &[], false);
            }
        }
    }
}
