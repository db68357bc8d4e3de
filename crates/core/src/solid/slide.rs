//! Move and slide: kinematics that solids stop.

use dacapo_macros::verbs;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::outlines::Outline;
use super::sweep::{Hit, sweep_outline};
use crate::{Me, Rect, SpriteId, SpriteRef, World};

/// The steepest slope that can be stood on rises this much for each unit across: a little over 60 degrees.
const STEEPEST: f32 = 1.75;

/// What a sliding sprite met in its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contacts {
    /// It is standing on something.
    pub floor: bool,
    /// It hit its head.
    pub ceiling: bool,
    /// It ran into a wall on its left.
    pub left: bool,
    /// It ran into a wall on its right.
    pub right: bool,
    /// A moving solid pushed it against another.
    pub crushed: bool,
    /// The solid sprite, or the sprite of the tile layer, that it is standing on.
    pub ground: Option<SpriteId>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Slider {
    contacts: Contacts,
    /// Ignores one-way platforms on this tick.
    dropping: bool,
}

#[verbs(to_ref())]
impl SpriteRef<'_> {
    /// What the sprite met in its last move, if it [slides](Me::move_and_slide).
    pub fn contacts(&self) -> Contacts {
        self.world.sprites.tables.sliders.get(self.id()).map(|slider| slider.contacts).unwrap_or_default()
    }
}

impl Me<'_> {
    /// From now on solids stop the sprite's motion, and it slides along them. Its body is the box around its hitbox.
    ///
    /// With gravity (a downward acceleration) it walks up and down slopes of up to 60 degrees at its full speed across,
    /// and rides what it stands on. Without, every surface is a wall, as in a view from above.
    pub fn move_and_slide(&mut self) -> &mut Self {
        self.motion();
        self.world.sprites.tables.sliders.get_or_default(self.id);
        self
    }

    /// Falls through the one-way platform that it is standing on.
    pub fn drop_through(&mut self) -> &mut Self {
        if let Some(slider) = self.world.sprites.tables.sliders.get_mut(self.id) {
            slider.dropping = true;
        }
        self
    }
}

/// One sprite's move.
struct Slide<'w> {
    world: &'w World,
    id: SpriteId,
    /// Its box before the move.
    body: Rect,
    moved: Vec2,
    velocity: Vec2,
    gravity: bool,
    dropping: bool,
    contacts: Contacts,
}

impl World {
    /// Moves the sprites that slide. Everything else has moved already.
    pub(crate) fn step_sliders(&mut self) {
        for row in 0..self.sprites.tables.sliders.rows.len() {
            let (id, Slider { contacts: was, dropping }) = self.sprites.tables.sliders.rows[row];
            let Some(index) =
                self.sprites.index(id).filter(|&index| self.states.is_active(self.sprites.tags[index].state))
            else {
                continue;
            };
            let Some(&motion) = self.sprites.tables.motions.get(id) else { continue };
            let pose = self.sprites.world_pose(index);
            let (body, gravity) = (self.area_of(index, pose).bounds(), motion.acceleration.y > 0.0);
            let mut slide = Slide {
                world: self,
                id,
                body,
                moved: Vec2::ZERO,
                velocity: motion.velocity,
                gravity,
                dropping,
                contacts: Contacts::default(),
            };
            slide.ride(was.ground.filter(|_| gravity));
            slide.go(was.floor);

            let Slide { moved, velocity, contacts, .. } = slide;
            self.sprites.set_world_position(index, pose.position + moved);
            self.sprites.tables.motions.get_or_default(id).velocity = velocity;
            self.sprites.tables.sliders.rows[row].1 = Slider { contacts, dropping: false };
        }
    }

    /// How far a living sprite has moved on this tick.
    fn displacement(&self, id: SpriteId) -> Vec2 {
        let index = self
            .sprites
            .index(id)
            .filter(|&index| index < self.sprites.before.len() && !self.sprites.has_teleported(id));
        index.map_or(Vec2::ZERO, |index| {
            self.sprites.world_pose(index).position
                - self.sprites.compose(index, &|index| self.sprites.before[index]).position
        })
    }
}

impl Slide<'_> {
    fn now(&self) -> Rect {
        Rect { min: self.body.min + self.moved, max: self.body.max + self.moved }
    }

    fn first_hit(&self, step: Vec2, ignoring: SpriteId) -> Option<Hit> {
        let wanted =
            |outline: &Outline| !([self.id, ignoring].contains(&outline.sprite) || (self.dropping && outline.one_way));
        self.world.sweep_box(self.now(), step, wanted)
    }

    /// Moves until something is in the way.
    fn advance(&mut self, step: Vec2, ignoring: SpriteId) -> Option<Hit> {
        let hit = self.first_hit(step, ignoring);
        self.moved += step * hit.map_or(1.0, |hit| hit.fraction);
        hit
    }

    /// Goes with what it stands on, and gives way to what has moved into it.
    fn ride(&mut self, ground: Option<SpriteId>) {
        if let Some(ground) = ground {
            let step = self.world.displacement(ground);
            self.advance(step * Vec2::X, ground);
            self.contacts.crushed |= self.advance(step * Vec2::Y, ground).is_some() && step.y < 0.0;
        }
        let id = self.id;
        for solid in
            self.world.solid_sprites(self.now()).into_iter().filter(|&solid| solid != id && Some(solid) != ground)
        {
            let step = self.world.displacement(solid);
            if step == Vec2::ZERO {
                continue;
            }
            // As the solid sees it, the body has come toward it from the other way.
            let from = Rect { min: self.now().min + step, max: self.now().max + step };
            if let Some(hit) = sweep_outline(from, -step, &self.world.outline_of(solid)) {
                let blocked = self.advance(hit.normal * hit.normal.dot(step) * (1.0 - hit.fraction), solid);
                self.contacts.crushed |= blocked.is_some_and(|blocked| blocked.normal.dot(hit.normal) < -0.7);
            }
        }
    }

    fn go(&mut self, stood: bool) {
        if !self.gravity {
            return self.slide(self.velocity);
        }
        let Vec2 { x, y } = self.velocity;
        self.slide(vec2(x, 0.0));
        self.slide(vec2(0.0, y));
        // Walking over a crest, it keeps its feet on the slope instead of flying off.
        let down = vec2(0.0, x.abs() * STEEPEST);
        if stood
            && !self.contacts.floor
            && y >= 0.0
            && self.first_hit(down, SpriteId::NONE).is_some_and(|hit| is_floor(hit.normal))
        {
            self.slide(down);
        }
    }

    fn slide(&mut self, mut step: Vec2) {
        let walking = self.gravity && step.y == 0.0;
        for _ in 0..4 {
            let Some(Hit { normal, fraction, sprite, .. }) = self.advance(step, SpriteId::NONE) else { return };
            step *= 1.0 - fraction;
            if walking && is_floor(normal) {
                step.y = -step.x * normal.x / normal.y;
                continue;
            }
            let contacts = &mut self.contacts;
            if is_floor(normal) {
                (contacts.floor, contacts.ground) = (true, Some(sprite));
            } else if is_floor(-normal) {
                contacts.ceiling = true;
            } else {
                *(if normal.x > 0.0 { &mut contacts.left } else { &mut contacts.right }) = true;
            }
            if walking || (self.gravity && is_floor(normal)) {
                return self.velocity *= if walking { Vec2::Y } else { Vec2::X };
            }
            self.velocity -= normal * normal.dot(self.velocity).min(0.0);
            step -= normal * normal.dot(step);
        }
    }
}

fn is_floor(normal: Vec2) -> bool {
    normal.y < 0.0 && normal.x.abs() <= -normal.y * STEEPEST
}
