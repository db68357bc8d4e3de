//! A floor, as its file in `assets/floors` has it. The game's README describes the format.

use dacapo::prelude::*;
use serde::Deserialize;

use crate::bug::Kind;

/// The field's columns and rows.
pub const SIZE: IVec2 = ivec2(9, 14);

/// A floor that has been checked.
#[derive(Deserialize)]
#[serde(try_from = "File")]
pub struct Floor {
    /// What it is called.
    pub name: String,
    /// How it is got around.
    pub layout: Layout,
    /// Its song in `assets/music`.
    pub tune: String,
    /// What it teaches.
    pub hint: Option<String>,
    /// Multiplies the bugs' speed.
    pub pace: f32,
    /// How long a bug stays stunned.
    pub stun: Ticks,
    /// How many blocks away a stunned bug can land.
    pub throw: u8,
    /// Its moving platforms.
    pub movers: Vec<Mover>,
    /// Where each player starts.
    pub starts: [IVec2; 2],
    /// Where each bug starts.
    pub bugs: Vec<(Kind, IVec2)>,
    cells: Vec<Option<Block>>,
}

/// The shape of the way around a floor.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Free movement. It is symmetrical, and the players start opposite each other.
    Open,
    /// Set circuits. It is symmetrical too.
    Loop,
    /// A beginning and an end. The players start together.
    Linear,
}

/// A block. It is known by its home: the cell that it is in when the floor starts.
#[derive(Clone, Copy)]
pub struct Block {
    /// Whether it can be dashed to.
    pub jump: Option<Jump>,
    /// Which of the movers it is part of.
    pub mover: Option<usize>,
}

/// The two kinds of jump block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jump {
    /// It can be dashed to from any block in line with it.
    Green,
    /// It can be dashed to only from another blue block.
    Blue,
}

/// The blocks in a rectangle, which shuttle to and fro.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mover {
    /// The column and row of the rectangle's first corner, from 1.
    at: [u8; 2],
    size: [u8; 2],
    by: [i8; 2],
}

impl Mover {
    /// How far it goes.
    pub fn by(&self) -> IVec2 {
        self.by.map(i32::from).into()
    }

    fn holds(&self, cell: IVec2) -> bool {
        let within = cell + 1 - IVec2::from(self.at.map(i32::from));
        (within.cmpge(IVec2::ZERO) & within.cmplt(self.size.map(i32::from).into())).all()
    }
}

/// Every cell of the field, row by row.
pub fn cells() -> impl Iterator<Item = IVec2> + Clone {
    (0..SIZE.y).flat_map(|y| (0..SIZE.x).map(move |x| ivec2(x, y)))
}

/// A cell's place among [`cells`], if it is in the field.
pub(crate) fn index(cell: IVec2) -> Option<usize> {
    let IVec2 { x, y } = cell;
    ((0..SIZE.x).contains(&x) && (0..SIZE.y).contains(&y)).then(|| (y * SIZE.x + x) as usize)
}

impl Floor {
    /// The block whose home this is.
    pub fn block(&self, home: IVec2) -> Option<Block> {
        self.cells[index(home)?]
    }

    /// The home of every block.
    pub fn blocks(&self) -> impl Iterator<Item = IVec2> + Clone {
        cells().filter(|&home| self.block(home).is_some())
    }

    fn attach_movers(&mut self) -> Result<(), String> {
        let mut swept = vec![None; self.cells.len()];
        for (number, mover) in self.movers.clone().into_iter().enumerate() {
            let (name, by) = (format!("mover {}", number + 1), mover.by());
            let own: Vec<_> = self.blocks().filter(|&home| mover.holds(home)).collect();
            if own.is_empty() || (by.x == 0) == (by.y == 0) {
                return Err(format!(
                    "{name} needs some blocks in its rectangle, and a `by` along one axis, such as [3, 0]"
                ));
            }
            for cell in
                own.iter().flat_map(|&home| (0..=by.abs().max_element()).map(move |step| home + by.signum() * step))
            {
                let at = index(cell).ok_or(format!("{name} leaves the field"))?;
                if swept[at].replace(number).is_some_and(|other| other != number)
                    || (self.cells[at].is_some() && !own.contains(&cell))
                {
                    return Err(format!("{name} runs into something at {}", place(cell)));
                }
            }
            own.into_iter()
                .filter_map(index)
                .for_each(|at| self.cells[at].iter_mut().for_each(|block| block.mover = Some(number)));
        }
        Ok(())
    }

    fn check_starts(&self) -> Result<(), String> {
        let [first, second] = self.starts;
        let mirrors = [[true, true], [true, false], [false, true]].map(|[x, y]| {
            move |cell: IVec2| {
                ivec2(if x { SIZE.x - 1 - cell.x } else { cell.x }, if y { SIZE.y - 1 - cell.y } else { cell.y })
            }
        });
        let opposite = mirrors
            .iter()
            .any(|mirror| mirror(first) == second && self.blocks().all(|home| self.block(mirror(home)).is_some()));
        match self.layout {
            _ if self.starts.iter().any(|&start| self.block(start).is_some_and(|block| block.mover.is_some())) => {
                Err("a player can't start on a moving block".into())
            }
            Layout::Linear if (first - second).abs().element_sum() > 2 => {
                Err("on a linear floor, 1 and 2 start within two blocks of each other".into())
            }
            Layout::Open | Layout::Loop if !opposite => {
                Err("an open or looped floor is symmetrical, by a half turn or a mirror, and 2 starts opposite 1"
                    .into())
            }
            _ => Ok(()),
        }
    }
}

fn place(cell: IVec2) -> String {
    format!("row {}, column {}", cell.y + 1, cell.x + 1)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    layout: Layout,
    tune: String,
    hint: Option<String>,
    pace: f32,
    stun: f32,
    throw: u8,
    map: Map,
    #[serde(default)]
    mover: Vec<Mover>,
}

impl TryFrom<File> for Floor {
    type Error = String;

    fn try_from(File { name, layout, tune, hint, pace, stun, throw, map, mover }: File) -> Result<Self, String> {
        if !(0.1..=5.0).contains(&pace) || !(1.0..=60.0).contains(&stun) {
            return Err("`pace` is from 0.1 to 5, and `stun` from 1 to 60 seconds".into());
        }
        let Map { cells, starts, bugs } = map;
        let mut floor = Self {
            name,
            layout,
            tune,
            hint,
            pace,
            stun: Ticks::seconds(stun),
            throw,
            movers: mover,
            starts,
            bugs,
            cells,
        };
        floor.attach_movers().and_then(|()| floor.check_starts()).map(|()| floor)
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Map {
    cells: Vec<Option<Block>>,
    starts: [IVec2; 2],
    bugs: Vec<(Kind, IVec2)>,
}

impl TryFrom<String> for Map {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let rows: Vec<Vec<_>> =
            text.lines().map(|row| row.split_whitespace().collect()).filter(|row: &Vec<_>| !row.is_empty()).collect();
        if let Some(row) = rows.iter().position(|row| row.len() != SIZE.x as usize) {
            return Err(format!("the map's row {} has {} cells, and needs {}", row + 1, rows[row].len(), SIZE.x));
        }
        if rows.len() != SIZE.y as usize {
            return Err(format!("the map has {} rows, and needs {}", rows.len(), SIZE.y));
        }
        let (mut blocks, mut starts, mut bugs) = (Vec::new(), [Vec::new(), Vec::new()], Vec::new());
        for (cell, word) in cells().zip(rows.concat()) {
            let wrong = || {
                format!(
                    "the map's {} is {word:?}; a cell is . # G or B, and then perhaps 1, 2, b, s, n or v (only v over a gap)",
                    place(cell)
                )
            };
            let (block, occupant) = word.split_at_checked(1).ok_or_else(wrong)?;
            let jump = [("#", None), ("G", Some(Jump::Green)), ("B", Some(Jump::Blue))]
                .into_iter()
                .find(|(mark, _)| *mark == block);
            blocks.push(jump.map(|(_, jump)| Block { jump, mover: None }));
            match (occupant, jump) {
                (_, None) if block != "." => return Err(wrong()),
                ("", _) => {}
                ("v", _) => bugs.push((Kind::Bat, cell)),
                ("b", Some(_)) => bugs.push((Kind::Beetle, cell)),
                ("s", Some(_)) => bugs.push((Kind::Spider, cell)),
                ("n", Some(_)) => bugs.push((Kind::Snout, cell)),
                ("1" | "2", Some(_)) => starts[usize::from(occupant == "2")].push(cell),
                _ => return Err(wrong()),
            }
        }
        match (&starts[0][..], &starts[1][..]) {
            (&[first], &[second]) if !bugs.is_empty() => Ok(Self { cells: blocks, starts: [first, second], bugs }),
            _ => Err("the map needs one 1, one 2, and at least one bug".into()),
        }
    }
}
