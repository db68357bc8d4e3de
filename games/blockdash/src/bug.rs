//! The bugs: they walk, fly, jump and fire until they are stunned, and then wait to be collected.

use std::f32::consts::TAU;

use dacapo::prelude::*;

use crate::board::{Board, Flight, Walker};
use crate::effects::{self, Figure};
use crate::hero::Hero;
use crate::stage::Stage;
use crate::{bolt, instinct};

/// Cells to a tick, at a pace of 1.
const SPEED: f32 = 1.0 / 30.0;
/// How high a bat flies.
const ALTITUDE: f32 = 24.0;
/// A snout's shots are at least this far apart.
const RELOAD: Ticks = Ticks::seconds(2.0);
/// A stunned bug stirs for this long before it wakes.
const STIRRING: Ticks = Ticks(90);

/// The four kinds.
#[data]
#[derive(Copy, PartialEq)]
pub enum Kind {
    /// It only walks.
    Beetle,
    /// It flies over the gaps.
    Bat,
    /// It jumps a gap of one block.
    Spider,
    /// It fires along rows and columns.
    Snout,
}

impl Kind {
    pub(crate) fn name(self) -> &'static str {
        ["beetle", "bat", "spider", "snout"][self as usize]
    }
}

/// A bug.
#[behavior]
pub struct Bug {
    /// Which kind.
    pub kind: Kind,
    /// Where it is, or last was, on its feet. A flying bat's block is a cell of the air.
    pub walker: Walker,
    /// What it is doing.
    pub doing: Doing,
    /// Where it is on the grid.
    pub place: Vec2,
    /// It has been hit before, so hitting it pays no more.
    pub bruised: bool,
    /// When a snout may next get ready to fire.
    loaded: Tick,
    figure: Figure,
}

/// What a bug is doing.
#[data]
#[derive(Copy)]
pub enum Doing {
    /// Going from block to block.
    Walking,
    /// Standing until then, to jump or fire the way that it faces.
    Readying(Tick),
    /// Jumping a gap.
    Leaping(Flight),
    /// Just hit.
    Thrown(Flight),
    /// Lying there until then.
    Stunned(Tick),
}

/// The comet has hit this bug.
#[data]
pub struct Hit;

pub(crate) fn spawn(world: &mut World, kind: Kind, block: IVec2) {
    let way = *world.random().pick(&crate::board::WAYS);
    let (mut sprite, figure) = Figure::spawn(world, &format!("{}/front_walk", kind.name()));
    sprite.with(Bug {
        kind,
        walker: Walker::on(block, way),
        doing: Doing::Walking,
        place: block.as_vec2(),
        bruised: false,
        loaded: Tick(0),
        figure,
    });
}

impl Bug {
    /// Whether it can be targeted.
    pub fn is_awake(&self) -> bool {
        !matches!(self.doing, Doing::Thrown(_) | Doing::Stunned(_))
    }

    /// Whether touching it costs a life.
    pub fn is_harmful(&self) -> bool {
        matches!(self.doing, Doing::Walking | Doing::Readying(_))
    }

    /// The block that it is on or over, or is about to land on.
    pub fn block(&self, board: &Board) -> Option<IVec2> {
        match self.doing {
            Doing::Leaping(flight) | Doing::Thrown(flight) => Some(flight.to),
            Doing::Walking if self.kind == Kind::Bat => board.at(self.walker.block),
            _ => Some(self.walker.block),
        }
    }

    /// How many cells it covers in a tick.
    pub fn speed(&self, board: &Board) -> f32 {
        SPEED * board.floor.pace * [1.0, 0.9, 1.1, 0.85][self.kind as usize]
    }

    /// From its feet to the middle of its body.
    pub(crate) fn waist(&self) -> Vec2 {
        vec2(0.0, -14.0 - self.lift())
    }

    fn lift(&self) -> f32 {
        match self.doing {
            Doing::Leaping(flight) | Doing::Thrown(flight) => flight.lift(),
            Doing::Walking if self.kind == Kind::Bat => ALTITUDE,
            _ => 0.0,
        }
    }

    /// The nearer player, in cells from here, and whether they are dashing or coming back to life.
    fn quarry(&self, me: &Me) -> (IVec2, bool) {
        let heroes = me
            .each::<Hero>()
            .filter(|(_, hero)| !hero.is_out())
            .map(|(_, hero)| (hero.place - self.place, hero.is_elusive(me.now())));
        let nearer = heroes.min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
        nearer.map_or((IVec2::ZERO, true), |(away, elusive)| (away.round().as_ivec2(), elusive))
    }

    /// Chooses what to do from the middle of a block.
    fn decide(&mut self, me: &mut Me, board: &Board) {
        let (Walker { block, way, .. }, (player, elusive), now) = (self.walker, self.quarry(me), me.now());
        let special = match self.kind {
            Kind::Spider => instinct::leap(|way| self.across(board, way).is_some(), player, me.random()),
            Kind::Snout if now >= self.loaded => instinct::shot(player, elusive, me.random()),
            _ => None,
        };
        self.walker.way = special
            .unwrap_or_else(|| instinct::turn(way, |way| board.neighbour(block, way).is_some(), player, me.random()));
        match (self.kind, special) {
            (_, None) => {}
            (Kind::Spider, Some(leap)) if leap == way => self.act(me, board),
            (Kind::Spider, _) => self.doing = Doing::Readying(now + Ticks(28)),
            _ => {
                (self.doing, self.loaded) = (Doing::Readying(now + Ticks(36)), now + RELOAD);
                effects::sound(me, "charge", None, 0);
            }
        }
    }

    /// The block beyond a gap of one.
    fn across(&self, board: &Board, way: IVec2) -> Option<IVec2> {
        let cell = board.cell(self.walker.block);
        board.at(cell + way * 2).filter(|_| board.at(cell + way).is_none())
    }

    /// Jumps or fires. The block to jump to may have moved away meanwhile.
    fn act(&mut self, me: &mut Me, board: &Board) {
        if self.kind == Kind::Snout {
            bolt::fire(me, self.place, self.walker.way, board.floor.pace);
        } else if let Some(to) = self.across(board, self.walker.way) {
            effects::sound(me, "hop", None, 0);
            self.doing = Doing::Leaping(Flight::new(self.place, to, Ticks(32), 40.0));
            return;
        }
        self.set_off(me, board, self.walker.block);
    }

    fn set_off(&mut self, me: &mut Me, board: &Board, block: IVec2) {
        let (player, _) = self.quarry(me);
        let way = instinct::set_off(|way| board.neighbour(block, way).is_some(), player, me.random());
        (self.walker, self.doing) = (Walker::on(block, way), Doing::Walking);
    }

    fn live(&mut self, me: &mut Me, ground: &Board, own: &Board) {
        let (now, speed) = (me.now(), self.speed(ground));
        match &mut self.doing {
            Doing::Walking if self.walker.advance(own, speed) => self.decide(me, own),
            Doing::Readying(until) if now >= *until => self.act(me, ground),
            Doing::Leaping(flight) | Doing::Thrown(flight) => match (flight.advance(), self.doing) {
                (true, Doing::Leaping(flight)) => self.set_off(me, ground, flight.to),
                (true, Doing::Thrown(flight)) => {
                    (self.walker.block, self.walker.along, self.doing) =
                        (flight.to, 0.0, Doing::Stunned(now + ground.floor.stun));
                    effects::dust(me);
                    effects::sound(me, "drop", None, 0);
                }
                _ => {}
            },
            Doing::Stunned(until) if now >= *until => {
                let block = if self.kind == Kind::Bat { ground.cell(self.walker.block) } else { self.walker.block };
                effects::ring(me, Color::hex(0xff4f8b));
                self.set_off(me, own, block);
            }
            Doing::Stunned(until) if *until - now == STIRRING => effects::sound(me, "revive", None, 0),
            _ => {}
        }
    }

    fn pose(&self, me: &mut Me) {
        let (name, now) = (self.kind.name(), me.now());
        match self.doing {
            Doing::Walking => self.figure.face(me, name, "walk", self.walker.way),
            Doing::Readying(_) | Doing::Leaping(_) => self.figure.face(me, name, "ready", self.walker.way),
            Doing::Thrown(_) | Doing::Stunned(_) => self.figure.show(me, &format!("{name}/stunned")),
        }
        let (angle, hover) = match self.doing {
            Doing::Thrown(flight) => (flight.done() * TAU, 0.0),
            Doing::Stunned(until) if until - now < STIRRING => (now.wave(Ticks(7)) * 0.22, 0.0),
            Doing::Walking if self.kind == Kind::Bat => (0.0, now.wave(Ticks(44)) * 3.0),
            _ => (0.0, 0.0),
        };
        self.figure.stand(me, self.place, self.lift() + hover, angle);
    }
}

impl SpriteBehavior for Bug {
    fn begin(&mut self, me: &mut Me) {
        self.pose(me);
    }

    fn tick(&mut self, me: &mut Me) {
        let stage = Stage::of(me.world());
        let ground = stage.board(me.world());
        let own = if self.kind == Kind::Bat { ground.air() } else { ground.clone() };
        if stage.is_playing(me.now()) {
            self.live(me, &ground, &own);
        }
        self.place = match self.doing {
            Doing::Leaping(flight) | Doing::Thrown(flight) => flight.place(&ground),
            Doing::Stunned(_) => self.walker.place(&ground),
            _ => self.walker.place(&own),
        };
        self.pose(me);
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if message.is::<Hit>() && self.is_awake() {
            let board = Stage::of(me.world()).board(me.world());
            let from = board.cell(board.nearest(self.place));
            let near = |&block: &IVec2| (board.cell(block) - from).abs().max_element() <= board.floor.throw.into();
            let to = *me.random().pick(&board.floor.blocks().filter(near).collect::<Vec<_>>());
            (self.doing, self.bruised) = (Doing::Thrown(Flight::new(self.place, to, Ticks(30), 70.0)), true);
        }
    }

    /// Stars over a stunned bug, and the time that it has left.
    fn draw(&self, me: SpriteRef, pen: &mut Pen) {
        let Doing::Stunned(until) = self.doing else { return };
        let left =
            (until - me.world().now()).as_seconds() / Stage::of(me.world()).board(me.world()).floor.stun.as_seconds();
        let color = if until - me.world().now() < STIRRING { Color::hex(0xff4f8b) } else { crate::GOLD };
        pen.line([-16.0, 15.0], [16.0, 15.0], 8.0, crate::INK);
        pen.line([-16.0, 15.0], [lerp(-16.0, 16.0, left), 15.0], 4.0, color);
        let stars = (0u8..3).map(|star| Vec2::from_angle(pen.time() * 0.14 + f32::from(star) * TAU / 3.0));
        let stars: Vec<_> =
            stars.map(|way| (way * vec2(17.0, 6.0) - vec2(0.0, 33.0), 0.0, 0.85 + way.y * 0.2, crate::GOLD)).collect();
        pen.images("spark", stars);
    }
}
