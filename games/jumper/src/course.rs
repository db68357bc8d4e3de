//! Lays out the climb, a little ahead of the camera.
//!
//! There is always a path: each of its platforms is within a bounce of the last, one that can vanish follows one
//! that can be waited on, and hazards leave room beside it.

use dacapo::prelude::*;

use crate::pickups::{self, Pickup};
use crate::platforms::{self, HALF, Kind};
use crate::{GROUND, WIDTH, hazards, metres};

/// The height in metres at which the gaps are at their widest. Things keep speeding up after it.
const HARDEST: f32 = 2400.0;

#[behavior]
pub struct Course {
    /// A stream of its own, so that a ghost, who plays differently, meets the same course.
    random: Random,
    /// The last platform of the path.
    last: Vec2,
    last_kind: Kind,
    threat: Option<Threat>,
    /// The heights in metres from which the next of these may come.
    next_threat: f32,
    next_gift: f32,
}

/// A hazard, and the platforms below and above it that keep clear of it.
#[data]
#[derive(Copy)]
struct Threat {
    x: f32,
    /// How far it flies to either side. A mine doesn't.
    range: f32,
    platforms_left: u8,
}

impl Behavior for Course {
    fn tick(&mut self, world: &mut World) {
        std::mem::swap(world.random(), &mut self.random);
        while self.last.y > world.view().min.y - 240.0 {
            self.extend(world);
        }
        std::mem::swap(world.random(), &mut self.random);
    }
}

impl Course {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(!seed),
            last: vec2(WIDTH / 2.0, GROUND - 20.0),
            last_kind: Kind::Ledge,
            threat: None,
            next_threat: 160.0,
            next_gift: 110.0,
        }
    }

    /// Adds the next platform of the path, and what goes with it.
    fn extend(&mut self, world: &mut World) {
        let height = metres(self.last.y);
        let hard = (height / HARDEST).min(1.0);
        let pace = 1.0 + (height / HARDEST).min(2.5) * 1.5;
        let random = world.random();
        if self.threat.is_none() && height > self.next_threat && self.last_kind == Kind::Ledge {
            let range = if height > 450.0 && random.chance(0.45) { 0.0 } else { lerp(35.0, 60.0, hard) };
            // It starts on the far side from the path.
            let x = if self.last.x < WIDTH / 2.0 { random.range(290.0..400.0) } else { random.range(80.0..190.0) };
            self.threat = Some(Threat { x, range, platforms_left: 5 });
            self.next_threat = height + random.range(0.8..1.3) * lerp(110.0, 75.0, hard);
        }

        let gap = lerp(random.range(62.0..96.0), random.range(135.0..166.0), hard.sqrt());
        let at = vec2(self.choose_x(random, gap, hard), self.last.y - gap);
        let kind = self.choose_kind(random, height, hard, pace);
        let mut platform = platforms::spawn(world, kind, at);
        if matches!(kind, Kind::Ledge | Kind::Slider(_)) && height > 20.0 && platform.random().chance(0.09) {
            let x = platform.random().range(-24.0..24.0);
            platforms::add_spring(&mut platform, x);
        } else {
            self.add_treats(world, at, height);
        }

        match &mut self.threat {
            Some(threat) => {
                threat.platforms_left -= 1;
                if threat.platforms_left == 2 {
                    threat.appear(world, at.y - 50.0, pace);
                }
                self.threat.take_if(|threat| threat.platforms_left == 0);
            }
            None => self.add_spare(world, at, kind, height, hard),
        }
        (self.last, self.last_kind) = (at, kind);
    }

    fn choose_x(&self, random: &mut Random, gap: f32, hard: f32) -> f32 {
        // A higher platform leaves less time to get across.
        let reach = lerp(150.0, 215.0, hard).min(390.0 - gap * 1.25);
        let (left, right) = ((self.last.x - reach).max(HALF + 8.0), (self.last.x + reach).min(WIDTH - HALF - 8.0));
        let clear = |x: f32| {
            self.threat.map_or(f32::MAX, |threat| (x - threat.x).abs() - threat.range - lerp(95.0, 70.0, hard))
        };
        let tries = [(); 8].map(|()| random.range(left..right));
        let fits = tries.into_iter().find(|&x| clear(x) > 0.0 && (x - self.last.x).abs() > 45.0);
        fits.unwrap_or(if clear(left) > clear(right) { left } else { right })
    }

    fn choose_kind(&self, random: &mut Random, height: f32, hard: f32, pace: f32) -> Kind {
        let calm = self.threat.is_none();
        if height > 700.0 && calm && self.last_kind == Kind::Ledge && random.chance(lerp(0.2, 0.5, hard)) {
            Kind::Ghost
        } else if height > 60.0
            && calm
            && self.last_kind != Kind::Crumble
            && self.last_kind != Kind::Ghost
            && random.chance(lerp(0.18, 0.55, hard))
        {
            Kind::Slider(random.sign() * random.range(0.8..1.2) * pace)
        } else if height > 250.0 && !matches!(self.last_kind, Kind::Slider(_)) && random.chance(lerp(0.18, 0.55, hard))
        {
            Kind::Crumble
        } else {
            Kind::Ledge
        }
    }

    fn add_treats(&mut self, world: &mut World, over: Vec2, height: f32) {
        if height > self.next_gift {
            self.next_gift = height + world.random().range(220.0..380.0);
            let gift = *world.random().pick(&[Pickup::Charm, Pickup::Rocket]);
            pickups::spawn(world, gift, over - vec2(0.0, 36.0));
        } else if world.random().chance(0.3) {
            // An arc that a good jump follows.
            for step in [0.3, 0.55, 0.8] {
                let lift = 52.0 + step * (1.0 - step) * 120.0;
                pickups::spawn(world, Pickup::Coin, self.last.lerp(over, step) - vec2(0.0, lift + step * 40.0));
            }
        }
    }

    /// A platform off the path: early on a second chance, and later perhaps a trap.
    fn add_spare(&self, world: &mut World, next: Vec2, next_kind: Kind, height: f32, hard: f32) {
        // Low down, it tries harder to find room.
        let mut places =
            (0..if height < 150.0 { 6 } else { 1 }).map(|_| world.random().range(HALF + 8.0..WIDTH - HALF - 8.0));
        let place = places.find(|x| (x - next.x).abs().min((x - self.last.x).abs()) > 115.0);
        if let Some(x) = place.filter(|_| world.random().chance(lerp(1.0, 0.45, hard))) {
            let at = vec2(x, lerp(self.last.y, next.y, 0.5));
            // A slider would carry the hero under the thorns.
            let still = [self.last_kind, next_kind].iter().all(|kind| !matches!(kind, Kind::Slider(_)));
            let thorny = still && height > 330.0 && world.random().chance(lerp(0.25, 0.75, hard));
            let mut spare = platforms::spawn(world, Kind::Ledge, at);
            if thorny {
                hazards::add_thorns(&mut spare);
            }
        }
    }
}

impl Threat {
    fn appear(&self, world: &mut World, y: f32, pace: f32) {
        let at = vec2(self.x, y);
        if self.range > 0.0 {
            return hazards::wasp(world, at, self.range, pace * 0.8);
        }
        hazards::mine(world, at);
        // Bait.
        for side in [-1.0, 0.0, 1.0] {
            pickups::spawn(world, Pickup::Coin, at + Vec2::from_angle(side * 0.75).rotate(vec2(0.0, -72.0)));
        }
    }
}
