//! A snout's shot.

use dacapo::prelude::*;

use crate::effects::{self, Figure};
use crate::floor::SIZE;
use crate::stage::Stage;

#[behavior]
pub struct Bolt {
    /// On the grid.
    pub place: Vec2,
    pub velocity: Vec2,
    figure: Figure,
}

const HEIGHT: f32 = 16.0;

pub fn fire(snout: &mut Me, from: Vec2, way: IVec2, pace: f32) {
    effects::sound(snout, "fire", None, 0);
    let (mut sprite, figure) = Figure::spawn(snout.world(), "bolt");
    let bolt = Bolt { place: from + way.as_vec2() * 0.35, velocity: way.as_vec2() * (0.04 + 0.025 * pace), figure };
    figure.stand(&mut sprite, bolt.place, HEIGHT, 0.0);
    sprite.with(bolt);
    let embers =
        Particles { count: 1, life: Ticks(16), speed: 0.0..0.5, color: [Color::hex(0xff4fd0); 2], ..default() };
    sprite.trail(figure.body, Ticks(3), embers).on("marks");
}

impl SpriteBehavior for Bolt {
    fn tick(&mut self, me: &mut Me) {
        self.place += self.velocity;
        self.figure.stand(me, self.place, HEIGHT, 0.0);
        let field = Rect { min: Vec2::ZERO, max: SIZE.as_vec2() - 1.0 }.grown(1.2);
        if !field.contains(self.place) || !Stage::of(me.world()).is_playing(me.now()) {
            effects::sparks(me, vec2(0.0, -HEIGHT), Color::hex(0xff4fd0), 4);
            me.die();
        }
    }
}
