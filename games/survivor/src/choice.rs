//! Choosing an upgrade, while the night stands still.

use dacapo::prelude::*;

use crate::gear::{Gear, Upgrade};
use crate::hero::{self, Heal, Hero};
use crate::hud::text;
use crate::night::Night;
use crate::{GOLD, INK};

/// Presses that were meant for the game may still be coming for this long.
const HUSH: u32 = 24;

/// What each player is offered.
#[data]
#[derive(Default)]
pub struct Offers(pub Vec<Offer>);

/// One player's cards.
#[data]
pub struct Offer {
    hero: SpriteId,
    /// Each with the level that it would be.
    pub cards: Vec<(Gear, u8)>,
    /// The one that is pointed at.
    pub focus: usize,
    /// Whether that has been taken.
    pub taken: bool,
}

/// Stops the night for a new level. Those with nothing left to gain are healed a little instead.
pub(crate) fn offer(world: &mut World) {
    let heroes: Vec<_> = world.each::<Hero>().map(|(sprite, hero)| (sprite.id(), hero.arsenal)).collect();
    let mut offers = Vec::new();
    for (hero, arsenal) in heroes {
        let cards: Vec<_> = arsenal.offers(world).into_iter().map(|gear| (gear, arsenal.level(gear) + 1)).collect();
        world.send(hero, Heal(if cards.is_empty() { 20 } else { 5 }));
        offers.push(Offer { hero, focus: 0, taken: cards.is_empty(), cards });
    }
    world.play("sounds/level");
    if offers.iter().any(|offer| !offer.taken) {
        world.set_value(Offers(offers));
        world.push_state("choice");
    }
}

pub(crate) fn begin(world: &mut World) {
    world.add(Chooser { age: 0 });
}

/// Where a card is on the screen.
pub fn card(world: &World, player: usize, index: usize) -> Rect {
    let x = world.screen().center().x + (player as f32 - (world.players() - 1) as f32 / 2.0) * 260.0;
    Rect::around([x, 136.0 + index as f32 * 54.0], [230.0, 46.0])
}

#[behavior]
struct Chooser {
    age: u32,
}

fn take(world: &mut World, player: usize, index: usize) {
    let Some(offer) = world.value_mut::<Offers>().0.get_mut(player).filter(|offer| !offer.taken) else { return };
    let (id, Some(&(gear, level))) = (offer.hero, offer.cards.get(index)) else { return };
    (offer.focus, offer.taken) = (index, true);
    world.get_mut::<Hero>(id).into_iter().for_each(|hero| hero.arsenal.0[gear as usize] = level);
    if gear == Gear::Heart {
        world.send(id, Heal(60));
    }
    world.play("sounds/choose");
    if world.value_mut::<Offers>().0.iter().all(|offer| offer.taken) {
        world.pop_state();
    }
}

fn point(world: &mut World, player: usize, at: impl Fn(&Offer) -> usize) {
    let Some(offer) = world.value_mut::<Offers>().0.get_mut(player).filter(|offer| !offer.taken) else { return };
    let focus = at(offer).min(offer.cards.len() - 1);
    if std::mem::replace(&mut offer.focus, focus) != focus {
        world.play("sounds/move");
    }
}

impl Behavior for Chooser {
    const LAYER: &str = "ui";

    fn tick(&mut self, world: &mut World) {
        self.age += 1;
        for player in (0..world.players()).filter(|_| self.age > HUSH) {
            let input = world.player(player);
            if input.pressed(Button::DOWN) {
                point(world, player, |offer| (offer.focus + 1) % offer.cards.len());
            } else if input.pressed(Button::UP) {
                point(world, player, |offer| (offer.focus + offer.cards.len() - 1) % offer.cards.len());
            } else if input.pressed(Button::A) {
                let focus = world.value_mut::<Offers>().0.get(player).map_or(0, |offer| offer.focus);
                take(world, player, focus);
            }
        }
    }

    fn pointer(&mut self, world: &mut World, pointer: PointerEvent) {
        let player = usize::from(pointer.player);
        let Some(index) = (0..3).find(|&index| card(world, player, index).contains(pointer.on_screen)) else { return };
        if pointer.kind == PointerKind::Down && self.age > HUSH {
            take(world, player, index);
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (table, shown) = (world.data::<Vec<Upgrade>>("upgrades"), |delay: f32| (self.age as f32 - delay) / 12.0);
        pen.rect(world.screen(), INK.with_alpha(0.6 * shown(0.0).min(1.0)));
        let title = text(format_args!("Level {}", Night::of(world).level + 1)).size(24.0);
        pen.text(&title, [world.screen().center().x, 84.0], GOLD);
        for (player, offer) in world.value::<Offers>().iter().flat_map(|offers| offers.0.iter().enumerate()) {
            for (index, &(gear, level)) in offer.cards.iter().enumerate() {
                let (Some(row), is_focus) = (gear.at(&table, level), index == offer.focus) else { continue };
                let (area, arrival) = (card(world, player, index), shown(index as f32 * 4.0).clamp(0.0, 1.0));
                let rise = vec2(0.0, (20.0 * (1.0 - Ease::OutBack.at(arrival))).round());
                let edge = if is_focus { hero::color(player) } else { Color::hex(0x5a4f8a) };
                pen.faded(if offer.taken && !is_focus { 0.25 } else { arrival }, |pen| {
                    pen.placed(area.min + rise, 0.0, 1.0, |pen| {
                        let area = Rect { min: Vec2::ZERO, max: area.size() };
                        pen.rect(area.grown(1.0), INK);
                        pen.rect(area, edge);
                        pen.rect(area.grown(-2.0), Color::hex(if is_focus { 0x3c3266 } else { 0x262040 }));
                        pen.images(&gear.icon(), [(vec2(24.0, 23.0), 0.0, 2.0, Color::WHITE)]);
                        pen.text(&text(&row.title).align(Align::Left), [46.0, 15.0], hero::color(player));
                        pen.text(&text(&row.text).align(Align::Left), [46.0, 31.0], Color::WHITE);
                        let (rank, tint) =
                            if level == 1 { ("New".into(), 0x8cf08a) } else { (format!("Level {level}"), 0xb8b0e0) };
                        pen.text(&text(rank).align(Align::Right), [222.0, 15.0], Color::hex(tint));
                    });
                });
            }
        }
    }
}
