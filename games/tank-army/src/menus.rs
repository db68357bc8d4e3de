//! What Tank Army tells the kit.

use dacapo::prelude::*;

use crate::campaign::{ARMIES, Campaign};
use crate::{GOLD, INK};

pub fn kit() -> Kit {
    let (card, button, muted) = (Color::hex(0x39443a), Color::hex(0x5b7248), Color::hex(0xc2cfae));
    Kit::new()
        .theme(Theme { ink: INK, card, button, muted, accent: GOLD, on_accent: INK, corner: 8.0, ..Theme::DARK })
        .logo("logo")
        .backdrop("parade")
        .music("music/title")
        .jingles("music/victory", "music/defeat")
        .levels("foe", 1..=ARMIES)
        .note(|world| format!("army {}", Campaign::of(world).foe))
        .action(Button::UP, "Up")
        .action(Button::DOWN, "Down")
        .action(Button::LEFT, "Left")
        .action(Button::RIGHT, "Right")
        .action(Button::A, "Add or refit")
        .action(Button::B, "Move a tank")
        .action(Button::X, "Fight")
        .action(Button::Y, "Codes")
        .help(
            "Build",
            "Tap a square on your side to add a tank, tap the tank to refit it, and drag it to move it. You have 1,000 coins, and get them back after each battle.",
            &["hulls/scout/blue", "hulls/ranger/blue", "hulls/bastion/blue", "hulls/skimmer/blue"],
        )
        .help(
            "Look first",
            "Point at an enemy to see what it is. Plate stops bullets, reactive armour stops shells, and ceramic stops heat. Nothing stops all three.",
            &["armour/plate", "armour/reactive", "armour/ceramic"],
        )
        .help(
            "Give orders",
            "Refit a tank to have it charge, hold, flank, hunt or take cover. In battle it is on its own. Rocks stop shots, and woods hide a tank and blunt direct fire. Roads are quick, and mud is slow.",
            &["orders/charge", "orders/hold", "orders/north", "orders/hunt", "orders/cover"],
        )
        .help(
            "Fight a friend",
            "Under Codes, swap your army's code or its file for theirs. You will both see the very same battle.",
            &["guns/cannon/blue", "medal", "guns/lance/red"],
        )
        .credit("Code, art and music", "The Dacapo project")
}
