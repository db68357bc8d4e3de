//! Showing and changing what the keys and pads do.

use dacapo_core::bindings::Binding;
use dacapo_core::prelude::*;

use super::back;
use crate::shell::{Flow, kit};
use crate::theme::Feedback;
use crate::{Settings, Ui};

/// Whose controls are showing: how many play, and which of them.
fn seat(world: &World) -> (u8, u8) {
    let players = kit(world).players.clone().unwrap_or(1..=1);
    match Flow::of(world).seat {
        0 if players.contains(&1) => (1, 0),
        seat => (*players.end(), seat.max(1) - 1),
    }
}

fn bindings(world: &World, players: u8) -> Vec<Binding> {
    let rebound = world.value::<Settings>().map_or(&[][..], |settings| settings.rebound(players));
    world.rules().bindings.resolve(players.into(), rebound)
}

/// The keys that work a player's button, from a pad or else from the keyboard and mouse.
fn keys(bindings: &[Binding], player: u8, button: Button, pad: bool) -> impl Iterator<Item = Key> {
    let place = Binding { player, button, key: if pad { Key::PadSouth } else { Key::A } };
    bindings.iter().filter(move |binding| binding.fills_place_of(&place)).map(|binding| binding.key)
}

fn names(keys: impl Iterator<Item = Key>) -> String {
    let names: Vec<_> = keys.take(2).map(name).collect();
    if names.is_empty() { tr("kit-none").into() } else { names.join(", ") }
}

/// `ShiftLeft` is "Shift left".
fn name(key: Key) -> String {
    let code = format!("{key:?}");
    let mut name = String::new();
    for letter in code.trim_start_matches("Pad").trim_start_matches("Digit").chars() {
        match letter.is_uppercase() && !name.is_empty() {
            true => name.extend([' ', letter.to_ascii_lowercase()]),
            false => name.push(letter),
        }
    }
    name
}

/// How many share the keys in the game in progress, or else in the next.
fn players(ui: &Ui) -> u8 {
    if crate::shell::online::is_on(ui) {
        return 1;
    }
    ui.game_in_progress().map_or(Flow::of(ui).choice.players, |game| game.start().players)
}

pub(super) fn summary(ui: &mut Ui) {
    let (bindings, together) = (bindings(ui, players(ui)), players(ui) > 1);
    if together {
        ui.pair("", tr("kit-columns"));
    }
    for (button, action) in &kit(ui).actions {
        let keys = |player, pad, most| names(keys(&bindings, player, *button, pad).take(most));
        let (one, pad) = (keys(0, false, if together { 1 } else { 2 }), keys(0, true, 1));
        ui.pair(
            action,
            if together {
                format!("{one}  ·  {}  ·  {pad}", keys(1, false, 1))
            } else {
                tr("kit-key-and-pad").with("key", one).with("pad", pad.to_lowercase()).into()
            },
        );
    }
    ui.pair(tr("kit-pause"), tr("kit-key-and-pad").with("key", "Escape, Enter").with("pad", "start"));
}

/// Each of the game's actions, with its key and its pad's button to change.
pub fn controls(ui: &mut Ui) {
    let kit = kit(ui);
    if ui.is_new() {
        Flow::of_mut(ui).seat = (players(ui) > 1).into();
    }
    ui.width(480.0);
    ui.heading(tr("kit-controls"));
    let offered = kit.players.clone().unwrap_or(1..=1);
    if *offered.end() > 1 {
        let alone = offered.contains(&1).then(|| (0, tr("kit-playing-alone")));
        let seats: Vec<_> = alone
            .into_iter()
            .chain((1..=*offered.end()).map(|seat| (seat, tr("kit-player-number").with("number", seat))))
            .collect();
        let mut seat = Flow::of(ui).seat;
        ui.choice("", &mut seat, &seats);
        Flow::of_mut(ui).seat = seat;
    }
    ui.row(|ui| ["", &tr("kit-keyboard"), &tr("kit-pad")].into_iter().for_each(|column| ui.note(column)));
    let (players, player) = seat(ui);
    let bindings = bindings(ui, players);
    for (index, (button, action)) in kit.actions.iter().enumerate() {
        ui.row(|ui| {
            ui.label(action);
            for pad in [false, true] {
                if ui.small_button(names(keys(&bindings, player, *button, pad))) {
                    Flow::of_mut(ui).rebinding = (index, pad);
                    ui.go("rebind");
                }
            }
        });
    }
    ui.row(|ui| {
        back(ui);
        if ui.button(tr("kit-reset")) {
            ui.value_mut::<Settings>().rebound[usize::from(players > 1)].clear();
        }
    });
}

/// Waits for the key that an action is to have. One that another action had changes places with the old one.
pub fn rebind(ui: &mut Ui) {
    const WAIT: Ticks = Ticks::seconds(6.0);
    let (kit, (index, pad), (players, player)) = (kit(ui), Flow::of(ui).rebinding, seat(ui));
    let Some((button, action)) = kit.actions.get(index).cloned() else { return back(ui) };
    // Every key is a candidate, so none works the menu.
    ui.hush(Ticks(2));
    ui.heading(action);
    ui.label(if pad { tr("kit-press-a-button") } else { tr("kit-press-a-key") });
    ui.progress(1.0 - ui.age().as_seconds() / WAIT.as_seconds());
    let key = ui.events().iter().find_map(|event| if let Event::KeyDown(key) = event { Some(*key) } else { None });
    let key = key.filter(|_| !ui.is_new());
    let bindings = bindings(ui, players);
    let holder = bindings.iter().find(|binding| Some(binding.key) == key).copied();
    let pauses = holder.is_some_and(|holder| [Button::START, Button::BACK].contains(&holder.button));
    if ui.back(tr("kit-cancel")) || ui.age() > WAIT || pauses {
        return ui.go_back();
    }
    match key {
        Some(key) if key.is_pad() == pad => {
            let new = Binding { player, button, key };
            let bereft = holder.filter(|holder| {
                !holder.fills_place_of(&new) && keys(&bindings, holder.player, holder.button, pad).count() == 1
            });
            let swapped =
                bereft.zip(keys(&bindings, player, button, pad).next()).map(|(holder, key)| Binding { key, ..holder });
            let rebound = &mut ui.value_mut::<Settings>().rebound[usize::from(players > 1)];
            for new in std::iter::once(new).chain(swapped) {
                rebound.retain(|old| old.key != new.key && !old.fills_place_of(&new));
                rebound.push(new);
            }
            Feedback::Choose.play(ui);
            ui.go_back();
        }
        Some(_) => Feedback::Refuse.play(ui),
        None => {}
    }
}
