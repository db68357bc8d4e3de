//! The order that sprites are drawn in.

use std::cmp::Ordering;

use crate::World;
use crate::sprite::Tag;

/// The sprites to draw on each layer, without their children, from the bottom up.
#[derive(Default)]
pub(super) struct Order {
    /// The layers' indexes, from the bottom up.
    pub layers: Vec<u8>,
    /// Each layer's rows.
    pub rows: Vec<Vec<u32>>,
    /// The same in order of creation, for each layer that has many and has been sorted.
    pub unsorted: Vec<Vec<u32>>,
    /// For each of those rows, its place in its layer's order.
    pub places: Vec<u32>,
    keys: Vec<u32>,
    starts: Vec<u32>,
    spare: Vec<u32>,
}

impl Order {
    pub fn sort(&mut self, world: &World) {
        let layers = &world.layers;
        self.layers.clear();
        self.layers.extend((0..layers.0.len()).map(|layer| layer as u8).filter(|&layer| layers.get(layer).visible));
        self.layers.sort_unstable_by_key(|&layer| (layers.get(layer).order, layer));
        for lists in [&mut self.rows, &mut self.unsorted] {
            lists.resize_with(layers.0.len().max(lists.len()), Vec::new);
            lists.iter_mut().for_each(Vec::clear);
        }

        // Sprites made together are mostly alike, so they are filed a run at a time.
        let (tags, mut has_depth, mut start) = (&world.sprites.tags, [false; 256], 0);
        while let Some(&Tag { depth, layer, state, flags }) = tags.get(start) {
            let end = start + run_length(&tags[start..]);
            if flags & (Tag::DYING | Tag::GAP | Tag::CHILD) == 0 && world.states.is_shown(state) {
                self.rows[usize::from(layer)].extend(start as u32..end as u32);
                has_depth[usize::from(layer)] |= depth != 0;
            }
            start = end;
        }

        for index in 0..self.layers.len() {
            let layer = self.layers[index];
            if layers.get(layer).sort_by_y {
                if self.rows[usize::from(layer)].len() > FEW {
                    self.unsorted[usize::from(layer)].extend(&self.rows[usize::from(layer)]);
                }
                let records = &world.sprites.records[..];
                self.sort_by(layer, move |row| y_key(records[row].position.y));
            }
            if has_depth[usize::from(layer)] {
                self.sort_by(layer, |row| (i32::from(world.sprites.tags[row].depth) + 0x8000) as u32);
            }
            if world.states.level(world.states.current) > 0 {
                self.sort_by(layer, |row| world.states.level(tags[row].state).into());
            }
            if !self.unsorted[usize::from(layer)].is_empty() {
                self.places.resize(tags.len(), 0);
                (0..).zip(&self.rows[usize::from(layer)]).for_each(|(place, &row)| self.places[row as usize] = place);
            }
        }
    }

    /// A stable sort of a layer's rows that doesn't allocate once warm: by counting, when there are many.
    fn sort_by(&mut self, layer: u8, key: impl Fn(usize) -> u32) {
        let Self { rows, keys, starts, spare, .. } = self;
        let rows = &mut rows[usize::from(layer)];
        if rows.len() <= FEW {
            rows.sort_by_key(|&row| key(row as usize));
        } else {
            keys.clear();
            keys.extend(rows.iter().map(|&row| key(row as usize)));
            let (least, most) = keys.iter().fold((u32::MAX, 0), |(least, most), &key| (least.min(key), most.max(key)));
            // One pass does if its counts are no more work than the rows.
            let bits = u32::BITS - (most - least).leading_zeros();
            let width = bits.div_ceil(bits.div_ceil((rows.len().ilog2() + 2).min(16)).max(1));
            for shift in (0..bits).step_by(width.max(1) as usize) {
                if shift > 0 {
                    keys.iter_mut().zip(&*rows).for_each(|(own, &row)| *own = key(row as usize));
                }
                let digit = |key: u32| ((key - least) >> shift) as usize & ((1 << width) - 1);
                starts.clear();
                starts.resize(1 << width, 0);
                keys.iter().for_each(|&key| starts[digit(key)] += 1);
                starts.iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
                spare.resize(rows.len(), 0);
                let (starts, spare) = (&mut starts[..], &mut spare[..]);
                for (&key, &row) in keys.iter().zip(&*rows) {
                    let next = &mut starts[digit(key)];
                    spare[*next as usize] = row;
                    *next += 1;
                }
                rows.copy_from_slice(spare);
            }
        }
    }
}

/// This few fit the standard sort's buffer on the stack.
const FEW: usize = 400;

/// How many tags are the same as the first.
fn run_length(tags: &[Tag]) -> usize {
    const STRIDE: usize = 64;
    let bytes = |from: usize| tags.get(from..from + STRIDE).map(bytemuck::cast_slice::<Tag, u8>);
    let mut length = 1;
    while tags.get(length) == tags.first() {
        // Once a run has shown itself to be long, it is compared with itself in blocks.
        length += if length % STRIDE == 8 && bytes(length).is_some() && bytes(length - 1) == bytes(length) {
            STRIDE
        } else {
            1
        };
    }
    length
}

/// An integer that sorts as `y` does, to a sixteenth of a unit.
fn y_key(y: f32) -> u32 {
    ((y * 16.0) as i32).cast_unsigned() ^ 0x8000_0000
}

impl World {
    /// `Greater` if the sprite in row `a` is drawn over the one in row `b`.
    pub(crate) fn compare_height(&self, a: usize, b: usize) -> Ordering {
        let (sprites, tags) = (&self.sprites, &self.sprites.tags);
        let generation = |row| sprites.lineage(row).count();
        let (deep_a, deep_b) = (generation(a), generation(b));
        let shared = deep_a.min(deep_b);
        // Go up to the two ancestors that are siblings, or both without a parent.
        let pairs = sprites.lineage(a).skip(deep_a - shared).zip(sprites.lineage(b).skip(deep_b - shared));
        let Some((a, b)) = pairs.take_while(|(a, b)| a != b).last() else {
            // One is the other's ancestor, and its child on the way to the other decides.
            let over = |row, steps| match sprites.lineage(row).nth(steps) {
                Some(child) if tags[child].depth < 0 => Ordering::Less,
                _ => Ordering::Greater,
            };
            return match deep_a.cmp(&deep_b) {
                Ordering::Greater => over(a, deep_a - deep_b - 1),
                Ordering::Less => over(b, deep_b - deep_a - 1).reverse(),
                Ordering::Equal => Ordering::Equal,
            };
        };
        let key = |row: usize| {
            let (tag, layer) = (tags[row], self.layers.get(tags[row].layer));
            let by_y = layer.sort_by_y && tag.flags & Tag::CHILD == 0;
            (
                layer.order,
                tag.layer,
                self.states.level(tag.state),
                tag.depth,
                by_y.then(|| y_key(sprites.records[row].position.y)),
                row,
            )
        };
        key(a).cmp(&key(b))
    }
}
