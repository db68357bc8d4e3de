//! What Jumper tells the kit.

use dacapo::prelude::*;

use crate::Climb;
use crate::hero::Hero;

pub fn kit() -> Kit {
    let sounds = ["sounds/hover", "sounds/click", "sounds/click", "kit/refuse"];
    Kit::new()
        .theme(Theme { sounds, ..Theme::LIGHT })
        .logo("logo")
        .backdrop("meadow")
        .music("sounds/climb")
        .jingles("sounds/best", "sounds/over")
        .action(Button::LEFT, "Steer left")
        .action(Button::RIGHT, "Steer right")
        .ghost::<Hero>()
.note(|world| format!("{} m", world.value::<Climb>().map_or(0, |climb| climb.metres)))
        .help(
            "Climb",
            "The fox bounces by itself. Steer with the arrows, or hold and drag. Leave by one side and you come back by the other.",
            &["hero_rise", "ledge", "spring"],
        )
        .help(
            "Collect",
            "Coins are worth ten points. A charm gives you a bubble that takes one hit, and a rocket flies you past everything.",
            &["coin_1", "charm", "rocket"],
        )
        .help(
            "Beware",
            "Wasps can be stomped from above, but mines and thorns can't. Cracked ledges hold for one bounce.",
            &["wasp_1", "mine", "thorns"],
        )
        .credit("Code, art and music", "The Dacapo project")
}
