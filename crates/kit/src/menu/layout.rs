//! Where a menu's items go. It works in a menu's own units, and then scales the whole to fit the screen.

use dacapo_core::prelude::*;

use super::{Frame, Item};
use crate::theme::{area, unit};

/// The space between items, and that between them and the card's edge.
pub(super) const GAP: f32 = 10.0;
pub(super) const MARGIN: f32 = 24.0;
/// The height of a row of a list.
pub(super) const ROW: f32 = 38.0;
/// The size of a paragraph's text.
pub(super) const PROSE: f32 = 20.0;

impl Frame {
    /// Places items, each of whose areas holds only its height so far. `level` is how far down the screen the menu is.
    pub(super) fn lay_out(world: &World, items: &mut [Item], width: f32, card: bool, level: f32) -> Self {
        let mut top = 0.0;
        for line in items.chunk_by_mut(|a, b| a.line == b.line) {
            let height = line.iter().map(|item| item.area.size().y).fold(0.0, f32::max);
            let share = (width + GAP) / line.len() as f32;
            for (column, item) in line.iter_mut().enumerate() {
                item.area = Rect::new(column as f32 * share - width / 2.0, top, share - GAP, height);
            }
            top += height + GAP;
        }
        let size = vec2(width, (top - GAP).max(0.0));
        let (screen, outer) = (area(world), size + 2.0 * (MARGIN + 10.0));
        let scale = (screen.size() / outer).min_element().min(unit(world));
        let top = screen.min.y + (screen.size().y - outer.y * scale) * level + (MARGIN + 10.0) * scale;
        Self { origin: vec2(screen.center().x, top), scale, size, card }
    }

    pub(super) fn to_screen(self, point: Vec2) -> Vec2 {
        self.origin + point * self.scale
    }

    pub(super) fn to_menu(self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.scale
    }
}

impl Item {
    /// The part on the right of a slider, a choice or a text entry that holds its value.
    pub(super) fn control(&self) -> Rect {
        let left =
            if self.text.is_empty() { self.area.min.x + 14.0 } else { lerp(self.area.min.x, self.area.max.x, 0.44) };
        Rect { min: vec2(left, self.area.min.y), max: self.area.max - vec2(14.0, 0.0) }
    }

    /// What a slider's knob moves along.
    pub(super) fn track(&self) -> Rect {
        Rect::around(self.control().center(), [self.control().size().x - 24.0, 10.0])
    }

    /// One of a list's rows, counting from the first that shows.
    pub(super) fn row(&self, row: usize) -> Rect {
        Rect::new(self.area.min.x, self.area.min.y + row as f32 * ROW, self.area.size().x, ROW)
    }
}

/// About how tall a paragraph is, going by the number of its letters.
pub(crate) fn prose_height(world: &World, text: &str, width: f32) -> f32 {
    let lines: f32 =
        text.lines().map(|line| (world.letters_in(line) as f32 * PROSE * 0.56 / width).ceil().max(1.0)).sum();
    lines * PROSE * 1.37
}
