//! The hero's one weapon. It hits each target in turn, and must come back before it can be thrown again.

use dacapo::prelude::*;

use crate::bug::{Bug, Hit};
use crate::{GOLD, effects};

const SPEED: f32 = 15.0;
/// From the hero's feet to their hands.
const HANDS: Vec2 = vec2(0.0, -26.0);

#[behavior]
pub struct Comet {
    pub targets: Vec<SpriteId>,
    hero: SpriteId,
    player: u8,
    hits: u32,
}

/// The comet has hit its first, second or later bug that had never been hit.
#[data]
pub struct Struck(pub u32);

pub fn throw(hero: &mut Me, player: u8, targets: Vec<SpriteId>) -> SpriteId {
    effects::sound(hero, "shoot", Some(player), 0);
    let comet = Comet { targets, hero: hero.id(), player, hits: 0 };
    let id = hero
        .spawn("comet")
        .on("effects")
        .move_by(HANDS)
        .moving_with(Motion { spin: 0.3, ..default() })
        .with(comet)
        .id();
    let color = [GOLD, effects::color(player)];
    hero.trail(
        id,
        Ticks(1),
        Particles { count: 2, life: Ticks(18), radius: 8.0, speed: 0.0..0.8, color, ..Particles::of("spark") },
    )
    .on("effects")
    .depth(-1);
    id
}

impl SpriteBehavior for Comet {
    fn tick(&mut self, me: &mut Me) {
        self.targets.retain(|&id| me.get::<Bug>(id).is_some_and(Bug::is_awake));
        let target = self.targets.first().and_then(|&id| Some(me.position_of(id)? + me.get::<Bug>(id)?.waist()));
        let Some(goal) = target.or(me.position_of(self.hero).map(|feet| feet + HANDS)) else { return me.die() };
        me.position = me.position.move_towards(goal, SPEED);
        me.scaled(if target.is_some() { 1.0 } else { 0.6 });
        if me.position != goal {
            return;
        }
        if target.is_none() {
            return me.die();
        }
        let bug = self.targets.remove(0);
        if me.get::<Bug>(bug).is_some_and(|bug| !bug.bruised) {
            self.hits += 1;
            me.send(self.hero, Struck(self.hits));
        }
        me.send(bug, Hit);
        effects::sparks(me, Vec2::ZERO, Color::WHITE, 9);
        effects::sound(me, "stun", Some(self.player), 0);
        me.camera().shake(2.5, Ticks(8));
    }
}
