//! A player: walking, dashing, targeting, collecting, and being hurt.

use dacapo::prelude::*;

use crate::board::{Board, Flight, Walker};
use crate::bolt::Bolt;
use crate::bug::{Bug, Doing};
use crate::effects::{self, Figure};
use crate::orders::{Keys, Order};
use crate::stage::{self, Stage};
use crate::{GOLD, comet, score};

/// How long a step from one block to the next takes.
pub const STEP: Ticks = Ticks(8);
/// How near, in cells, a bug hurts, a bolt hurts, and a stunned bug is collected.
pub const REACH: [f32; 3] = [0.52, 0.4, 0.7];
/// The next collection adds to the chain if it comes within this long.
const CHAIN: Ticks = Ticks(100);
const MOST_LIVES: u32 = 9;

/// A player.
#[behavior]
pub struct Hero {
    /// Which, from 0.
    pub player: u8,
    /// Where they are on their feet. During a dash, it is the block that they will land on.
    pub walker: Walker,
    /// What they are doing.
    pub mode: Mode,
    /// Where they are on the grid.
    pub place: Vec2,
    /// Counting the one in play.
    pub lives: u32,
    /// Until then they flicker, and nothing hurts them.
    pub safe_until: Tick,
    /// The block that they are walking to, or will make for on landing.
    pub goal: Option<IVec2>,
    /// The bugs that the comet will be thrown at.
    pub targets: Vec<SpriteId>,
    /// The comet, while it is out.
    pub comet: SpriteId,
    /// It is to be thrown as soon as it can be.
    throwing: bool,
    /// How many have been collected in quick succession, and by when the next must be.
    chain: (u32, Tick),
    pub(crate) keys: Keys,
    figure: Figure,
}

/// What a player is doing.
#[data]
#[derive(Copy)]
pub enum Mode {
    /// Standing in the middle of a block.
    Still,
    /// Between the middles of two.
    Walking,
    /// On the way to a jump block, or to the next floor.
    Dashing(Flight),
    /// Gone until then, or with no lives left until the next floor.
    Hurt(Tick),
}

pub(crate) fn spawn(world: &mut World, player: u8, block: IVec2) {
    let (mut sprite, figure) = Figure::spawn(world, &format!("{}/front_idle", effects::costume(player)));
    sprite.with(Hero {
        player,
        walker: Walker::on(block, IVec2::X),
        mode: Mode::Still,
        place: block.as_vec2(),
        lives: 3,
        safe_until: Tick(0),
        goal: None,
        targets: Vec::new(),
        comet: SpriteId::NONE,
        throwing: false,
        chain: default(),
        keys: default(),
        figure,
    });
}

impl Hero {
    /// Whether they have no lives left.
    pub fn is_out(&self) -> bool {
        self.lives == 0
    }

    /// Whether they are dashing or coming back to life, so that nothing can hurt them or aim at them.
    pub fn is_elusive(&self, now: Tick) -> bool {
        matches!(self.mode, Mode::Dashing(_) | Mode::Hurt(_)) || now < self.safe_until
    }

    pub(crate) fn is_present(&self) -> bool {
        !matches!(self.mode, Mode::Hurt(_))
    }

    /// Whether a bug is awake, and on their platform or over it.
    pub fn can_target(&self, board: &Board, bug: &Bug) -> bool {
        self.is_present()
            && bug.is_awake()
            && bug.block(board).is_some_and(|block| board.joined(self.walker.block, block))
    }

    /// Whether they can walk or dash to a block.
    pub(crate) fn can_reach(&self, board: &Board, block: IVec2) -> bool {
        self.is_present()
            && (board.dashes(self.walker.block).any(|to| to == block) || board.joined(self.walker.block, block))
    }

    /// Scores points, and shows them beside the hero and out of their way.
    fn earn(&mut self, me: &mut Me, popup: Popup) {
        let facing = Stage::of(me.world()).iso().step(self.walker.way.as_vec2());
        self.lives = (self.lives + score::award(me, self.player, Popup { facing, ..popup })).min(MOST_LIVES);
    }

    /// Leaps to the start of the floor that the stage has just moved on to. One who was out comes back with a life.
    pub(crate) fn move_on(&mut self, from: Vec2, start: IVec2) {
        (self.walker, self.goal, self.lives) = (Walker::on(start, IVec2::X), None, self.lives.max(1));
        self.mode = Mode::Dashing(Flight::new(from, start, stage::SCROLL, 150.0));
        self.targets.clear();
    }

    fn obey(&mut self, me: &mut Me, board: &Board, order: Order) {
        let player = Some(self.player);
        match order {
            Order::Go(block) if self.can_reach(board, block) => {
                self.goal = Some(block);
                if !self.dash_to_goal(me, board) {
                    effects::sound(me, "go", player, 0);
                }
            }
            Order::Target(id) if self.targets.contains(&id) => {}
            Order::Target(id) if me.get::<Bug>(id).is_some_and(|bug| self.can_target(board, bug)) => {
                let step = self.targets.len() as u32;
                self.targets.push(id);
                effects::rung(me, "target", self.player, step);
                if matches!(self.mode, Mode::Dashing(_)) {
                    effects::rung(me, "thump", self.player, step);
                }
            }
            Order::Throw => self.throwing = !self.targets.is_empty(),
            Order::Go(_) | Order::Target(_) | Order::Impossible => effects::sound(me, "refuse", player, 0),
        }
    }

    /// Dashes, if the goal is a jump block that is in line and more than a step away.
    fn dash_to_goal(&mut self, me: &mut Me, board: &Board) -> bool {
        let (from, afoot) = (self.walker.block, matches!(self.mode, Mode::Still | Mode::Walking));
        let beside = |to| crate::board::WAYS.into_iter().any(|way| board.neighbour(from, way) == Some(to));
        let Some(to) = self.goal.filter(|&goal| afoot && !beside(goal) && board.dashes(from).any(|to| to == goal))
        else {
            return false;
        };
        let leap = board.cell(to) - board.cell(from);
        self.mode = Mode::Dashing(Flight::new(self.place, to, dash_time(leap), 14.0));
        (self.walker, self.goal, self.throwing) = (Walker::on(to, leap.signum()), None, false);
        self.targets.clear();
        effects::dust(me);
        effects::sound(me, "dash", Some(self.player), 0);
        let color = [Color::WHITE, effects::color(self.player).with_alpha(0.0)];
        let streak =
            Particles { count: 4, life: Ticks(20), radius: 16.0, speed: 0.0..0.5, color, ..Particles::of("puff") };
        me.trail(self.figure.body, Ticks(1), streak).on("marks");
        true
    }

    fn travel(&mut self, me: &mut Me, board: &Board, steering: Option<IVec2>) {
        match &mut self.mode {
            Mode::Hurt(until) if me.now() >= *until && self.lives > 0 => {
                (self.walker, self.mode) =
                    (Walker::on(board.floor.starts[usize::from(self.player)], IVec2::X), Mode::Still);
                self.safe_until = me.now() + Ticks::seconds(2.5);
                let at = Stage::of(me.world()).iso().center_of(self.walker.block);
                effects::ring(me.teleport(at), effects::color(self.player));
                effects::sound(me, "respawn", Some(self.player), 0);
            }
            Mode::Dashing(flight) => {
                if flight.advance() {
                    self.mode = Mode::Still;
                    me.stop_trail(self.figure.body);
                    effects::ring(me, Color::WHITE);
                    effects::sound(me, "land", Some(self.player), 0);
                    self.dash_to_goal(me, board);
                }
            }
            _ => self.walk(me, board, steering),
        }
    }

    fn walk(&mut self, me: &mut Me, board: &Board, steering: Option<IVec2>) {
        self.goal = self.goal.filter(|_| steering.is_none());
        let wanted =
            steering.or_else(|| board.step_toward(self.walker.block, self.goal?)).filter(|&way| way != IVec2::ZERO);
        let Walker { block, way, along } = self.walker;
        match (self.mode, wanted) {
            (Mode::Still, Some(wanted)) => {
                self.walker.way = wanted;
                self.mode = if board.neighbour(block, wanted).is_some() { Mode::Walking } else { Mode::Still };
            }
            (Mode::Still, None) => self.goal = None,
            // Turning back needn't wait for the next block.
            (Mode::Walking, _)
                if along > 0.0 && (wanted == Some(-way) || (self.goal.is_some() && wanted != Some(way))) =>
            {
                self.walker = Walker { block, way: -way, along: -along };
            }
            _ => {}
        }
        if matches!(self.mode, Mode::Walking) && self.walker.advance(board, 1.0 / STEP.0 as f32) {
            self.mode = Mode::Still;
            effects::sound(me, "step", Some(self.player), (self.walker.block.element_sum() % 2 * 2) as i8);
        }
    }

    fn meet(&mut self, me: &mut Me) {
        let near = |place: Vec2, reach: f32| place.distance(self.place) < reach;
        let stung = me.each::<Bug>().any(|(_, bug)| bug.is_harmful() && near(bug.place, REACH[0]));
        let shot = me.each::<Bolt>().any(|(_, bolt)| near(bolt.place, REACH[1]));
        let lying =
            me.each::<Bug>().find(|(_, bug)| matches!(bug.doing, Doing::Stunned(_)) && near(bug.place, REACH[2]));
        if let Some((id, kind)) = lying.map(|(sprite, bug)| (sprite.id(), bug.kind)) {
            let chain = if me.now() <= self.chain.1 { self.chain.0 + 1 } else { 1 };
            self.chain = (chain, me.now() + CHAIN);
            me.despawn(id);
            effects::sparks(me, vec2(0.0, -14.0), GOLD, 10);
            effects::sound(me, "collect", Some(self.player), 0);
            if chain > 1 {
                effects::rung(me, "chain", self.player, chain - 2);
            }
            self.earn(me, Popup { chain, ..Popup::points(score::collection(kind, chain)) });
        }
        if (stung || shot) && !self.is_elusive(me.now()) {
            self.hurt(me);
        }
    }

    fn hurt(&mut self, me: &mut Me) {
        (self.lives, self.mode, self.goal, self.chain) =
            (self.lives - 1, Mode::Hurt(me.now() + Ticks(75)), None, default());
        self.targets.clear();
        effects::sparks(me, vec2(0.0, -24.0), effects::color(self.player), 18);
        effects::sound(me, "hurt", Some(self.player), 0);
        let fall = Motion { velocity: vec2(1.5, -9.0), acceleration: vec2(0.0, 0.45), spin: 0.12, ..default() };
        let look = format!("{}/hurt", effects::costume(self.player));
        me.spawn(&look).on("effects").moving_with(fall).sequence([Step::Wait(Ticks(90)), Step::Despawn]);
        me.camera().shake(8.0, Ticks(20));
        me.hit_stop(Ticks(10));
        me.request(Request::Rumble { player: self.player, strength: 0.9, time: Ticks(20) });
    }

    fn pose(&self, me: &mut Me, stage: Stage) {
        let (who, way, now) = (effects::costume(self.player), self.walker.way, me.now());
        let mut lift = 0.0;
        match self.mode {
            Mode::Dashing(flight) => {
                self.figure.face(me, who, "dash", way);
                lift = flight.lift();
            }
            Mode::Still if stage.cleared.is_some() => {
                self.figure.show(me, &format!("{who}/cheer"));
                lift = now.wave(Ticks(36)).abs() * 14.0;
            }
            // They stand for no time at all between two steps.
            Mode::Still if self.goal.is_none() && !self.keys.steering => self.figure.face(me, who, "idle", way),
            _ => self.figure.face(me, who, "walk", way),
        }
        self.figure.stand(me, self.place, lift, 0.0);
        (me.visible, me.flicker) = (self.is_present(), now < self.safe_until);
    }
}

/// How long a dash of so many cells takes.
pub(crate) fn dash_time(leap: IVec2) -> Ticks {
    Ticks(7 + leap.abs().max_element() as u32 * 3 / 2)
}

impl SpriteBehavior for Hero {
    fn begin(&mut self, me: &mut Me) {
        let stage = Stage::of(me.world());
        self.pose(me, stage);
    }

    fn tick(&mut self, me: &mut Me) {
        let stage = Stage::of(me.world());
        let (board, mut keys) = (stage.board(me.world()), self.keys);
        let (steering, orders) =
            if stage.has_arrived(me.now()) { keys.read(me.world(), &board, self) } else { default() };
        self.keys = keys;
        orders.into_iter().for_each(|order| self.obey(me, &board, order));
        self.travel(me, &board, steering);
        self.place = match self.mode {
            Mode::Dashing(flight) => flight.place(&board),
            _ => self.walker.place(&board),
        };

        self.targets.retain(|&id| me.get::<Bug>(id).is_some_and(Bug::is_awake));
        self.throwing &= !self.targets.is_empty();
        if matches!(self.mode, Mode::Still | Mode::Walking) {
            if self.throwing && me.sprite(self.comet).is_none() {
                (self.comet, self.throwing) = (comet::throw(me, self.player, std::mem::take(&mut self.targets)), false);
            }
            self.meet(me);
        }
        self.pose(me, stage);
    }

    fn message(&mut self, me: &mut Me, message: &Message) {
        if let Some(&order) = message.get() {
            let board = Stage::of(me.world()).board(me.world());
            self.obey(me, &board, order);
        } else if let Some(&comet::Struck(combo @ 2..)) = message.get().filter(|_| !self.is_out()) {
            effects::rung(me, "combo", self.player, combo - 2);
            self.earn(me, Popup { combo, ..Popup::points(score::combo(combo)) });
        }
    }
}
