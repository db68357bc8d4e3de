//! The screens that are read.

use dacapo_core::tr;

use super::{back, controls};
use crate::Ui;
use crate::shell::{Flow, kit};

/// The game's pages of help, and one of the controls as they are now.
pub fn help(ui: &mut Ui) {
    let kit = kit(ui);
    if ui.is_new() {
        Flow::of_mut(ui).page = 0;
    }
    let (page, last) = (Flow::of(ui).page, kit.help.len());
    ui.width(460.0);
    ui.heading(kit.help.get(page).map_or(tr("kit-controls").into(), |page| page.heading.clone()));
    match kit.help.get(page) {
        Some(page) => {
            if kit.help.iter().any(|page| !page.images.is_empty()) {
                ui.row(|ui| {
                    ui.gap(84.0);
                    page.images.iter().for_each(|image| ui.image(image, 84.0));
                    ui.gap(84.0);
                });
            }
            let longest = kit.help.iter().map(|page| &page.text).max_by_key(|text| ui.letters_in(text));
            ui.paragraph_like(&page.text, longest.unwrap_or(&page.text));
        }
        None => controls::summary(ui),
    }
    if last == 0 {
        return back(ui);
    }
    ui.dots(page, last + 1);
    ui.row(|ui| {
        back(ui);
        if ui.button(tr("kit-previous")) {
            Flow::of_mut(ui).page = (page + last) % (last + 1);
        }
        ui.focus_next();
        if ui.button(tr("kit-next")) {
            Flow::of_mut(ui).page = (page + 1) % (last + 1);
        }
    });
}

/// Who made what.
pub fn credits(ui: &mut Ui) {
    let (kit, name) = (kit(ui), ui.rules().name.clone());
    ui.width(460.0);
    ui.heading(name);
    let own =
        kit.author.iter().map(|author| (tr("kit-a-game-by").into(), author.clone())).chain(kit.credits.iter().cloned());
    let ours =
        [(tr("kit-made-with").into(), "Dacapo".into()), (tr("kit-built-in-font").into(), tr("kit-nunito").into())];
    let all: Vec<(String, String)> = own.chain(ours).collect();
    if all.len() > 9 {
        ui.list(9, all.into_iter().map(|(role, names)| crate::Entry { note: role, ..names.into() }));
    } else {
        all.iter().for_each(|(role, names)| ui.pair(role, names));
    }
    let version = ui.rules().version.clone();
    if !version.is_empty() {
        ui.pair(tr("kit-version"), version);
    }
    back(ui);
}
