//! The four enemies, and what in the music brings each on.

use std::f32::consts::PI;

use dacapo::prelude::*;

use crate::hero::Hero;
use crate::journey::{Journey, own_song};
use crate::notes::{self, Melody, Worth};
use crate::planet::{NORTH, Planet, polar, stand};
use crate::{GOLD, RED, effects};

/// How long before it strikes a spike or a comet is marked on the ground.
pub const WARNING: Ticks = Ticks(60);

/// What hurts to touch.
#[behavior]
pub struct Foe {
    /// It is dangerous now.
    pub armed: bool,
    /// If it can be stomped, the height of its top.
    pub top: Option<f32>,
}

impl SpriteBehavior for Foe {
    fn end(&mut self, me: &mut Me, why: Ending) {
        if why == Ending::Recycled {
            effects::dust(me);
        }
    }
}

/// Listens to the music, now and a moment ahead, and sends enemies.
#[behavior]
pub struct Swarm {
    usual: Moment,
    /// When each kind can next come: thumpers, hissers, spikes and comets.
    ready: [Tick; 4],
}

impl Swarm {
    pub fn new(usual: Moment) -> Self {
        Self { usual, ready: [5.0, 9.0, 13.0, 17.0].map(|seconds| Tick(Ticks::seconds(seconds).0.into())) }
    }
}

impl Behavior for Swarm {
    fn begin(&mut self, world: &mut World) {
        self.ready.iter_mut().for_each(|ready| ready.0 += world.now().0);
    }

    fn tick(&mut self, world: &mut World) {
        let (&Planet { music, radius, mass, .. }, ahead) =
            (Planet::of(world), world.music_in(WARNING).unwrap_or_default());
        let Some((hero, run)) = world.the::<Hero>().filter(|_| mass < 1.0).map(|hero| (hero.angle, hero.run)) else {
            return;
        };
        let stop = if own_song(world).is_some() { 1.0 } else { Journey::of(world).stop as f32 };
        let danger = world.tune("danger", 1.0, 0.2..=4.0) * (0.7 + 0.45 * stop + 0.6 * mass);
        let calls = [
            music.beat && music.bands[..3].iter().any(|&bass| bass > 0.35),
            music.onset > 0.0 && music.bands[7] > 0.4 && music.brightness > self.usual.brightness * 1.08,
            ahead.onset > 0.0 && ahead.flux > 0.7,
            ahead.beat && ahead.intensity > 0.75,
        ];
        let now = world.now();
        let Some(kind) = (0..4).find(|&kind| calls[kind] && now >= self.ready[kind]) else { return };
        self.ready[kind] = now + Ticks::seconds([4.5, 6.0, 5.0, 5.0][kind] / danger);
        // No two come at once.
        self.ready.iter_mut().for_each(|ready| *ready = (now + Ticks(24)).max(*ready));
        let (side, lead) = (world.random().sign(), run * world.random().range(20.0..60.0));
        match kind {
            0 => Thumper::spawn(world, hero + if run.abs() > 1.0 { run.signum() } else { side } * 330.0 / radius),
            1 => hisser(world, hero, side),
            _ => Strike::spawn(world, hero + (lead + side * 14.0) / radius, kind == 3),
        }
    }
}

/// A drum that hops toward the hero on the beat.
#[behavior]
pub struct Thumper {
    pub angle: f32,
    way: f32,
    born: Tick,
}

impl Thumper {
    const LIFE: u32 = 13 * Ticks::PER_SECOND;
    const RISING: u32 = 40;

    fn spawn(world: &mut World, angle: f32) {
        let (born, ground) = (world.now(), Planet::of(world).ground(angle));
        let mut drum = world.spawn("thumper_1");
        drum.scaled(0.0).hitbox(Rect::new(-16.0, -38.0, 32.0, 38.0)).with(Foe { armed: false, top: Some(38.0) });
        stand(drum.with(Self { angle, way: 0.0, born }), angle, ground);
        effects::dust(&mut drum);
    }
}

impl SpriteBehavior for Thumper {
    fn tick(&mut self, me: &mut Me) {
        let (age, &Planet { music, radius, .. }) = ((me.now() - self.born).0, Planet::of(me.world()));
        let grown = age.min(Self::LIFE.saturating_sub(age)) as f32 / Self::RISING as f32;
        if music.beat && grown >= 1.0 {
            self.way = me.the::<Hero>().map_or(0.0, |hero| angle_between(self.angle, hero.angle).signum());
            me.flip_x = self.way < 0.0;
        }
        // It lands on the beat, and stays down for a third of it.
        let hop = ((music.phase - 0.33) / 0.67).max(0.0).fract() * self.way.abs();
        self.angle += if hop > 0.0 { self.way * 1.7 / radius } else { 0.0 };
        let ground = Planet::of(me.world()).ground(self.angle);
        stand(me, self.angle, ground - 1.0 + sin(hop * PI) * 20.0);
        me.show(match music.phase {
            _ if hop > 0.0 => "thumper_3",
            ..0.18 => "thumper_2",
            _ => "thumper_1",
        });
        me.scaled(Ease::OutBack.at(grown)).sibling::<Foe>().into_iter().for_each(|foe| foe.armed = grown >= 1.0);
        if age >= Self::LIFE {
            me.die();
        }
    }
}

/// A pair of cymbals that swoops through the notes, over the head of one who stays on the ground.
#[behavior]
pub struct Hisser;

fn hisser(world: &mut World, hero: f32, way: f32) {
    let planet = Planet::of(world);
    let knots =
        [(-520.0, 260.0), (-330.0, 130.0), (-160.0, 92.0), (0.0, 104.0), (160.0, 92.0), (330.0, 130.0), (520.0, 260.0)];
    let knots = knots.map(|(along, height)| {
        let angle = hero + way * along / planet.radius;
        polar(angle, planet.ground(angle).max(planet.radius + 10.0) + height)
    });
    let path = Travel { at_end: AtEnd::Despawn, turns: false, ..Travel::along(Curve::open(Spline::Near, knots), 2.7) };
    let mut cymbals = world.spawn("hisser_1");
    cymbals.at(knots[0]).animate("hisser").hitbox(Area::circle(13.0)).flip_x = way < 0.0;
    cymbals.scaled(0.0).with(path).with(Hisser).with(Foe { armed: true, top: Some(14.0) });
}

impl SpriteBehavior for Hisser {
    fn tick(&mut self, me: &mut Me) {
        let from_end =
            me.sibling::<Travel>().map_or(0.0, |path| path.distance.min(path.curve.length() - path.distance));
        me.angle = me.position.to_angle() - NORTH;
        me.scaled((from_end / 60.0).min(1.0));
    }
}

/// A marked spot, where a spike bursts up or a comet comes down just as the music surges.
#[behavior]
pub struct Strike {
    pub angle: f32,
    pub from_above: bool,
    pub due: Tick,
}

impl Strike {
    /// How long a spike stands.
    pub const STANDING: u32 = 70;

    fn spawn(world: &mut World, angle: f32, from_above: bool) {
        let (due, ground) = (world.now() + WARNING, Planet::of(world).ground(angle));
        let mut strike = world.spawn(if from_above { "comet" } else { "spike" });
        strike.hitbox(if from_above { Area::circle(15.0) } else { Rect::new(-8.0, -46.0, 16.0, 46.0).into() });
        strike.scaled(0.0).with(Self { angle, from_above, due }).with(Foe { armed: false, top: None });
        stand(&mut strike, angle, ground);
        strike.emit(if from_above { "sounds/comet" } else { "sounds/rumble" });
        let id = strike.id();
        world
            .spawn(if from_above { "target" } else { "crack" })
            .at(polar(angle, ground))
            .depth(1)
            .with(Mark { strike: id });
    }
}

impl SpriteBehavior for Strike {
    fn tick(&mut self, me: &mut Me) {
        let (ground, left, past) =
            (Planet::of(me.world()).ground(self.angle), (self.due - me.now()).0, (me.now() - self.due).0);
        let size = if self.from_above {
            (WARNING.0 - left) as f32 / 10.0
        } else {
            past.min(Self::STANDING - past) as f32 / 5.0
        };
        let height = if self.from_above { 10.0 + left as f32 * 6.0 } else { -4.0 };
        stand(me, self.angle, ground + height);
        me.scaled(size.min(1.0)).sibling::<Foe>().into_iter().for_each(|foe| foe.armed = size >= 1.0);
        if me.now() == self.due {
            let at = me.position;
            me.emit(if self.from_above { "sounds/impact" } else { "sounds/spike" });
            me.camera().shake(4.0, Ticks(14));
            effects::sparks(me.world(), at, RED, 14);
            if self.from_above {
                effects::ring(me.world(), at, GOLD.mix(RED, 0.5), 1.1);
            }
        }
        if past >= if self.from_above { 2 } else { Self::STANDING } {
            me.die();
        }
    }
}

/// The warning on the ground.
#[behavior]
struct Mark {
    strike: SpriteId,
}

impl SpriteBehavior for Mark {
    fn tick(&mut self, me: &mut Me) {
        let Some(angle) =
            me.get::<Strike>(self.strike).filter(|strike| me.now() < strike.due).map(|strike| strike.angle)
        else {
            return me.die();
        };
        let (ground, throb) = (Planet::of(me.world()).ground(angle), me.now().wave(Ticks(12)));
        stand(me, angle, ground - 3.0);
        me.scaled(1.2 + 0.12 * throb);
    }

    fn draw(&self, _: SpriteRef, pen: &mut Pen) {
        pen.images("glow", [(vec2(0.0, -6.0), 0.0, 0.55, RED.with_alpha(0.6))]);
        pen.text(&Text::new("!").size(24.0).outline(2.5, crate::NIGHT), [0.0, -28.0], Color::hex(0xff6b7d));
    }
}

pub fn stomp(world: &mut World, foe: SpriteId) {
    let Some(at) = world.position_of(foe) else { return };
    let points = 150 * i64::from(world.the::<Melody>().map_or(1, Melody::multiplier));
    world.add_score(points);
    world.popup(at, Popup::points(points));
    world.play("sounds/stomp");
    world.hit_stop(Ticks(3));
    effects::vanish(world, foe);
    for side in [-1.0, 1.0] {
        notes::spawn(world, Worth::Note, at.to_angle() + side * 44.0 / at.length(), 60.0);
    }
}
