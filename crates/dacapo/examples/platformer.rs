//! A Tiled map with slopes, one-way planks and a lift, and an Aseprite hero who moves and slides on it.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Platformer").assets(assets!("examples/assets")).pixel_art(320, 180).setup(setup).run()
}

fn setup(world: &mut World) {
    let map = world.spawn_map("meadow/level");
    for gem in map.objects_of("gem") {
        world.spawn_object(gem).show("gem").with(Gem);
    }
    for lift in map.objects_of("lift") {
        let far = lift.center() + vec2(lift.properties.number("travel").unwrap_or(0.0), 0.0);
        let trips = [far, lift.center()].map(|end| Step::Tween(To::Position(end), Ticks(150), Ease::InOut));
        world.spawn_object(lift).show("lift").with(Solid::OneWay).repeat(trips);
    }
    for start in map.objects_of("start") {
        let mut fox = world.spawn_object(start);
        fox.show("fox").hitbox(Rect::new(-5.0, -16.0, 10.0, 16.0)).with(Fox).move_and_slide().motion().acceleration.y =
            0.25;
        let fox = fox.id();
        world.camera().follow(fox).bounds = Some(map.bounds);
    }
}

#[behavior]
struct Gem;

impl SpriteBehavior for Gem {}

#[behavior]
struct Fox;

impl SpriteBehavior for Fox {
    fn tick(&mut self, me: &mut Me) {
        let (input, standing) = (me.input(), me.contacts().floor);
        let run = input.axes().x;
        me.motion().velocity.x = run * 1.7;
        if standing && input.pressed(Button::A) {
            me.motion().velocity.y = -4.9;
        }
        if input.pressed(Button::DOWN) {
            me.drop_through();
        }
        if run != 0.0 {
            me.flip_x = run < 0.0;
        }
        me.animate(if !standing {
            "jump"
        } else if run == 0.0 {
            "idle"
        } else {
            "run"
        });
        for gem in me.touching::<Gem>() {
            me.despawn(gem);
            me.add_score(1);
        }
    }
}
