//! Input: the only thing that changes a world.

mod event;
mod player;

use bytemuck::NoUninit;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

pub use self::event::Event;
pub use self::player::PlayerInput;

/// One of a player's actions. Keys, mouse buttons and pad buttons are bound to it.
///
/// Twelve are built in, and a game can name twenty more:
/// ```
/// # use dacapo_core::Button;
/// const DASH: Button = Button::new(0, "dash");
/// ```
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
pub struct Button {
    bit: u8,
    #[serde(skip)]
    name: &'static str,
}

impl PartialEq for Button {
    fn eq(&self, other: &Self) -> bool {
        self.bit == other.bit
    }
}

impl Button {
    /// Up: the arrow, W, or a pad's cross or left stick.
    pub const UP: Self = Self { bit: 0, name: "up" };
    /// Down: the arrow, S, or a pad's cross or left stick.
    pub const DOWN: Self = Self { bit: 1, name: "down" };
    /// Left: the arrow, A, or a pad's cross or left stick.
    pub const LEFT: Self = Self { bit: 2, name: "left" };
    /// Right: the arrow, D, or a pad's cross or left stick.
    pub const RIGHT: Self = Self { bit: 3, name: "right" };
    /// The main action: Space, Z, J, or a pad's south button.
    pub const A: Self = Self { bit: 4, name: "a" };
    /// The second action: X, K, or a pad's east button.
    pub const B: Self = Self { bit: 5, name: "b" };
    /// The third action: C, L, or a pad's west button.
    pub const X: Self = Self { bit: 6, name: "x" };
    /// The fourth action: V, I, or a pad's north button.
    pub const Y: Self = Self { bit: 7, name: "y" };
    /// Q, or a pad's left shoulder or trigger.
    pub const L: Self = Self { bit: 8, name: "l" };
    /// E, or a pad's right shoulder or trigger.
    pub const R: Self = Self { bit: 9, name: "r" };
    /// Enter, or a pad's start button.
    pub const START: Self = Self { bit: 10, name: "start" };
    /// Escape, or a pad's select button.
    pub const BACK: Self = Self { bit: 11, name: "back" };

    /// One of the game's own actions. Replays know it by its `number`, from 0 to 19.
    pub const fn new(number: u8, name: &'static str) -> Self {
        assert!(number < 20, "a game's own buttons are numbered from 0 to 19");
        Self { bit: 12 + number, name }
    }

    /// The action's name, for showing to the player. One that was loaded from a save has none.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The action's bit in [`Controls::buttons`].
    pub const fn mask(self) -> u32 {
        1 << (self.bit % 32)
    }
}

/// A button of a mouse. A finger on the screen is `Left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PointerButton {
    /// The main button, or a touch.
    Left,
    /// The right button.
    Right,
    /// The wheel, pressed.
    Middle,
}

impl PointerButton {
    pub(crate) const ALL: [Self; 3] = [Self::Left, Self::Right, Self::Middle];

    pub(crate) fn mask(self) -> u8 {
        1 << self as u8
    }
}

/// The mouse or one finger, on the screen in logical units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, NoUninit)]
#[repr(C)]
pub struct Pointer {
    place: [i32; 2],
    pub(crate) buttons: u8,
    present: bool,
    pub(crate) cancelled: bool,
    /// In place of padding, so that pointers can be compared as bytes.
    #[serde(skip)]
    spare: u8,
}

impl Pointer {
    /// No mouse in the window, and no finger down.
    pub const ABSENT: Self = Self { place: [0; 2], buttons: 0, present: false, cancelled: false, spare: 0 };
    const STEPS_PER_UNIT: f32 = 16.0;

    /// A pointer at `position`, to a sixteenth of a unit, with no button held.
    pub fn at(position: impl Into<Vec2>) -> Self {
        Self::ABSENT.moved_to(position)
    }

    /// The same pointer at another place.
    pub fn moved_to(self, position: impl Into<Vec2>) -> Self {
        Self {
            place: (position.into() * Self::STEPS_PER_UNIT).round().as_ivec2().into(),
            present: true,
            cancelled: false,
            ..self
        }
    }

    /// The same pointer with a button held or let go.
    pub fn holding(self, button: PointerButton, held: bool) -> Self {
        Self { buttons: if held { self.buttons | button.mask() } else { self.buttons & !button.mask() }, ..self }
    }

    /// The same pointer after the finger has lifted or the mouse has left the window.
    pub fn gone(self) -> Self {
        Self { buttons: 0, present: false, ..self }
    }

    /// The same pointer after the system has taken it away. Its buttons come up, but that is no click.
    pub fn cancelled(self) -> Self {
        Self { cancelled: true, ..self.gone() }
    }

    /// Where it is on the screen, or was last. [`World::to_world`] finds the place in the world.
    pub fn on_screen(self) -> Vec2 {
        vec2(self.place[0] as f32, self.place[1] as f32) / Self::STEPS_PER_UNIT
    }

    /// Whether the mouse is in the window, or the finger is on the screen.
    pub fn is_present(self) -> bool {
        self.present
    }

    /// Whether the system took it away, so that its coming up is no click.
    pub fn is_cancelled(self) -> bool {
        self.cancelled
    }

    /// Whether `button` is down.
    pub fn held(self, button: PointerButton) -> bool {
        self.buttons & button.mask() != 0
    }
}

/// What one player holds on one tick. It is quantised, and live play uses it exactly as a replay stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// The held buttons, a [`Button::mask`] each.
    pub buttons: u32,
    /// The left and right sticks' x and y, from -127 to 127.
    pub sticks: [[i8; 2]; 2],
    /// The mouse, then the fingers.
    pub pointers: [Pointer; Self::POINTERS],
}

impl Controls {
    /// Nothing held.
    pub const NONE: Self = Self { buttons: 0, sticks: [[0; 2]; 2], pointers: [Pointer::ABSENT; Self::POINTERS] };
    /// How many pointers a player has: the mouse and seven fingers.
    pub const POINTERS: usize = 8;

    /// The same, with `button` held too.
    pub const fn with(self, button: Button) -> Self {
        Self { buttons: self.buttons | button.mask(), ..self }
    }

    /// The same, with the left stick pushed. Each axis runs from -1 to 1.
    pub fn with_stick(self, push: impl Into<Vec2>) -> Self {
        Self { sticks: [quantise(push.into()), self.sticks[1]], ..self }
    }

    /// The same, with the right stick pushed.
    pub fn with_aim(self, push: impl Into<Vec2>) -> Self {
        Self { sticks: [self.sticks[0], quantise(push.into())], ..self }
    }

    /// The same, with the mouse (`index` 0) or a finger (1 to 7) set.
    pub fn with_pointer(mut self, index: usize, pointer: Pointer) -> Self {
        self.pointers[index] = pointer;
        self
    }
}

fn quantise(push: Vec2) -> [i8; 2] {
    push.to_array().map(|axis| (axis.clamp(-1.0, 1.0) * 127.0).round() as i8)
}

/// All the input of one tick.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// What each player holds.
    pub players: [Controls; Self::PLAYERS],
    /// What else happened.
    pub events: Vec<Event>,
}

impl Input {
    /// Nobody does anything.
    pub const NONE: Self = Self { players: [Controls::NONE; Self::PLAYERS], events: Vec::new() };
    /// The most players that a game can have.
    pub const PLAYERS: usize = 4;
}

/// The first player holds these controls.
impl From<Controls> for Input {
    fn from(controls: Controls) -> Self {
        [controls, Controls::NONE].into()
    }
}

/// The first two players hold these controls.
impl From<[Controls; 2]> for Input {
    fn from(controls: [Controls; 2]) -> Self {
        let mut input = Self::NONE;
        input.players[..2].copy_from_slice(&controls);
        input
    }
}
