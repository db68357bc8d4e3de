//! A lamplighter.

use dacapo::prelude::*;

use crate::arena::Scent;
use crate::foe::{self, Blow, Breed, Foe};
use crate::gear::{Arsenal, Gear, Upgrade};
use crate::night::Night;
use crate::{GOLD, INK, effects, weapons};

const SPEED: f32 = 1.25;
const DASH: Ticks = Ticks(12);
const DASH_EVERY: Ticks = Ticks(150);
/// How long a friend must stand by.
const RELIGHTING: u32 = 120;

/// A player's.
#[behavior]
pub struct Hero {
    /// Whose, from 0.
    pub player: usize,
    /// At 0 they fall.
    pub health: i32,
    /// Their gear.
    pub arsenal: Arsenal,
    /// Ticks until each weapon is used.
    pub(crate) waits: [f32; Gear::WEAPONS],
    pub(crate) facing: Vec2,
    pub(crate) next_dash: Tick,
    safe_until: Tick,
    relit: u32,
}

/// Costs a hero so much health, unless they have just been hurt.
#[data]
pub struct Hurt(pub i32);

/// Gives some back.
#[data]
pub(crate) struct Heal(pub i32);

pub(crate) fn color(player: usize) -> Color {
    if player == 0 { GOLD } else { Color::hex(0x5fe6d2) }
}

pub(crate) fn spawn(world: &mut World, player: usize, at: Vec2, arsenal: Arsenal) {
    let (waits, next_dash) = ([20.0; _], world.now() + DASH);
    let mut hero =
        Hero { player, health: 0, arsenal, waits, facing: Vec2::X, next_dash, safe_until: Tick(0), relit: 0 };
    hero.health = hero.most_health(&world.data::<Vec<Upgrade>>("upgrades"));
    let mut sprite = world.spawn(if player == 0 { "hero/amber" } else { "hero/teal" });
    // They stay in front, since a crowd would hide them.
    sprite.on("actors").depth(2).at(at).hitbox(Area::rect([10.0, 12.0]).at([0.0, 4.0])).move_and_slide().with(hero);
}

impl Hero {
    /// Whether they are on their feet.
    pub fn is_up(&self) -> bool {
        self.health > 0
    }

    pub(crate) fn most_health(&self, table: &[Upgrade]) -> i32 {
        (100.0 * self.arsenal.charm(table, Gear::Heart)) as i32
    }

    fn walk(&mut self, me: &mut Me, speed: f32) {
        let (input, now) = (me.player(self.player), me.now());
        let dashing = self.next_dash - now > Ticks(DASH_EVERY.0 - DASH.0);
        if !dashing {
            self.facing = input.stick().try_normalize().unwrap_or(self.facing);
        }
        if input.pressed(Button::A) && now >= self.next_dash {
            (self.next_dash, self.safe_until) = (now + DASH_EVERY, self.safe_until.max(now + DASH + Ticks(10)));
            me.emit_with("sounds/sickle", Play { pitch: Semitones(-5.0), ..default() });
        }
        if dashing {
            let (at, tint) = (me.position, color(self.player));
            effects::sparks(me.world(), at, tint, 2);
        }
        let velocity = if dashing { self.facing * 5.0 } else { input.stick() * speed };
        // Two share the screen, and can't leave it.
        let room = me.view().grown(-14.0);
        let [least, most] = [(room.min - me.position).min(Vec2::ZERO), (room.max - me.position).max(Vec2::ZERO)];
        me.moving(velocity.clamp(least, most)).animate(if velocity == Vec2::ZERO { "idle" } else { "walk" });
        me.flip_x = if self.facing.x == 0.0 { me.flip_x } else { self.facing.x < 0.0 };
    }

    /// The worst that is touching them.
    fn bite(me: &mut Me) -> Option<i32> {
        let (breeds, here) = (me.data::<Vec<Breed>>("foes"), me.position);
        let bites = me.touching::<Foe>().into_iter().filter_map(|id| {
            let (foe, at) = me.get::<Foe>(id).zip(me.position_of(id))?;
            let breed = breeds.get(usize::from(foe.breed))?;
            (at.distance(here) < foe.disc.radius.max(4.0) + 5.0).then_some(breed.bite)
        });
        bites.max()
    }

    fn hurt(&mut self, me: &mut Me, amount: i32) {
        if !self.is_up() || me.now() < self.safe_until || Night::of(me.world()).ended {
            return;
        }
        (self.health, self.safe_until) = ((self.health - amount).max(0), me.now() + Ticks(30));
        me.flash(Color::hex(0xff3040), Ticks(22)).camera().shake(3.0, Ticks(10));
        me.request(Request::Rumble { player: self.player as u8, strength: 0.5, time: Ticks(8) });
        me.emit(if self.is_up() { "sounds/hurt" } else { "sounds/down" });
        if !self.is_up() {
            me.moving(Vec2::ZERO).animate("down");
        }
    }

    fn lie(&mut self, me: &mut Me, table: &[Upgrade]) {
        let at = me.position;
        let helped = Scent::of(me.world()).toward(at).is_some_and(|gap| gap.length() < 36.0);
        self.relit = if helped { self.relit + 1 } else { self.relit.saturating_sub(1) };
        // The screen follows the friend, and would leave them behind.
        let kept = at.clamp(me.view().grown(-14.0).min, me.view().grown(-14.0).max);
        me.moving(kept - at);
        if self.relit >= RELIGHTING {
            (self.health, self.relit, self.safe_until) = (self.most_health(table) / 2, 0, me.now() + Ticks(120));
            me.emit("sounds/revive");
            effects::ring(me.world(), at, 70.0, color(self.player));
            foe::strike(me.world(), Blow { at, radius: 70.0, damage: 30, force: 6.0, most: usize::MAX });
        }
    }
}

impl SpriteBehavior for Hero {
    fn tick(&mut self, me: &mut Me) {
        let table = me.data::<Vec<Upgrade>>("upgrades");
        let reach = if self.is_up() { 170.0 * self.arsenal.charm(&table, Gear::Oil) } else { 50.0 };
        let flicker = 3.0 * me.now().wave(Ticks(47));
        me.light(Light {
            intensity: 2.2,
            ..Light::point(reach + flicker, Color::hex(0xffe8c0).mix(color(self.player), 0.25))
        });
        if !self.is_up() {
            return self.lie(me, &table);
        }
        self.walk(me, SPEED * self.arsenal.charm(&table, Gear::Boots));
        weapons::wield(self, me, &table);
        Self::bite(me).into_iter().for_each(|amount| self.hurt(me, amount));
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if let Some(&Hurt(amount)) = message.get() {
            self.hurt(me, amount);
        } else if let Some(&Heal(amount)) = message.get().filter(|_| self.is_up()) {
            self.health = (self.health + amount).min(self.most_health(&me.data::<Vec<Upgrade>>("upgrades")));
            me.flash(Color::hex(0x70ff90), Ticks(24));
        }
    }
}

/// Draws the bars under each hero, where neither the dark nor the crowd hides them.
#[behavior]
pub(crate) struct Bars;

impl Behavior for Bars {
    const LAYER: &str = "glow";

    fn draw(&self, world: &World, pen: &mut Pen) {
        for (sprite, hero) in world.each::<Hero>() {
            draw_bars(hero, world, pen.position_of(sprite.id()).unwrap_or_default(), pen);
        }
    }
}

fn draw_bars(hero: &Hero, world: &World, at: Vec2, pen: &mut Pen) {
    let bar = |y: f32, height: f32| Rect::new(at.x - 10.0, at.y + y, 20.0, height);
    if !hero.is_up() {
        return pen.gauge(bar(14.0, 2.0), hero.relit as f32 / RELIGHTING as f32, color(hero.player), INK);
    }
    let health = hero.health as f32 / hero.most_health(&world.data::<Vec<Upgrade>>("upgrades")) as f32;
    pen.gauge(bar(14.0, 2.0), health, Color::hex(if health < 0.35 { 0xff4858 } else { 0x6ee06a }), INK);
    if world.state() == "night" && hero.next_dash > world.now() {
        pen.gauge(
            bar(17.0, 1.0),
            1.0 - (hero.next_dash - world.now()).0 as f32 / DASH_EVERY.0 as f32,
            Color::WHITE,
            INK,
        );
    }
}
