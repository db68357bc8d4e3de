//! Voidrun on a desktop or the web: the handheld's own game, in glowing lines, with the kit's menus around it.

mod bot;
mod menus;

use dacapo::micro::{self, Console, Display, Frame, Game as _};
use dacapo::prelude::*;
use voidrun_rules::Voidrun;

/// Eight units to each of the handheld's pixels.
const SCREEN: Vec2 = vec2(1024.0, 512.0);
const DARK: Color = Color::hex(0x03100c);
const GREEN: Color = Color::hex(0x3dffa8);

/// Switches between the sharp lines and the handheld's pixels.
pub const PIXELS: Button = Button::Y;

dacapo::android_main!(game);

/// The game, for playing or testing. With the option `boot=title` it starts as the handheld does.
pub fn game() -> Game {
    Game::new("Voidrun")
        .version(env!("CARGO_PKG_VERSION"))
        .size(SCREEN.x as u32, SCREEN.y as u32)
        .assets(assets!())
        .option("boot", "game")
        .keep::<micro::Stored>()
        .setup(|world| world.set_background(DARK))
        .setup(|world| world.shade_screen([Material::bloom().with("strength", 3.0).with("threshold", 0.2)]))
        .state("cockpit", Cockpit::add)
        .state("stars", |world| _ = world.add(menus::Backdrop))
        .bot(bot::play)
        .kit(menus::kit())
}

/// Plays the handheld's game.
#[behavior]
pub struct Cockpit {
    /// The game itself.
    pub game: Voidrun,
    pixels: bool,
}

impl Cockpit {
    fn add(world: &mut World) {
        let mut game: Voidrun = micro::power_on(world);
        match world.option("boot").unwrap_or_default() {
            "game" => game.start(),
            "title" => {}
            other => world.report_mistake(format_args!("boot can be game or title, not {other:?}")),
        }
        world.add(Self { game, pixels: false });
    }

    /// What the handheld's screen would show.
    pub fn frame(&self) -> Frame {
        let mut frame = Frame::BLANK;
        self.game.draw(&mut frame);
        frame
    }
}

impl Behavior for Cockpit {
    fn tick(&mut self, world: &mut World) {
        self.pixels ^= world.input().pressed(PIXELS);
        self.game.tick(micro::buttons(world.input()), &mut Console { world, folder: "sounds" });
        world.set_score(self.game.score.into());
        if self.game.is_finished() {
            world.game_over(Outcome::lost().line("Wave", self.game.wave));
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        // Its own last words would stick out from behind the result's card.
        if self.game.is_finished() {
            return;
        }
        let mut display = Display { pen, area: world.screen(), color: GREEN };
        if self.pixels { display.pixels(&self.frame()) } else { self.game.draw(&mut display) }
    }
}
