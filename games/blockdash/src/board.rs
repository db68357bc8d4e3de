//! A floor at one moment: where its blocks are, which are joined, and what can be dashed to.

use std::sync::Arc;

use dacapo::prelude::*;

use crate::floor::{self, Floor, Jump, Mover, SIZE};

/// The four ways to go, clockwise.
pub const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// How long a mover rests at each end, and how long it takes over a cell.
const REST: u32 = 90;
const CRAWL: u32 = 40;

/// A floor at one moment. Blocks are named by their homes, and places are on the grid.
#[derive(Clone)]
pub struct Board {
    /// What doesn't change.
    pub floor: Arc<Floor>,
    /// Ticks since the movers started.
    pub time: u32,
    /// As a bat has it, with a block in every cell.
    flying: bool,
}

impl Mover {
    fn travel(&self) -> u32 {
        self.by().abs().max_element() as u32 * CRAWL
    }

    /// How long it takes to go there and back.
    pub fn period(&self) -> u32 {
        2 * (REST + self.travel())
    }

    /// How many ticks' worth of its way it has gone.
    fn gone(&self, time: u32) -> u32 {
        let (time, leg) = (time % self.period(), REST + self.travel());
        if time < leg { time.saturating_sub(REST) } else { self.travel() - (time - leg).saturating_sub(REST) }
    }

    pub(crate) fn is_moving(&self, time: u32) -> bool {
        !self.gone(time).is_multiple_of(self.travel())
    }

    /// How far from home the nearest whole position is.
    fn cells_gone(&self, time: u32) -> IVec2 {
        self.by().signum() * ((self.gone(time) + CRAWL / 2) / CRAWL) as i32
    }
}

impl Board {
    /// A floor so many ticks after its start.
    pub fn new(floor: Arc<Floor>, time: u32) -> Self {
        Self { floor, time, flying: false }
    }

    /// The air over it.
    pub(crate) fn air(&self) -> Self {
        Self { flying: true, ..self.clone() }
    }

    fn mover(&self, block: IVec2) -> Option<&Mover> {
        self.floor.movers.get(self.floor.block(block).filter(|_| !self.flying)?.mover?)
    }

    /// Where the middle of a block is.
    pub fn place(&self, block: IVec2) -> Vec2 {
        let shift = |mover: &Mover| mover.by().signum().as_vec2() * mover.gone(self.time) as f32 / CRAWL as f32;
        block.as_vec2() + self.mover(block).map_or(Vec2::ZERO, shift)
    }

    /// The cell that a block is in, or mostly in.
    pub fn cell(&self, block: IVec2) -> IVec2 {
        block + self.mover(block).map_or(IVec2::ZERO, |mover| mover.cells_gone(self.time))
    }

    /// The block in a cell.
    pub fn at(&self, cell: IVec2) -> Option<IVec2> {
        if self.flying {
            return floor::index(cell).map(|_| cell);
        }
        let is_part = |home, mover| self.floor.block(home).is_some_and(|block| block.mover == mover);
        let mut moved =
            self.floor.movers.iter().enumerate().map(|(number, mover)| (cell - mover.cells_gone(self.time), number));
        if is_part(cell, None) {
            Some(cell)
        } else {
            moved.find(|&(home, number)| is_part(home, Some(number))).map(|(home, _)| home)
        }
    }

    /// The block whose middle is nearest to a place.
    pub fn nearest(&self, place: Vec2) -> IVec2 {
        let distances = self.floor.blocks().map(|block| (self.place(block).distance_squared(place), block));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.floor.starts[0], |(_, block)| block)
    }

    /// Whether two blocks are at rest beside each other. A mover that is under way is joined only to itself.
    fn keep_step(&self, a: IVec2, b: IVec2) -> bool {
        let body = |block| self.mover(block).filter(|mover| mover.is_moving(self.time)).map(std::ptr::from_ref);
        body(a) == body(b)
    }

    /// The block that can be stepped to.
    pub fn neighbour(&self, block: IVec2, way: IVec2) -> Option<IVec2> {
        self.at(self.cell(block) + way).filter(|&next| self.keep_step(block, next))
    }

    /// The first step of a shortest walk, which is no step if the two are one. There is none to another platform.
    pub fn step_toward(&self, from: IVec2, to: IVec2) -> Option<IVec2> {
        let open = |cell| self.at(cell).is_some_and(|block| self.keep_step(from, block));
        let way = Paths::new(SIZE, open).find(self.cell(from), self.cell(to))?;
        Some(way.first().map_or(IVec2::ZERO, |&next| next - self.cell(from)))
    }

    /// Whether two blocks are of one platform.
    pub fn joined(&self, a: IVec2, b: IVec2) -> bool {
        self.step_toward(a, b).is_some()
    }

    /// The jump blocks that can be dashed to, way by way, nearest first.
    pub fn dashes(&self, from: IVec2) -> impl Iterator<Item = IVec2> {
        let (start, jump) = (self.cell(from), |block| self.floor.block(block).and_then(|block| block.jump));
        let lines = WAYS.into_iter().flat_map(move |way| {
            (1..).map(move |far| start + way * far).take_while(|&cell| floor::index(cell).is_some())
        });
        lines.filter_map(|cell| self.at(cell)).filter(move |&to| {
            matches!((jump(from), jump(to)), (_, Some(Jump::Green)) | (Some(Jump::Blue), Some(Jump::Blue)))
        })
    }
}

/// Someone who goes from the middle of one block to the middle of the next.
#[data]
#[derive(Copy)]
pub struct Walker {
    /// The block that they are on.
    pub block: IVec2,
    /// The way that they face.
    pub way: IVec2,
    /// How far past its middle they are, from -0.5 to 0.5.
    pub along: f32,
}

impl Walker {
    /// Someone in the middle of a block.
    pub fn on(block: IVec2, way: IVec2) -> Self {
        Self { block, way, along: 0.0 }
    }

    /// Where they are.
    pub fn place(&self, board: &Board) -> Vec2 {
        board.place(self.block) + self.way.as_vec2() * self.along
    }

    /// Walks on, and turns round at an edge with nothing beyond it. Returns whether they have come to a block's middle.
    pub fn advance(&mut self, board: &Board, step: f32) -> bool {
        let approaching = self.along < 0.0;
        self.along += step;
        if self.along >= 0.5 {
            self.along -= 1.0;
            match board.neighbour(self.block, self.way) {
                Some(next) => self.block = next,
                None => self.way = -self.way,
            }
        }
        let arrived = approaching && self.along >= 0.0;
        self.along = if arrived { 0.0 } else { self.along };
        arrived
    }
}

/// Someone in the air, on their way to a block that may be moving.
#[data]
#[derive(Copy)]
pub struct Flight {
    from: Vec2,
    /// Where they will land.
    pub to: IVec2,
    flown: u32,
    length: u32,
    /// How high they go, in the world's units.
    height: f32,
}

impl Flight {
    pub(crate) fn new(from: Vec2, to: IVec2, length: Ticks, height: f32) -> Self {
        Self { from, to, flown: 0, length: length.0, height }
    }

    /// Returns whether they have landed.
    pub(crate) fn advance(&mut self) -> bool {
        self.flown += 1;
        self.flown >= self.length
    }

    pub(crate) fn done(&self) -> f32 {
        self.flown as f32 / self.length as f32
    }

    pub(crate) fn place(&self, board: &Board) -> Vec2 {
        self.from.lerp(board.place(self.to), self.done())
    }

    pub(crate) fn lift(&self) -> f32 {
        4.0 * self.height * self.done() * (1.0 - self.done())
    }
}
