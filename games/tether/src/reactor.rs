//! The reactor, which powers the guns until it is shot, and melts down if it is shot enough.

use dacapo::prelude::*;

use crate::mission::Loss;
use crate::shots::Struck;
use crate::{CYAN, RED, effects};

/// The hits that start a meltdown.
const TOO_MANY: u32 = 13;
const COUNTDOWN: u32 = 600;
const CORE: Vec2 = vec2(0.0, -34.0);

/// A planet's one reactor.
#[behavior]
pub struct Reactor {
    hits: u32,
    /// Ticks until the guns have power again.
    outage: u32,
    /// Ticks until the planet goes up.
    countdown: Option<u32>,
}

impl Reactor {
    /// The ticks that are left, in a meltdown.
    pub fn countdown(world: &World) -> Option<u32> {
        world.the::<Self>()?.countdown
    }

    /// Whether the guns work.
    pub fn has_power(world: &World) -> bool {
        world.the::<Self>().is_none_or(|reactor| reactor.outage == 0 && reactor.countdown.is_none())
    }

    pub(crate) fn defuse(world: &mut World) {
        world.the_mut::<Self>().into_iter().for_each(|reactor| reactor.countdown = None);
    }
}

pub(crate) fn fit(me: &mut Me) {
    me.show("reactor").body(Body::FIXED).with(Reactor { hits: 0, outage: 0, countdown: None });
}

impl SpriteBehavior for Reactor {
    fn tick(&mut self, me: &mut Me) {
        self.outage = self.outage.saturating_sub(1);
        if self.outage == 0 && me.now().0.is_multiple_of(20) {
            let smoke = Particles {
                count: 1,
                life: Ticks(90),
                direction: -1.57,
                spread: 0.5,
                speed: 0.4..0.7,
                drag: 0.0,
                ..Particles::of("puff")
            };
            let color = [Color::WHITE.with_alpha(0.25), Color::WHITE.with_alpha(0.0)];
            me.burst(me.position - vec2(0.0, 70.0), Particles { scale: [0.4, 1.3], color, ..smoke }).depth(-1);
        }
        let Some(left) = &mut self.countdown else { return };
        if left.is_multiple_of(60) {
            me.play_with("sounds/alarm", Play { pitch: Semitones((COUNTDOWN - *left) as f32 / 100.0), ..default() });
            me.camera().shake(2.0 + (COUNTDOWN - *left) as f32 / 120.0, Ticks(50));
        }
        *left = left.saturating_sub(1);
        if *left == 0 {
            me.broadcast(Loss::Planet);
        }
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if !message.is::<Struck>() {
            return;
        }
        (self.hits, self.outage) = (self.hits + 1, self.outage.max(120) + 120);
        me.emit_with(
            "sounds/reactor_hit",
            Play { pitch: Semitones(self.hits.min(TOO_MANY) as f32 * 0.7), ..default() },
        );
        let core = me.position + CORE;
        effects::ring(me.world(), core, RED, 1.0);
        if self.hits >= TOO_MANY && self.countdown.is_none() {
            self.countdown = Some(COUNTDOWN);
            me.music("sounds/meltdown");
        }
    }

    fn draw(&self, _: SpriteRef, pen: &mut Pen) {
        let heat = (self.hits as f32 / TOO_MANY as f32).min(1.0);
        let pulse = 0.65 + 0.3 * sin(pen.time() * (0.06 + 0.3 * heat));
        pen.set_blend(Blend::Add);
        pen.images("glow", [(CORE, 0.0, 0.7 + 1.3 * heat, CYAN.mix(RED, heat).with_alpha(pulse))]);
    }
}
