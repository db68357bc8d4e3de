//! Lines, shapes and text from a draw callback.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Drawing").setup(|world| _ = world.add(Clock)).run()
}

#[behavior]
struct Clock;

impl Behavior for Clock {
    fn draw(&self, world: &World, pen: &mut Pen) {
        let middle = world.screen().center();
        pen.gradient(world.screen(), Color::hex(0x1d2b53), Color::hex(0x7e2553));
        pen.shape(&Shape::circle(140.0).outline(6.0), middle, Color::WHITE);
        for hour in 1..=12u8 {
            let direction = Vec2::from_angle((f32::from(hour) * 30.0 - 90.0).to_radians());
            pen.text(&Text::new(hour), middle + direction * 115.0, Color::WHITE);
        }
        pen.placed(middle, (pen.time() / 10.0).to_radians(), 1.0, |pen| {
            pen.line([0.0, 20.0], [0.0, -75.0], 5.0, Color::YELLOW);
            pen.polygon(&[vec2(0.0, -98.0), vec2(12.0, -66.0), vec2(0.0, -74.0), vec2(-12.0, -66.0)], Color::YELLOW);
        });
        pen.circle(middle, 9.0, Color::RED);
    }
}
