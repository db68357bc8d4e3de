//! What a shell asks of its host.

use crate::bindings::Binding;
use crate::online::Role;
use crate::{Controls, Start};

/// What only a shell asks of the host. A failure comes back as an [`Event::Notice`](crate::Event::Notice).
#[derive(Clone, Debug)]
pub enum Errand {
    /// Stores the played run and its ghost.
    Suspend,
    /// The same, with no hurry, so that a large world needn't hold up the frame.
    SuspendSoon,
    /// Asks for what was suspended, if anything was, as an [`Event::Suspended`](crate::Event::Suspended).
    Resume,
    /// Deletes what was suspended.
    Discard,
    /// Stores the played run's replay under a name.
    KeepReplay(String),
    /// Asks for a stored replay, as an [`Event::File`](crate::Event::File).
    OpenReplay(String),
    /// Puts a copy of a stored replay where the player can send it from. A notice says where.
    ShareReplay(String),
    /// Deletes a stored replay.
    DropReplay(String),
    /// Lets the player choose a replay's file, which comes as an [`Event::File`](crate::Event::File).
    AskForReplay,
    /// Shares the keys and pads among so many players, with the game's bindings and then these.
    GameControls(u8, Vec<Binding>),
    /// Gives every key and pad to the first player, with the engine's own bindings, so that menus always work.
    MenuControls,
    /// Listens or calls for a match, whose news comes as [`Event::Online`](crate::Event::Online). A host offers this start.
    Connect(Role, Box<Start>),
    /// Gives this side's controls for a match's next tick. Ask on every tick of one; the last counts.
    Steer(Box<Controls>),
    /// Stops listening or calling, or leaves the match and stores its replay.
    Leave,
}
