//! Particles. The world holds only where and when each puff of them began; the rest is worked out while drawing.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::ops::Range;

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
        let (style, time) = (&self.particles, pen.time());
        let all = self.puffs.iter().flat_map(|&(born, at)| {
            style.puff(at, (time - born.0 as f32).max(0.0), Random::new(u64::from(self.seed) << 32 ^ born.0))
        });
        pen.set_blend(style.blend);
        match &*style.image {
            "" => all.for_each(|(at, _, scale, color)| pen.circle(at, 4.0 * scale, color)),
            image => pen.images(image, all),
        }
    }
}

impl Particles {
    /// The place, angle, scale and tint of each that is alive.
    fn puff(&self, origin: Vec2, age: f32, mut random: Random) -> impl Iterator<Item = (Vec2, f32, f32, Color)> {
        let drag = self.drag.clamp(0.0, 1.0);
        let flight = if drag > 0.0 { (1.0 - libm::powf(1.0 - drag, age)) / drag } else { age };
        let (middle, lived) = (origin + self.gravity * (age * age / 2.0), age / self.life.0.max(1) as f32);
        (0..self.count.min(100_000)).filter_map(move |_| {
            let bits = random.bits();
            let [heading, pace] = [bits >> 16, bits & 0xffff].map(|part| part as f32 / 65_536.0);
            let [span, start, twist, _] = random.bits().to_le_bytes().map(|part| f32::from(part) / 255.0);
            let lived = lived / lerp(0.6, 1.0, span);
            (lived < 1.0).then(|| {
                let way = dacapo_core::draw::direction(self.direction + (heading - 0.5) * self.spread);
                let at = middle + way * (self.radius * start + lerp(self.speed.start, self.speed.end, pace) * flight);
                let angle = self.spin * (twist * 2.0 - 1.0) * (age + 60.0);
                (at, angle, lerp(self.scale[0], self.scale[1], lived * lived), self.color[0].mix(self.color[1], lived))
            })
        })
    }
}
