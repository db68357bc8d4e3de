//! A tank in battle: whom it goes for, and how it gets there.

use std::sync::Arc;

use dacapo::prelude::*;

use crate::army::{Army, Design, Order};
use crate::battle::Battle;
use crate::ground::{self, Ground, SIZE, Terrain};
use crate::gunnery::{self, Hit};
use crate::parts::{Parts, Shot};
use crate::{INK, effects, figure};

/// A crew thinks again this often.
const THOUGHT: u64 = 10;
/// A tank in woods that hasn't fired lately is seen only from this near.
const SIGHT: f32 = 130.0;
/// A mortar can't hit what is nearer.
const DEAD_GROUND: f32 = 120.0;
/// Those who hold lose patience once nobody has been hit for this long.
const LULL: Ticks = Ticks::seconds(14.0);

/// One in battle.
#[behavior]
pub struct Tank {
    /// 0 for the left.
    pub side: usize,
    /// Its order becomes a charge once it has been carried out.
    pub design: Design,
    /// What it has left.
    pub health: f32,
    /// A child sprite, which keeps its own angle.
    pub turret: SpriteId,
    pub(crate) is_moving: bool,
    /// Its place in its army, which staggers the crews.
    number: u64,
    /// Where its order sends it first, and where it is steering for now.
    post: Option<Vec2>,
    waypoint: Option<Vec2>,
    target: SpriteId,
    fired: Option<Tick>,
    velocity: Vec2,
    disc: Disc,
    jostle: Jostle,
}

pub(crate) fn ground(world: &World) -> Arc<Ground> {
    world.data(&format!("fields/{}", Battle::of(world).field))
}

pub(crate) fn deploy(world: &mut World, army: &Army, side: usize) {
    let (parts, ground, is_own) = (Parts::of(world), ground(world), Battle::of(world).own == side);
    let mut woods: Vec<_> =
        ground::cells().filter(|&cell| cell.x < SIZE.x / 2 && ground.at(cell) == Terrain::Woods).collect();
    for (number, &(cell, design)) in (0..).zip(army.tanks()) {
        let post = match design.order {
            Order::North => Some(ivec2(15, 0)),
            Order::South => Some(ivec2(15, SIZE.y - 1)),
            Order::Cover => {
                (0..woods.len()).min_by_key(|&at| woods[at].distance_squared(cell)).map(|at| woods.remove(at))
            }
            _ => None,
        };
        let place = |cell| ground::middle(ground::from_side(side, cell));
        let hull = design.parts(&parts).0;
        let (mut sprite, turret) = figure::spawn(world, design, side, is_own, place(cell));
        sprite.hitbox(Area::circle(hull.radius)).with(Tank {
            side,
            design,
            health: hull.health,
            turret,
            is_moving: false,
            number,
            post: post.map(place),
            waypoint: None,
            target: SpriteId::NONE,
            fired: None,
            velocity: Vec2::ZERO,
            disc: Disc { radius: hull.radius + 2.0, weight: hull.health },
            jostle: default(),
        });
    }
    if side == 0 {
        world.add(Traffic);
    }
}

/// Keeps tanks from driving through each other.
#[behavior]
struct Traffic;

impl Behavior for Traffic {
    fn tick(&mut self, world: &mut World) {
        world.jostle::<Tank>(|tank| tank.disc, |tank, jostle| tank.jostle = jostle);
    }
}

/// What a crew knows of an enemy.
#[derive(Clone, Copy)]
struct Sighting {
    id: SpriteId,
    at: Vec2,
    /// The lower, the more it is wanted.
    rank: f32,
    can_be_hit: bool,
}

impl Tank {
    /// Its cost, by the share of its health that is left.
    pub(crate) fn worth(&self, parts: &Parts) -> u32 {
        (self.design.cost(parts) as f32 * self.health / self.design.parts(parts).0.health).ceil() as u32
    }

    fn look(&self, world: &World, here: Vec2, parts: &Parts, ground: &Ground) -> Vec<Sighting> {
        let gun = self.design.parts(parts).1;
        let sight = |(sprite, enemy): (SpriteRef, &Self)| {
            let (at, far) = (sprite.position, sprite.position.distance(here));
            let is_quiet = enemy.fired.is_none_or(|fired| world.now() - fired > Ticks(100));
            let is_hidden = is_quiet && far > SIGHT && ground.at(ground::cell_at(at)) == Terrain::Woods;
            let is_clear = || if gun.shot == Shot::Bomb { far > DEAD_GROUND } else { world.ray(here, at).is_none() };
            let prize = if self.design.order == Order::Hunt { enemy.design.parts(parts).1.range * 10.0 } else { 0.0 };
            Sighting {
                id: sprite.id(),
                at,
                rank: far - prize,
                can_be_hit: far <= gun.range && !is_hidden && is_clear(),
            }
        };
        let mut enemies: Vec<_> =
            world.each::<Self>().filter(|(_, other)| other.side != self.side).map(sight).collect();
        enemies.sort_by(|one, other| one.rank.total_cmp(&other.rank));
        enemies
    }

    fn think(&mut self, world: &World, here: Vec2, parts: &Parts, ground: &Ground) {
        let enemies = self.look(world, here, parts, ground);
        let target = enemies.iter().find(|enemy| enemy.can_be_hit);
        self.target = target.map_or(SpriteId::NONE, |enemy| enemy.id);
        let near = if self.design.order == Order::Cover { 10.0 } else { 70.0 };
        self.post.take_if(|post| post.distance(here) < near);
        if world.now() - Battle::of(world).last_hit > LULL && matches!(self.design.order, Order::Hold | Order::Cover) {
            (self.design.order, self.post) = (Order::Charge, None);
        }
        let goal = self.post.or(match self.design.order {
            Order::Hold | Order::Cover => None,
            Order::Hunt => enemies.first().filter(|prey| !prey.can_be_hit).map(|prey| prey.at),
            _ => enemies.first().filter(|_| target.is_none()).map(|nearest| nearest.at),
        });
        let hovers = self.design.parts(parts).0.hovers;
        if goal.is_some() && self.is_on_its_way(here) {
            return;
        }
        self.waypoint = goal.map(|goal| ground.step(self.side, here, goal, hovers).map_or(goal, ground::middle));
    }

    /// Whether it is still getting nearer to a cell that it has yet to reach.
    fn is_on_its_way(&self, here: Vec2) -> bool {
        self.waypoint
            .is_some_and(|next| ground::cell_at(next) != ground::cell_at(here) && self.velocity.dot(next - here) > 2.0)
    }

    fn drive(&mut self, me: &mut Me, parts: &Parts, ground: &Ground) {
        let ((hull, _, armour), here) = (self.design.parts(parts), me.position);
        let terrain = ground.at(ground::cell_at(here));
        let mut step = Vec2::ZERO;
        if let Some(waypoint) = self.waypoint {
            let wanted = angle_between(me.angle, (waypoint - here).to_angle());
            me.angle += wanted.clamp(-hull.turn, hull.turn);
            step = me.forward()
                * cos(wanted).max(0.0)
                * hull.speed
                * armour.pace
                * terrain.pace(hull.hovers).unwrap_or(1.0);
        }
        // Those behind press on, and so work their way round those who have stopped to fire.
        me.position =
            Jostle { squeeze: 0.0, ..self.jostle }.walk(here, step, |place| ground.has_room(place, hull.hovers));
        (self.velocity, self.is_moving) = (me.position - here, self.waypoint.is_some());
        if self.is_moving && (me.now().0 + self.number).is_multiple_of((8.0 / hull.speed) as u64) {
            effects::tracks(me, hull.hovers);
        }
    }

    fn aim(&mut self, me: &mut Me, parts: &Parts) {
        const TRAVERSE: f32 = 0.08;
        let (gun, here, heading) = (self.design.parts(parts).1, me.position, me.angle);
        let target = me.position_of(self.target).zip(me.get::<Self>(self.target).map(|enemy| enemy.velocity));
        let mark = target.map(|(at, velocity)| at + velocity * gunnery::lead(gun.shot, at.distance(here)));
        let Some(mut turret) = me.sprite_mut(self.turret) else { return };
        let wanted = angle_between(turret.angle, mark.map_or(heading, |mark| (mark - here).to_angle()));
        turret.angle += wanted.clamp(-TRAVERSE, TRAVERSE);
        turret.position *= 0.85;
        let now = turret.now();
        let is_loaded = self.fired.is_none_or(|fired| now - fired >= Ticks(gun.reload));
        if let Some(mark) = mark.filter(|_| is_loaded && wanted.abs() < TRAVERSE) {
            turret.position = Vec2::from_angle(turret.angle - heading) * -(gun.damage / 14.0).min(4.0);
            self.fired = Some(now);
            gunnery::fire(me, gun, self.side, self.target, mark);
        }
    }
}

impl SpriteBehavior for Tank {
    fn tick(&mut self, me: &mut Me) {
        let (now, here, world) = (me.now(), me.position, &*me.world());
        self.is_moving = false;
        if !Battle::of(world).is_on(now) {
            return;
        }
        let (parts, ground) = (Parts::of(world), ground(world));
        if (u64::from((now - Battle::of(world).began).0) + self.number).is_multiple_of(THOUGHT) {
            self.think(world, here, &parts, &ground);
        }
        self.drive(me, &parts, &ground);
        self.aim(me, &parts);
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        let (now, here, parts) = (me.now(), me.position, Parts::of(me.world()));
        let Some(&Hit { shot, damage }) = message.get().filter(|_| Battle::of(me.world()).is_on(now)) else { return };
        let in_woods = ground(me.world()).at(ground::cell_at(here)) == Terrain::Woods;
        let cover = if in_woods && !matches!(shot, Shot::Bomb | Shot::Flame) { 0.6 } else { 1.0 };
        let share = self.design.parts(&parts).2.lets_in(shot);
        self.health -= damage * cover * share;
        Battle::of_mut(me.world()).last_hit = now;
        if self.design.order == Order::Hold && self.target == SpriteId::NONE {
            self.design.order = Order::Charge;
        }
        effects::hit(me, shot, share < 0.5);
        if self.health <= 0.0 {
            effects::wreck(me);
            me.die();
        }
    }

    fn draw(&self, me: SpriteRef, pen: &mut Pen) {
        let full = self.design.parts(&Parts::of(me.world())).0.health;
        let (bar, color) = (
            Rect::around([0.0, -self.disc.radius - 7.0], [26.0, 3.0]),
            figure::color(Battle::of(me.world()).own == self.side),
        );
        if self.health < full {
            pen.placed(Vec2::ZERO, -me.angle, 1.0, |pen| pen.gauge(bar, self.health / full, color, INK));
        }
    }
}
