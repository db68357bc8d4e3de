//! The fox, who bounces by itself. The player only steers.

use std::f32::consts::TAU;

use dacapo::prelude::*;

use crate::hazards::{Hazard, Knocked};
use crate::pickups::{Collected, Pickup};
use crate::platforms::{Landed, Platform};
use crate::{CYAN, Climb, GROUND, WIDTH, effects, metres};

pub(crate) const GRAVITY: f32 = 0.42;
pub(crate) const FASTEST_FALL: f32 = 15.0;
/// A bounce rises 183 units.
const BOUNCE: f32 = 12.6;
const SPRING: f32 = 23.0;
const STOMP: f32 = 16.0;
const ROCKET: f32 = 19.0;
const RUN: f32 = 6.8;

/// Half the width of the feet.
const FEET: f32 = 15.0;
/// From the feet to the middle of the body.
pub(crate) const WAIST: Vec2 = vec2(0.0, -28.0);
pub(crate) const RADIUS: f32 = 19.0;

/// The player. Its position is at its feet.
#[behavior]
pub struct Hero {
    /// What it is doing.
    pub mode: Mode,
    /// The shield that takes one hit.
    pub bubble: Option<SpriteId>,
    /// What squashes, about the feet. It carries the body, the bubble and the rocket.
    figure: SpriteId,
    /// What somersaults, about the middle.
    body: SpriteId,
    /// The note of the last coin, and until when the next goes higher.
    streak: (u8, Tick),
}

/// What the hero is doing.
#[data]
#[derive(Copy, PartialEq)]
pub enum Mode {
    /// Going from platform to platform.
    Bouncing,
    /// Thrown by a spring, and knocking hazards away until the top.
    Somersaulting,
    /// Riding this rocket.
    Flying(SpriteId),
    /// Falling past everything.
    Hurt,
}

#[data]
enum Timer {
    RocketSpent,
    GameOver,
}

pub(crate) fn spawn(world: &mut World, x: f32) {
    let mut hero = world.spawn(());
    let mut figure = hero.child(());
    let (body, figure) = (figure.child("hero_rise").at([0.0, -30.0]).id(), figure.id());
    hero.at([x, GROUND - 60.0]).depth(2).hitbox(Area::circle(RADIUS).at(WAIST));
    hero.with(Hero { mode: Mode::Bouncing, bubble: None, figure, body, streak: (0, Tick(0)) });
}

/// The sideways speed after a tick of steering, from -1 to 1.
pub(crate) fn steered(speed: f32, steering: f32) -> f32 {
    lerp(speed, steering * RUN, if steering == 0.0 { 0.24 } else { 0.17 })
}

impl SpriteBehavior for Hero {
    fn tick(&mut self, me: &mut Me) {
        if self.mode == Mode::Hurt {
            return;
        }
        self.steer(me);
        let Vec2 { x, y } = me.velocity();
        me.motion().velocity.y = match self.mode {
            Mode::Flying(_) => lerp(y, -ROCKET, 0.08),
            _ => (y + GRAVITY).min(FASTEST_FALL),
        };
        if matches!(self.mode, Mode::Flying(_) | Mode::Somersaulting) && me.ticks().is_multiple_of(3) {
            effects::spark(me);
        }
        if self.mode == Mode::Somersaulting && y > -2.0 {
            self.mode = Mode::Bouncing;
        }
        if let Some(mut body) = me.sprite_mut(self.body) {
            body.show(if y < 1.5 { "hero_rise" } else { "hero_fall" });
            if self.mode != Mode::Somersaulting {
                body.angle = x.abs() * 0.025;
            }
        }

        self.collect(me);
        self.meet_hazards(me);
        self.land(me);
        climb(me);
        if me.position.y > me.view().max.y + 70.0 {
            me.emit("sounds/fall");
            self.lose(me, Ticks(20));
        }
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        match (message.get(), self.mode) {
            (Some(Timer::RocketSpent), Mode::Flying(rocket)) => {
                me.despawn(rocket);
                me.stop_loop("sounds/rocket");
                effects::debris(me.spawn("rocket"), vec2(-2.0, -12.0));
                // The coast to the top is safe too, since nobody could steer out of a hazard at this speed.
                self.somersault(me);
            }
            (Some(Timer::GameOver), _) => crate::end(me.world()),
            _ => {}
        }
    }
}

impl Hero {
    fn steer(&self, me: &mut Me) {
        let finger = me.input().pointer().filter(|pointer| pointer.held(PointerButton::Left));
        let toward_finger = finger.map(|finger| ((finger.on_screen().x - me.position.x) / 45.0).clamp(-1.0, 1.0));

        let steering = toward_finger.unwrap_or(me.input().axes().x);
        me.motion().velocity.x = steered(me.velocity().x, steering);
        if steering.abs() > 0.25 {
            me.flip_x = steering < 0.0;
        }
        let Vec2 { x, y } = me.position;
        if !(0.0..WIDTH).contains(&x) {
            me.teleport([x.rem_euclid(WIDTH), y]);
        }
    }

    fn land(&mut self, me: &mut Me) {
        let Some(path) = footfall(me) else { return };
        let solid = |id| Some((me.position_of(id)?.y, id, *me.get::<Platform>(id).filter(|platform| platform.solid)?));
        // What is out of sight below doesn't catch anyone.
        let under =
            me.overlapping::<Platform>(path).into_iter().filter_map(solid).filter(|(y, ..)| *y < me.view().max.y + 6.0);
        let Some((surface, id, platform)) = under.min_by(|a, b| a.0.total_cmp(&b.0)) else { return };

        me.position.y = surface;
        me.send(id, Landed);
        effects::dust(me);
        // Each bounce differs a little, so that a thousand don't grate.
        let wobble = (me.ticks() % 5) as f32 * 0.4;
        me.emit_with(
            if platform.springy { "sounds/spring" } else { "sounds/bounce" },
            Play { pitch: Semitones(wobble), ..default() },
        );
        self.bounce(me, if platform.springy { SPRING } else { BOUNCE });
        if platform.springy {
            self.somersault(me);
            me.request(Request::Rumble { player: 0, strength: 0.3, time: Ticks(8) });
        }
    }

    fn bounce(&self, me: &mut Me, speed: f32) {
        me.motion().velocity.y = -speed;
        let Some(mut figure) = me.sprite_mut(self.figure) else { return };
        figure.scale = vec2(1.4, 0.6);
        figure.sequence([
            Step::Tween(To::Scale(vec2(0.82, 1.22)), Ticks(7), Ease::Out),
            Step::Tween(To::Scale(Vec2::ONE), Ticks(16), Ease::InOut),
        ]);
    }

    fn somersault(&mut self, me: &mut Me) {
        self.mode = Mode::Somersaulting;
        if let Some(mut body) = me.sprite_mut(self.body) {
            body.rotated(-TAU).tween(To::Angle(0.0), Ticks(38), Ease::Out);
        }
    }

    fn collect(&mut self, me: &mut Me) {
        for id in me.touching::<Pickup>() {
            let pickup = me.get::<Pickup>(id).copied();
            let Some(mut figure) = me.sprite_mut(self.figure) else { return };
            match pickup {
                Some(Pickup::Coin) => {
                    me.value_mut::<Climb>().coins += 1;
                    self.chime(me);
                }
                Some(Pickup::Charm) if self.bubble.is_none() => {
                    let mut bubble = figure.child("bubble");
                    bubble.at([0.0, -31.0]).scaled(0.0).tween(To::Scale(Vec2::ONE), Ticks(24), Ease::OutElastic);
                    self.bubble = Some(bubble.id());
                }
                Some(Pickup::Rocket) if !matches!(self.mode, Mode::Flying(_)) => {
                    let mut rocket = figure.child("rocket");
                    rocket.at([-22.0, -32.0]).depth(-1).child("flame").at([0.0, 44.0]).depth(-1);
                    self.mode = Mode::Flying(rocket.id());
                    me.motion().velocity.y = me.velocity().y.min(-6.0);
                    me.play_loop("sounds/rocket", Play { pan: Pan::Of(me.id()), ..default() });
                    me.after(Ticks::seconds(2.2), Timer::RocketSpent).camera().shake(4.0, Ticks(100));
                    me.request(Request::Rumble { player: 0, strength: 0.4, time: Ticks(60) });
                }
                _ => {}
            }
            me.send(id, Collected);
        }
    }

    /// Coins that come in quick succession climb a pentatonic scale.
    fn chime(&mut self, me: &mut Me) {
        const SCALE: [f32; 8] = [-5.0, -3.0, 0.0, 2.0, 4.0, 7.0, 9.0, 12.0];
        let (step, deadline) = self.streak;
        let step = if me.now() < deadline { (step + 1).min(SCALE.len() as u8 - 1) } else { 0 };
        self.streak = (step, me.now() + Ticks::seconds(1.0));
        me.emit_with("sounds/coin", Play { pitch: Semitones(SCALE[usize::from(step)]), ..default() });
    }

    fn meet_hazards(&mut self, me: &mut Me) {
        let is_thorns = |id: &SpriteId| me.get(*id) == Some(&Hazard::Thorns);
        let trodden = footfall(me).into_iter().flat_map(|path| me.overlapping::<Hazard>(path)).find(is_thorns);
        let met: Found = me.touching::<Hazard>().into_iter().filter(|id| !is_thorns(id)).chain(trodden).collect();
        for id in met {
            let Some((&hazard, place)) = me.get::<Hazard>(id).zip(me.position_of(id)) else {
                continue;
            };
            let falling = me.velocity().y > 0.0;
            let above = me.position.y < place.y + 4.0;
            if self.mode != Mode::Bouncing {
                me.camera().shake(5.0, Ticks(10));
            } else if hazard == Hazard::Wasp && falling && above {
                self.bounce(me, STOMP);
                me.hit_stop(Ticks(4));
            } else if let Some(bubble) = self.bubble.take() {
                me.despawn(bubble);
                effects::burst(me.world(), place, CYAN, 14);
                me.emit("sounds/pop");
                self.bounce(me, BOUNCE);
                me.hit_stop(Ticks(6));
            } else {
                return self.hurt(me, place);
            }
            me.send(id, Knocked);
        }
    }

    fn hurt(&mut self, me: &mut Me, by: Vec2) {
        let away = if me.position.x < by.x { -2.0 } else { 2.0 };
        me.moving_with(Motion { velocity: vec2(away, -8.0), acceleration: vec2(0.0, 0.5), ..default() });
        if let Some(mut body) = me.sprite_mut(self.body) {
            body.show("hero_hurt").moving_with(Motion { spin: -0.12, ..default() });
        }
        me.sequence([Step::Flicker(true), Step::Wait(Ticks(24)), Step::Flicker(false)]);
        effects::burst(me.world(), by, Color::hex(0xff5d8f), 14);
        me.hit_stop(Ticks(9));
        me.emit("sounds/hurt");
        self.lose(me, Ticks(75));
    }

    fn lose(&mut self, me: &mut Me, delay: Ticks) {
        self.mode = Mode::Hurt;
        me.stop_loop("sounds/rocket").stop_music(Ticks(20));
        me.after(delay, Timer::GameOver).camera().shake(9.0, Ticks(22));
        me.request(Request::Rumble { player: 0, strength: 0.9, time: Ticks(20) });
    }
}

/// What the feet will sweep through on this tick, if they are coming down.
fn footfall(me: &Me) -> Option<Rect> {
    let (feet, fall) = (me.position, me.velocity().y);
    (fall > 0.0).then(|| Rect::new(feet.x - FEET, feet.y, FEET * 2.0, fall))
}

/// Scores new height, and raises the camera, which never comes down again.
fn climb(me: &mut Me) {
    let height = metres(me.position.y) as u32;
    let gained = height.saturating_sub(me.value_mut::<Climb>().metres);
    if me.state() == "climb" {
        me.value_mut::<Climb>().metres += gained;
        me.add_score(gained.into());
    }
    let wanted = me.position.y - 20.0 + me.velocity().y.min(0.0) * 4.0;
    let camera = me.camera();
    camera.position.y = camera.position.y.min(lerp(camera.position.y, wanted, 0.14));
}
