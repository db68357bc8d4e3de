//! A line of sight, which is red until a wall cuts it. The arrows move the dot, anywhere that isn't solid.

use dacapo::prelude::*;

const EYE: Vec2 = vec2(320.0, 180.0);

fn main() -> dacapo::Result {
    Game::new("Sight").setup(setup).run()
}

fn setup(world: &mut World) {
    for at in [[200.0, 130.0], [420.0, 100.0], [400.0, 270.0]] {
        world.spawn(Shape::rect([50.0, 90.0])).at(at).tinted(Color::BLUE).with(Solid::Full);
    }
    world.spawn(Shape::circle(12.0)).at(EYE);
    world.spawn(Shape::circle(5.0)).at([80.0, 100.0]).tinted(Color::YELLOW).with(Sneak);
    world.add(Watch);
}

#[behavior]
struct Sneak;

impl SpriteBehavior for Sneak {
    fn tick(&mut self, me: &mut Me) {
        let next = me.position + me.input().stick() * 3.0;
        if !me.is_solid(next) {
            me.position = next;
        }
    }
}

#[behavior]
struct Watch;

impl Behavior for Watch {
    fn draw(&self, world: &World, pen: &mut Pen) {
        let Some(sneak) = world.find::<Sneak>() else { return };
        match world.ray(EYE, sneak.position) {
            Some(wall) => pen.line(EYE, wall.position, 2.0, Color::GREEN),
            None => pen.line(EYE, sneak.position, 2.0, Color::RED),
        }
    }
}
