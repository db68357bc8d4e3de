//! The end of the journey: the planets that have been set free circle the hero.

use std::f32::consts::TAU;

use dacapo::prelude::*;

use crate::journey::Journey;
use crate::planet::polar;
use crate::{FADE, GOLD, NIGHT, SCREEN, effects, hud, void};

const MIDDLE: Vec2 = vec2(SCREEN.x / 2.0, 320.0);

pub fn begin(world: &mut World) {
    const SONG: &str = "sounds/ending";
    void::add_orbs(world, 0);
    world.analyse(SONG);
    world.music_with(SONG, Music { once: true, ..default() });
    let last = if Journey::of(world).behind.len() > 1 {
        "Every world sings in the open now"
    } else {
        "This world sings in the open now"
    };
    for (line, (text, size, y)) in (0..).zip([("The skies are broken", 44.0, 64.0), (last, 26.0, SCREEN.y - 44.0)]) {
        let text = hud::label(world, text, size);
        let mut words = world.spawn(text);
        words.on("ui").at([SCREEN.x / 2.0, y]).tinted(GOLD.with_alpha(0.0));
        words.sequence([Step::Wait(Ticks(60 + 150 * line)), Step::Tween(To::Alpha(1.0), Ticks(60), Ease::InOut)]);
    }
    world.spawn("hero/cheer").at(MIDDLE).pivot([0.5, 0.5]).depth(2).with(Dancer);
    world.add(Finale::default());
    world.fade_in(NIGHT, FADE);
}

#[behavior]
struct Dancer;

impl SpriteBehavior for Dancer {
    fn tick(&mut self, me: &mut Me) {
        let (sway, music) = (me.now().wave(Ticks(100)), me.music_in(Ticks(0)).unwrap_or_default());
        me.at(MIDDLE + vec2(0.0, sway * 8.0)).rotated(sway * 0.15);
        if music.beat {
            let (at, hue) = (me.random().inside(Rect::around(MIDDLE, [800.0, 380.0])), me.random().range(0.0..360.0));
            effects::sparks(me.world(), at, Color::hsv(hue, 0.6, 1.0), 22);
        }
    }
}

#[behavior]
#[derive(Default)]
struct Finale {
    ticks: u32,
}

impl Behavior for Finale {
    const LAYER: &str = "planet";

    fn tick(&mut self, world: &mut World) {
        let music = world.music_in(Ticks(0)).unwrap_or(Moment::SILENT);
        for planet in &mut world.value_mut::<Journey>().behind {
            planet.burst = 0.0;
            planet.heave(music, 40.0);
            planet.burst = 1.0;
        }
        self.ticks += 1;
        if self.ticks == Ticks::seconds(12.0).0 {
            Journey::end(world, Outcome::won());
        }
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let planets = &Journey::of(world).behind;
        for (place, planet) in planets.iter().enumerate() {
            let angle = place as f32 / planets.len() as f32 * TAU + pen.time() * 0.005;
            planet.draw_afar(pen, MIDDLE + polar(angle, 1.0) * vec2(290.0, 125.0), 0.2);
        }
    }
}
