//! A second camera draws into a picture, which a sprite shows in the corner, swaying.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Minimap").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    for _ in 0..150 {
        let at = world.random().inside(Rect::new(-900.0, -600.0, 1800.0, 1200.0));
        world.spawn("coin_1").at(at);
    }
    let hero = world.spawn("hero").with(Walk).id();
    world.camera().follow(hero);
    world.add_camera("above", Rect::new(0.0, 0.0, 160.0, 110.0)).follow(hero).zoom = 0.12;
    world.set_target("map", Target::camera("above").on(Color::BLACK.with_alpha(0.7)));
    let sway = [0.06, -0.06].map(|angle| Step::Tween(To::Angle(angle), Ticks(90), Ease::InOut));
    world.spawn(Look::Target("map")).on("ui").at([540.0, 75.0]).outline(2.0, Color::WHITE).repeat(sway);
}

#[behavior]
struct Walk;

impl SpriteBehavior for Walk {
    fn tick(&mut self, me: &mut Me) {
        me.move_by(me.input().stick() * 5.0);
    }
}
