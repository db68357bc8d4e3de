//! What Voidrun tells the kit, and the stars behind its menus.

use dacapo::micro::{self, Display, Stars, Vec3};
use dacapo::prelude::*;

use crate::{Cockpit, DARK, GREEN, PIXELS};

pub fn kit() -> Kit {
    let theme = Theme {
        ink: DARK,
        card: Color::hex(0x0b261d),
        text: Color::hex(0xd9fff0),
        muted: Color::hex(0x74b39b),
        button: Color::hex(0x15503c),
        accent: GREEN,
        on_accent: DARK,
        backdrop: [DARK; 2],
        corner: 2.0,
        ..Theme::DARK
    };
    Kit::new()
        .theme(theme)
        .logo("logo")
        .backdrop("stars")
        .music("sounds/title")
        .note(|world| format!("wave {}", world.the::<Cockpit>().map_or(0, |cockpit| cockpit.game.wave)))
        .action(Button::UP, "Up")
        .action(Button::DOWN, "Down")
        .action(Button::LEFT, "Left")
        .action(Button::RIGHT, "Right")
        .action(Button::A, "Fire")
        .action(Button::B, "Boost")
        .action(PIXELS, "Handheld's screen")
        .touch_stick()
        .touch_button(Button::A, "Fire")
        .touch_button(Button::B, "Boost")
        .help("Slide and shoot", "Slide to put an enemy in your sights, and out of the way of its bolts. A mark at the edge is one that you can't see.", &["icon"])
        .help("Shield and power", "The left bar is your shield, and the right your power. Boosting drains that, dodges faster and doubles your points.", &[])
        .help("Waves", "Scouts rush past, bombers come from behind, and assault craft sweep across. Beating a wave's boss mends some of your shield.", &[])
        .credit("Code, art and music", "The Dacapo project")
}

#[behavior]
pub struct Backdrop;

impl Behavior for Backdrop {
    fn draw(&self, world: &World, pen: &mut Pen) {
        let position = Vec3::new(0, 0, (pen.time() * 20.0) as i64 as i16);
        let stars = Stars { count: 120, seed: 3, streak: 260 };
        let camera = micro::Camera { position, ..default() };
        pen.faded(0.35, |pen| stars.draw(&mut Display { pen, area: world.screen(), color: GREEN }, &camera));
    }
}
