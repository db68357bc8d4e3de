//! Input: the only thing that changes a world.

use bytemuck::NoUninit;
use compact_str::CompactString;
use dacapo_macros::verbs;
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use crate::online::Online;
use crate::stored::Kept;
use crate::{Analysed, Key, Message, Rect, World};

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

/// What a player is doing on this tick. It is a copy, so holding one doesn't borrow the world.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PlayerInput {
    pub(crate) controls: Controls,
    pressed: u32,
    released: u32,
    /// A bit for each pointer whose left button went down.
    tapped: u8,
}

impl PlayerInput {
    /// All that is held, as the tick was given it.
    pub fn controls(&self) -> Controls {
        self.controls
    }

    /// Whether `button` is down.
    pub fn held(&self, button: Button) -> bool {
        self.controls.buttons & button.mask() != 0
    }

    /// Whether `button` went down on this tick.
    pub fn pressed(&self, button: Button) -> bool {
        self.pressed & button.mask() != 0
    }

    /// Whether `button` came up on this tick.
    pub fn released(&self, button: Button) -> bool {
        self.released & button.mask() != 0
    }

    /// Where the player is steering, at most 1 long: the left stick, or else the direction buttons.
    #[inline]
    pub fn stick(&self) -> Vec2 {
        self.axes().clamp_length_max(1.0)
    }

    /// Like [`stick`](Self::stick), but each axis runs from -1 to 1 by itself, so holding up doesn't slow a run.
    #[inline]
    pub fn axes(&self) -> Vec2 {
        if self.controls.sticks[0] != [0, 0] {
            return self.analog(0);
        }
        let axis = |less, more| f32::from(i8::from(self.held(more)) - i8::from(self.held(less)));
        vec2(axis(Button::LEFT, Button::RIGHT), axis(Button::UP, Button::DOWN))
    }

    /// The right stick, at most 1 long.
    pub fn aim(&self) -> Vec2 {
        self.analog(1).clamp_length_max(1.0)
    }

    /// The mouse and the fingers that are present.
    pub fn pointers(&self) -> impl Iterator<Item = Pointer> + use<> {
        self.controls.pointers.into_iter().filter(|pointer| pointer.present)
    }

    /// The first pointer that is pressed, or else the mouse if it is in the window.
    pub fn pointer(&self) -> Option<Pointer> {
        self.pointers().find(|pointer| pointer.buttons != 0).or_else(|| self.pointers().next())
    }

    /// Where on the screen a click or a touch began on this tick.
    pub fn tap(&self) -> Option<Vec2> {
        self.controls.pointers.get(self.tapped.trailing_zeros() as usize).map(|pointer| pointer.on_screen())
    }

    fn analog(&self, stick: usize) -> Vec2 {
        Vec2::from(self.controls.sticks[stick].map(|axis| f32::from(axis.max(-127)))) / 127.0
    }

    /// Moves on to the next tick's controls. With `keep`, presses that no behavior has seen yet are kept.
    pub(crate) fn advance(&mut self, now: &Controls, keep: bool) {
        if !keep {
            (self.pressed, self.released, self.tapped) = (0, 0, 0);
        }
        self.pressed |= now.buttons & !self.controls.buttons;
        self.released |= self.controls.buttons & !now.buttons;
        for (index, (was, is)) in self.controls.pointers.iter().zip(&now.pointers).enumerate() {
            self.tapped |= u8::from(is.held(PointerButton::Left) && !was.held(PointerButton::Left)) << index;
        }
        self.controls = *now;
    }
}

#[verbs(world)]
impl World {
    /// What the first player is doing.
    #[inline]
    pub fn input(&self) -> PlayerInput {
        self.players[0]
    }

    /// What a player is doing, counting from 0. One who isn't playing does nothing.
    #[inline]
    pub fn player(&self, index: usize) -> PlayerInput {
        self.players.get(index).copied().unwrap_or_default()
    }

    /// Where in the world the first player's mouse or finger is, if there is one.
    pub fn mouse(&self) -> Option<Vec2> {
        self.input().pointer().map(|pointer| self.to_world(pointer.on_screen()))
    }

    /// This tick's raw keys, typed text, wheel turns and answers from the host, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How far the wheel turned on this tick, in notches.
    pub fn wheel(&self) -> Vec2 {
        self.events.iter().map(|event| if let Event::Wheel(turn) = event { *turn } else { Vec2::ZERO }).sum()
    }
}
