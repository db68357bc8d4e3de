//! Finding the way across a grid.

use dacapo_core::prelude::*;
use pathfinding::prelude::{astar, dijkstra_reach};

/// A grid to find ways across, with cells from (0, 0). It is made for one search or a few, and borrows what it likes.
///
/// ```
/// # use dacapo_core::prelude::*;
/// # use dacapo_kit::Paths;
/// let way = Paths::new([3, 3], |cell| cell != ivec2(1, 0)).find([0, 0], [2, 0]);
/// assert_eq!(way.unwrap(), [ivec2(0, 1), ivec2(1, 1), ivec2(2, 1), ivec2(2, 0)]);
/// ```
pub struct Paths<F> {
    size: IVec2,
    cost: F,
    diagonal: bool,
}

/// What a straight step costs, and a diagonal one.
const STEPS: [u64; 2] = [70, 99];
const WAYS: [IVec2; 8] =
    [ivec2(1, 0), ivec2(0, 1), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];

impl Paths<()> {
    /// A grid of this size, whose cells are `open` or not.
    pub fn new(size: impl Into<IVec2>, open: impl Fn(IVec2) -> bool) -> Paths<impl Fn(IVec2) -> Option<u32>> {
        Paths::weighted(size, move |cell| open(cell).then_some(1))
    }
}

impl<F: Fn(IVec2) -> Option<u32>> Paths<F> {
    /// A grid whose cells each have a `cost` to enter, from 1 up, or none if they are blocked.
    pub fn weighted(size: impl Into<IVec2>, cost: F) -> Self {
        Self { size: size.into().max(IVec2::ZERO), cost, diagonal: false }
    }

    /// Allows diagonal steps, though not past the corner of a blocked cell.
    pub fn diagonal(self) -> Self {
        Self { diagonal: true, ..self }
    }

    /// A cheapest way, from the first step to the goal. It is the same one on every platform. The start needn't be open.
    pub fn find(&self, from: impl Into<IVec2>, to: impl Into<IVec2>) -> Option<Vec<IVec2>> {
        let (from, to) = (from.into(), to.into());
        index(self.size, from).and(self.cost_of(to))?;
        let least = |cell: &IVec2| {
            let away = (to - *cell).abs();
            let slanted = if self.diagonal { away.min_element() as u64 } else { 0 };
            (away.x as u64 + away.y as u64 - 2 * slanted) * STEPS[0] + slanted * STEPS[1]
        };
        let steps = |&cell: &IVec2| self.neighbours(cell).map(|(next, cost, length)| (next, cost * length));
        astar(&from, steps, least, |cell| *cell == to).map(|(way, _)| way[1..].into())
    }

    /// The way from every cell to the nearest of some goals, for a crowd to share.
    pub fn field(&self, goals: impl IntoIterator<Item: Into<IVec2>>) -> Field {
        let goals: Vec<IVec2> =
            goals.into_iter().map(Into::into).filter(|&goal| self.cost_of(goal).is_some()).collect();
        // The search runs backward, from a start that leads to every goal.
        let steps = |cell: &Option<IVec2>| {
            let own = cell.and_then(|cell| self.cost_of(cell)).unwrap_or(0);
            let back = cell.map(|cell| self.neighbours(cell)).into_iter().flatten();
            let first = goals[..if cell.is_none() { goals.len() } else { 0 }].iter().map(|&goal| (Some(goal), 0));
            first.chain(back.map(move |(before, _, length)| (Some(before), own * length)))
        };
        let mut field = Field { size: self.size, cells: vec![None; self.size.x as usize * self.size.y as usize] };
        for reached in dijkstra_reach(&None, steps) {
            if let Some((cell, at)) = reached.node.and_then(|cell| Some((cell, index(self.size, cell)?))) {
                field.cells[at] =
                    Some((reached.parent.flatten().unwrap_or(cell), reached.total_cost as f32 / STEPS[0] as f32));
            }
        }
        field
    }

    fn cost_of(&self, cell: IVec2) -> Option<u64> {
        index(self.size, cell).and_then(|_| (self.cost)(cell)).map(|cost| cost.max(1).into())
    }

    /// Each open cell that is a step away, with its cost and the step's length.
    fn neighbours(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, u64, u64)> {
        let straight = [0, 1, 2, 3].map(|way| self.cost_of(cell + WAYS[way]));
        (0..if self.diagonal { 8 } else { 4 }).filter_map(move |way| {
            let cost = match way {
                0..4 => straight[way],
                _ => straight[way - 4].and(straight[(way - 3) % 4]).and_then(|_| self.cost_of(cell + WAYS[way])),
            };
            Some((cell + WAYS[way], cost?, STEPS[way / 4]))
        })
    }
}

fn index(size: IVec2, cell: IVec2) -> Option<usize> {
    (cell.cmpge(IVec2::ZERO) & cell.cmplt(size)).all().then(|| cell.y as usize * size.x as usize + cell.x as usize)
}

/// The way from every cell of a grid to its nearest goal, from [`Paths::field`].
#[data(name = "kit.Field")]
pub struct Field {
    size: IVec2,
    cells: Vec<Option<(IVec2, f32)>>,
}

impl Field {
    /// The cell to step to from this one, if there is a way. From a goal, it is that goal.
    pub fn next(&self, from: impl Into<IVec2>) -> Option<IVec2> {
        self.get(from.into()).map(|(next, _)| next)
    }

    /// What the way from this cell costs, if there is one. A straight step into a cell of cost 1 is 1.
    pub fn distance(&self, from: impl Into<IVec2>) -> Option<f32> {
        self.get(from.into()).map(|(_, distance)| distance)
    }

    fn get(&self, cell: IVec2) -> Option<(IVec2, f32)> {
        *self.cells.get(index(self.size, cell)?)?
    }
}
