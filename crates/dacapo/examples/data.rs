//! A game's own data: a CSV table and a TOML file, which change the running game when they are saved.

use dacapo::prelude::*;

#[data]
struct Racer {
    image: String,
    speed: f32,
    size: f32,
}

#[data]
struct Race {
    title: String,
    finish: f32,
}

fn main() -> dacapo::Result {
    Game::new("Data").assets(assets!("examples/assets")).rows::<Racer>("racers").data::<Race>("race").setup(setup).run()
}

fn setup(world: &mut World) {
    world.spawn(Text::new("")).at([320.0, 40.0]).with(Title);
    for row in 0..world.data::<Vec<Racer>>("racers").len() as u8 {
        world.spawn(()).at([40.0, 150.0 + f32::from(row) * 70.0]).with(Run { row });
    }
}

#[behavior]
struct Title;

impl SpriteBehavior for Title {
    fn tick(&mut self, me: &mut Me) {
        me.set_text(&me.data::<Race>("race").title);
    }
}

#[behavior]
struct Run {
    row: u8,
}

impl SpriteBehavior for Run {
    fn tick(&mut self, me: &mut Me) {
        if let Some(racer) = me.data::<Vec<Racer>>("racers").get(usize::from(self.row)) {
            me.show(&racer.image).scaled(racer.size).position.x += racer.speed;
        }
        let Vec2 { x, y } = me.position;
        if x > me.data::<Race>("race").finish {
            me.teleport([40.0, y]);
        }
    }
}
