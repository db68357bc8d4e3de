//! A pilot who knows the way, sees what is on the screen, and has only the stick and the three buttons.

use dacapo::prelude::*;

use crate::doors::{Door, Switch};
use crate::guns::Gun;
use crate::mission::Mission;
use crate::orb::{Orb, ROD};
use crate::ship::{Field, POWER, Ship, TURN};
use crate::shots::{SPEED, Shot};
use crate::tanks::{self, Tank};
use crate::{FIRE, SHIELD, THRUST, planet};

/// The way in, from space to above the orb.
struct Route(Vec<Vec2>);

impl Route {
    fn legs(&self) -> impl Iterator<Item = (f32, Vec2, Vec2)> {
        self.0
            .windows(2)
            .scan(0.0, |gone, leg| Some((std::mem::replace(gone, *gone + leg[0].distance(leg[1])), leg[0], leg[1])))
    }

    /// How far along it a place is.
    fn progress(&self, at: Vec2) -> f32 {
        let nearest = self.legs().map(|(gone, from, to)| {
            let along = (at - from).dot((to - from).normalize()).clamp(0.0, from.distance(to));
            (at.distance(from.move_towards(to, along)), gone + along)
        });
        nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, progress)| progress)
    }

    fn point(&self, progress: f32) -> Vec2 {
        let leg = self.legs().take_while(|(gone, ..)| *gone <= progress.max(0.0)).last();
        leg.map_or(Vec2::ZERO, |(gone, from, to)| from.move_towards(to, progress.max(0.0) - gone))
    }
}

/// The ship, and the orb if it has it, as one mass. However they swing, the engine moves that as it would a ship alone.
struct Pilot<'w> {
    ship: SpriteRef<'w>,
    world: &'w World,
    at: Vec2,
    velocity: Vec2,
    power: f32,
    laden: bool,
}

pub fn play(world: &World, _player: usize) -> Controls {
    let Some((ship, state)) = world.each::<Ship>().next() else { return Controls::NONE };
    let orb = Orb::carried(world);
    let other = orb.unwrap_or(ship);
    let (at, velocity) = ((ship.position + other.position) / 2.0, (ship.velocity() + other.velocity()) / 2.0);
    let pilot = Pilot {
        ship,
        world,
        at,
        velocity,
        power: if orb.is_some() { POWER / 2.0 } else { POWER },
        laden: orb.is_some(),
    };

    let (goal, switch, beam) = pilot.plan(state.field);
    let gun = pilot.target::<Gun>().filter(|_| !pilot.laden && !beam);
    let controls = match switch.or(gun).and_then(|target| pilot.attack(target)) {
        Some(controls) => controls,
        None => pilot.fly(
            goal,
            if gun.is_some() {
                0.7
            } else if pilot.laden {
                1.25
            } else {
                1.6
            },
        ),
    };
    if beam || pilot.is_threatened() { controls.with(SHIELD) } else { controls }
}

impl Pilot<'_> {
    /// Where to make for, any switch to shoot, and whether to work the beam.
    fn plan(&self, field: Field) -> (Vec2, Option<Vec2>, bool) {
        let mut points: Vec<_> = planet::chart(self.world).objects_of("route").flat_map(MapObject::points).collect();
        points.insert(0, vec2(points.first().map_or(0.0, |first| first.x), -200.0));
        let (route, way) = (Route(points), if self.laden { -1.0 } else { 1.0 });
        let progress = route.progress(self.at);

        let above = |sprite: SpriteRef, height: f32| {
            Some(sprite.position - Vec2::Y * height)
                .filter(|&spot| !self.laden && spot.distance(self.at) < 300.0 && self.is_clear(spot, 30.0))
        };
        let thirsty = Mission::of(self.world).fuel < 1100.0 || field != Field::Off;
        let mut tanks = self
            .world
            .each::<Tank>()
            .filter(|_| thirsty)
            .filter_map(|(tank, _)| Some((above(tank, 102.0)?, tank.position)));
        let quiet = self.target::<Gun>().is_none();
        if let Some((spot, tank)) = tanks.next().filter(|_| quiet) {
            return (spot, None, tank.distance(self.at) < tanks::REACH);
        }
        if let Some((orb, spot)) =
            self.world.find::<Orb>().and_then(|orb| Some((orb, above(orb, ROD - 22.0)?))).filter(|_| quiet)
        {
            return match field == Field::Beam(orb.id()) {
                true => (orb.position - Vec2::Y * 170.0, None, true),
                false => (spot, None, self.at.distance(spot) < 14.0 && self.velocity.length() < 0.5),
            };
        }
        for (_, door) in self.world.each::<Door>() {
            let gate = route.progress(door.shut);
            if (95.0..380.0).contains(&((gate - progress) * way))
                && (door.open_for as f32) < (gate - progress).abs() + 90.0
            {
                // It waits high, to have room to fall while it aims, and bobs until it has.
                let height = 30.0 + 60.0 * self.world.now().wave(Ticks(260));
                let spot = route.point(gate - way * 180.0) - self.world.gravity().normalize() * height;
                let goal = if spot.distance(self.at) < 120.0 { spot } else { route.point(progress + way * 60.0) };
                return (goal, self.target::<Switch>().filter(|_| spot.distance(self.at) < 90.0), false);
            }
        }
        (route.point(progress + way * 80.0), None, false)
    }

    fn is_clear(&self, to: Vec2, radius: f32) -> bool {
        self.ship
            .cast_with(self.at, to, Cast { shape: Some(Collider::circle(radius)), meets: Groups::DEFAULT, ..default() })
            .is_none()
    }

    /// The middle of the nearest `T` that is on the screen and in the line of fire.
    fn target<T: SpriteBehavior>(&self) -> Option<Vec2> {
        let from = self.ship.position;
        let seen = self.world.each::<T>().filter_map(|(sprite, _)| {
            let middle = sprite.area().bounds().center();
            let line = Cast { shape: Some(Collider::circle(5.0)), meets: Groups::DEFAULT, ..default() };
            let near = self.world.view().contains(middle) && from.distance(middle) < 400.0;
            (near && self.ship.cast_with(from, middle, line)?.sprite == sprite.id()).then_some(middle)
        });
        seen.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
    }

    /// Turns on a target and fires, unless a shot is on its way or the fall meanwhile would be too far.
    fn attack(&self, target: Vec2) -> Option<Controls> {
        let mut shots = self.world.each::<Shot>().filter(|(_, shot)| **shot == Shot::Ours);
        if shots.any(|(shot, _)| miss(shot.position - target, shot.velocity(), 60.0) < 12.0) {
            return None;
        }
        let line = (target - self.ship.position).normalize_or_zero();
        let aim = (line * SPEED - self.ship.velocity().reject_from_normalized(line)).normalize_or_zero();
        let (gravity, turn) = (self.world.gravity(), self.ship.forward().angle_to(aim).abs());
        let time = (turn + aim.angle_to(-gravity).abs()) / TURN + 4.0;
        let (fallen, velocity) = (self.velocity * time + gravity * time * time / 2.0, self.velocity + gravity * time);
        let stop = self.at + fallen + velocity * velocity.length() / (self.power - gravity.length()) / 2.0;
        // The margin shrinks as it turns, so that it doesn't change its mind.
        let safe = self.is_clear(stop, if self.laden { 66.0 } else { 28.0 } + turn * 5.0)
            && self.velocity.x.abs() < 1.1 - turn * 0.1;
        let controls = Controls::NONE.with_stick(aim);
        safe.then(|| if turn < TURN { controls.with(FIRE) } else { controls })
    }

    fn fly(&self, goal: Vec2, fastest: f32) -> Controls {
        let (gravity, up) = (self.world.gravity(), -self.world.gravity().normalize());
        // It goes down no faster than it can stop.
        let sinking = ((self.power - gravity.length()) * 110.0).sqrt();
        // Only gravity stops a climb.
        let rising = (gravity.length() * (goal - self.at).dot(up).max(1.0) * if self.laden { 4.0 } else { 0.8 }).sqrt();
        let wanted = ((goal - self.at) * 0.025).clamp_length_max(fastest);
        let wanted = wanted * (rising / wanted.dot(up).max(rising));
        let wanted = wanted * (sinking / wanted.dot(-up).max(sinking));
        let push = (wanted - self.velocity) * 0.05 - gravity;
        // Holding its height comes first, and it never turns its back on gravity.
        let lift = push.dot(up).clamp(self.power * 0.04, self.power * 0.96);
        let room = (self.power * self.power - lift * lift).sqrt().min(lift * 1.2 + self.power * 0.2);
        let push = up * lift + Vec2::X * push.x.clamp(-room, room);
        // It taps the engine six times a second, for as long as it needs.
        let burning = self.ship.forward().dot(push) / self.power > ((self.world.ticks() % 10) as f32 + 0.5) / 10.0;
        let controls = Controls::NONE.with_stick(push.normalize());
        if burning { controls.with(THRUST) } else { controls }
    }

    fn is_threatened(&self) -> bool {
        let mut bolts = self.world.each::<Shot>().filter(|(_, shot)| **shot == Shot::Theirs);
        bolts.any(|(bolt, _)| {
            miss(bolt.position - self.ship.position, bolt.velocity() - self.ship.velocity(), 10.0) < 34.0
        })
    }
}

/// The nearest that something comes to (0, 0) within some ticks.
fn miss(at: Vec2, velocity: Vec2, ticks: f32) -> f32 {
    (at + velocity * (-at.dot(velocity) / velocity.length_squared().max(1e-6)).clamp(0.0, ticks)).length()
}
