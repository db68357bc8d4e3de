//! A battlefield's terrain, and the way across it.

use dacapo::prelude::*;

use crate::army::CAMP;

/// Its columns and rows.
pub const SIZE: IVec2 = ivec2(24, 12);
pub(crate) const CELL: f32 = 40.0;
/// Where it is on the screen.
pub(crate) const AREA: Rect = Rect { min: vec2(0.0, 56.0), max: vec2(960.0, 536.0) };

/// What a cell is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Terrain {
    Grass,
    Road,
    Mud,
    Water,
    Woods,
    Rock,
}

impl Terrain {
    /// What it multiplies a tank's speed by, if the tank can enter it.
    pub(crate) fn pace(self, hovers: bool) -> Option<f32> {
        match self {
            Self::Rock => None,
            Self::Woods => Some(0.7),
            _ if hovers => Some(1.0),
            Self::Grass => Some(1.0),
            Self::Road => Some(1.3),
            Self::Mud => Some(0.45),
            Self::Water => None,
        }
    }
}

/// A file in `fields/`: the left half, which the right mirrors.
#[derive(serde::Deserialize)]
#[serde(try_from = "Drawing")]
pub struct Ground(Vec<Terrain>);

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Drawing {
    rows: Vec<String>,
}

impl TryFrom<Drawing> for Ground {
    type Error = String;

    fn try_from(Drawing { rows }: Drawing) -> Result<Self, String> {
        let (half, mut cells) = (SIZE.x as usize / 2, Vec::new());
        if rows.len() != SIZE.y as usize || rows.iter().any(|row| row.chars().count() != half) {
            return Err(format!("a field is {} rows of {half} letters", SIZE.y));
        }
        for (row, (column, letter)) in
            (1..).zip(&rows).flat_map(|(row, text)| (0..).zip(text.chars()).map(move |cell| (row, cell)))
        {
            let terrain = match letter {
                '.' => Terrain::Grass,
                '=' => Terrain::Road,
                ',' => Terrain::Mud,
                '~' => Terrain::Water,
                'T' => Terrain::Woods,
                '#' => Terrain::Rock,
                _ => return Err(format!("row {row} has {letter:?}, which is none of . = , ~ T #")),
            };
            if column < CAMP.x && terrain.pace(false).is_none() {
                return Err(format!("row {row} blocks one of the first {} columns, where tanks start", CAMP.x));
            }
            cells.push(terrain);
        }
        Ok(Self(cells))
    }
}

/// The cell that a place is in.
pub fn cell_at(place: Vec2) -> IVec2 {
    ((place - AREA.min) / CELL).floor().as_ivec2()
}

/// The middle of a cell.
pub fn middle(cell: IVec2) -> Vec2 {
    AREA.min + (cell.as_vec2() + 0.5) * CELL
}

/// A cell as the army on `side` counts it from its own edge, or the other way about.
pub fn from_side(side: usize, cell: IVec2) -> IVec2 {
    if side == 0 { cell } else { ivec2(SIZE.x - 1 - cell.x, cell.y) }
}

pub(crate) fn cells() -> impl Iterator<Item = IVec2> {
    (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| ivec2(x, y)))
}

impl Ground {
    /// Past the edge, it is as at the edge.
    pub(crate) fn at(&self, cell: IVec2) -> Terrain {
        let cell = cell.clamp(IVec2::ZERO, SIZE - 1);
        self.0[(cell.y * SIZE.x / 2 + cell.x.min(SIZE.x - 1 - cell.x)) as usize]
    }

    /// Whether a tank fits here.
    pub(crate) fn has_room(&self, place: Vec2, hovers: bool) -> bool {
        let corners = [vec2(-9.0, -9.0), vec2(9.0, -9.0), vec2(-9.0, 9.0), vec2(9.0, 9.0)];
        AREA.grown(-14.0).contains(place)
            && corners.iter().all(|corner| self.at(cell_at(place + *corner)).pace(hovers).is_some())
    }

    /// The next cell on the quickest way. It is sought as `side` sees the field, so that neither side is favoured.
    pub(crate) fn step(&self, side: usize, from: Vec2, to: Vec2, hovers: bool) -> Option<IVec2> {
        let [from, to] = [from, to].map(|place| from_side(side, cell_at(place)));
        // Roads count as grass, or all would queue for them. A target that is afloat can be made for, as far as the shore.
        let cost =
            |cell| self.at(cell).pace(hovers).map(|pace| (4.0 / pace.min(1.0)) as u32).or((cell == to).then_some(1));
        let way = Paths::weighted(SIZE, cost).diagonal().find(from, to)?;
        way.first().map(|&cell| from_side(side, cell))
    }
}
