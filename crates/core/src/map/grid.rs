//! Where the cells of a map lie.

use glam::{IVec2, Vec2, ivec2, vec2};
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

use crate::Rect;

/// The size and arrangement of a tile layer's cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The width and height of the box around a cell.
    pub cell: Vec2,
    /// How the cells are arranged.
    pub layout: Layout,
    /// Whether columns, and rows, are drawn from the last to the first. That matters when tiles overlap.
    pub backward: [bool; 2],
}

/// How cells are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Layout {
    /// Rows and columns.
    Square,
    /// Rows that each shift by `skew.x`, and columns that each shift by `skew.y`.
    Oblique {
        /// The shifts.
        skew: Vec2,
    },
    /// Diamonds, with x running down to the right and y down to the left.
    Isometric {
        /// The x of cell (0, 0)'s box.
        left: f32,
    },
    /// Hexagons, or diamonds if `side` is 0, with every other row or column shifted by half a cell.
    Staggered {
        /// Columns are shifted, rather than rows.
        columns: bool,
        /// The even ones are shifted, rather than the odd.
        even: bool,
        /// The length of the hexagon's upright or level sides.
        side: f32,
    },
}

impl Grid {
    /// Rows and columns of cells of this size.
    pub fn square(cell: impl Into<Vec2>) -> Self {
        Self { cell: cell.into(), layout: Layout::Square, backward: [false; 2] }
    }

    /// The steps from one cell's box to the next in x and in y, and the box of cell (0, 0), leaving staggering aside.
    fn basis(&self) -> [Vec2; 3] {
        let Vec2 { x: width, y: height } = self.cell;
        match self.layout {
            Layout::Square => [vec2(width, 0.0), vec2(0.0, height), Vec2::ZERO],
            Layout::Oblique { skew } => [vec2(width, skew.y), vec2(skew.x, height), Vec2::ZERO],
            Layout::Isometric { left } => [vec2(width, height) / 2.0, vec2(-width, height) / 2.0, vec2(left, 0.0)],
            Layout::Staggered { columns: true, side, .. } => {
                [vec2((width + side) / 2.0, 0.0), vec2(0.0, height), Vec2::ZERO]
            }
            Layout::Staggered { side, .. } => [vec2(width, 0.0), vec2(0.0, (height + side) / 2.0), Vec2::ZERO],
        }
    }

    /// Whether a cell is in a shifted row or column.
    pub(crate) fn is_shifted(&self, cell: IVec2) -> bool {
        matches!(self.layout, Layout::Staggered { columns, even, .. } if ((if columns { cell.x } else { cell.y }) & 1 == 0) == even)
    }

    /// The box around a cell, relative to its layer.
    #[inline]
    pub fn rect(&self, cell: impl Into<IVec2>) -> Rect {
        let (cell, [across, down, origin]) = (cell.into(), self.basis());
        let mut min = origin + across * cell.x as f32 + down * cell.y as f32;
        if self.is_shifted(cell) {
            min += self.cell
                * if matches!(self.layout, Layout::Staggered { columns: true, .. }) {
                    vec2(0.0, 0.5)
                } else {
                    vec2(0.5, 0.0)
                };
        }
        Rect { min, max: min + self.cell }
    }

    /// The cell that holds a point of its layer.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        let point = point.into();
        let (first, last) = self.cells_meeting(Rect { min: point, max: point });
        // Staggered cells interlock, so the one whose outline the point is deepest inside wins.
        let depth = |cell: IVec2| {
            let (outline, point) = (self.outline(), point - self.rect(cell).min);
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            edges
                .filter(|(from, to)| from != to)
                .map(|(from, to)| (*to - *from).normalize().perp_dot(point - *from))
                .fold(f32::MAX, f32::min)
        };
        let cells = (first.y..=last.y).take(4).flat_map(|y| (first.x..=last.x).take(4).map(move |x| ivec2(x, y)));
        cells.max_by(|a, b| (depth(*a) + 0.0).total_cmp(&(depth(*b) + 0.0))).unwrap_or(first)
    }

    /// The least and greatest cell whose box may meet `area`.
    pub(crate) fn cells_meeting(&self, area: Rect) -> (IVec2, IVec2) {
        let [across, down, origin] = self.basis();
        let slack = if matches!(self.layout, Layout::Staggered { .. }) { 1.5 } else { 1.0 };
        let corners = Rect { min: area.min - self.cell * slack - origin, max: area.max - origin }.corners();
        let cells = Rect::enclosing(
            corners.map(|corner| vec2(corner.perp_dot(down), across.perp_dot(corner)) / across.perp_dot(down)),
        );
        (cells.min.ceil().as_ivec2(), cells.max.floor().as_ivec2())
    }

    /// A cell's corners, clockwise, relative to the top left of its box.
    pub(crate) fn outline(&self) -> SmallVec<[Vec2; 6]> {
        let Vec2 { x: width, y: height } = self.cell;
        let pointed = |width: f32, height: f32, side: f32| {
            let (upper, lower) = ((height - side) / 2.0, (height + side) / 2.0);
            [
                vec2(width / 2.0, 0.0),
                vec2(width, upper),
                vec2(width, lower),
                vec2(width / 2.0, height),
                vec2(0.0, lower),
                vec2(0.0, upper),
            ]
        };
        match self.layout {
            Layout::Square | Layout::Oblique { .. } => {
                smallvec![Vec2::ZERO, vec2(width, 0.0), self.cell, vec2(0.0, height)]
            }
            Layout::Isometric { .. } => pointed(width, height, 0.0).into(),
            Layout::Staggered { columns: false, side, .. } => pointed(width, height, side).into(),
            Layout::Staggered { side, .. } => {
                pointed(height, width, side).into_iter().rev().map(|corner| vec2(corner.y, corner.x)).collect()
            }
        }
    }
}
