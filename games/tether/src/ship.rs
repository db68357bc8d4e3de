//! The ship: turning, thrust, the gun, and the shield that is also a beam.

use std::f32::consts::{FRAC_PI_2, PI};

use dacapo::prelude::*;

use crate::mission::{Loss, Mission};
use crate::orb::{self, Orb};
use crate::shots::{self, Shot};
use crate::tanks::{self, Tank};
use crate::{AMBER, BOLTS, CYAN, FIRE, PINK, SHIELD, SHIP, SHOTS, THRUST, effects};

/// The engine's push. The ship weighs 1.
pub const POWER: f32 = 0.06;
/// The most that it turns in a tick.
pub const TURN: f32 = 0.075;
/// The drag on the ship and on the orb.
pub(crate) const DRAG: f32 = 0.002;
/// Below this, fuel is low.
pub(crate) const LOW_FUEL: f32 = 200.0;
const RELOAD: Ticks = Ticks(11);
const ARRIVAL: Ticks = Ticks(30);
const GREEN: Color = Color::hex(0x7dffb0);

/// What the shield's button is doing.
#[data]
#[derive(Copy, PartialEq)]
pub enum Field {
    /// Nothing.
    Off,
    /// Stopping shots.
    Shield,
    /// Holding a tank, or the orb.
    Beam(SpriteId),
}

/// The player's ship.
#[behavior]
pub struct Ship {
    /// What its shield's button is doing.
    pub field: Field,
    /// Until the player does something, it hangs where it appeared.
    pub flying: bool,
    /// When it can next fire, or first fly.
    ready: Tick,
    /// How long a turning key has been down. A tap turns only a little.
    turning: u32,
    flame: SpriteId,
    shield: SpriteId,
    beam: SpriteId,
}

pub(crate) fn spawn(world: &mut World, at: Vec2) -> SpriteId {
    let (up, ready) = (-world.gravity().to_angle(), world.now() + ARRIVAL);
    effects::ring(world, at, CYAN, 2.0);
    world.play("sounds/warp_in");
    let mut ship = world.spawn("ship");
    ship.at(at).rotated(up).depth(2).scaled(0.0).tween(To::Scale(Vec2::ONE), Ticks(24), Ease::OutBack);
    let flame = ship.child("flame").at([-16.0, 0.0]).depth(-1).id();
    let bubble = Body { sensor: true, groups: SHIP, meets: BOLTS, ..Body::KINEMATIC.shaped(Collider::circle(26.0)) };
    let shield = ship.child("shield").upright().tinted(GREEN).blended(Blend::Add).with(Bubble).body(bubble).id();
    let beam = ship.child("beam").upright().blended(Blend::Add).depth(-2).id();
    let own = Ship { field: Field::Off, flying: false, ready, turning: 0, flame, shield, beam };
    own.dress(&mut ship, false);
    ship.with(own).id()
}

/// Whether the shield is up.
pub(crate) fn is_shielded(world: &World) -> bool {
    world.the::<Ship>().is_some_and(|ship| ship.field == Field::Shield)
}

impl Ship {
    fn steer(&mut self, me: &mut Me) {
        let input = me.input();
        let keys = f32::from(i8::from(input.held(Button::RIGHT)) - i8::from(input.held(Button::LEFT)));
        self.turning = if keys == 0.0 { 0 } else { self.turning + 1 };
        me.angle += match stick(input) {
            Some(push) => me.forward().angle_to(push).clamp(-TURN, TURN),
            None => keys * TURN * (self.turning as f32 / 6.0).min(1.0),
        };
    }

    fn work_field(&mut self, me: &mut Me, held: bool) {
        let resting = me
            .each::<Orb>()
            .find(|(_, orb)| orb.lifted.is_none())
            .map(|(orb, _)| (orb.id(), orb.position.distance(me.position)));
        self.field = match resting {
            _ if !held => Field::Off,
            Some((orb, distance)) if distance < orb::ROD => Field::Beam(orb),
            Some((orb, _)) if self.field == Field::Beam(orb) => {
                orb::lock(me, orb);
                Field::Shield
            }
            _ => match me.nearest::<Tank>(tanks::REACH) {
                Some(tank) => Field::Beam(tank),
                None if burn(me, 17.0) => Field::Shield,
                None => Field::Off,
            },
        };
        if let Field::Beam(target) = self.field {
            me.send(target, tanks::Drain);
        }
    }

    /// Shows and sounds what it is doing.
    fn dress(&self, me: &mut Me, thrusting: bool) {
        let target = if let Field::Beam(target) = self.field { me.sprite(target) } else { None };
        let beam = target.map(|target| {
            (target.area().bounds().center() - me.position, if target.has::<Orb>() { PINK } else { AMBER })
        });
        let parts = [
            (self.flame, "sounds/thrust", thrusting),
            (self.shield, "sounds/shield", self.field == Field::Shield),
            (self.beam, "sounds/beam", beam.is_some()),
        ];
        for (part, sound, on) in parts {
            me.sprite_mut(part).into_iter().for_each(|mut part| part.visible = on);
            if on {
                me.play_loop(sound, default())
            } else {
                me.stop_loop(sound)
            };
        }
        let pulse = 0.85 + 0.15 * me.now().wave(Ticks(10));
        if let Some(((way, color), mut sprite)) = beam.zip(me.sprite_mut(self.beam)) {
            sprite.rotated(way.to_angle() - FRAC_PI_2).tinted(color.with_alpha(pulse)).scale =
                vec2(0.8, way.length() / 80.0);
        }
        me.sprite_mut(self.shield).into_iter().for_each(|mut shield| shield.tint = GREEN.with_alpha(pulse));
    }
}

/// Where a real stick points, if one is pushed. It presses the direction buttons too, which then don't count.
fn stick(input: PlayerInput) -> Option<Vec2> {
    Some(input.stick()).filter(|push| input.controls().sticks[0] != [0, 0] && push.length() > 0.3)
}

/// Burns a tick's worth of fuel, at so much a second, if there is any.
fn burn(me: &mut Me, rate: f32) -> bool {
    let had = Mission::of(me.world()).fuel;
    let left = (had - rate / 60.0).max(0.0);
    me.value_mut::<Mission>().fuel = left;
    if left < LOW_FUEL && (left / 50.0).ceil() < (had / 50.0).ceil() {
        me.play("sounds/low_fuel");
    }
    had > 0.0
}

impl SpriteBehavior for Ship {
    fn tick(&mut self, me: &mut Me) {
        let input = me.input();
        if !self.flying {
            if me.now() < self.ready || (input.controls().buttons == 0 && stick(input).is_none()) {
                return;
            }
            self.flying = true;
            me.body(Body { mass: Some(1.0), upright: true, groups: SHIP, meets: !SHOTS, ..Body::DYNAMIC })
                .motion()
                .drag = DRAG;
            if let Some(orb) = Orb::carried(me.world()).map(|orb| orb.id()) {
                orb::lock(me, orb);
            }
        }
        let held = |button, key| input.held(button) || (input.held(key) && input.controls().sticks[0] == [0, 0]);
        self.steer(me);
        self.work_field(me, held(SHIELD, Button::DOWN));

        let thrusting = held(THRUST, Button::UP) && burn(me, 12.0);
        if thrusting {
            me.push(me.forward() * POWER);
            effects::exhaust(me, me.angle + PI);
        }
        if input.held(FIRE) && self.field == Field::Off && me.now() >= self.ready {
            self.ready = me.now() + RELOAD;
            shots::fire(me);
        }
        self.dress(me, thrusting);
    }

    fn begin_contact(&mut self, me: &mut Me, contact: Contact) {
        if !(self.field == Field::Shield && me.get::<Shot>(contact.other).is_some()) {
            me.broadcast(Loss::Crash);
        }
    }
}

/// The shield's own reach, which is wider than the ship.
#[behavior]
pub(crate) struct Bubble;

impl SpriteBehavior for Bubble {}
