//! Sprites as they are hashed and saved.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::store::{Slot, Tables};
use super::{Sprite, SpriteId, Sprites, Tag};
use crate::error::ensure;
use crate::{Result, hash};

impl Sprites {
    fn restore(stored: Stored<Vec<Row>, Vec<SpriteId>, Vec<SpriteId>, Tables>) -> Result<Self> {
        const VACANT: Slot = Slot { generation: 0, index: u32::MAX };
        let Stored { rows, free, dying, tables } = stored;
        let mut sprites = Self::default();
        (sprites.slots, sprites.tables) = (vec![VACANT; rows.len() + free.len()], tables);
        let places = rows.iter().map(|row| row.0).zip(0..).chain(free.iter().map(|&id| (id, u32::MAX - 1)));
        for (id, index) in places {
            let slot = sprites.slots.get_mut(id.slot()).filter(|slot| slot.index == VACANT.index);
            ensure(slot.is_some() && (id.1 % 2 == 1) == (index != u32::MAX - 1), "its sprites' ids clash")?;
            sprites.slots[id.slot()] = Slot { generation: id.1, index };
        }
        sprites.free = free.iter().map(|id| id.0).collect();
        (sprites.ids, sprites.tags, sprites.records) = rows.into_iter().collect();
        for id in dying {
            let index = sprites.index(id).filter(|_| sprites.holds(id));
            sprites.mark(index.ok_or_else(|| crate::Error::new("it despawns a sprite that it doesn't have"))?);
        }

        let mut tables = std::mem::take(&mut sprites.tables);
        let sound = tables.each().all(|table| table.reindex(&|id| sprites.holds(id)));
        ensure(sound, "it describes a sprite that it doesn't have")?;
        let children = tables.families.rows.iter().filter(|(_, family)| family.parent.is_some());
        let flags = (children.map(|row| (row.0, Tag::CHILD)))
            .chain(tables.families.rows.iter().map(|row| (row.0, Tag::PARENT)))
            .chain(tables.figures.rows.iter().map(|row| (row.0, Tag::FIGURE)))
            .chain(tables.dresses.rows.iter().map(|row| (row.0, Tag::DRESSED)))
            .chain(tables.mapped.rows.iter().map(|row| (row.0, Tag::MAPPED)))
            .chain(tables.pivots.rows.iter().chain(&tables.sizes.rows).map(|row| (row.0, Tag::PIVOT)));
        for (id, flag) in flags {
            let index = sprites.row(id);
            sprites.tags[index].flags |= flag;
        }
        sprites.tables = tables;
        sprites.check_families().map(|()| sprites)
    }
}

type Row = (SpriteId, Tag, Sprite);

/// A row to hash or save.
#[derive(Clone, Copy)]
struct Written<'a>(&'a SpriteId, &'a Tag, &'a Sprite);

impl Serialize for Written<'_> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(id, tag, sprite) = *self;
        if to.is_human_readable() {
            return (id, tag, sprite).serialize(to);
        }
        // The same bytes as a field at a time would give the hash, in a fifth of the steps.
        let Sprite { position, scale, angle, tint, image, flip_x, flip_y, visible, flicker, blend, filter } = *sprite;
        let [x, y, across, down, angle] = [position.x, position.y, scale.x, scale.y, angle].map(hash::bits);
        let [low, high] = tag.depth.to_le_bytes();
        let [place, tint, switches] = [
            [low, high, tag.layer, tag.state],
            [tint.b, tint.g, tint.r, tint.a],
            [flip_x, flip_y, visible, flicker].map(u8::from),
        ]
        .map(u32::from_le_bytes);
        let wide = |words: [u32; 4]| words.into_iter().rev().fold(0, |all, word| all << 32 | u128::from(word));
        let image = [image.bits() as u32, (image.bits() >> 32) as u32];
        let packed = [[id.0, id.1, place, x], [y, across, down, angle], [tint, image[0], image[1], switches]];
        (packed.map(wide), blend, filter).serialize(to)
    }
}

/// Without gaps or row numbers, which depend on when compaction ran.
#[derive(Serialize, Deserialize)]
struct Stored<Rows, Free, Dying, Side> {
    rows: Rows,
    free: Free,
    dying: Dying,
    tables: Side,
}

/// Serialises what an iterator yields, without collecting it.
struct Each<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.clone())
    }
}

impl Serialize for Sprites {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let rows = self.ids.iter().zip(&self.tags).zip(&self.records);
        let rows =
            rows.filter(|((_, tag), _)| tag.flags & Tag::GAP == 0).map(|((id, tag), record)| Written(id, tag, record));
        let free = self.free.iter().map(|&slot| SpriteId(slot, self.slots[slot as usize].generation));
        Stored { rows: Each(rows), free: Each(free), dying: &self.dying, tables: &self.tables }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Sprites {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::restore(Stored::deserialize(from)?).map_err(de::Error::custom)
    }
}
