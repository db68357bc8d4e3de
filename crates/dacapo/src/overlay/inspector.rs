//! Picking a sprite, and showing what it and the world hold.

use std::fmt::{self, Debug, Write};

use dacapo_core::draw::Screen;
use dacapo_core::{SpriteId, Vec2, World, vec2};
use egui::{CollapsingHeader, Color32, Ui};

#[derive(Default)]
pub(super) struct Inspector {
    /// The sprite, and where on the screen it was picked.
    picked: Option<(SpriteId, Vec2)>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, world: &World, screen: &Screen) {
        /// More free behaviors than this aren't listed.
        const MOST: usize = 200;
        let (world, scale) = (world.shown_run().map_or(world, |run| run.world), ui.pixels_per_point());
        let click = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_pressed()));
        if let Some(click) = click.filter(|_| !ui.is_pointer_over_egui()) {
            let at = screen.to_logical(vec2(click.x, click.y) * scale);
            let mut under = world.sprites_under(at);
            // Scenery and effects come after the sprites that do something. Another click takes the next.
            under.sort_by_key(|&sprite| world.behaviors_of(Some(sprite)).is_empty());
            let next = under.iter().position(|&sprite| self.picked.is_some_and(|(picked, _)| picked == sprite));
            self.picked = under.get(next.map_or(0, |picked| (picked + 1) % under.len())).map(|&sprite| (sprite, at));
        }
        match self.picked.map(|(id, at)| (world.sprite(id), world.bounds_on_screen(id, at))) {
            Some((Some(sprite), Some(bounds))) => {
                let corners =
                    [bounds.min, bounds.max].map(|corner| (screen.to_pixel(corner) / scale).to_array().into());
                let painter = ui.layer_painter(egui::LayerId::background());
                for (width, color) in [(4.0, Color32::BLACK), (2.0, Color32::GOLD)] {
                    painter.rect_stroke(
                        egui::Rect::from(corners).expand(3.0),
                        2,
                        (width, color),
                        egui::StrokeKind::Middle,
                    );
                }
                ui.strong(sprite.description());
                ui.monospace(format!(
                    "at {:.2}, angle {:.2}, scale {:.2}",
                    sprite.position, sprite.angle, sprite.scale
                ));
                list(ui, world.behaviors_of(Some(sprite.id())), true);
            }
            Some(_) => _ = ui.label("It isn't there on this tick."),
            None => _ = ui.label("Click a sprite. Click again for the one under it."),
        }
        ui.separator();
        ui.label(format!(
            "State {:?}: {} sprites, and a score of {}",
            world.state(),
            world.sprite_count(),
            world.score()
        ));
        ui.collapsing("Free behaviors", |ui| list(ui, world.behaviors_of(None).into_iter().take(MOST), false));
        ui.collapsing("Values", |ui| list(ui, world.values().iter().map(|value| (value.name(), value as _)), false));
    }
}

fn list<'a>(ui: &mut Ui, items: impl IntoIterator<Item = (&'a str, &'a dyn Debug)>, open: bool) {
    for (place, (name, item)) in items.into_iter().enumerate() {
        CollapsingHeader::new(name).id_salt((place, name)).default_open(open).show(ui, |ui| ui.monospace(fields(item)));
    }
}

/// A value's fields, a line each, and cut short if they would fill pages.
fn fields(value: &dyn Debug) -> String {
    struct Short(String);
    impl Write for Short {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.extend(text.chars().take(4000));
            if self.0.len() < 16_000 { Ok(()) } else { Err(fmt::Error) }
        }
    }
    let mut text = Short(String::new());
    let whole = write!(text, "{value:#?}").is_ok();
    let mut lines: Vec<String> = Vec::new();
    // The lines at the margin only name the type. Deeper ones join their field's.
    for line in text.0.lines().filter_map(|line| line.strip_prefix("    ")) {
        match lines.last_mut().filter(|_| line.starts_with([' ', ')', ']', '}'])) {
            Some(field) => *field += &format!(" {}", line.trim()),
            None => lines.push(line.into()),
        }
    }
    let tidy = |line: &String| {
        let line = [(", )", ")"), (", ]", "]"), (", }", " }"), ("( ", "("), ("[ ", "[")]
            .iter()
            .fold(line.clone(), |line, (loose, tight)| line.replace(loose, tight));
        let shown: String = line.trim_end_matches(',').chars().take(300).collect();
        if line.chars().count() > 301 { shown + "…" } else { shown }
    };
    match lines.iter().map(tidy).chain((!whole).then(|| "…".into())).collect::<Vec<_>>() {
        lines if lines.is_empty() => text.0,
        lines => lines.join("\n"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_field_has_one_line_and_a_long_one_is_cut() {
        #[derive(Debug)]
        #[expect(dead_code, reason = "it is only printed")]
        struct Hero {
            speed: dacapo_core::Vec2,
            path: Vec<u8>,
        }
        let hero = |steps| super::fields(&Hero { speed: dacapo_core::vec2(1.0, 2.5), path: vec![7; steps] });
        assert_eq!(hero(2), "speed: Vec2(1.0, 2.5)\npath: [7, 7]");
        assert!(hero(1_000_000).len() < 400 && hero(1_000_000).ends_with('…'));
    }
}
