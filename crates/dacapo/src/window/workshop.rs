//! The game's side of `dacapo dev`, which sends it lines on standard input.

use std::path::Path;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::{Window, WindowAttributes};

use crate::storage::{Folder, Place};

const PLACE: &str = "window.json";

pub(super) struct Workshop {
    folder: Folder,
    lines: Receiver<String>,
}

impl Workshop {
    pub fn new(folder: &Path) -> Self {
        let (send, lines) = channel();
        std::thread::spawn(move || std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| send.send(line)));
        Self { folder: Folder::at(folder), lines }
    }

    /// The latest thing to show over the game, if there is news. It fails once the input has closed, which is the cue to leave.
    pub fn news(&self) -> Result<Option<String>, ()> {
        match self.lines.try_recv() {
            Ok(line) => Ok(serde_json::from_str(&line).ok()),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(()),
        }
    }

    /// Puts a window where the last build's was. It takes the keyboard from the editor only if that one had it.
    pub fn place(&self, window: WindowAttributes) -> WindowAttributes {
        let stored = self.folder.get(PLACE).ok().flatten().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let Some((position, [width, height], active)): Option<(Option<[i32; 2]>, [u32; 2], bool)> = stored else {
            return window;
        };
        let mut window = window.with_inner_size(PhysicalSize::new(width, height)).with_active(active);
        window.position = position.map(|position| PhysicalPosition::<i32>::from(position).into());
        window
    }

    pub fn remember(&mut self, window: &Window) {
        let place = (
            window.outer_position().ok().map(<[i32; 2]>::from),
            <[u32; 2]>::from(window.inner_size()),
            window.has_focus(),
        );
        // At worst the next window opens somewhere else.
        let _ = self.folder.put(PLACE, serde_json::json!(place).to_string().as_bytes());
    }
}
