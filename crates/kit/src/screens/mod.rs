//! The kit's screens. [`Kit::screen`](crate::Kit::screen) replaces one by its name here, and can call it to add to it.
//!
//! Three more states have no menu: `"play"`, `"attract"` and `"watch"`.

mod controls;
mod front;
mod game;
mod online;
mod reading;
mod scores;
mod settings;

use dacapo_core::{Phrase, tr};

pub use self::controls::{controls, rebind};
pub use self::front::{confirm, splash, start, title};
pub use self::game::{over, pause};
pub use self::online::{online, waiting};
pub use self::reading::{credits, help};
pub use self::scores::{replay, scores};
pub use self::settings::settings;
use crate::Ui;

type Screen = (&'static str, fn(&mut Ui));

pub(crate) const ALL: [Screen; 15] = [
    ("splash", splash),
    ("title", title),
    ("start", start),
    ("confirm", confirm),
    ("help", help),
    ("credits", credits),
    ("settings", settings),
    ("controls", controls),
    ("rebind", rebind),
    ("pause", pause),
    ("over", over),
    ("scores", scores),
    ("replay", replay),
    ("online", online),
    ("waiting", waiting),
];

/// Buttons side by side, each to a screen.
fn links<'a>(ui: &mut Ui, links: impl IntoIterator<Item = (Phrase, &'a str)>) {
    ui.row(|ui| {
        for (text, screen) in links {
            if ui.button(text) {
                ui.go(screen);
            }
        }
    });
}

fn back(ui: &mut Ui) {
    if ui.back(tr("kit-back")) {
        ui.go_back();
    }
}
