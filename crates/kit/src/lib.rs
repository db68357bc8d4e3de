//! The rest of a game, ready made: its screens, the widgets that they are made of, and helpers for gameplay.
//!
//! `Game::kit` takes a [`Kit`]. A [`Menu`] is for a game's own screens. [`KitVerbs`] has what gameplay calls.

// The macros name the engine as a game does.
extern crate dacapo_core as dacapo;

mod crowd;
mod iso;
mod kit;
mod menu;
mod particles;
mod paths;
mod popups;
mod records;
pub mod screens;
mod shell;
mod theme;
mod touch;
mod travel;
mod verbs;

pub use self::menu::{Entry, Widget};
pub use self::prelude::*;
pub use self::records::{Score, Scores, Settings};
pub use self::shell::widgets;

/// What most games need of the kit.
pub mod prelude {
    pub use crate::crowd::{Disc, Jostle};
    pub use crate::iso::Iso;
    pub use crate::kit::Kit;
    pub use crate::menu::{Menu, Ui};
    pub use crate::particles::Particles;
    pub use crate::paths::{Field, Paths};
    pub use crate::popups::{Popup, Popups};
    pub use crate::theme::Theme;
    pub use crate::travel::{AtEnd, Travel};
    pub use crate::verbs::{KitVerbs, Outcome};
}
