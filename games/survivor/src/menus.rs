//! What Survivor tells the kit.

use dacapo::prelude::*;

use crate::night::Night;
use crate::{GOLD, INK, hud};

pub fn kit() -> Kit {
    let (card, button) = (Color::hex(0x262040), Color::hex(0x4b3f78));
    Kit::new()
        .theme(Theme { ink: INK, card, button, accent: GOLD, corner: 5.0, ..Theme::DARK })
        .logo("logo")
        .backdrop("garden")
        .music("music/title")
        .jingles("music/dawn", "music/over")
        .players(1..=2)
        .note(|world| hud::clock(Night::of(world).time))
        .action(Button::UP, "Up")
        .action(Button::DOWN, "Down")
        .action(Button::LEFT, "Left")
        .action(Button::RIGHT, "Right")
        .action(Button::A, "Dash")
        .touch_stick()
        .touch_button(Button::A, "Dash")
        .help(
            "Last until dawn",
            "The night is ten minutes long. Your weapons fire by themselves, so keep moving. Dash to slip through a crowd unhurt.",
            &["foes/mite/0", "hero/amber", "foes/shade/0"],
        )
        .help(
            "Grow",
            "Gather the gems that foes leave. Each level offers a new weapon, a better one, or a charm. A chest is a level at once.",
            &["pickups/gem_large", "icons/wisp", "icons/storm", "pickups/chest"],
        )
        .help(
            "Finds",
            "A heart heals you. A lodestone draws in every gem. A flare burns all that is in sight.",
            &["pickups/heart", "pickups/magnet", "pickups/flare"],
        )
        .help(
            "Together",
            "Two players share their levels, and each chooses their own upgrades. Stand by a fallen friend to relight their lantern.",
            &["hero/amber", "hero/teal"],
        )
        .credit("Code, art and music", "The Dacapo project")
}
