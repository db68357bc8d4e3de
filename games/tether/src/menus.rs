//! What Tether tells the kit.

use dacapo::prelude::*;

use crate::mission::{MISSIONS, Mission};
use crate::{CYAN, FIRE, INK, SHIELD, THRUST};

pub const THEME: Theme = Theme {
    ink: INK,
    card: Color::hex(0x18203f),
    muted: Color::hex(0x93a3cf),
    button: Color::hex(0x2d3f78),
    accent: CYAN,
    on_accent: INK,
    backdrop: [INK, Color::hex(0x232c5c)],
    corner: 5.0,
    ..Theme::DARK
};

pub fn kit() -> Kit {
    Kit::new()
        .theme(THEME)
        .logo("logo")
        .backdrop("vista")
        .music("sounds/title")
        .jingles("sounds/best", "sounds/over")
        .note(|world| format!("mission {}", Mission::of(world).number))
        .levels("mission", 1..=MISSIONS)
        .action(Button::LEFT, "Turn left")
        .action(Button::RIGHT, "Turn right")
        .action(Button::UP, "Thrust")
        .action(Button::DOWN, "Shield and beam")
        .action(FIRE, "Fire")
        .action(THRUST, "Thrust too")
        .action(SHIELD, "Shield too")
        .touch_stick()
        .touch_button(THRUST, "Thrust")
        .touch_button(FIRE, "Fire")
        .touch_button(SHIELD, "Shield")
        .help(
            "Fly gently",
            "Turn with the arrows, or point with a stick, and thrust against gravity. Touching anything is fatal, to the ship or to the orb.",
            &["ship"],
        )
        .help(
            "Take the orb",
            "Hold Shield near the orb to beam it, and pull away until the rod locks. Then haul it up into space. It weighs as much as you do.",
            &["pedestal", "orb"],
        )
        .help(
            "Mind your fuel",
            "The engine and the shield both burn fuel. Hold Shield near a tank to drain it. You can't fire meanwhile, and the beam is no shield.",
            &["tank", "shield"],
        )
        .help(
            "Guns, doors and the reactor",
            "Shoot a switch to open the doors. Shoot the reactor to silence the guns; keep on, and you have ten seconds to escape with a bonus.",
            &["gun", "switch", "reactor"],
        )
        .credit("Code, art and music", "The Dacapo project")
}
