//! One call gives a game its title, help, settings, pause, saves, high scores and attract mode, with no art.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    let kit = Kit::new()
        .help("Catch", "Catch as many lights as you can in twenty seconds.", &[])
        .touch_stick()
        .ghost::<Catcher>();
    Game::new("Firefly").kit(kit).setup(setup).bot(chase).run()
}

fn setup(world: &mut World) {
    world.spawn(Shape::circle(8.0)).at([480.0, 120.0]).tinted(Color::YELLOW).with(Light);
    world.spawn(Shape::circle(16.0)).at([320.0, 180.0]).tinted(Color::BLUE).with(Catcher);
}

#[behavior]
struct Light;

impl SpriteBehavior for Light {}

#[behavior]
struct Catcher;

impl SpriteBehavior for Catcher {
    fn tick(&mut self, me: &mut Me) {
        let (facing, field) = (me.input().stick(), me.screen().grown(-30.0));
        me.position = (me.position + facing * 5.0).clamp(field.min, field.max);
        for light in me.touching::<Light>() {
            let (here, next) = (me.position, me.random().inside(field));
            me.add_score(10);
            me.popup(here, Popup { facing, ..Popup::points(10) });
            me.burst(here, Particles { color: [Color::YELLOW, Color::RED], ..default() });
            me.sprite_mut(light).into_iter().for_each(|mut light| _ = light.teleport(next));
        }
        if me.ticks() == 20 * 60 {
            me.game_over(Outcome::lost());
        }
    }
}

fn chase(world: &World, _: usize) -> Controls {
    let way =
        world.find::<Light>().zip(world.find::<Catcher>()).map(|(light, catcher)| light.position - catcher.position);
    Controls::NONE.with_stick(way.unwrap_or_default().normalize_or_zero())
}
