//! A layer of tiles, in chunks that snapshots share until one is changed.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use compact_str::CompactString;
use glam::{IVec2, ivec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Grid;
use crate::facts::AssetId;

/// One tile of a tileset, perhaps flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tile {
    /// Which tileset it is of.
    pub tileset: AssetId,
    /// Its number in its tileset, as Tiled shows it.
    pub id: u32,
    /// Mirrors it left to right.
    pub flip_x: bool,
    /// Mirrors it top to bottom.
    pub flip_y: bool,
    /// Swaps its x and y, before the other flips. On hexagons, turns it by 60 degrees instead.
    pub flip_diagonal: bool,
    /// On hexagons, turns it by 120 degrees.
    pub turn_120: bool,
}

impl Tile {
    /// The greatest id that a layer can hold.
    pub const LAST_ID: u32 = (1 << 20) - 1;

    /// Tile number `id` of a tileset: a Tiled tileset's file without the extension, or a sprite sheet.
    pub fn new(tileset: &str, id: u32) -> Self {
        Self {
            tileset: AssetId::tileset(tileset),
            id,
            flip_x: false,
            flip_y: false,
            flip_diagonal: false,
            turn_120: false,
        }
    }
}

const SHIFT: i32 = 5;
const SIDE: i32 = 1 << SHIFT;
const CELLS: usize = (SIDE * SIDE) as usize;

/// Each cell is 0 for none, or 4 bits of flips, 8 of the tileset's place in the layer plus one, and 20 of id.
#[derive(Clone)]
struct Chunk {
    cells: [u32; CELLS],
    hash: OnceLock<u64>,
}

/// A grid of tiles, without bounds. Spawn one as a sprite's look, and find it again with [`World::tiles`](crate::World::tiles).
///
/// Its sprite's position moves it, for drawing and for solids alike. Its scale and angle change only the drawing.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tiles {
    name: CompactString,
    /// Where its cells lie.
    pub grid: Grid,
    /// Makes every tile solid that doesn't have a shape of its own.
    pub solid: bool,
    tilesets: Arc<Vec<AssetId>>,
    /// By row and then column.
    chunks: Arc<BTreeMap<(i32, i32), Arc<Chunk>>>,
}

impl Tiles {
    /// The most tilesets that one layer can use.
    pub const TILESETS: usize = 255;

    /// An empty layer.
    pub fn new(name: &str, grid: Grid) -> Self {
        Self { name: name.into(), grid, solid: false, tilesets: Arc::default(), chunks: Arc::default() }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tile in a cell.
    pub fn get(&self, cell: impl Into<IVec2>) -> Option<Tile> {
        let (key, at) = locate(cell.into());
        self.unpack(self.chunks.get(&key)?.cells[at])
    }

    /// Puts a tile in a cell, or with `None` empties it.
    ///
    /// # Panics
    /// If the id is past [`Tile::LAST_ID`], or the layer would use more than [`TILESETS`](Self::TILESETS).
    pub fn set(&mut self, cell: impl Into<IVec2>, tile: impl Into<Option<Tile>>) {
        let ((key, at), packed) = (locate(cell.into()), tile.into().map_or(0, |tile| self.pack(tile)));
        if self.chunks.get(&key).map_or(0, |chunk| chunk.cells[at]) != packed {
            self.chunk_mut(key).cells[at] = packed;
        }
    }

    /// Sets a row of cells, from `start` rightward. For many, it is faster than [`set`](Self::set).
    pub fn set_row(&mut self, start: impl Into<IVec2>, tiles: impl IntoIterator<Item = Option<Tile>>) {
        let (mut cell, mut tiles) = (start.into(), tiles.into_iter().peekable());
        while tiles.peek().is_some() {
            let (key, at) = locate(cell);
            let (mut packed, mut count) = ([0; SIDE as usize], 0);
            for tile in tiles.by_ref().take(SIDE as usize - at % SIDE as usize) {
                packed[count] = tile.map_or(0, |tile| self.pack(tile));
                count += 1;
            }
            if packed != [0; SIDE as usize] || self.chunks.contains_key(&key) {
                self.chunk_mut(key).cells[at..at + count].copy_from_slice(&packed[..count]);
            }
            cell.x = cell.x.wrapping_add(count as i32);
        }
    }

    /// Every tile with its cell, chunk by chunk.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.chunks.iter().flat_map(move |(&(y, x), chunk)| {
            (0..).zip(&chunk.cells).filter_map(move |(at, &packed)| {
                Some((ivec2((x << SHIFT) + at % SIDE, (y << SHIFT) + at / SIDE), self.unpack(packed)?))
            })
        })
    }

    /// Visits the tiles in a block of cells, in drawing order. The work is bounded by the chunks that it holds.
    pub(crate) fn visit(&self, (first, last): (IVec2, IVec2), mut visit: impl FnMut(IVec2, Tile)) {
        if first.cmpgt(last).any() {
            return;
        }
        let ([back_x, back_y], (low, high)) = (self.grid.backward, (first >> SHIFT, last >> SHIFT));
        let passes: &[Option<bool>] = match self.grid.layout {
            // Shifted columns sit lower, and so are drawn over the others of their row.
            super::Layout::Staggered { columns: true, .. } => &[Some(false), Some(true)],
            _ => &[None],
        };
        let mut bands = (low.y, high.y);
        while bands.0 <= bands.1 {
            let mut held = self.chunks.range((bands.0, i32::MIN)..=(bands.1, i32::MAX));
            let Some((&(band, _), _)) = (if back_y { held.next_back() } else { held.next() }) else { return };
            bands = if back_y { (bands.0, band - 1) } else { (band + 1, bands.1) };
            let within =
                |chunk: i32, first: i32, last: i32| first.max(chunk << SHIFT)..=last.min(chunk << SHIFT | (SIDE - 1));
            for (y, pass) in
                either_way(within(band, first.y, last.y), back_y).flat_map(|y| passes.iter().map(move |pass| (y, pass)))
            {
                for (&(_, column), chunk) in either_way(self.chunks.range((band, low.x)..=(band, high.x)), back_x) {
                    for cell in either_way(within(column, first.x, last.x), back_x).map(|x| ivec2(x, y)) {
                        let tile = self.unpack(chunk.cells[locate(cell).1]);
                        if let Some(tile) =
                            tile.filter(|_| pass.is_none_or(|shifted| shifted == self.grid.is_shifted(cell)))
                        {
                            visit(cell, tile);
                        }
                    }
                }
            }
        }
    }

    pub(crate) fn tilesets(&self) -> &[AssetId] {
        &self.tilesets
    }

    /// The cells in which this differs from `original`, with what it has there.
    pub(super) fn differences(&self, original: &Tiles) -> Vec<(IVec2, Option<Tile>)> {
        let changed = |from: &Tiles, other: &Tiles| {
            let shared = |key: &(i32, i32), chunk: &Chunk| {
                other.chunks.get(key).is_some_and(|other| other.hash() == chunk.hash())
            };
            let chunks =
                from.chunks.iter().filter(|(key, chunk)| !shared(key, chunk)).map(|(key, chunk)| (*key, chunk.clone()));
            Tiles { chunks: Arc::new(chunks.collect()), ..from.clone() }
        };
        let (mine, theirs) = (changed(self, original), changed(original, self));
        let cells = mine.iter().chain(theirs.iter()).map(|(cell, _)| cell);
        cells.filter(|&cell| self.get(cell) != original.get(cell)).map(|cell| (cell, self.get(cell))).collect()
    }

    fn chunk_mut(&mut self, key: (i32, i32)) -> &mut Chunk {
        let chunk = Arc::make_mut(&mut self.chunks)
            .entry(key)
            .or_insert_with(|| Arc::new(Chunk { cells: [0; CELLS], hash: OnceLock::new() }));
        let chunk = Arc::make_mut(chunk);
        chunk.hash.take();
        chunk
    }

    fn pack(&mut self, tile: Tile) -> u32 {
        let set = self.tilesets.iter().position(|&set| set == tile.tileset).unwrap_or_else(|| {
            assert!(self.tilesets.len() < Self::TILESETS, "a tile layer can use up to 255 tilesets");
            Arc::make_mut(&mut self.tilesets).push(tile.tileset);
            self.tilesets.len() - 1
        });
        assert!(tile.id <= Tile::LAST_ID, "a tile's id can be up to {}", Tile::LAST_ID);
        let flips = [tile.flip_x, tile.flip_y, tile.flip_diagonal, tile.turn_120]
            .into_iter()
            .fold(0, |bits, flip| bits << 1 | u32::from(flip));
        flips << 28 | (set as u32 + 1) << 20 | tile.id
    }

    #[inline]
    fn unpack(&self, packed: u32) -> Option<Tile> {
        let tileset = *self.tilesets.get(usize::from((packed >> 20) as u8).checked_sub(1)?)?;
        let [flip_x, flip_y, flip_diagonal, turn_120] = [31, 30, 29, 28].map(|bit| packed >> bit & 1 == 1);
        Some(Tile { tileset, id: packed & Tile::LAST_ID, flip_x, flip_y, flip_diagonal, turn_120 })
    }
}

#[inline]
fn locate(cell: IVec2) -> ((i32, i32), usize) {
    ((cell.y >> SHIFT, cell.x >> SHIFT), ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize)
}

#[inline]
fn either_way<I: DoubleEndedIterator>(mut items: I, backward: bool) -> impl Iterator<Item = I::Item> {
    std::iter::from_fn(move || if backward { items.next_back() } else { items.next() })
}

impl Chunk {
    fn hash(&self) -> u64 {
        *self.hash.get_or_init(|| crate::hash::of(&&self.cells[..]))
    }
}

/// A save holds runs of equal cells. The world's hash takes each chunk's own, which is kept until the chunk changes.
impl Serialize for Chunk {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if !to.is_human_readable() {
            return to.serialize_u64(self.hash());
        }
        to.collect_seq(self.cells.chunk_by(|a, b| a == b).map(|run| (run.len(), run[0])))
    }
}

impl<'de> Deserialize<'de> for Chunk {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let runs = Vec::<(u16, u32)>::deserialize(from)?;
        let cells: Vec<_> = runs
            .into_iter()
            .flat_map(|(count, cell)| std::iter::repeat_n(cell, count.into()))
            .take(CELLS + 1)
            .collect();
        Ok(Self {
            cells: cells.try_into().map_err(|_| de::Error::custom("a chunk of tiles is of the wrong size"))?,
            hash: OnceLock::new(),
        })
    }
}

impl std::fmt::Debug for Tiles {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Tiles({:?}, {} chunks)", self.name, self.chunks.len())
    }
}
