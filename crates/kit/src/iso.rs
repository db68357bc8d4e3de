//! Between an isometric grid and the world.

use dacapo_core::prelude::*;

/// A grid of diamonds, whose x runs down to the right and y down to the left. Whole numbers are the middles of cells.
///
/// To draw what stands on it in order, put the sprites' pivots at their feet, on a layer with `sort_by_y`.
#[data(name = "kit.Iso")]
#[derive(Copy, PartialEq)]
pub struct Iso {
    /// Where the middle of cell (0, 0) is in the world.
    pub origin: Vec2,
    /// The width and height of a diamond.
    pub cell: Vec2,
}

impl Iso {
    /// A grid of so many cells whose middle is at `center`.
    pub const fn centered(center: Vec2, cells: IVec2, cell: Vec2) -> Self {
        let (x, y) = ((cells.x - 1) as f32, (cells.y - 1) as f32);
        Self { origin: vec2(center.x - (x - y) * cell.x / 4.0, center.y - (x + y) * cell.y / 4.0), cell }
    }

    /// Where a place on the grid is in the world.
    pub fn to_world(&self, on_grid: Vec2) -> Vec2 {
        self.origin + self.step(on_grid)
    }

    /// Where a place in the world is on the grid.
    pub fn to_grid(&self, in_world: Vec2) -> Vec2 {
        let Vec2 { x, y } = (in_world - self.origin) / self.cell;
        vec2(y + x, y - x)
    }

    /// The middle of a cell, in the world.
    pub fn center_of(&self, cell: impl Into<IVec2>) -> Vec2 {
        self.to_world(cell.into().as_vec2())
    }

    /// The cell under a place in the world.
    pub fn cell_at(&self, in_world: Vec2) -> IVec2 {
        (self.to_grid(in_world) + 0.5).floor().as_ivec2()
    }

    /// How far in the world a move on the grid goes.
    pub fn step(&self, on_grid: Vec2) -> Vec2 {
        vec2(on_grid.x - on_grid.y, on_grid.x + on_grid.y) * self.cell / 2.0
    }

    /// A cell's corners in the world, clockwise from the top.
    pub fn corners(&self, cell: impl Into<IVec2>) -> [Vec2; 4] {
        let center = self.center_of(cell);
        [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| center + way * self.cell / 2.0)
    }

    /// The step on the grid that a stick or the arrows ask for, if they are pushed.
    ///
    /// A slanted push goes the way that it points. A straight one turns clockwise, so up is up and to the right.
    pub fn steer(push: Vec2) -> Option<IVec2> {
        // Turned by 15 degrees, so that a stick held about straight has one meaning.
        let Vec2 { x, y } = vec2(0.966, 0.259).rotate(push);
        (push.length() > 0.4).then_some(match (x > 0.0, y > 0.0) {
            (true, true) => IVec2::X,
            (false, true) => IVec2::Y,
            (false, false) => IVec2::NEG_X,
            (true, false) => IVec2::NEG_Y,
        })
    }
}
