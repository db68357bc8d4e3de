//! Space picks a colour, X copies its code, and C shares it as a file. Paste a code, or drop a `.swatch` on the window.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    let setup = |world: &mut World| _ = world.add(Swatch { rgb: 0x3f8fe8, notice: String::new() });
    Game::new("Sharing").takes_files("swatch").setup(setup).run()
}

#[behavior]
struct Swatch {
    rgb: u32,
    notice: String,
}

impl Behavior for Swatch {
    fn tick(&mut self, world: &mut World) {
        let code = format!("#{:06x}", self.rgb);
        if world.input().pressed(Button::A) {
            self.rgb = world.random().bits() >> 8;
        } else if world.input().pressed(Button::B) {
            world.request(Request::Copy(code));
        } else if world.input().pressed(Button::X) {
            world.request(Request::Share { name: "colour.swatch".into(), bytes: code.into() });
        }
        for event in world.events() {
            match event {
                Event::Text(text) => self.rgb = read(text).unwrap_or(self.rgb),
                Event::File { bytes, .. } => self.rgb = read(&String::from_utf8_lossy(bytes)).unwrap_or(self.rgb),
                Event::Notice(notice) => self.notice.clone_from(notice),
                _ => {}
            }
        }
    }

    fn draw(&self, _: &World, pen: &mut Pen) {
        pen.circle([320.0, 160.0], 100.0, Color::hex(self.rgb));
        pen.text(&Text::new(&self.notice).size(14.0), [320.0, 310.0], Color::WHITE);
    }
}

/// What comes from outside could be anything.
fn read(code: &str) -> Option<u32> {
    u32::from_str_radix(code.trim().strip_prefix('#')?, 16).ok().filter(|rgb| *rgb <= 0xffffff)
}
