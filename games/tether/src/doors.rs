//! Doors, and the switches that open them all for a while.

use std::f32::consts::FRAC_PI_2;

use dacapo::prelude::*;

use crate::shots::Struck;

const OPEN_FOR: u32 = 480;
/// How long a door takes to slide.
pub(crate) const SLIDE: u32 = 50;

/// A sliding door.
#[behavior]
pub struct Door {
    /// Where it is when it is shut.
    pub shut: Vec2,
    /// Ticks until it starts to shut.
    pub open_for: u32,
    slide: Vec2,
    slid: u32,
    length: f32,
}

/// A button on a wall.
#[behavior]
pub struct Switch;

#[data]
struct Open;

pub(crate) fn spawn(world: &mut World, outline: &MapObject, slide: Vec2) {
    let (shut, length) = (outline.center(), outline.size.max_element());
    let body = Body::KINEMATIC.shaped(Collider::rect([outline.size.min_element(), length]));
    let door = Door { shut, open_for: 0, slide, slid: 0, length };
    world.spawn(()).on("doors").at(shut).rotated(slide.to_angle() + FRAC_PI_2).body(body).with(door);
}

pub(crate) fn fit_switch(me: &mut Me) {
    me.show("switch").body(Body::FIXED).with(Switch);
}

impl SpriteBehavior for Door {
    fn tick(&mut self, me: &mut Me) {
        self.open_for = self.open_for.saturating_sub(1);
        let (was, opening) = (self.slid, self.open_for > 0);
        self.slid = if opening { (was + 1).min(SLIDE) } else { was.saturating_sub(1) };
        if was == if opening { 0 } else { SLIDE } {
            me.emit("sounds/door");
        }
        me.position = self.shut + self.slide * Ease::InOut.at(self.slid as f32 / SLIDE as f32);
    }

    fn message(&mut self, _: &mut Me, message: &Message) {
        if message.is::<Open>() {
            self.open_for = OPEN_FOR;
        }
    }

    fn draw(&self, _: SpriteRef, pen: &mut Pen) {
        let count = (self.length / 56.0).round().max(1.0);
        let size = vec2(28.0, self.length / count);
        for segment in 0..count as u8 {
            pen.image_in(
                "door",
                Rect::around([0.0, (f32::from(segment) + 0.5) * size.y - self.length / 2.0], size),
                Color::WHITE,
            );
        }
    }
}

impl SpriteBehavior for Switch {
    fn tick(&mut self, me: &mut Me) {
        // It blinks for the last two seconds.
        let lit = me.the::<Door>().is_some_and(|door| door.open_for > 120 || door.open_for % 20 >= 10);
        me.show(if lit { "switch_on" } else { "switch" });
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if message.is::<Struck>() {
            me.emit("sounds/switch");
            me.broadcast(Open);
        }
    }
}
