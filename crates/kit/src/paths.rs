//! Finding the way across a grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use dacapo_core::prelude::*;
use pathfinding::prelude::astar;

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
        let steps = |&cell: &IVec2| {
            neighbours(cell, self.diagonal, |cell| self.cost_of(cell))
                .map(move |(way, cost)| (cell + WAYS[way], cost * STEPS[way / 4]))
        };
        astar(&from, steps, least, |cell| *cell == to).map(|(way, _)| way[1..].into())
    }

    /// The way from every cell to the nearest of some goals, for a crowd to share.
    pub fn field(&self, goals: impl IntoIterator<Item: Into<IVec2>>) -> Field {
        let cells = (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| ivec2(x, y)));
        let costs: Vec<u32> = cells.map(|cell| (self.cost)(cell).map_or(0, |cost| cost.max(1))).collect();
        Field::spread(self.size, &costs, &goals.into_iter().map(Into::into).collect::<Vec<_>>(), self.diagonal)
    }

    fn cost_of(&self, cell: IVec2) -> Option<u64> {
        index(self.size, cell).and_then(|_| (self.cost)(cell)).map(|cost| cost.max(1).into())
    }
}

/// The steps that can be taken from a cell, each as its place in `WAYS` and what `open` says of the cell that it leads to.
#[inline]
fn neighbours<T: Copy>(
    cell: IVec2,
    diagonal: bool,
    open: impl Fn(IVec2) -> Option<T>,
) -> impl Iterator<Item = (usize, T)> {
    let straight = [0, 1, 2, 3].map(|way| open(cell + WAYS[way]));
    (0..if diagonal { 8 } else { 4 }).filter_map(move |way| {
        let found = match way {
            0..4 => straight[way],
            _ => straight[way - 4].and(straight[(way - 3) % 4]).and_then(|_| open(cell + WAYS[way])),
        };
        Some((way, found?))
    })
}

#[inline]
fn index(size: IVec2, cell: IVec2) -> Option<usize> {
    (cell.cmpge(IVec2::ZERO) & cell.cmplt(size)).all().then(|| cell.y as usize * size.x as usize + cell.x as usize)
}

/// The way from every cell of a grid to its nearest goal, from [`Paths::field`].
#[data(name = "kit.Field")]
pub struct Field {
    size: IVec2,
    /// Each cell's way onward, as its place in `WAYS` or else `GOAL` or `NO_WAY`, and its distance. Snapshots share them.
    cells: Arc<[(u8, f32)]>,
}

const GOAL: u8 = 8;
const NO_WAY: u8 = 9;

impl Field {
    /// Dijkstra's search, backward from the goals. A cost of 0 is a blocked cell. A general search would hash every cell.
    fn spread(size: IVec2, costs: &[u32], goals: &[IVec2], diagonal: bool) -> Self {
        let open = |cell| index(size, cell).filter(|&at| costs[at] > 0);
        let mut best = vec![(NO_WAY, u64::MAX); costs.len()];
        let mut frontier = BinaryHeap::new();
        for (at, goal) in goals.iter().filter_map(|&goal| Some((open(goal)?, goal))) {
            best[at] = (GOAL, 0);
            frontier.push(Reverse((0, goal.y, goal.x)));
        }
        while let Some(Reverse((distance, y, x))) = frontier.pop() {
            let (cell, at) = (ivec2(x, y), y as usize * size.x as usize + x as usize);
            if distance > best[at].1 {
                continue;
            }
            for (way, before) in neighbours(cell, diagonal, open) {
                let distance = distance.saturating_add(u64::from(costs[at]) * STEPS[way / 4]);
                if distance < best[before].1 {
                    best[before] = (way as u8 ^ 2, distance);
                    frontier.push(Reverse((distance, y + WAYS[way].y, x + WAYS[way].x)));
                }
            }
        }
        Self { size, cells: best.into_iter().map(|(way, distance)| (way, distance as f32 / STEPS[0] as f32)).collect() }
    }

    /// The cell to step to from this one, if there is a way. From a goal, it is that goal.
    pub fn next(&self, from: impl Into<IVec2>) -> Option<IVec2> {
        self.get(from.into()).map(|(next, _)| next)
    }

    /// What the way from this cell costs, if there is one. A straight step into a cell of cost 1 is 1.
    pub fn distance(&self, from: impl Into<IVec2>) -> Option<f32> {
        self.get(from.into()).map(|(_, distance)| distance)
    }

    #[inline]
    fn get(&self, cell: IVec2) -> Option<(IVec2, f32)> {
        let (way, distance) = *self.cells.get(index(self.size, cell)?).filter(|(way, _)| *way < NO_WAY)?;
        Some((cell + WAYS.get(usize::from(way)).unwrap_or(&IVec2::ZERO), distance))
    }
}
