//! An army: its tanks, their places and their orders.

use dacapo::prelude::*;

use crate::parts::{Armour, Gun, Hull, Parts};

/// What an army may cost.
pub const BUDGET: u32 = 1000;
/// How many tanks it may have.
pub const MOST_TANKS: usize = 12;
/// The columns and rows that it may stand on, from its own edge of the field.
pub const CAMP: IVec2 = ivec2(5, 12);

/// What a tank sets out to do. [`Order::about`] says what each means.
#[data]
#[derive(Copy, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "`about` says it")]
pub enum Order {
    #[default]
    Charge,
    Hold,
    North,
    South,
    Hunt,
    Cover,
}

impl Order {
    /// In the order that codes number them.
    pub const ALL: [Self; 6] = [Self::Charge, Self::Hold, Self::North, Self::South, Self::Hunt, Self::Cover];

    /// Its title, and what it means.
    pub fn about(self) -> [&'static str; 2] {
        match self {
            Self::Charge => ["Charge", "Drives at the nearest enemy"],
            Self::Hold => ["Hold", "Waits for them, unless it is outranged"],
            Self::North => ["Flank north", "Goes round by the top, firing as it goes"],
            Self::South => ["Flank south", "Goes round by the bottom, firing as it goes"],
            Self::Hunt => ["Hunt", "Makes for the enemy's longest gun"],
            Self::Cover => ["Take cover", "Hides in the nearest woods, and holds"],
        }
    }

    pub(crate) fn badge(self) -> String {
        format!("orders/{self:?}").to_lowercase()
    }
}

/// A tank's design.
#[data]
#[derive(Copy, Default, PartialEq)]
pub struct Design {
    /// A row of `hulls.csv`, from 0.
    pub hull: usize,
    /// One of `guns.csv`.
    pub gun: usize,
    /// One of `armours.csv`.
    pub armour: usize,
    /// What it does.
    pub order: Order,
}

impl Design {
    /// Whether the tables have all its parts.
    pub fn exists(self, parts: &Parts) -> bool {
        self.hull < parts.hulls.len() && self.gun < parts.guns.len() && self.armour < parts.armours.len()
    }

    /// A table's first row stands in for one that it lacks, as after an edit.
    pub(crate) fn parts(self, parts: &Parts) -> (&Hull, &Gun, &Armour) {
        fn row<T>(table: &[T], row: usize) -> &T {
            table.get(row).or(table.first()).expect("a table of parts has a row")
        }
        (row(&parts.hulls, self.hull), row(&parts.guns, self.gun), row(&parts.armours, self.armour))
    }

    /// In coins.
    pub fn cost(self, parts: &Parts) -> u32 {
        let (hull, gun, armour) = self.parts(parts);
        hull.cost + gun.cost + (hull.cost as f32 * armour.cost / 5.0).round() as u32 * 5
    }

    /// Such as "Ranger, cannon, plate armour".
    pub fn describe(self, parts: &Parts) -> String {
        let (hull, gun, armour) = self.parts(parts);
        let armour = if self.armour == 0 { "no" } else { &armour.name };
        format!("{}, {}, {armour} armour", hull.title, gun.name)
    }
}

/// Tanks, each on a cell of the camp.
#[data]
#[derive(Default, PartialEq)]
pub struct Army(Vec<(IVec2, Design)>);

impl Army {
    /// Its tanks, row by row, however it was put together.
    pub fn tanks(&self) -> &[(IVec2, Design)] {
        &self.0
    }

    /// The one on a cell.
    pub fn at(&self, cell: IVec2) -> Option<Design> {
        self.0.iter().find(|(own, _)| *own == cell).map(|(_, design)| *design)
    }

    /// Puts a tank or nothing on a cell, and returns what was there.
    pub fn set(&mut self, cell: IVec2, design: Option<Design>) -> Option<Design> {
        let old = self.at(cell);
        self.0.retain(|(own, _)| *own != cell);
        self.0.extend(design.map(|design| (cell, design)));
        self.0.sort_by_key(|(cell, _)| (cell.y, cell.x));
        old
    }

    /// In coins.
    pub fn cost(&self, parts: &Parts) -> u32 {
        self.0.iter().map(|(_, design)| design.cost(parts)).sum()
    }

    /// Fails with the reason why it may not fight.
    pub fn check(&self, parts: &Parts) -> Result<(), String> {
        if self.0.iter().any(|(_, design)| !design.exists(parts)) {
            return Err("It has a part that this version of the game lacks".into());
        }
        match (self.0.len(), self.cost(parts)) {
            (0, _) => Err("It has no tanks".into()),
            (tanks, _) if tanks > MOST_TANKS => Err(format!("It has {tanks} tanks, and {MOST_TANKS} is the most")),
            _ if !self.0.iter().all(|(cell, _)| is_in_camp(*cell)) => Err("It has a tank outside its camp".into()),
            (_, cost) if cost > BUDGET => Err(format!("It costs {cost}, which is {} over the budget", cost - BUDGET)),
            _ => Ok(()),
        }
    }
}

impl FromIterator<(IVec2, Design)> for Army {
    fn from_iter<I: IntoIterator<Item = (IVec2, Design)>>(tanks: I) -> Self {
        let mut army = Self::default();
        tanks.into_iter().for_each(|(cell, design)| _ = army.set(cell, Some(design)));
        army
    }
}

pub(crate) fn is_in_camp(cell: IVec2) -> bool {
    (cell.cmpge(IVec2::ZERO) & cell.cmplt(CAMP)).all()
}
