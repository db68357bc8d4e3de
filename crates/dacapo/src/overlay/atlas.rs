//! The atlas's pages.

use dacapo_core::draw::Page;
use egui::{Color32, Pos2, Rect, TextureId, Ui, vec2};

pub(super) fn show(ui: &mut Ui, pages: &[Page]) {
    let bytes: usize = pages.iter().map(|page| size_of_val(page.pixels())).sum();
    ui.label(format!("{:.1} MB in all", bytes as f32 / 1e6));
    for (number, page) in pages.iter().enumerate().filter(|(_, page)| page.size().min_element() > 2) {
        let size = vec2(page.size().x as f32, page.size().y as f32);
        ui.strong(format!("Page {number}: {} x {}", size.x, size.y));
        let (_, area) = ui.allocate_space(size * (ui.available_width() / size.x).min(1.0));
        // Smooth filtering reads a texel past what it shows.
        let inside = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)).shrink2(vec2(1.0, 1.0) / size);
        ui.painter().rect_filled(area, 0, Color32::from_gray(60));
        ui.painter().image(TextureId::User(number as u64), area, inside, Color32::WHITE);
    }
}
