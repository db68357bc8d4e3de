//! The way into a match.

use dacapo_core::online::Role;
use dacapo_core::prelude::*;

use super::back;
use crate::shell::online::Lobby;
use crate::shell::{self, Next, kit};
use crate::{Settings, Ui};

/// Hosting a match, or joining one.
pub fn online(ui: &mut Ui) {
    let Settings { mut port, mut address, .. } = ui.value_mut::<Settings>().clone();
    ui.width(460.0);
    ui.heading(tr("kit-online"));
    if let Some(levels) = &kit(ui).levels {
        let open = shell::open_levels(ui).into_iter().filter(|(_, open)| *open);
        let open: Vec<_> = open.map(|(level, _)| (level.clone(), level)).collect();
        let mut level = ui.next_game().options[&levels.option].clone();
        if open.len() > 1 && ui.choice(tr("kit-start-from").with("option", levels.title(ui)), &mut level, &open) {
            ui.next_game().options.insert(levels.option.clone(), level);
        }
    }
    ui.text_entry(tr("kit-your-port"), &mut port, 64);
    ui.focus_next();
    if ui.button(tr("kit-host")) {
        shell::go(ui, Next::Connect(Role::Host(port.clone())));
    }
    ui.gap(8.0);
    ui.text_entry(tr("kit-hosts-address"), &mut address, 64);
    if ui.enabled(!address.is_empty(), |ui| ui.button(tr("kit-join"))) {
        shell::go(ui, Next::Connect(Role::Guest(address.clone())));
    }
    ui.gap(8.0);
    back(ui);
    let settings = ui.value_mut::<Settings>();
    (settings.port, settings.address) = (port, address);
}

/// Until the other player is there.
pub fn waiting(ui: &mut Ui) {
    let Lobby { role, waiting, .. } = ui.value_mut::<Lobby>().clone();
    ui.width(460.0);
    if let Some(Role::Guest(address)) = role {
        ui.heading(tr("kit-joining"));
        ui.label(address);
    } else {
        ui.heading(tr("kit-waiting-for-a-player"));
        ui.note(tr("kit-they-can-join"));
        ui.label(waiting.unwrap_or_default());
    }
    ui.dots(ui.age().0 as usize / 15 % 4, 4);
    if ui.back(tr("kit-cancel")) {
        shell::online::leave(ui);
        ui.go_to_title();
    }
}
