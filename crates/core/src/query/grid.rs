//! A spatial index that is cheap enough to build on every tick.
//!
//! Items are filed by their top left corner in cells at least as large as they are. Each level of cells is four
//! times as coarse as the one before, and all share one hash table, so neither far-flung nor huge items hurt.

use glam::{IVec2, Vec2};

use crate::Rect;

/// Items too large for the last level, or not finite, go in a list that every search reads.
const LEVELS: u32 = 12;

#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    bounds: Rect,
    index: u32,
    level: u32,
}

impl Item {
    pub fn new(bounds: Rect, index: usize) -> Self {
        Self { bounds, index: index as u32, level: 0 }
    }
}

#[derive(Default)]
pub(super) struct Grid {
    /// Sorted by bucket.
    items: Vec<Item>,
    /// Where each bucket's items begin. The last bucket is the list of misfits.
    starts: Vec<u32>,
    unsorted: Vec<(Item, u32)>,
    /// The side of the finest cells.
    pub cell: f32,
    /// A bit for each level in use.
    levels: u32,
    mask: u32,
}

impl Grid {
    pub fn build(&mut self, items: impl Iterator<Item = Item>) {
        self.unsorted.clear();
        self.unsorted.extend(items.map(|item| (item, 0)));
        self.cell = self.choose_cell();
        self.mask = self.unsorted.len().next_power_of_two() as u32 - 1;
        self.levels = 0;
        self.starts.clear();
        self.starts.resize(self.mask as usize + 4, 0);

        let mut unsorted = std::mem::take(&mut self.unsorted);
        for (item, bucket) in &mut unsorted {
            let size = item.bounds.size();
            let level = (0..LEVELS).find(|&level| size.x <= self.side(level) && size.y <= self.side(level));
            item.level = level.unwrap_or(LEVELS);
            self.levels |= 1 << item.level;
            *bucket = level.map_or(self.mask + 1, |level| self.bucket(self.cell_at(item.bounds.min, level), level));
            self.starts[*bucket as usize + 2] += 1;
        }
        for bucket in 2..self.starts.len() {
            self.starts[bucket] += self.starts[bucket - 1];
        }
        self.items.resize(unsorted.len(), Item::default());
        for &(item, bucket) in &unsorted {
            let next = &mut self.starts[bucket as usize + 1];
            self.items[*next as usize] = item;
            *next += 1;
        }
        self.unsorted = unsorted;
    }

    /// Visits the rows whose bounds meet `area`, some perhaps twice. Returns whether that took reading them all.
    pub fn search(&self, area: Rect, mut visit: impl FnMut(u32)) -> bool {
        let mut read =
            |items: &[Item]| items.iter().filter(|item| item.bounds.meets(area)).for_each(|item| visit(item.index));
        let levels = (0..LEVELS).filter(|level| self.levels & 1 << level != 0);
        // The slack covers the rounding in an item's size.
        let spans = levels.map(|level| {
            (level, self.cell_at(area.min - self.side(level) * 1.01, level), self.cell_at(area.max, level))
        });
        let cells: f32 =
            spans.clone().map(|(_, first, last)| (last.as_vec2() - first.as_vec2() + 1.0).element_product()).sum();
        if cells * 2.0 >= self.items.len() as f32 || !(area.min + area.max).is_finite() {
            read(&self.items);
            return true;
        }
        for (level, first, last) in spans {
            for y in first.y..=last.y {
                (first.x..=last.x).for_each(|x| read(self.in_bucket(self.bucket(IVec2::new(x, y), level))));
            }
        }
        read(self.in_bucket(self.mask + 1));
        false
    }

    fn in_bucket(&self, bucket: u32) -> &[Item] {
        &self.items[self.starts[bucket as usize] as usize..self.starts[bucket as usize + 1] as usize]
    }

    #[inline]
    fn side(&self, level: u32) -> f32 {
        self.cell * (1u32 << (2 * level)) as f32
    }

    #[inline]
    fn cell_at(&self, point: Vec2, level: u32) -> IVec2 {
        let cells = point / self.side(level);
        let toward_zero = cells.as_ivec2();
        toward_zero.saturating_sub(IVec2::from(toward_zero.as_vec2().cmpgt(cells)))
    }

    /// Neighbours in a row get neighbouring buckets, which keeps a search in cache.
    #[inline]
    fn bucket(&self, cell: IVec2, level: u32) -> u32 {
        let row = (cell.y as u32).wrapping_add(level << 24).wrapping_mul(0x9e37_79b1);
        (row >> 8).wrapping_add(cell.x as u32) & self.mask
    }

    /// A side that most items fit in, and that isn't much finer than their spacing. Judged from a sample.
    fn choose_cell(&self) -> f32 {
        const SAMPLE: usize = 33;
        let count = self.unsorted.len();
        if count == 0 {
            return 1.0;
        }
        let quartiles = |measure: fn(Rect) -> f32| {
            let mut sample: [f32; SAMPLE] =
                std::array::from_fn(|at| measure(self.unsorted[at * count / SAMPLE].0.bounds));
            sample.sort_unstable_by(f32::total_cmp);
            (sample[SAMPLE / 4], sample[SAMPLE * 3 / 4])
        };
        let spread = |(low, high): (f32, f32)| (high - low) * 2.0;
        let field = spread(quartiles(|bounds| bounds.min.x)) * spread(quartiles(|bounds| bounds.min.y));
        let cell = (quartiles(|bounds| bounds.size().max_element()).1 * 1.05).max((field / count as f32).sqrt());
        if cell.is_finite() && cell > 1e-6 { cell } else { 1.0 }
    }
}
