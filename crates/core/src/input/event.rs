//! What happens on one tick, apart from what is held.

use compact_str::CompactString;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::online::Online;
use crate::stored::Kept;
use crate::{Analysed, Key, Message, Rect};

/// Input that belongs to this machine rather than to a player. Replays store these by place: new ones go last.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A key of the keyboard, a pad or the mouse went down, whatever it is bound to. The left mouse button is left out.
    KeyDown(Key),
    /// Such a key came up.
    KeyUp(Key),
    /// Text was typed, in the user's layout and with the system's key repeat.
    Text(CompactString),
    /// The wheel turned, in notches. Positive y is toward the user, as when scrolling down a page.
    Wheel(Vec2),
    /// The window gained or lost the keyboard.
    Focus(bool),
    /// The host's answer to one of the game's own requests. It is also broadcast to the behaviors.
    Message(Message),
    /// How [`Request::Save`](crate::Request::Save) went.
    Saved(Result<(), String>),
    /// This world has just been loaded. Buttons that are held already don't count as pressed.
    Loaded,
    /// Why [`Request::Load`](crate::Request::Load) left the world as it was.
    LoadFailed(String),
    /// Something that the player should be told, such as that the disk is full.
    Notice(String),
    /// The kept values as they are now, for a world that has just been loaded. They replace its own.
    Kept(Kept),
    /// A file was dropped on the window, or named with `--open`.
    File {
        /// Its name, without its folder.
        name: String,
        /// Its contents.
        bytes: Vec<u8>,
    },
    /// The player switched full screen on or off with F11 or Alt+Enter.
    Fullscreen(bool),
    /// For a shell: the part of the screen that the window shows has changed.
    Visible(Rect),
    /// For a shell: a game to go on with.
    Suspended(Vec<u8>),
    /// For a shell: on this platform a game doesn't quit, as in a browser.
    CannotQuit,
    /// One of the numbers that [`World::tune`] gives has been set, or with `None` put back.
    Tune(String, Option<f32>),
    /// News of a sound that [`World::analyse`] has asked about.
    Analysed(String, Analysed),
    /// A music file was dropped on a game that takes them. It is now the sound with this name.
    Song(String),
    /// For a shell: news of a match.
    Online(Online),
}
