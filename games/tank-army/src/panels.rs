//! The bars over and under the field.

use dacapo::prelude::*;

use crate::ground::AREA;

pub fn bars(world: &World, pen: &mut Pen) {
    let (theme, screen) = (Theme::of(world), world.screen());
    for bar in [Rect { max: vec2(screen.max.x, AREA.min.y), ..screen }, Rect { min: vec2(0.0, AREA.max.y), ..screen }] {
        pen.rect(bar.grown(2.0), theme.ink);
        pen.rect(bar.grown(-1.0), theme.card);
    }
}

pub fn button(world: &World, pen: &mut Pen, area: Rect, label: &str, is_lit: bool) {
    let theme = Theme::of(world);
    let (color, ink) = if is_lit { (theme.accent, theme.on_accent) } else { (theme.button, theme.on_button) };
    theme.plate(pen, area, theme.corner, color);
    pen.text(&theme.text(label, 21.0), area.center(), ink);
}
