//! Entering text, by typing or on a keyboard of buttons.

use std::fmt::Display;

use dacapo_core::prelude::*;

use super::steering::Action;
use super::{Kind, Ui};
use crate::theme::Feedback;

const KEYS: [&str; 4] = ["ABCDEFGHIJ", "KLMNOPQRST", "UVWXYZ.-!:", "1234567890"];

/// The last tick on which a world's menu was being typed in.
#[data(name = "kit.Typing")]
struct Typing(u64);

/// Whether a key is about to finish a text in this world, and so is meant for nothing else.
pub(crate) fn finishes_typing(world: &World, event: &Event) -> bool {
    matches!(event, Event::KeyDown(key) if DONE.contains(key))
        && world.value::<Typing>().is_some_and(|last| last.0 == world.ticks())
}

const DONE: [Key; 3] = [Key::Enter, Key::NumpadEnter, Key::Escape];

impl Ui<'_> {
    /// Opens the next text entry without waiting for it to be chosen.
    pub fn type_next(&mut self) {
        self.menu.typing = Some((self.entries, self.menu.focus));
        self.refocus = Some(None);
    }

    /// Up to `most` characters of text. Choosing it puts a keyboard in place of the other widgets, and any real
    /// one types too. Returns whether the text changed.
    pub fn text_entry(&mut self, label: impl Display, text: &mut String, most: usize) -> bool {
        let (number, before) = (self.entries, text.clone());
        match self.menu.typing {
            Some((typing, focus)) if typing == number && self.covered => {
                self.covered = false;
                if self.keyboard(label, text, most) {
                    Feedback::Choose.play(self.world);
                    (self.menu.typing, self.refocus, *text) = (None, Some(focus), text.trim().into());
                }
                self.covered = true;
            }
            _ => {
                if self.add(Kind::Entry(before.clone(), false), label, 46.0) != Action::None {
                    Feedback::Choose.play(self.world);
                    self.type_next();
                }
            }
        }
        self.entries += 1;
        *text != before
    }

    /// Returns whether the text is finished.
    fn keyboard(&mut self, label: impl Display, text: &mut String, most: usize) -> bool {
        // `None` takes a letter away.
        let mut typed: Vec<Option<char>> = Vec::new();
        let mut done = false;
        let deaf = self.now() < self.menu.steering.deaf;
        if deaf && self.events().iter().any(|event| matches!(event, Event::Text(_))) {
            // Someone is still playing, and hasn't seen the keyboard.
            self.menu.steering.deaf = self.menu.steering.deaf.max(self.now() + Ticks(20));
        }
        for event in self.events().iter().filter(|_| !deaf) {
            match event {
                Event::Text(letters) => typed.extend(letters.chars().filter(|letter| !letter.is_control()).map(Some)),
                Event::KeyDown(Key::Backspace) => typed.push(None),
                Event::KeyDown(key) if DONE.contains(key) => done = true,
                _ => {}
            }
        }

        self.world.set_value(Typing(self.world.ticks()));
        self.width(460.0);
        self.add(Kind::Entry(text.clone(), true), label, 50.0);
        let key = |ui: &mut Self, name: &dyn Display| ui.add(Kind::Key, name, 42.0) != Action::None;
        for letters in KEYS {
            self.row(|ui| typed.extend(letters.chars().filter(|letter| key(ui, letter)).map(Some)));
        }
        self.row(|ui| {
            typed.extend(key(ui, &tr("kit-space")).then_some(Some(' ')));
            typed.extend((key(ui, &tr("kit-delete")) || ui.action == Action::Back).then_some(None));
            ui.focus_next();
            done |= key(ui, &tr("kit-done"));
        });

        for letter in typed {
            let worked = match letter {
                Some(letter) if text.chars().count() < most => {
                    text.push(letter);
                    true
                }
                Some(_) => false,
                None => text.pop().is_some(),
            };
            if worked { Feedback::Move } else { Feedback::Refuse }.play(self.world);
        }
        done
    }
}
