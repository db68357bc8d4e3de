//! The score and height, the record's flag, and word of each new sky.

use dacapo::prelude::*;

use crate::{Climb, GOLD, GROUND, INK, METRE, Passing, Record, WIDTH};

/// The key of what is announced at each height in metres.
const MILESTONES: [(u32, &str); 7] = [
    (250, "above-the-clouds"),
    (600, "sunset"),
    (crate::mist::RISES_AT, "mist"),
    (1150, "twilight"),
    (1750, "outer-space"),
    (2400, "among-the-stars"),
    (3500, "beyond"),
];

pub fn add(world: &mut World) {
    let record = world.value_mut::<Record>().metres;
    if record > 20 {
        world
            .spawn("flag")
            .pivot([0.1, 1.0])
            .at([14.0, GROUND - record as f32 * METRE])
            .depth(-1)
            .with(RecordLine)
            .with(Passing);
    }
    world.add(Hud { announced: 0, record });
    if record == 0 {
        let mut hint = world.spawn(Theme::LIGHT.banner(tr("hint"), 20.0));
        hint.on("ui").at([WIDTH / 2.0, 680.0]);
        hint.sequence(Step::fade(Ticks::seconds(4.0), Ticks(30)));
    }
}

#[behavior]
struct Hud {
    /// The height that everything has been announced up to.
    announced: u32,
    record: u32,
}

impl Behavior for Hud {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        let metres = world.value_mut::<Climb>().metres;
        let passed = |height| self.announced < height && height <= metres;
        if let Some((_, name)) = MILESTONES.into_iter().find(|(height, _)| passed(*height)) {
            announce(world, tr(name), 170.0, Color::WHITE);
        }
        if self.record > 20 && passed(self.record + 1) {
            announce(world, tr("record"), 120.0, GOLD);
        }
        // A climb may be given up before it ends.
        if metres / 50 > self.announced / 50 {
            crate::keep_record(world);
        }
        self.announced = metres;
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let climb = world.value::<Climb>().copied().unwrap_or_default();
        pen.text(&Theme::LIGHT.banner(world.score(), 40.0).align(Align::Left), [16.0, 34.0], Color::WHITE);
        pen.text(
            &Theme::LIGHT.banner(tr("metres").with("count", climb.metres), 20.0).align(Align::Left),
            [18.0, 70.0],
            Color::WHITE,
        );
        pen.image("coin_1", [WIDTH - 88.0, 32.0], Color::WHITE);
        pen.text(&Theme::LIGHT.banner(climb.coins, 26.0).align(Align::Right), [WIDTH - 108.0, 32.0], GOLD);
    }
}

fn announce(world: &mut World, text: Phrase, y: f32, color: Color) {
    world.spawn(Theme::LIGHT.banner(text, 38.0)).on("ui").at([WIDTH / 2.0, y]).tinted(color).scaled(0.0).sequence([
        Step::Tween(To::Scale(Vec2::ONE), Ticks(18), Ease::OutBack),
        Step::Wait(Ticks(80)),
        Step::Tween(To::Scale(Vec2::ZERO), Ticks(14), Ease::InBack),
        Step::Despawn,
    ]);
}

/// The dashed line across the sky at the best height so far.
#[behavior]
struct RecordLine;

impl SpriteBehavior for RecordLine {
    fn draw(&self, _: SpriteRef, pen: &mut Pen) {
        for x in (0u8..19).map(|dash| f32::from(dash) * 24.0 + 10.0) {
            pen.line([x, 0.0], [x + 11.0, 0.0], 6.0, INK.with_alpha(0.6));
            pen.line([x, 0.0], [x + 11.0, 0.0], 3.0, GOLD);
        }
        pen.text(&Theme::LIGHT.banner(tr("best"), 18.0).align(Align::Left), [36.0, -18.0], GOLD);
    }
}
