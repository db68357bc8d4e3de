//! Which keys work which buttons.

use serde::{Deserialize, Serialize};

use crate::{Button, Error, Key, Result};

/// A key that works a player's button. A pad's key works it for whoever has that pad.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    /// Whose, from 0.
    pub player: u8,
    /// The action.
    pub button: Button,
    /// What works it.
    pub key: Key,
}

impl Binding {
    /// Whether the two work the same button from the same kind of device.
    pub fn fills_place_of(&self, other: &Self) -> bool {
        let pad = self.key.is_pad();
        self.button == other.button && pad == other.key.is_pad() && (pad || self.player == other.player)
    }
}

/// The bindings that a game has chosen.
#[derive(Clone, Default)]
pub struct Bindings(Vec<(u8, Button, Vec<Key>)>);

/// Each button's pad keys; its keys for someone playing alone; and those for the first and second of several.
/// None is Ctrl, which with another player's W would close a browser's tab.
#[rustfmt::skip]
const DEFAULTS: [(Button, [&[Key]; 4]); 12] = {
    use Key::*;
    [
        (Button::UP,    [&[PadUp],    &[Up, W],    &[W], &[Up]]),
        (Button::DOWN,  [&[PadDown],  &[Down, S],  &[S], &[Down]]),
        (Button::LEFT,  [&[PadLeft],  &[Left, A],  &[A], &[Left]]),
        (Button::RIGHT, [&[PadRight], &[Right, D], &[D], &[Right]]),
        (Button::A,     [&[PadSouth], &[Space, Z, J], &[Space, F], &[ShiftRight, Slash]]),
        (Button::B,     [&[PadEast],  &[X, K], &[G], &[Period]]),
        (Button::X,     [&[PadWest],  &[C, L], &[C], &[Comma]]),
        (Button::Y,     [&[PadNorth], &[V, I], &[V], &[M]]),
        (Button::L,     [&[PadLeftShoulder, PadLeftTrigger],   &[Q], &[Q], &[Semicolon]]),
        (Button::R,     [&[PadRightShoulder, PadRightTrigger], &[E], &[E], &[Quote]]),
        (Button::START, [&[PadStart],  &[Enter, NumpadEnter], &[Enter], &[NumpadEnter]]),
        (Button::BACK,  [&[PadSelect], &[Escape], &[Escape], &[Backspace]]),
    ]
};

impl Bindings {
    /// Binds keys to a button, in place of its defaults.
    pub fn bind(&mut self, player: u8, button: Button, keys: Vec<Key>) {
        self.0.push((player, button, keys));
    }

    /// Fails if two of the game's own buttons share a number.
    pub(crate) fn check(&self) -> Result {
        let buttons = self.0.iter().map(|(_, button, _)| *button);
        let clash = buttons
            .clone()
            .flat_map(|a| buttons.clone().map(move |b| (a, b)))
            .find(|(a, b)| a == b && a.name() != b.name());
        clash.map_or(Ok(()), |(a, b)| {
            Err(Error::new(format!("the buttons {:?} and {:?} have the same number", a.name(), b.name())))
        })
    }

    /// What works each button: the player's own choices, then the game's, then the defaults. A choice replaces
    /// its button's other keys on that kind of device, and takes its key from any other button.
    pub fn resolve(&self, players: usize, rebound: &[Binding]) -> Vec<Binding> {
        let replaced = |old: &Binding| rebound.iter().any(|new| new.key == old.key || new.fills_place_of(old));
        self.with_defaults(players).into_iter().filter(|old| !replaced(old)).chain(rebound.iter().copied()).collect()
    }

    /// The game's bindings, and the defaults for the buttons and keys that it hasn't used.
    fn with_defaults(&self, players: usize) -> Vec<Binding> {
        let chosen = self.0.iter().flat_map(|(player, button, keys)| {
            keys.iter().map(|&key| Binding { player: *player, button: *button, key })
        });
        let columns: &[(u8, usize)] = if players == 1 { &[(0, 0), (0, 1)] } else { &[(0, 0), (0, 2), (1, 3)] };
        let defaults = DEFAULTS.iter().flat_map(|(button, keys)| {
            columns.iter().flat_map(move |&(player, column)| {
                keys[column].iter().map(move |&key| Binding { player, button: *button, key })
            })
        });
        let replaced = |default: &Binding| {
            // Choosing only keyboard keys leaves the pad's defaults, and the other way about.
            let same_device =
                |keys: &[Key]| keys.is_empty() || keys.iter().any(|key| key.is_pad() == default.key.is_pad());
            self.0.iter().any(|(player, button, keys)| {
                let same_button = *button == default.button && (*player == default.player || default.key.is_pad());
                keys.contains(&default.key) || (same_button && same_device(keys))
            })
        };
        defaults.filter(|default| !replaced(default)).chain(chosen).collect()
    }
}
