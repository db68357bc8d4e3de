//! Swapping armies with a friend.

use dacapo::prelude::*;

use crate::campaign::Campaign;
use crate::code;
use crate::parts::Parts;

#[data]
#[derive(Default)]
pub struct Codes {
    /// The friend's, as it has been entered.
    theirs: String,
    /// Why their file was refused.
    bad_file: Option<String>,
    copied: bool,
}

/// A file that has been brought, until the workshop is there to show it.
#[data]
#[derive(Default)]
pub struct Inbox(pub Option<Codes>);

/// Takes files, whatever else is going on.
#[behavior]
pub struct Postbox;

impl Behavior for Postbox {
    fn tick(&mut self, world: &mut World) {
        let file = world.events().iter().find_map(|event| match event {
            Event::File { name, bytes } => Some(Codes::of_file(world, name, bytes)),
            _ => None,
        });
        file.into_iter().for_each(|codes| world.set_value(Inbox(Some(codes))));
    }
}

impl Codes {
    fn of_file(world: &World, name: &str, bytes: &[u8]) -> Self {
        let text = std::str::from_utf8(bytes).map_err(|_| "It isn't UTF-8 text".to_string());
        match text.and_then(|text| code::read(text, &Parts::of(world))) {
            Ok(army) => Self { theirs: code::write(&army), ..default() },
            Err(reason) => {
                Self { bad_file: Some(format!("{}: {reason}", name.chars().take(40).collect::<String>())), ..default() }
            }
        }
    }

    /// Returns whether the menu stays open.
    pub fn menu(&mut self, ui: &mut Ui) -> bool {
        let (parts, army) = (Parts::of(ui), Campaign::of(ui).army.clone());
        let own = army.check(&parts).map(|()| code::write(&army));
        ui.width(620.0);
        ui.heading("Fight a friend");
        ui.note("Your army's code");
        ui.label(own.clone().unwrap_or_else(|reason| reason));
        ui.enabled(own.is_ok(), |ui| {
            let own = own.clone().unwrap_or_default();
            ui.row(|ui| {
                if ui.small_button(if self.copied { "Copied" } else { "Copy it" }) {
                    self.copied = true;
                    ui.request(Request::Copy(own.clone()));
                }
                if ui.small_button("Save it as a file") {
                    let name = format!(
                        "tanks-{}.{}",
                        own.replace('-', "").chars().rev().take(5).collect::<String>(),
                        code::EXTENSION
                    );
                    ui.request(Request::Share { name, bytes: format!("{own}\n").into() });
                }
            });
        });
        ui.gap(6.0);
        if ui.text_entry("Their code", &mut self.theirs, 80) {
            self.bad_file = None;
        }
        let rival = code::read(&self.theirs, &parts);
        ui.note(match (&self.bad_file, &rival) {
            (Some(reason), _) => reason.clone(),
            _ if self.theirs.is_empty() => "Type it or paste it there, or open their file".into(),
            (_, Err(reason)) => reason.clone(),
            (_, Ok(rival)) => format!("{} tanks, for {} coins", rival.tanks().len(), rival.cost(&parts)),
        });
        let (mut fights, mut adopts) = (false, false);
        ui.row(|ui| {
            if ui.button("Open a file") {
                ui.request(Request::AskForFile);
            }
            adopts = ui.enabled(rival.is_ok(), |ui| ui.button("Make it mine"));
            fights = ui.enabled(rival.is_ok() && own.is_ok(), |ui| ui.button("Fight them"));
        });
        match rival {
            Ok(rival) if adopts => ui.value_mut::<Campaign>().army = rival,
            Ok(rival) if fights => {
                ui.value_mut::<Campaign>().rival = Some(rival);
                ui.restart("battle");
            }
            _ => {}
        }
        !(ui.back("Back") || adopts)
    }
}
