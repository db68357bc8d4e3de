//! The ten armies, and how far the player has got through them.

use dacapo::prelude::*;

use crate::army::{Army, Design, MOST_TANKS, Order, is_in_camp};
use crate::code;
use crate::parts::Parts;

/// How many there are.
pub const ARMIES: usize = 10;

/// A row of `campaign.csv`.
#[data]
pub struct Opponent {
    /// Its name.
    pub army: String,
    pub(crate) field: String,
    pub(crate) hint: String,
}

/// A row of `armies.csv`: one of an opponent's tanks.
#[data]
pub struct Posting {
    army: String,
    hull: String,
    gun: String,
    armour: String,
    order: Order,
    column: i32,
    row: i32,
}

impl Opponent {
    /// The one with this number, from 1.
    pub fn numbered(world: &World, number: usize) -> Self {
        let all = world.data::<Vec<Self>>("campaign");
        all.get(number - 1).or(all.last()).expect("campaign.csv has a row").clone()
    }

    /// Its tanks. A part that the tables lack has a row past their end, which [`Army::check`] finds.
    pub fn tanks(&self, world: &World) -> Army {
        let (Parts { hulls, guns, armours }, postings) = (Parts::of(world), world.data::<Vec<Posting>>("armies"));
        let tank = |posting: &Posting| {
            let hull = hulls.iter().take_while(|hull| hull.name != posting.hull).count();
            let gun = guns.iter().take_while(|gun| gun.name != posting.gun).count();
            let armour = armours.iter().take_while(|armour| armour.name != posting.armour).count();
            (ivec2(posting.column, posting.row), Design { hull, gun, armour, order: posting.order })
        };
        postings.iter().filter(|posting| posting.army == self.army).map(tank).collect()
    }
}

/// The player's army, as it was when they last changed it.
#[data]
#[derive(Default)]
pub struct Garage(pub Army);

/// Where the player is.
#[data]
#[derive(Default)]
pub struct Campaign {
    /// The number of the army that is to be beaten, from 1.
    pub foe: usize,
    /// How many times it hasn't been, and how many in all.
    pub losses: [usize; 2],
    /// The player's army.
    pub army: Army,
    /// A friend's, if that is the one to fight now.
    pub rival: Option<Army>,
}

impl Campaign {
    /// The world's.
    pub fn of(world: &World) -> &Self {
        world.value().expect("the setup makes one")
    }
}

pub(crate) fn begin(world: &mut World) {
    let (foe, parts) = (world.numbered_option("foe", 1..=ARMIES), Parts::of(world));
    let counts = [parts.hulls.len(), parts.guns.len(), parts.armours.len()];
    for ((file, count), most) in ["hulls", "guns", "armours"].into_iter().zip(counts).zip(code::MOST_PARTS) {
        if count > most {
            world.report_mistake(format_args!("{file}.csv has {count} rows, and a code has room for {most}"));
        }
    }
    if world.data::<Vec<Opponent>>("campaign").len() != ARMIES {
        world.report_mistake(format_args!("campaign.csv must have {ARMIES} rows"));
    }
    for opponent in world.data::<Vec<Opponent>>("campaign").iter() {
        if let Err(reason) = opponent.tanks(world).check(&parts) {
            world.report_mistake(format_args!("armies.csv: {} can't fight. {reason}", opponent.army));
        }
    }
    let [army, rival] = ["army", "rival"].map(|name| {
        let read = code::read(world.option(name).filter(|code| !code.is_empty())?, &parts);
        read.map_err(|reason| world.report_mistake(format_args!("the {name} is refused. {reason}"))).ok()
    });
    let kept = world.value_mut::<Garage>().0.tanks().iter().copied();
    let kept = kept.filter(|(cell, design)| is_in_camp(*cell) && design.exists(&parts)).take(MOST_TANKS).collect();
    let army: Army = army.unwrap_or(kept);
    if rival.is_some() && army.check(&parts).is_ok() && world.start().state.is_none() {
        world.goto("battle");
    }
    world.set_value(Campaign { foe, losses: [0; 2], army, rival });
}
