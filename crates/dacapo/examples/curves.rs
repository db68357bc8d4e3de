//! A blob that is reshaped on every tick, a rocket that travels round it, and the point nearest to the mouse.

use std::f32::consts::TAU;

use dacapo::prelude::*;

const MIDDLE: Vec2 = vec2(320.0, 180.0);

fn main() -> dacapo::Result {
    Game::new("Curves").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    let corners = [[40.0, 20.0], [600.0, 0.0], [640.0, 360.0], [0.0, 380.0]].map(Vec2::from);
    world.spawn("rocket").with(Travel::along(Curve::closed(Spline::Near, corners), 3.0));
    world.add(Blob(Curve::closed(Spline::Through, [])));
}

#[behavior]
struct Blob(Curve);

impl Behavior for Blob {
    fn tick(&mut self, world: &mut World) {
        let radius = |knot: u8| 80.0 + 18.0 * world.now().wave(Ticks(90 + 17 * u32::from(knot)));
        self.0.reshape((0..9).map(|knot| MIDDLE + Vec2::from_angle(f32::from(knot) / 9.0 * TAU) * radius(knot)));
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        pen.fill(&self.0, Paint::Radial(MIDDLE, (10.0, Color::YELLOW), (100.0, Color::RED)));
        pen.stroke(&self.0, 4.0, Color::WHITE);
        let near = self.0.nearest(world.mouse().unwrap_or_default());
        pen.line(near.position, near.position + near.normal() * 30.0, 3.0, Color::GREEN);
    }
}
