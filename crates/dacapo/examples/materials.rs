//! A flag that waves by `assets/wave.wgsl`, on a screen that blooms like an old monitor. It needs `--renderer gpu`.

use dacapo::prelude::*;

fn main() -> dacapo::Result {
    Game::new("Materials").assets(assets!("examples/assets")).setup(setup).run()
}

fn setup(world: &mut World) {
    world.shade_screen([Material::bloom(), Material::crt().with("curve", 0.12)]);
    world.spawn(Text::new("Hold Space for more wind")).at([320.0, 300.0]).tinted(Color::GREEN);
    world.spawn(Shape::rounded([260.0, 160.0], 12.0)).at([320.0, 150.0]).tinted(Color::RED).with(Flag { wind: 0.0 });
}

#[behavior]
struct Flag {
    wind: f32,
}

impl SpriteBehavior for Flag {
    fn tick(&mut self, me: &mut Me) {
        self.wind = lerp(self.wind, if me.input().held(Button::A) { 22.0 } else { 8.0 }, 0.05);
        me.shade(Material::new("wave").with("height", self.wind));
    }
}
