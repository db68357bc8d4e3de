//! Particles. The world holds only where and when each puff of them began; the rest is worked out while drawing.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::ops::Range;

use dacapo_core::draw::small_direction;
use dacapo_core::libm;
use dacapo_core::prelude::*;

/// How a puff of particles looks and moves. They draw no numbers from the world's random stream, and touch nothing.
#[data(name = "kit.Particles")]
pub struct Particles {
    /// The image of each. Without one they are discs 8 wide.
    pub image: Cow<'static, str>,
    /// How many there are to a puff, up to 100,000.
    pub count: u32,
    /// The longest that one lives. The shortest is 60% of this.
    pub life: Ticks,
    /// How far from the middle they can start.
    pub radius: f32,
    /// The middle of the angles that they leave at.
    pub direction: f32,
    /// The width of those angles. The default is all the way round.
    pub spread: f32,
    /// How fast they leave.
    pub speed: Range<f32>,
    /// Added to their velocity on each tick.
    pub gravity: Vec2,
    /// The share of the speed that they left with that is lost on each tick.
    pub drag: f32,
    /// The fastest that one turns, either way.
    pub spin: f32,
    /// The scale at birth and at death.
    pub scale: [f32; 2],
    /// The tint at birth and at death.
    pub color: [Color; 2],
    /// How they combine with what is behind them.
    pub blend: Blend,
}

impl Particles {
    /// A dozen of an image that fly out, slow down and shrink away.
    pub fn of(image: &'static str) -> Self {
        Self { image: image.into(), ..default() }
    }
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            image: "".into(),
            count: 12,
            life: Ticks(30),
            radius: 0.0,
            direction: 0.0,
            spread: TAU,
            speed: 2.0..6.0,
            gravity: Vec2::ZERO,
            drag: 0.08,
            spin: 0.0,
            scale: [1.0, 0.0],
            color: [Color::WHITE; 2],
            blend: Blend::Normal,
        }
    }
}

#[behavior(name = "kit.Emitter")]
struct Emitter {
    particles: Particles,
    /// When and where each living puff began, oldest first. Places are relative to the sprite.
    puffs: VecDeque<(Tick, Vec2)>,
    source: Option<(SpriteId, Ticks)>,
    seed: u32,
}

/// Counts emitters, to give each its own seed.
#[data(name = "kit.Emitted")]
#[derive(Default)]
struct Emitted(u32);

pub(crate) fn spawn(world: &mut World, at: Vec2, particles: Particles, source: Option<(SpriteId, Ticks)>) -> Me<'_> {
    if !particles.image.is_empty() {
        // This reports an unknown name, which a headless run would otherwise never find.
        world.image_size(&particles.image);
    }
    let (puffs, count) = ([(world.now(), Vec2::ZERO)].into(), world.value_mut::<Emitted>());
    count.0 = count.0.wrapping_add(1);
    let emitter = Emitter { particles, puffs, source, seed: count.0 };
    let mut sprite = world.spawn(());
    sprite.at(at).with(emitter);
    sprite
}

pub(crate) fn stop(world: &mut World, source: SpriteId) {
    for id in world.all::<Emitter>() {
        world.get_mut::<Emitter>(id).and_then(|emitter| emitter.source.take_if(|(own, _)| *own == source));
    }
}

impl SpriteBehavior for Emitter {
    fn tick(&mut self, me: &mut Me) {
        let now = me.now();
        if let Some((source, every)) = self.source {
            match me.position_of(source) {
                Some(at) if now.0.is_multiple_of(every.0.max(1).into()) => {
                    self.puffs.push_back((now, at - me.position))
                }
                Some(_) => {}
                None => self.source = None,
            }
        }
        while self.puffs.pop_front_if(|(born, _)| now - *born > self.particles.life).is_some() {}
        if self.puffs.is_empty() && self.source.is_none() {
            me.die();
        }
    }

    fn draw(&self, _: SpriteRef, pen: &mut Pen) {
        let time = pen.time();
        pen.set_blend(self.particles.blend);
        for &(born, at) in &self.puffs {
            let seed = scrambled(self.seed ^ scrambled(born.0 as u32));
            self.particles.draw(pen, at, (time - born.0 as f32).max(0.0), seed);
        }
    }
}

/// Bits that look unrelated to those of the numbers beside it. Unlike a generator, it can make many side by side.
fn scrambled(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

impl Particles {
    /// Draws one puff. Its particles fall into cohorts by how long they live, and each cohort has one scale and tint.
    fn draw(&self, pen: &mut Pen, origin: Vec2, age: f32, seed: u32) {
        const COHORTS: u32 = 32;
        const BATCH: usize = 64;
        let (count, drag) = (self.count.min(100_000), self.drag.clamp(0.0, 1.0));
        let flight = if drag > 0.0 { (1.0 - libm::powf(1.0 - drag, age)) / drag } else { age };
        let (middle, cohorts) = (origin + self.gravity * (age * age / 2.0), count.min(COHORTS));
        let (direction, spread) = (self.direction % TAU, self.spread.clamp(-TAU, TAU));
        let fraction = |bits: u32, shift: u32, width: u32| {
            (bits >> shift & ((1 << width) - 1)) as i32 as f32 / (1 << width) as f32
        };
        for cohort in 0..cohorts {
            let own = scrambled(seed ^ cohort);
            let lived = age / (self.life.0.max(1) as f32 * lerp(0.6, 1.0, fraction(own, 0, 16)));
            let (scale, tint) =
                (lerp(self.scale[0], self.scale[1], lived * lived), self.color[0].mix(self.color[1], lived));
            let angle = self.spin * (fraction(own, 16, 16) * 2.0 - 1.0) * (age + 60.0);
            let members = if lived < 1.0 { (count - cohort).div_ceil(cohorts) } else { 0 };
            for first in (0..members).step_by(BATCH) {
                let mut places = [Vec2::ZERO; BATCH];
                let places = &mut places[..BATCH.min((members - first) as usize)];
                for (member, place) in (first..).zip(places.iter_mut()) {
                    let bits = scrambled(own.wrapping_add(member));
                    let way = small_direction(direction + (fraction(bits, 0, 13) - 0.5) * spread);
                    *place = middle
                        + way
                            * (self.radius * fraction(bits, 13, 8)
                                + lerp(self.speed.start, self.speed.end, fraction(bits, 21, 11)) * flight);
                }
                match &*self.image {
                    "" => places.iter().for_each(|&at| pen.circle(at, 4.0 * scale, tint)),
                    image => pen.stamps(image, places, angle, scale, tint),
                }
            }
        }
    }
}
