//! What is behind the menus: a backdrop for a game that has none, and the dimming.

use dacapo_core::prelude::*;

use super::screen;
use crate::Theme;
use crate::theme::unit;

#[behavior(name = "kit.Scenery")]
#[derive(Default)]
struct Scenery {
    dim: f32,
}

pub(super) fn add(world: &mut World) {
    world.add_layer("scenery", Layer { order: -100, fixed: true, ..default() });
    world.add(Scenery::default());
}

impl Behavior for Scenery {
    const LAYER: &str = "scenery";

    fn tick(&mut self, world: &mut World) {
        self.dim = (self.dim + if screen::dims(world) { 0.125 } else { -0.125 }).clamp(0.0, 1.0);
    }

    fn draw(&self, world: &World, pen: &mut Pen) {
        let (theme, area) = (Theme::of(world), pen.visible().grown(1.0));
        if world.shown_run().is_some() {
            return theme.dim(pen, self.dim);
        }
        pen.gradient(area, theme.backdrop[0], theme.backdrop[1]);
        let (time, scale, mut random) = (pen.time(), unit(world), Random::new(7));
        // Tiles that drift up, the nearer ones faster.
        for _ in 0..26 {
            let (near, x, start, spin) =
                (random.range(0.0..1.0), random.range(0.0..1.0), random.range(0.0..1.0), random.sign());
            let side = lerp(14.0, 84.0, near * near) * scale;
            let risen = (start + time * lerp(0.0003, 0.001, near)).fract();
            let at = vec2(lerp(area.min.x, area.max.x, x), lerp(area.max.y + side, area.min.y - side, risen));
            let color = if random.chance(0.3) { theme.accent.with_alpha(0.16) } else { Color::WHITE.with_alpha(0.08) };
            pen.placed(at, start * 6.0 + spin * time * 0.004, 1.0, |pen| {
                pen.shape(&Shape::rounded([side; 2], side / 4.0), Vec2::ZERO, color)
            });
        }
        // Hills that roll by.
        for (height, pace, shade) in [(110.0, 0.004, 0.25), (64.0, -0.006, 0.45)] {
            let crest = (0u8..=32).map(|step| f32::from(step) / 32.0).map(|along| {
                let wave = sin(along * 5.0 + time * pace + height) * 18.0 + sin(along * 11.0 - time * pace) * 7.0;
                vec2(lerp(area.min.x, area.max.x, along), area.max.y - (height + wave) * scale)
            });
            let outline: Vec<_> = crest.chain([area.max, vec2(area.min.x, area.max.y)]).collect();
            pen.polygon(&outline, theme.backdrop[1].mix(theme.ink, shade));
        }
    }
}
