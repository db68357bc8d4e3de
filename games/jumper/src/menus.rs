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
        .action(Button::LEFT, &tr("steer-left"))
        .action(Button::RIGHT, &tr("steer-right"))
        .ghost::<Hero>()
        .note(|world| tr("metres").with("count", world.value::<Climb>().map_or(0, |climb| climb.metres)).into())
        .help(tr("climb"), tr("climb-help"), &["hero_rise", "ledge", "spring"])
        .help(tr("collect"), tr("collect-help"), &["coin_1", "charm", "rocket"])
        .help(tr("beware"), tr("beware-help"), &["wasp_1", "mine", "thorns"])
        .credit(&tr("makers"), &tr("project"))
        .credit(&tr("translations"), &tr("by-machine"))
}
