//! The settings.

use dacapo_core::prelude::*;

use super::back;
use crate::shell::kit;
use crate::{Settings, Ui};

/// Volumes, what the player listens on, full screen, and the way to the controls.
pub fn settings(ui: &mut Ui) {
    let mut settings = ui.value_mut::<Settings>().clone();
    ui.width(440.0);
    ui.heading("Settings");
    ui.slider("Volume", &mut settings.volume, 0.0..=1.0);
    ui.slider("Music", &mut settings.music, 0.0..=1.0);
    ui.slider("Effects", &mut settings.effects, 0.0..=1.0);
    let outputs = [(None, "Automatic"), (Some(Output::Headphones), "Headphones"), (Some(Output::Speaker), "Speaker")];
    ui.choice("Sound from", &mut settings.output, &outputs);
    let mut full = settings.fullscreen.unwrap_or(kit(ui).fullscreen);
    if ui.toggle("Full screen", &mut full) {
        settings.fullscreen = Some(full);
    }
    ui.set_value(settings);
    ui.row(|ui| {
        back(ui);
        if ui.button("Controls") {
            ui.go("controls");
        }
    });
}
