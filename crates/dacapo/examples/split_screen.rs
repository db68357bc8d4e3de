//! Two players, on WASD and the arrows, each with a camera, over a parallax layer.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Split screen").assets(assets!("examples/assets")).players(2).setup(setup).run()
}

fn setup(world: &mut World) {
    let field = Rect::new(-400.0, -300.0, 1200.0, 900.0);
    world.add_layer("stars", Layer { order: -1, parallax: Vec2::splat(0.3), ..default() });
    for (image, layer, count) in [("spark", "stars", 150), ("ledge", "world", 30)] {
        for _ in 0..count {
            let at = world.random().inside(field);
            world.spawn(image).on(layer).at(at);
        }
    }
    for (player, name, left) in [(0, "main", 0.0), (1, "right", 320.0)] {
        let hero = world.spawn("hero").at([100.0 + left / 3.0, 180.0]).with(Fly { player }).id();
        world.add_camera(name, Rect::new(left, 0.0, 320.0, 360.0)).follow(hero).bounds = Some(field);
    }
    world.spawn(Shape::rect([4.0, 360.0])).on("ui").at([320.0, 180.0]);
}

#[behavior]
struct Fly {
    player: u8,
}

impl SpriteBehavior for Fly {
    fn tick(&mut self, me: &mut Me) {
        me.move_by(me.player(self.player.into()).stick() * 4.0);
    }
}
