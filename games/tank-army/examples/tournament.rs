//! Prints how each of the campaign's armies does against each other on that one's field, and how the best armies of one design do.

use rayon::prelude::*;
use tank_army::campaign::{ARMIES, Opponent};
use tank_army::parts::Parts;
use tank_army::tournament::{challenge, uniform_armies};

fn main() {
    let game = dacapo::World::clone(&tank_army::game().test());
    let parts = Parts::of(&game);
    let results = |army: &_| (1..ARMIES + 1).into_par_iter().map(|foe| challenge(&game, army, foe)).collect::<Vec<_>>();
    let print = |name: &str, results: &[tank_army::battle::Verdict]| {
        let leads =
            results.iter().map(|verdict| format!("{:6}", i64::from(verdict.left[0]) - i64::from(verdict.left[1])));
        println!("{name:48}{}", leads.collect::<String>());
    };
    println!(
        "{:48}{}",
        "Coins ahead at the end, against army",
        (1..=ARMIES).map(|foe| format!("{foe:6}")).collect::<String>()
    );
    for opponent in (1..=ARMIES).map(|number| Opponent::numbered(&game, number)) {
        print(&opponent.army, &results(&opponent.tanks(&game)));
    }
    let mut all: Vec<_> = uniform_armies(&parts).map(|(design, army)| (design, results(&army))).collect();
    all.sort_by_key(|(_, results)| results.iter().filter(|verdict| !verdict.is_for(0)).count());
    println!("\nThe best of {} armies that are all of one design:", all.len());
    for (design, results) in all.iter().take(12) {
        print(&format!("{}, {}", design.describe(&parts), design.order.about()[0].to_lowercase()), results);
    }
    let wins = (0..ARMIES).map(|foe| format!("{:6}", all.iter().filter(|(_, results)| results[foe].is_for(0)).count()));
    println!("{:48}{}", "How many of them all win", wins.collect::<String>());
}
