//! What Blockdash tells the kit.

use dacapo::prelude::*;

use crate::INK;
use crate::stage::{CONTINUE_EVERY, FLOORS, Stage};

pub fn kit() -> Kit {
    Kit::new()
        .theme(Theme { ink: INK, card: Color::hex(0x2e2860), ..Theme::DARK })
        .logo("logo")
        .backdrop("skyline")
        .music("music/title")
        .jingles("sounds/clear", "music/over")
        .players(1..=2)
.note(|world| format!("floor {}", Stage::of(world).number))
        .levels("floor", (1..=FLOORS).step_by(CONTINUE_EVERY.into()))
        .action(Button::UP, "Up-right")
        .action(Button::RIGHT, "Down-right")
        .action(Button::DOWN, "Down-left")
        .action(Button::LEFT, "Up-left")
        .action(Button::A, "Dash")
        .action(Button::B, "Shoot")
        .action(Button::X, "Other block")
        .help(
            "Stun, then collect",
            "Tap a bug on your own platform, or press Shoot, to stun it. Then run over it before it wakes. Tap a block to walk there.",
            &["ember/front_idle", "comet", "beetle/stunned"],
        )
        .help(
            "Dash",
            "Tap a green block in line with you to dash to it, or press Dash for the marked one. A blue block can be reached only from another blue.",
            &["blocks/green", "ember/front_dash", "blocks/blue"],
        )
        .help(
            "Combos and chains",
            "Drag over several bugs, or hold Shoot, for a combo. Collect them in quick succession for a chain. Every 10,000 points wins a life.",
            &["reticle", "bat/stunned", "ember/life"],
        )
        .help(
            "Know your bugs",
            "Beetles plod after you, and bats fly over the gaps. Spiders jump a gap of one block. Snouts puff up, then fire along a row or a column.",
            &["spider/front_ready", "bolt", "snout/front_ready"],
        )
        .credit("Code, art and music", "The Dacapo project")
}
