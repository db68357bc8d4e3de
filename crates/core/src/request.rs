//! What a game asks of the machine that it runs on.

use dacapo_macros::verbs;

use crate::shell::Errand;
use crate::{Data, Message, Output, Ticks, World};

/// Something for the host to do after this tick. Requests are outside the hash, and replays drop them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Ends the game.
    Quit,
    /// Saves the whole world. [`Event::Saved`](crate::Event::Saved) says how it went.
    Save,
    /// Replaces the world with the saved one, or sends [`Event::LoadFailed`](crate::Event::LoadFailed).
    Load,
    /// Enters or leaves full screen.
    Fullscreen(bool),
    /// Sets the window's title.
    Title(String),
    /// Sets the window's width and height, in the desktop's units.
    WindowSize(u32, u32),
    /// Moves the window's top left corner, in the desktop's units.
    WindowPosition(i32, i32),
    /// Says what the player is listening on, or with `None` leaves that to the platform.
    Output(Option<Output>),
    /// Shows text in the language with this tag, or with `None` in the system's. `--language` overrides it.
    Language(Option<String>),
    /// Puts text on the clipboard. What is pasted comes as [`Event::Text`](crate::Event::Text).
    Copy(String),
    /// Puts a file where the player will find it, such as their Downloads folder. A notice says where.
    Share {
        /// Its name, with its extension.
        name: String,
        /// Its contents.
        bytes: Vec<u8>,
    },
    /// Lets the player choose one of the files that `Game::takes_files` names, or else tells them to drop one.
    AskForFile,
    /// Shakes a player's gamepad.
    Rumble {
        /// Whose pad, from 0.
        player: u8,
        /// How hard, from 0 to 1.
        strength: f32,
        /// How long.
        time: Ticks,
    },
    /// Stores a value; see [`World::keep`].
    Keep(Message),
    /// One of a shell's.
    Errand(Errand),
    /// One of the game's own, for the handler given to `Game::on_request`.
    Custom(Message),
}

impl<T: Data> From<T> for Request {
    fn from(request: T) -> Self {
        Self::Custom(Message::new(request))
    }
}

impl From<Errand> for Request {
    fn from(errand: Errand) -> Self {
        Self::Errand(errand)
    }
}

#[verbs(world)]
impl World {
    /// Asks the host for a [`Request`], or for any `#[data]` value that the game's own handler understands.
    pub fn request(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }
}

impl World {
    /// What the last tick asked of the host.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }
}
