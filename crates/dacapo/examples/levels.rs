//! The kit offers to start from any level that has been reached. Hold Right to cross each, against a rising wind.

use dacapo::prelude::*;

const LAST: u8 = 5;
const LEFT: Vec2 = vec2(40.0, 200.0);

fn main() -> dacapo::Result {
    let kit = Kit::new().levels("level", 1..=LAST).no_scores();
    Game::new("Levels").assets(assets!("examples/assets")).option("level", "1").kit(kit).setup(setup).run()
}

fn setup(world: &mut World) {
    let level = world.numbered_option("level", 1..=LAST);
    world.spawn("hero").at(LEFT).with(Cross { level });
}

#[behavior]
struct Cross {
    level: u8,
}

impl SpriteBehavior for Cross {
    fn tick(&mut self, me: &mut Me) {
        let speed = me.input().axes().x * 6.0 - f32::from(self.level) * 0.8;
        me.position.x = (me.position.x + speed).max(LEFT.x);
        if me.position.x < 600.0 {
            return;
        }
        if self.level == LAST {
            me.game_over(Outcome::won());
        } else {
            self.level += 1;
            me.teleport(LEFT).reach_level(self.level);
        }
    }

    fn draw(&self, _: SpriteRef, pen: &mut Pen) {
        pen.text(&Text::new(format_args!("Level {}", self.level)).size(16.0), [0.0, -50.0], Color::WHITE);
    }
}
