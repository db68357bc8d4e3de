//! The settings.

use dacapo_core::prelude::*;

use super::back;
use crate::shell::kit;
use crate::{Settings, Ui};

/// Volumes, what the player listens on, full screen, the language, and the way to the controls.
pub fn settings(ui: &mut Ui) {
    let mut settings = ui.value_mut::<Settings>().clone();
    ui.width(440.0);
    ui.heading(tr("kit-settings"));
    ui.slider(tr("kit-volume"), &mut settings.volume, 0.0..=1.0);
    ui.slider(tr("kit-music"), &mut settings.music, 0.0..=1.0);
    ui.slider(tr("kit-effects"), &mut settings.effects, 0.0..=1.0);
    let outputs = [
        (None, tr("kit-automatic")),
        (Some(Output::Headphones), tr("kit-headphones")),
        (Some(Output::Speaker), tr("kit-speaker")),
    ];
    ui.choice(tr("kit-sound-from"), &mut settings.output, &outputs);
    let mut full = settings.fullscreen.unwrap_or(kit(ui).fullscreen);
    if ui.toggle(tr("kit-full-screen"), &mut full) {
        settings.fullscreen = Some(full);
    }
    if ui.languages().len() > 1 {
        let own = ui.languages().iter().map(|(tag, name)| (Some(tag.clone()), name.clone()));
        let languages: Vec<_> = std::iter::once((None, tr("kit-automatic").into())).chain(own).collect();
        ui.choice(tr("kit-language"), &mut settings.language, &languages);
    }
    ui.set_value(settings);
    ui.row(|ui| {
        back(ui);
        if ui.button(tr("kit-controls")) {
            ui.go("controls");
        }
    });
}
