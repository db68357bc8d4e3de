//! What foes leave behind.

use dacapo::prelude::*;

use crate::arena::Scent;
use crate::foe::{self, Blow};
use crate::gear::{Gear, Upgrade};
use crate::hero::{Heal, Hero};
use crate::night::Night;
use crate::{GOLD, effects};

/// Something to gather.
#[data]
#[derive(Copy, PartialEq)]
pub enum Find {
    /// It is worth so much toward a level.
    Gem(u32),
    /// It heals.
    Heart,
    /// It draws in every gem.
    Magnet,
    /// It burns all that is in sight.
    Flare,
    /// It gives a level.
    Chest,
}

/// One on the ground.
#[behavior]
pub struct Pickup {
    /// What it is.
    pub find: Find,
    /// The hero whom it is flying to, and how fast.
    drawn: Option<(SpriteId, f32)>,
}

/// The gems that have been left on this tick, which no query finds until the next.
#[data]
#[derive(Default)]
struct Fresh(Tick, Vec<(SpriteId, Vec2)>);

impl Find {
    fn image(self) -> &'static str {
        match self {
            Self::Gem(..5) => "pickups/gem_small",
            Self::Gem(..25) => "pickups/gem_middle",
            Self::Gem(_) => "pickups/gem_large",
            Self::Heart => "pickups/heart",
            Self::Magnet => "pickups/magnet",
            Self::Flare => "pickups/flare",
            Self::Chest => "pickups/chest",
        }
    }
}

/// Puts a find on the ground.
pub fn spawn(world: &mut World, at: Vec2, find: Find) -> SpriteId {
    let mut sprite = world.spawn(find.image());
    sprite.at(at.round()).with(Pickup { find, drawn: None });
    match find {
        Find::Gem(_) => sprite.depth(10),
        _ => sprite.on("glow").light(effects::glow(36.0, Color::WHITE)),
    };
    sprite.id()
}

/// Leaves a fallen foe's gem, and now and then something better.
pub(crate) fn leave(world: &mut World, at: Vec2, worth: u32) {
    let night = Night::of(world);
    let is_due = night.time.0 - night.found.0 > 20 * 60 && Scent::of(world).is_open(at);
    if worth >= 100 || (is_due && world.random().chance(0.03 * worth as f32)) {
        let usual = *world.random().pick(&[Find::Heart, Find::Heart, Find::Heart, Find::Magnet, Find::Flare]);
        world.value_mut::<Night>().found = night.time;
        spawn(world, at, if worth >= 20 { Find::Chest } else { usual });
    }
    // Thousands of gems would bury the ground, so as the night goes on they gather in heaps.
    let reach = night.time.as_seconds() / 12.0;
    let (now, Fresh(tick, fresh)) = (world.now(), world.value_mut());
    if std::mem::replace(tick, now) != now {
        fresh.clear();
    }
    let near = fresh.iter().rev().find(|(_, heap)| heap.distance(at) < reach).map(|(id, _)| *id);
    let heap = near.or_else(|| world.nearest::<Pickup>(at, reach));
    match heap.and_then(|id| Some((id, world.get_mut::<Pickup>(id)?))) {
        Some((id, Pickup { find: Find::Gem(held), .. })) => {
            *held += worth;
            let image = Find::Gem(*held).image();
            world.sprite_mut(id).into_iter().for_each(|mut gem| _ = gem.show(image));
        }
        _ => {
            let gem = spawn(world, at, Find::Gem(worth));
            world.value_mut::<Fresh>().1.push((gem, at));
        }
    }
}

impl Pickup {
    fn gather(&self, me: &mut Me, hero: SpriteId) {
        let at = me.position;
        match self.find {
            Find::Gem(worth) => {
                let night = me.value_mut::<Night>();
                night.gems += worth;
                // It rises as the level nears.
                let pitch = Semitones((12 * night.gems / night.needed()).min(12) as f32);
                return me.play_with("sounds/gem", Play { pitch, ..default() });
            }
            Find::Heart => me.send(hero, Heal(30)),
            Find::Magnet => {
                for id in me.all::<Self>() {
                    let gem = me.get_mut::<Self>(id).filter(|other| matches!(other.find, Find::Gem(_)));
                    gem.into_iter().for_each(|gem| gem.drawn = Some((hero, 0.0)));
                }
            }
            Find::Flare => {
                effects::blaze(me.world(), at);
                foe::strike(me.world(), Blow { at, radius: 330.0, damage: 300, force: 5.0, most: usize::MAX });
            }
            Find::Chest => {
                let night = me.value_mut::<Night>();
                night.gems += night.needed();
            }
        }
        me.play(&format!("sounds/{:?}", self.find).to_lowercase());
        effects::sparks(me.world(), at, GOLD, 14);
    }
}

impl SpriteBehavior for Pickup {
    fn tick(&mut self, me: &mut Me) {
        let at = me.position;
        let Some((hero, speed)) = &mut self.drawn else {
            let Some(far) = Scent::of(me.world()).toward(at).map(Vec2::length).filter(|far| *far < 100.0) else {
                return;
            };
            let table = me.data::<Vec<Upgrade>>("upgrades");
            let hero = me.nearest::<Hero>(far + 4.0).filter(|&id| {
                let pull = |hero: &Hero| {
                    if let Find::Gem(_) = self.find { hero.arsenal.charm(&table, Gear::Magnet) } else { 0.6 }
                };
                me.get::<Hero>(id).is_some_and(|hero| hero.is_up() && far < 32.0 * pull(hero))
            });
            self.drawn = hero.map(|hero| (hero, -1.2));
            return;
        };
        let (hero, gap) = (*hero, me.position_of(*hero).unwrap_or(at) - at);
        *speed += 0.22;
        me.position += gap.normalize_or_zero() * speed.min(gap.length());
        if gap.length() < speed.max(6.0) {
            self.gather(me, hero);
            me.die();
        }
    }
}
