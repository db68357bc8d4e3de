//! Drawing the workshop.

use dacapo::prelude::*;

use super::{Command, Dialog, Workshop};
use crate::army::{self, BUDGET, CAMP, Design};
use crate::campaign::{ARMIES, Campaign, Opponent};
use crate::ground::{self, AREA, CELL, Ground, Terrain};
use crate::parts::Parts;
use crate::{GOLD, figure, panels};

const RED: Color = Color::hex(0xff8a78);

pub fn draw(shop: &Workshop, world: &World, pen: &mut Pen) {
    let (theme, parts, campaign) = (Theme::of(world), Parts::of(world), Campaign::of(world));
    let opponent = Opponent::numbered(world, campaign.foe);
    for cell in ground::cells().filter(|&cell| army::is_in_camp(cell) && campaign.army.at(cell).is_none()) {
        pen.shape(&Shape::rounded([CELL - 5.0; 2], 6.0), ground::middle(cell), Color::WHITE.with_alpha(0.16));
    }
    if campaign.army.tanks().is_empty() {
        let (at, words) = (AREA.min + CAMP.as_vec2() * CELL * vec2(0.5, 0.3), "Tap a square to add a tank");
        pen.text(&theme.banner(words, 22.0).wrap(170.0), at + vec2(0.0, 3.0 * sin(pen.time() / 12.0)), Color::WHITE);
    }
    let is_own = army::is_in_camp(shop.cursor);
    let enemy = || opponent.tanks(world).at(ground::from_side(1, shop.cursor));
    let pointed = if is_own { campaign.army.at(shop.cursor) } else { enemy() };
    if shop.command().is_none() {
        let at = ground::middle(shop.cursor);
        if let Some(range) = pointed.map(|design| design.parts(&parts).1.range) {
            pen.shape(&Shape::circle(range).outline(2.5), at, figure::color(is_own).with_alpha(0.8));
        }
        pen.shape(&Shape::rounded([CELL + 3.0 + sin(pen.time() / 8.0); 2], 8.0).outline(3.0), at, GOLD);
    }

    panels::bars(world, pen);
    let left = |text: &str, size| theme.text(text, size).align(Align::Left);
    pen.text(&left(&format!("{} of {ARMIES}: {}", campaign.foe, opponent.army), 22.0), [14.0, 17.0], GOLD);
    pen.text(&left(&opponent.hint, 16.0), [14.0, 41.0], Color::WHITE);
    pen.text(
        &theme.text(format_args!("Score {}", world.score()), 18.0).align(Align::Right),
        [880.0, 28.0],
        theme.muted,
    );

    let spare = i64::from(BUDGET) - i64::from(campaign.army.cost(&parts));
    pen.images("coin", [(vec2(28.0, 568.0), 0.0, 1.4, Color::WHITE)]);
    pen.text(&left(&spare.to_string(), 26.0), [48.0, 568.0], if spare < 0 { RED } else { GOLD });
    let refusal = shop.refusal.as_ref().filter(|(_, when)| world.now() - *when < Ticks::seconds(3.0));
    if let Some((reason, _)) = refusal {
        pen.text(&left(reason, 17.0).wrap(440.0), [132.0, 568.0], RED);
    } else {
        let [first, second] = explain(shop, world, pointed, &opponent);
        pen.text(&left(&first, 18.0), [132.0, 557.0], Color::WHITE);
        pen.text(&left(&second, 15.0), [132.0, 580.0], theme.muted);
    }
    for (command, label) in Command::ALL.into_iter().zip(["Clear", "Codes", "Fight!"]) {
        panels::button(world, pen, command.area(), label, shop.command() == Some(command));
    }

    if let Some((dialog, menu)) = &shop.dialog {
        menu.draw(world, pen);
        if let Some(design) = if let Dialog::Refit(cell) = dialog { campaign.army.at(*cell) } else { None } {
            portrait(world, pen, design, &parts);
        }
    }
}

/// Two lines about what the cursor is on.
fn explain(shop: &Workshop, world: &World, pointed: Option<Design>, opponent: &Opponent) -> [String; 2] {
    let parts = Parts::of(world);
    let lines = match (shop.command(), pointed) {
        (Some(Command::Clear), _) => ["Scrap every tank", "You get all their coins back"],
        (Some(Command::Codes), _) => ["Fight a friend", "Swap armies as codes or files"],
        (Some(Command::Fight), _) => ["Start the battle", "If you lose, you can try again for fewer points"],
        (_, Some(design)) => {
            let [title, about] = design.order.about();
            let tip = if army::is_in_camp(shop.cursor) { "Tap to refit it, or drag to move it" } else { about };
            return [design.describe(&parts), format!("{title}. {tip}")];
        }
        _ if army::is_in_camp(shop.cursor) => {
            return [format!("Add a tank for {}", shop.stamp.cost(&parts)), shop.stamp.describe(&parts)];
        }
        _ => match world.data::<Ground>(&format!("fields/{}", opponent.field)).at(shop.cursor) {
            Terrain::Grass => ["Grass", ""],
            Terrain::Road => ["Road", "Wheels and tracks are quicker here"],
            Terrain::Mud => ["Mud", "Halves the speed of all but skimmers"],
            Terrain::Water => ["Water", "Only skimmers cross it"],
            Terrain::Woods => ["Woods", "They hide a tank, and blunt all but mortars and flames"],
            Terrain::Rock => ["Rock", "Stops tanks, and every shot but a mortar's"],
        },
    };
    lines.map(String::from)
}

/// A design, large and with its figures, beside the menu.
fn portrait(world: &World, pen: &mut Pen, design: Design, parts: &Parts) {
    let (theme, (hull, gun, armour), card) =
        (Theme::of(world), design.parts(parts), Rect::new(744.0, 140.0, 196.0, 320.0));
    theme.plate(pen, card, 14.0, theme.card);
    let (hull_image, armour_image, gun_image) = figure::images(world, design, true);
    let sway = 0.5 * sin(pen.time() / 40.0);
    pen.placed([card.center().x, card.min.y + 76.0], -0.5, 2.8, |pen| {
        pen.image(&hull_image, Vec2::ZERO, Color::WHITE);
        armour_image
            .iter()
            .for_each(|(image, size)| pen.image_in(image, Rect::around(Vec2::ZERO, *size), Color::WHITE));
        pen.images(&gun_image, [(Vec2::ZERO, sway, 1.0, Color::WHITE)]);
    });
    let figures = [
        ("Health", hull.health / 620.0),
        ("Speed", hull.speed * armour.pace / 1.2),
        ("Firepower", gun.damage / gun.reload as f32 / 1.2),
        ("Range", gun.range / 440.0),
    ];
    for (row, (name, amount)) in (0u8..).zip(figures) {
        let at = card.min + vec2(18.0, 164.0 + 39.0 * f32::from(row));
        pen.text(&theme.text(name, 16.0).align(Align::Left), at, theme.muted);
        pen.gauge(Rect::new(at.x, at.y + 12.0, 160.0, 7.0), amount, GOLD, theme.ink);
    }
}
