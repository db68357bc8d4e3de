//! Three thousand discs follow the mouse, and push each other apart.

use dacapo::prelude::*;

#[behavior]
struct Follower(Jostle);

impl SpriteBehavior for Follower {
    fn tick(&mut self, me: &mut Me) {
        let (goal, screen) = (me.mouse().unwrap_or(me.screen().center()), me.screen());
        me.position =
            self.0.walk(me.position, (goal - me.position).normalize_or_zero(), |place| screen.contains(place));
    }
}

#[behavior]
struct Usher;

impl Behavior for Usher {
    fn tick(&mut self, world: &mut World) {
        world.jostle::<Follower>(|_| Disc { radius: 3.0, weight: 1.0 }, |follower, jostle| follower.0 = jostle);
    }
}

fn setup(world: &mut World) {
    world.add(Usher);
    for _ in 0..3000 {
        let screen = world.screen();
        let at = world.random().inside(screen);
        world.spawn(Shape::circle(3.0)).at(at).tinted(Color::hsv(at.x / 640.0, 0.6, 1.0)).with(Follower(default()));
    }
}

fn main() -> dacapo::Result {
    Game::new("Crowd").setup(setup).run()
}
