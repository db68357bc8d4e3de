//! What is written over the game.

use std::fmt::Display;

use dacapo::prelude::*;

use crate::foe::{Foe, Gait};
use crate::gear::Gear;
use crate::hero::{self, Hero};
use crate::night::Night;
use crate::{GOLD, INK};

pub fn text(text: impl Display) -> Text {
    Text::new(text).font("pixel").size(12.0)
}

pub fn clock(time: Ticks) -> String {
    format!("{}:{:02}", time.0 / 3600, time.0 / 60 % 60)
}

pub fn announce(world: &mut World, words: &str) {
    let mut banner = world.spawn(text(words).size(24.0));
    banner.on("ui").at([320.0, 84.0]).tinted(GOLD).scaled(0.0).sequence(Step::announcement(Ticks(14), Ticks(110)));
}

#[behavior]
pub struct Hud;

impl Behavior for Hud {
    const LAYER: &str = "ui";

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (night, screen) = (Night::of(world), world.screen());
        let progress = night.gems as f32 / night.needed() as f32;
        pen.gauge(Rect::new(1.0, 1.0, screen.max.x - 2.0, 4.0), progress, Color::hex(0x58c8f0), INK);
        pen.text(&text(clock(night.time)).size(24.0), [screen.center().x, 22.0], Color::WHITE);
        pen.text(&text(format_args!("Level {}", night.level + 1)).align(Align::Left), [6.0, 16.0], GOLD);
        pen.image("icons/skull", [70.0, 16.0], Color::WHITE);
        pen.text(&text(night.kills).align(Align::Left), [80.0, 16.0], Color::WHITE);
        pen.text(
            &text(format_args!("Score {}", world.score())).align(Align::Right),
            [screen.max.x - 48.0, 16.0],
            Color::WHITE,
        );

        for (_, hero) in world.each::<Hero>() {
            let owned = Gear::ALL.into_iter().filter(|&gear| hero.arsenal.level(gear) > 0);
            for (index, gear) in (0u8..).zip(owned) {
                let at = vec2(14.0 + 18.0 * f32::from(index), 35.0 + 22.0 * hero.player as f32);
                pen.rect(Rect::around(at, [17.0; 2]), INK.with_alpha(0.55));
                pen.image(&gear.icon(), at, Color::WHITE);
                pen.image(&format!("digits/{}", hero.arsenal.level(gear) % 10), at + 6.0, hero::color(hero.player));
            }
        }
        let is_here = night.boss == [true, false];
        if let Some((_, boss)) = world.each::<Foe>().take_while(|_| is_here).find(|(_, foe)| foe.gait == Gait::Reign) {
            let bar = Rect::around([screen.center().x, screen.max.y - 12.0], [240.0, 4.0]);
            pen.gauge(bar, boss.health[0] as f32 / boss.health[1] as f32, Color::hex(0xff60c8), INK);
            pen.text(&text("The Moth Queen"), bar.center() - vec2(0.0, 11.0), Color::WHITE);
        }
    }
}
