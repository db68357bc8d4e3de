//! What weapons send out.

use dacapo::prelude::*;

use crate::effects;
use crate::foe::{self, Blow};

#[data]
pub enum Flight {
    /// It is spent once it has hit so many.
    Dart {
        pierces: u8,
    },
    Orbit {
        around: SpriteId,
        angle: f32,
        radius: f32,
    },
    /// It cuts all that it passes.
    Reap,
    /// It hits nothing, and lands as a fire.
    Lob,
    Burn,
}

#[behavior]
pub struct Shot {
    flight: Flight,
    damage: i32,
    radius: f32,
    age: u32,
    life: Ticks,
}

impl Shot {
    pub fn new(flight: Flight, damage: i32, radius: f32, life: Ticks) -> Self {
        Self { flight, damage, radius, age: 0, life }
    }

    fn ignite(&self, me: &mut Me) {
        const LIFE: Ticks = Ticks(150);
        me.emit("sounds/pot");
        let mut fire = me.spawn(());
        fire.on("glow").depth(-1).light(effects::glow(self.radius * 2.4, Color::hex(0xff8030)));
        fire.with(Self::new(Flight::Burn, self.damage, self.radius, LIFE));
        fire.sequence([Step::Wait(Ticks(LIFE.0 - 20)), Step::Tween(To::Alpha(0.0), Ticks(20), Ease::In)]);
        // Seeds in a sunflower's head, which fill a disc evenly.
        let flames = (self.radius * self.radius / 90.0) as u8;
        for flame in (0..flames).map(f32::from) {
            let at = Vec2::from_angle(flame * 2.4) * ((flame + 0.5) / f32::from(flames)).sqrt() * (self.radius - 4.0);
            fire.child(()).at(at).animate_with("shots/fire", Animate { speed: 0.8 + flame % 3.0 / 5.0, ..default() });
        }
    }
}

impl SpriteBehavior for Shot {
    fn tick(&mut self, me: &mut Me) {
        self.age += 1;
        if self.age > self.life.0 {
            if let Flight::Lob = self.flight {
                self.ignite(me);
            }
            return me.die();
        }
        let (every, force, most) = match &mut self.flight {
            Flight::Dart { pierces } => (2, 1.6, usize::from(*pierces)),
            Flight::Orbit { around, angle, radius } => {
                *angle += 0.075;
                let out = (self.age.min(self.life.0 - self.age) as f32 / 8.0).min(1.0);
                me.position = me.position_of(*around).unwrap_or(me.position) + Vec2::from_angle(*angle) * *radius * out;
                (6, 1.5, usize::MAX)
            }
            Flight::Reap => (6, 0.8, usize::MAX),
            Flight::Lob => return,
            Flight::Burn => (18, 0.0, usize::MAX),
        };
        if !self.age.is_multiple_of(every) {
            return;
        }
        let blow = Blow { at: me.position, radius: self.radius, damage: self.damage, force, most };
        let hit = foe::strike(me.world(), blow);
        if let Flight::Dart { pierces } = &mut self.flight {
            *pierces -= hit as u8;
            if *pierces == 0 {
                me.play_at("sounds/hit", blow.at);
                me.die();
            }
        }
    }
}
