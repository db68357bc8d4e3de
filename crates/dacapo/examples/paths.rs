//! The shortest way across an isometric grid, to wherever the pointer is.

use dacapo::prelude::*;

const SIZE: IVec2 = ivec2(9, 9);
const ISO: Iso = Iso::centered(vec2(320.0, 180.0), SIZE, vec2(64.0, 36.0));

fn main() -> dacapo::Result {
    Game::new("Paths").setup(|world| _ = world.add(Maze)).run()
}

fn is_open(cell: IVec2) -> bool {
    cell.x % 2 == 0 || cell.y == cell.x * 5 % 9
}

#[behavior]
struct Maze;

impl Behavior for Maze {
    fn draw(&self, world: &World, pen: &mut Pen) {
        for cell in (0..81).map(|at| ivec2(at % 9, at / 9)).filter(|&cell| is_open(cell)) {
            pen.polygon(&ISO.corners(cell).map(|corner| corner.lerp(ISO.center_of(cell), 0.08)), Color::BLUE);
        }
        let goal = world.mouse().map_or(SIZE - 1, |mouse| ISO.cell_at(mouse));
        for cell in Paths::new(SIZE, is_open).find([0, 0], goal).unwrap_or_default() {
            pen.circle(ISO.center_of(cell), 6.0, Color::YELLOW);
        }
    }
}
