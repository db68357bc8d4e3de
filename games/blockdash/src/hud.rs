//! The score, the lives and the floor's name; and the marks on what can be dashed to and on what is targeted.

use dacapo::prelude::*;

use crate::bug::Bug;
use crate::comet::Comet;
use crate::hero::{Hero, Mode};
use crate::stage::{CONTINUE_EVERY, FLOORS, Stage};
use crate::{GOLD, SCREEN, effects};

pub fn add(world: &mut World) {
    world.add(Hud);
    world.add(Marks);
    world.add(Sights);
}

#[behavior]
struct Hud;

impl Behavior for Hud {
    const LAYER: &str = "ui";

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (stage, theme) = (Stage::of(world), Theme::of(world));
        let floor = stage.board(world).floor;
        pen.text(&theme.banner(world.score(), 42.0).align(Align::Left), [22.0, 38.0], Color::WHITE);
        for (_, hero) in world.each::<Hero>() {
            let (head, y) = (format!("{}/life", effects::costume(hero.player)), 86.0 + f32::from(hero.player) * 34.0);
            pen.images(&head, (0..hero.lives).map(|life| (vec2(36.0 + life as f32 * 29.0, y), 0.0, 1.0, Color::WHITE)));
        }
        let corner = SCREEN - vec2(22.0, 0.0);
        pen.text(
            &theme.banner(format_args!("Floor {}", stage.number), 30.0).align(Align::Right),
            corner - vec2(0.0, 62.0),
            GOLD,
        );
        pen.text(&theme.banner(&floor.name, 20.0).align(Align::Right), corner - vec2(0.0, 28.0), Color::WHITE);

        let age = pen.time() - stage.arrival.0 as f32;
        let checkpoint =
            (stage.number % CONTINUE_EVERY == 1 && stage.number > 1).then_some("You can continue from this floor");
        if let Some(hint) = floor.hint.as_deref().or(checkpoint).filter(|_| stage.cleared.is_none()) {
            let lasts = if floor.hint.is_some() { 900.0 } else { 240.0 };
            let text = theme.banner(hint, 21.0).align(Align::Right).wrap(290.0);
            pen.faded(age.min(lasts - age) / 20.0, |pen| pen.text(&text, corner - vec2(0.0, 128.0), Color::WHITE));
        }
        if let Some(cleared) = stage.cleared.filter(|_| stage.number < FLOORS) {
            let age = pen.time() - cleared.0 as f32;
            let scale = Ease::OutBack.at(age / 16.0) * Ease::Out.at((78.0 - age) / 10.0);
            pen.placed([SCREEN.x / 2.0, 130.0], -0.06, scale, |pen| {
                pen.text(&theme.banner("Floor clear!", 64.0), Vec2::ZERO, GOLD)
            });
        }
    }
}

/// What is drawn on the blocks.
#[behavior]
struct Marks;

impl Behavior for Marks {
    const LAYER: &str = "marks";

    fn draw(&self, world: &World, pen: &mut Pen) {
        let stage = Stage::of(world);
        let (board, pulse) = (stage.board(world), sin(pen.time() * 0.18));
        let spot = |block| stage.iso().to_world(board.place(block));
        for (sprite, hero) in
            world.each::<Hero>().filter(|(_, hero)| hero.is_present() && stage.has_arrived(world.now()))
        {
            let (color, feet) = (effects::color(hero.player), pen.position_of(sprite.id()).unwrap_or_default());
            pen.images("ring", [(feet, 0.0, 0.62, color)]);
            pen.set_blend(Blend::Add);
            pen.images(
                "blocks/glow",
                board
                    .dashes(hero.walker.block)
                    .map(|to| (spot(to), 0.0, 1.0, Color::WHITE.with_alpha(0.3 + 0.15 * pulse))),
            );
            pen.set_blend(Blend::Normal);
            let aim = hero.keys.aim.filter(|_| hero.keys.used && !matches!(hero.mode, Mode::Dashing(_)));
            pen.images("blocks/cursor", hero.goal.or(aim).map(|to| (spot(to), 0.0, 0.95 + 0.05 * pulse, color)));
        }
    }
}

/// What is drawn over the bugs.
#[behavior]
struct Sights;

impl Behavior for Sights {
    const LAYER: &str = "effects";

    fn draw(&self, world: &World, pen: &mut Pen) {
        for (_, hero) in world.each::<Hero>() {
            let flying = world.get::<Comet>(hero.comet).into_iter().flat_map(|comet| &comet.targets);
            let middle = |&id| Some(pen.position_of(id)? + world.get::<Bug>(id)?.waist());
            let (sights, color, spin) = (
                flying.chain(&hero.targets).filter_map(middle).collect::<Vec<_>>(),
                effects::color(hero.player),
                pen.time() * 0.08,
            );
            sights.windows(2).for_each(|pair| pen.line(pair[0], pair[1], 3.0, color.with_alpha(0.55)));
            pen.images("reticle", sights.into_iter().map(|at| (at, spin, 1.0, color)));
        }
    }
}
