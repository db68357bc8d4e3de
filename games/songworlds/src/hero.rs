//! The hero, under a gravity that points to the planet's centre.

use dacapo::prelude::*;

use crate::foes::{self, Foe};
use crate::journey::Journey;
use crate::notes::{self, Note};
use crate::planet::{NORTH, Planet, polar, stand};
use crate::{CYAN, GOLD, JUMP, RED, effects};

/// How long a jump that was pressed too early waits for the ground.
const EARLY: Ticks = Ticks(7);
/// How long the hero is safe after a blow.
const MERCY: Ticks = Ticks::seconds(2.2);

#[behavior]
#[derive(Default)]
pub struct Hero {
    /// Where the feet are.
    pub angle: f32,
    pub radius: f32,
    /// Its speed clockwise, and outward.
    pub run: f32,
    pub rise: f32,
    pub grounded: bool,
    /// The second jump has yet to be used.
    pub can_flip: bool,
    /// Letting go of the button ends this climb.
    jumping: bool,
    wants_jump: Tick,
    safe_until: Tick,
    /// What is left of a somersault, from 1 to 0, and of the squash of a landing.
    flip: f32,
    squash: f32,
    lean: f32,
    /// Ticks since the last heart was lost.
    fallen: u32,
}

pub fn spawn(world: &mut World) {
    let radius = Planet::of(world).sky() + 40.0;
    let mut hero = world.spawn("hero/fall");
    hero.depth(2).hitbox(Rect::new(-11.0, -42.0, 22.0, 42.0)).with(Hero { angle: NORTH, radius, ..default() });
    stand(&mut hero, NORTH, radius);
}

impl SpriteBehavior for Hero {
    fn tick(&mut self, me: &mut Me) {
        if Journey::of(me.world()).hearts == 0 || Planet::of(me.world()).burst >= 1.0 {
            return self.float_away(me);
        }
        self.steer(me);
        self.fall(me);
        self.pose(me);
        me.touching::<Note>().into_iter().for_each(|note| notes::gather(me.world(), note));
        let falling = !self.grounded && self.rise < 1.0;
        me.touching::<Foe>().into_iter().for_each(|foe| self.meet(me, foe, falling));
    }
}

impl Hero {
    fn steer(&mut self, me: &mut Me) {
        let (input, now) = (me.input(), me.now());
        let wanted = input.axes().x * me.tune("run speed", 3.6, 1.0..=8.0);
        self.run = lerp(self.run, wanted, if self.grounded { 0.24 } else { 0.13 });
        self.angle += self.run / self.radius;

        let [pressed, held] = [input.pressed(JUMP), input.held(JUMP)];
        if pressed {
            self.wants_jump = now + EARLY;
        }
        let (height, gravity) = (me.tune("jump height", 82.0, 30.0..=200.0), gravity(me));
        let speed = |share: f32| (2.0 * gravity * height * share).sqrt();
        if self.grounded && now < self.wants_jump {
            let phase = Planet::of(me.world()).music.phase;
            // A jump on the beat goes higher.
            let on_beat = phase < 0.2 || (0.86..1.0).contains(&phase);
            (self.rise, self.grounded) = (speed(if on_beat { 1.3 } else { 1.0 }), false);
            (self.jumping, self.wants_jump) = (true, now);
            me.play_with("sounds/jump", Play { pitch: Semitones(if on_beat { 5.0 } else { 0.0 }), ..default() });
            let at = me.position;
            if on_beat { effects::ring(me.world(), at, GOLD, 0.8) } else { effects::dust(me) }
        } else if pressed && std::mem::take(&mut self.can_flip) {
            (self.rise, self.flip, self.jumping, self.wants_jump) = (speed(0.7), 1.0, true, now);
            me.play("sounds/flip");
            let at = me.position;
            effects::ring(me.world(), at, CYAN, 0.5);
        } else if self.jumping && !held && self.rise > 2.5 {
            self.rise *= 0.8;
        }
        if !self.grounded && input.pressed(Button::DOWN) {
            (self.rise, self.jumping) = (-10.0, false);
            me.play("sounds/dive");
        }
    }

    fn fall(&mut self, me: &mut Me) {
        let ground = Planet::of(me.world()).ground(self.angle);
        if !self.grounded {
            self.rise = (self.rise - gravity(me)).max(-11.0);
            self.radius += self.rise;
        }
        if !self.grounded && self.radius < ground && self.rise < 0.0 {
            (self.grounded, self.can_flip, self.flip, self.squash) = (true, true, 0.0, (-self.rise / 9.0).min(1.0));
            self.rise = 0.0;
            me.play("sounds/land");
            effects::dust(me);
        }
        self.radius = if self.grounded { ground } else { self.radius.max(ground) };
    }

    fn pose(&mut self, me: &mut Me) {
        let up = Vec2::from_angle(self.angle);
        let slope = up.perp_dot(Planet::of(me.world()).surface.nearest(up * self.radius).normal());
        self.lean = lerp(self.lean, if self.grounded { slope * 0.5 } else { self.run * 0.04 }, 0.2);
        (self.flip, self.squash) = ((self.flip - 0.05).max(0.0), self.squash * 0.8);
        me.flip_x = if self.run.abs() > 0.2 { self.run < 0.0 } else { me.flip_x };
        // A somersault turns about the waist.
        let spin = Ease::InOut.at(1.0 - self.flip).fract() * std::f32::consts::TAU * if me.flip_x { -1.0 } else { 1.0 };
        me.position = polar(self.angle, self.radius + 22.0) - polar(self.angle + spin, 22.0);
        me.angle = self.angle - NORTH + self.lean + spin;
        me.scale = vec2(1.0 + self.squash * 0.25, 1.0 - self.squash * 0.3);

        let mercy = (self.safe_until - me.now()).0;
        me.tint = Color::WHITE.with_alpha(if mercy / 5 % 2 == 1 { 0.4 } else { 1.0 });
        match self.grounded {
            _ if mercy > MERCY.0 - 24 => me.show("hero/hurt"),
            true => me.animate(if self.run.abs() > 0.6 { "hero/run" } else { "hero/idle" }),
            false => me.show(if self.rise > 0.0 { "hero/jump" } else { "hero/fall" }),
        };
    }

    fn meet(&mut self, me: &mut Me, id: SpriteId, falling: bool) {
        let Some((foe, at)) = me.get::<Foe>(id).filter(|foe| foe.armed).cloned().zip(me.position_of(id)) else {
            return;
        };
        if falling && foe.top.is_some_and(|top| self.radius > at.length() + top - 26.0) {
            (self.rise, self.can_flip, self.jumping) = (7.6, true, false);
            return foes::stomp(me.world(), id);
        }
        if me.now() < self.safe_until {
            return;
        }
        (self.safe_until, self.grounded, self.jumping) = (me.now() + MERCY, false, false);
        (self.rise, self.run) = (5.5, at.perp_dot(me.position).signum() * 7.0);
        me.value_mut::<Journey>().hearts = Journey::of(me.world()).hearts.saturating_sub(1);
        notes::break_chain(me.world());
        me.flash(Color::WHITE, Ticks(12)).play("sounds/hurt");
        me.hit_stop(Ticks(5));
        me.camera().shake(9.0, Ticks(24));
        let at = polar(self.angle, self.radius + 22.0);
        effects::sparks(me.world(), at, RED, 16);
        effects::ring(me.world(), at, RED, 1.5);
    }

    /// Leaves the planet, in triumph or in defeat.
    fn float_away(&mut self, me: &mut Me) {
        let lost = Journey::of(me.world()).hearts == 0;
        (self.fallen, self.radius) = (self.fallen + 1, self.radius + if lost { 1.6 } else { 3.0 });
        stand(me, self.angle, self.radius);
        me.show(if lost { "hero/hurt" } else { "hero/cheer" }).tinted(Color::WHITE).scaled(if lost {
            1.0
        } else {
            1.4
        });
        me.angle += if lost { self.fallen as f32 * 0.05 } else { 0.0 };
        match self.fallen {
            1 if lost => me.stop_music(Ticks(80)),
            100 if lost => Journey::end(me.world(), Outcome::lost()),
            _ => {}
        }
    }
}

fn gravity(me: &Me) -> f32 {
    me.tune("gravity", 0.36, 0.1..=1.0)
}
