//! Weapons and charms, and what a player has of them.

use dacapo::prelude::*;

/// Something that a player can gain levels of. The first six are weapons.
#[data]
#[derive(Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "upgrades.csv says what each does")]
pub enum Gear {
    Spark,
    Wisp,
    Halo,
    Sickle,
    Pot,
    Storm,
    Boots,
    Heart,
    Magnet,
    Lens,
    Hourglass,
    Oil,
}

impl Gear {
    /// In their order.
    pub const ALL: [Self; 12] = {
        use Gear::*;
        [Spark, Wisp, Halo, Sickle, Pot, Storm, Boots, Heart, Magnet, Lens, Hourglass, Oil]
    };
    pub(crate) const WEAPONS: usize = 6;

    pub(crate) fn icon(self) -> String {
        format!("icons/{self:?}").to_lowercase()
    }

    /// Its row for a level, from 1.
    pub(crate) fn at(self, table: &[Upgrade], level: u8) -> Option<&Upgrade> {
        table.iter().filter(|row| row.gear == self).nth(usize::from(level).checked_sub(1)?)
    }
}

/// A row of `upgrades.csv`. A piece of gear has one for each level, in order.
#[data]
pub struct Upgrade {
    gear: Gear,
    pub(crate) title: String,
    /// A weapon's damage, or the hundredths that a charm adds.
    pub(crate) power: f32,
    /// Ticks between uses.
    pub(crate) wait: f32,
    pub(crate) count: u8,
    pub(crate) size: f32,
    pub(crate) text: String,
}

/// A player's level of each piece of gear.
#[data]
#[derive(Copy, Default)]
pub struct Arsenal(pub [u8; Gear::ALL.len()]);

impl Arsenal {
    /// The first weapon, and so many more upgrades at random.
    pub(crate) fn at_level(world: &mut World, level: u32) -> Self {
        let mut arsenal = Self::default();
        arsenal.0[Gear::Spark as usize] = 1;
        for _ in 0..level {
            arsenal.offers(world).first().into_iter().for_each(|&gear| arsenal.0[gear as usize] += 1);
        }
        arsenal
    }

    /// Its level of one.
    pub fn level(self, gear: Gear) -> u8 {
        self.0[gear as usize]
    }

    /// What a charm multiplies by.
    pub(crate) fn charm(self, table: &[Upgrade], charm: Gear) -> f32 {
        1.0 + charm.at(table, self.level(charm)).map_or(0.0, |row| row.power / 100.0)
    }

    /// Up to three that have a next level. The first is a weapon, while any has.
    pub(crate) fn offers(self, world: &mut World) -> Vec<Gear> {
        let table = world.data::<Vec<Upgrade>>("upgrades");
        let mut offers: Vec<_> =
            Gear::ALL.into_iter().filter(|gear| gear.at(&table, self.level(*gear) + 1).is_some()).collect();
        world.random().shuffle(&mut offers);
        if let Some(weapon) = offers.iter().position(|&gear| (gear as usize) < Gear::WEAPONS) {
            offers.swap(0, weapon);
        }
        offers.truncate(3);
        offers
    }
}
