//! Hearts, the score and the chain; how thin the atmosphere is; hints and announcements.

use std::fmt::Display;

use dacapo::prelude::*;

use crate::journey::{Journey, MOST_HEARTS};
use crate::notes::{CHAIN, Melody};
use crate::planet::Planet;
use crate::{GOLD, NIGHT, SCREEN};

pub fn label(world: &World, text: impl Display, size: f32) -> Text {
    Theme::of(world).banner(text, size)
}

/// A title, cut to a length that fits on the screen.
pub fn short(title: &str) -> String {
    const LETTERS: usize = 28;
    title.chars().take(LETTERS).chain(title.chars().nth(LETTERS).map(|_| '…')).collect()
}

pub fn announce(world: &mut World, heading: impl AsRef<str>, detail: impl Display, color: Color) {
    let (heading, detail) = (label(world, short(heading.as_ref()), 46.0), label(world, detail, 22.0));
    let mut banner = world.spawn(heading);
    banner
        .on("ui")
        .at([SCREEN.x / 2.0, 440.0])
        .tinted(color.mix(Color::WHITE, 0.4))
        .scaled(0.0)
        .child(detail)
        .at([0.0, 44.0]);
    banner.sequence(Step::announcement(Ticks(20), Ticks(150)));
}

pub fn bar(pen: &mut Pen, area: Rect, share: f32, color: Color) {
    let (height, y) = (area.size().y, area.center().y);
    pen.line([area.min.x, y], [area.max.x, y], height + 6.0, NIGHT.with_alpha(0.85));
    pen.line([area.min.x, y], [area.max.x, y], height, color.with_alpha(0.22));
    if share > 0.0 {
        pen.line([area.min.x, y], [lerp(area.min.x, area.max.x, share.min(1.0)), y], height, color);
    }
}

#[behavior]
pub struct Hud;

impl Behavior for Hud {
    const LAYER: &str = "ui";

    fn draw(&self, world: &World, pen: &mut Pen) {
        let journey = Journey::of(world);
        for heart in 0..MOST_HEARTS {
            let image = if heart < journey.hearts { "heart" } else { "heart_empty" };
            pen.image(image, [34.0 + 29.0 * f32::from(heart), 32.0], Color::WHITE);
        }
        pen.text(&label(world, world.score(), 28.0).align(Align::Left), [22.0, 68.0], Color::WHITE);
        let Some(melody) = world.the::<Melody>() else { return };
        if melody.chain >= 3 {
            let text = format_args!("Chain {} · ×{}", melody.chain, melody.multiplier());
            pen.text(&label(world, text, 19.0).align(Align::Left), [22.0, 98.0], GOLD);
            bar(
                pen,
                Rect::new(26.0, 115.0, 110.0, 4.0),
                (melody.chain_ends - world.now()).as_seconds() / CHAIN.as_seconds(),
                GOLD,
            );
        }

        let planet = Planet::of(world);
        let text = format_args!("Mass {:.0}%", (planet.mass * 100.0).min(100.0).floor());
        pen.text(&label(world, text, 19.0).align(Align::Right), [SCREEN.x - 96.0, 24.0], Color::WHITE);
        bar(pen, Rect::new(SCREEN.x - 250.0, 42.0, 150.0, 9.0), planet.mass, planet.looks.air());
        let hint = match journey.notes {
            _ if !journey.behind.is_empty() => return,
            0..6 => "Run and jump. Each note that you gather adds to the planet",
            6..16 => "Jump again in the air. A jump on the beat goes higher",
            16..28 => "Land on drums and cymbals. Keep clear of the red marks",
            28..38 => "Grow until the planet breaks through its atmosphere",
            _ => return,
        };
        pen.text(&label(world, hint, 20.0), [SCREEN.x / 2.0, SCREEN.y - 28.0], Color::WHITE);
    }
}
