//! Graphs of the frame's time and its draw calls, and how full the pools are.

use std::collections::BTreeMap;

use dacapo_core::World;
use egui::{Color32, Rect, Ui, pos2};

use super::timing::{Frame, Shares, Timing};

pub(super) fn show(ui: &mut Ui, timing: &Timing, world: &World) {
    graph(ui, "Frame, in ms", timing, |frame| &frame.stages, 2);
    graph(ui, "Ticks by behavior and part, in ms", timing, |frame| &frame.types, 3);
    graph(ui, "Draw calls", timing, |frame| &frame.calls, 0);
    graph(ui, "Shapes", timing, |frame| &frame.shapes, 0);
    let pools = world.shown_run().map_or(world, |run| run.world).pools();
    if !pools.is_empty() {
        ui.strong("Pools");
    }
    for pool in pools {
        let (name, count) = (pool.name.unwrap_or("all"), pool.count);
        let text = pool.most.map_or(format!("{name}: {count}"), |most| format!("{name}: {count} of {most}"));
        let share = pool.most.map_or(0.0, |most| count as f32 / most.max(1) as f32);
        ui.add(egui::ProgressBar::new(share).text(text).corner_radius(2).desired_height(15.0));
    }
}

/// A stack for each frame, over the means of its shares, from the largest.
fn graph(ui: &mut Ui, title: &str, timing: &Timing, shares: impl Fn(&Frame) -> &Shares, decimals: usize) {
    const COLORS: [u32; 8] = [0x56b4e9, 0xe69f00, 0x2fbf91, 0xcc79a7, 0xf0e442, 0x8f8fff, 0xe8703a, 0xa0d468];
    let mut means = BTreeMap::new();
    for (name, amount) in timing.frames.iter().flat_map(&shares) {
        *means.entry(*name).or_insert(0.0) += amount / timing.frames.len() as f32;
    }
    let mut ranked: Vec<_> = means.into_iter().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let rest: f32 = ranked.drain(COLORS.len().min(ranked.len())..).map(|(_, mean)| mean).sum();
    // In order of name, they keep their colours as their ranks change.
    let mut names: Vec<_> = ranked.iter().map(|(name, _)| *name).collect();
    names.sort_unstable();
    let color = |name: &str| {
        let [_, r, g, b] =
            names.iter().position(|other| *other == name).map_or(0x808080, |at| COLORS[at]).to_be_bytes();
        Color32::from_rgb(r, g, b)
    };
    let totals = timing.frames.iter().map(|frame| shares(frame).iter().map(|(_, amount)| amount).sum());
    let top = totals.fold(f32::MIN_POSITIVE, f32::max);

    ui.strong(format!("{title}: up to {top:.decimals$}"));
    let (_, area) = ui.allocate_space([ui.available_width(), 36.0].into());
    // A mesh has no smoothed edges, which would show between the stacks.
    let (mut mesh, width) = (egui::Mesh::default(), area.width() / Timing::FRAMES as f32);
    mesh.add_colored_rect(area, Color32::from_gray(12));
    for (age, frame) in timing.frames.iter().rev().enumerate() {
        let (right, mut bottom) = (area.right() - age as f32 * width, area.bottom());
        for (name, amount) in shares(frame) {
            let corner = pos2(right, bottom);
            bottom -= amount / top * area.height();
            mesh.add_colored_rect(Rect::from_min_max(pos2(right - width, bottom), corner), color(name));
        }
    }
    ui.painter().add(mesh);
    ui.horizontal_wrapped(|ui| {
        for (name, mean) in ranked.into_iter().chain((rest > 0.0).then_some(("others", rest))) {
            ui.add(
                egui::Label::new(egui::RichText::new(format!("{name} {mean:.decimals$}")).color(color(name))).extend(),
            );
        }
    });
}
