//! Changing one tank.

use dacapo::prelude::*;

use super::army;
use crate::army::{BUDGET, Design, Order};
use crate::parts::Parts;

/// One of a table's rows, and what it is good for.
fn part<'a>(ui: &mut Ui, label: &str, row: &mut usize, table: impl Iterator<Item = (&'a String, &'a String)>) {
    let (titles, abouts): (Vec<_>, Vec<_>) =
        table.enumerate().map(|(row, (title, about))| ((row, title), about)).unzip();
    *row = if *row < titles.len() { *row } else { 0 };
    ui.choice(label, row, &titles);
    ui.note(abouts[*row]);
}

/// Returns whether the menu stays open. New tanks are then like this one, by way of the `stamp`.
pub fn menu(ui: &mut Ui, cell: IVec2, stamp: &mut Design) -> bool {
    let (parts, Some(mut design)) = (Parts::of(ui), army(ui).at(cell)) else { return false };
    let spare = i64::from(BUDGET) - i64::from(army(ui).cost(&parts));
    ui.width(380.0);
    let state = if spare < 0 { "over the budget" } else { "to spare" };
    ui.label(format_args!("Costs {}, with {} {state}", design.cost(&parts), spare.abs()));
    part(ui, "Hull", &mut design.hull, parts.hulls.iter().map(|hull| (&hull.title, &hull.about)));
    part(ui, "Gun", &mut design.gun, parts.guns.iter().map(|gun| (&gun.title, &gun.about)));
    part(ui, "Armour", &mut design.armour, parts.armours.iter().map(|armour| (&armour.title, &armour.about)));
    ui.choice("Order", &mut design.order, &Order::ALL.map(|order| (order, order.about()[0])));
    ui.note(design.order.about()[1]);
    let (scrapped, done) = ui.row(|ui| (ui.button("Scrap"), ui.back("Done")));
    if scrapped {
        ui.play("sounds/scrap");
    }
    army(ui).set(cell, Some(design).filter(|_| !scrapped));
    *stamp = design;
    !(scrapped || done)
}
