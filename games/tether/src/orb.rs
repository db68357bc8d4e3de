//! The orb, and the rod that it hangs on.

use dacapo::prelude::*;

use crate::mission::Loss;
use crate::planet::Pedestal;
use crate::reactor::Reactor;
use crate::ship::{DRAG, Ship};
use crate::{CARGO, PINK, SHIP, SHOTS, effects};

/// The rod's length, and the beam's reach.
pub const ROD: f32 = 92.0;
const RADIUS: f32 = 13.0;
/// For so long after it is lifted, it may knock its pedestal.
const GRACE: Ticks = Ticks(90);

/// What the ship has come for.
#[behavior]
pub struct Orb {
    /// When it left its pedestal.
    pub lifted: Option<Tick>,
}

impl Orb {
    /// The orb, if the ship has it.
    pub fn carried(world: &World) -> Option<SpriteRef<'_>> {
        world.each::<Self>().find(|(_, orb)| orb.lifted.is_some()).map(|(sprite, _)| sprite)
    }
}

/// Puts the orb under a ship that has yet to fly, or else on its pedestal.
pub(crate) fn spawn(world: &mut World, ship: Option<SpriteId>) {
    world.all::<Orb>().into_iter().for_each(|old| _ = world.despawn(old));
    let hanging = ship.and_then(|ship| world.position_of(ship)).map(|at| at + world.gravity().normalize() * ROD);
    let Some(at) = hanging.or(world.find::<Pedestal>().map(|pedestal| pedestal.position - vec2(0.0, 44.0))) else {
        return;
    };
    let lifted = hanging.map(|_| world.now());
    let mut orb = world.spawn("orb");
    orb.at(at)
        .depth(1)
        .with(Orb { lifted })
        .child("glow")
        .depth(-1)
        .blended(Blend::Add)
        .tinted(PINK.with_alpha(0.6))
        .repeat([
            Step::Tween(To::Scale(Vec2::splat(1.7)), Ticks(40), Ease::InOut),
            Step::Tween(To::Scale(Vec2::splat(1.1)), Ticks(40), Ease::InOut),
        ]);
    if lifted.is_none() {
        orb.body(Body::FIXED.shaped(Collider::circle(RADIUS)));
    }
}

/// Hangs the orb from the ship.
pub(crate) fn lock(ship: &mut Me, orb: SpriteId) {
    let (id, now) = (ship.id(), ship.now());
    let Some(mut orb) = ship.sprite_mut(orb) else { return };
    let body = Body { mass: Some(1.0), upright: true, groups: CARGO, meets: !(SHIP | SHOTS), ..Body::DYNAMIC };
    orb.body(body.shaped(Collider::circle(RADIUS))).join(id, Joint::rod(ROD)).motion().drag = DRAG;
    if orb.sibling::<Orb>().is_some_and(|orb| orb.lifted.replace(now).is_none()) {
        let at = orb.position;
        effects::ring(ship.world(), at, PINK, 1.8);
        ship.play("sounds/lock");
        if Reactor::countdown(ship.world()).is_none() {
            ship.music_with("sounds/haul", Music { fade: Ticks(20), ..default() });
        }
    }
}

/// Draws the rod from an orb at (0, 0).
pub(crate) fn draw_rod(pen: &mut Pen, ship: Vec2) {
    let (from, to) = (ship.normalize_or_zero() * RADIUS, ship);
    pen.line(from, to, 7.0, PINK.with_alpha(0.25));
    pen.line(from, to, 2.5, PINK.mix(Color::WHITE, 0.7));
}

impl SpriteBehavior for Orb {
    fn begin_contact(&mut self, me: &mut Me, contact: Contact) {
        let forgiven = |lifted| me.now() < lifted + GRACE && me.get::<Pedestal>(contact.other).is_some();
        if self.lifted.is_some_and(|lifted| !forgiven(lifted)) {
            me.broadcast(Loss::Crash);
        }
    }

    fn draw(&self, me: SpriteRef, pen: &mut Pen) {
        let Some(ship) = me.world().find::<Ship>().and_then(|ship| pen.position_of(ship.id())) else { return };
        if self.lifted.is_some() {
            draw_rod(pen, ship);
        } else {
            // The beam's reach shows as the ship comes near.
            let nearness = (1.0 - (ship.length() - ROD) / 160.0).clamp(0.0, 1.0);
            pen.shape(&Shape::circle(ROD).outline(1.5), Vec2::ZERO, PINK.with_alpha(0.5 * nearness));
        }
    }
}
