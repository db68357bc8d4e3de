//! The keys and buttons of keyboards, mice and gamepads.

use serde::{Deserialize, Serialize};

/// Calls a macro with the name of every keyboard key and its `code` in the W3C's UI Events.
///
/// Replays store a key by its place in [`Key`], so new ones go at the end.
#[doc(hidden)]
#[macro_export]
macro_rules! with_keyboard {
    ($then:ident) => {
        $then! {
            A KeyA, B KeyB, C KeyC, D KeyD, E KeyE, F KeyF, G KeyG, H KeyH, I KeyI, J KeyJ, K KeyK, L KeyL, M KeyM,
            N KeyN, O KeyO, P KeyP, Q KeyQ, R KeyR, S KeyS, T KeyT, U KeyU, V KeyV, W KeyW, X KeyX, Y KeyY, Z KeyZ,
            Digit0 Digit0, Digit1 Digit1, Digit2 Digit2, Digit3 Digit3, Digit4 Digit4,
            Digit5 Digit5, Digit6 Digit6, Digit7 Digit7, Digit8 Digit8, Digit9 Digit9,
            Up ArrowUp, Down ArrowDown, Left ArrowLeft, Right ArrowRight,
            Space Space, Enter Enter, Escape Escape, Tab Tab, Backspace Backspace, Delete Delete, Insert Insert,
            Home Home, End End, PageUp PageUp, PageDown PageDown, CapsLock CapsLock, Pause Pause,
            ShiftLeft ShiftLeft, ShiftRight ShiftRight, ControlLeft ControlLeft, ControlRight ControlRight,
            AltLeft AltLeft, AltRight AltRight, SuperLeft SuperLeft, SuperRight SuperRight,
            Backquote Backquote, Minus Minus, Equal Equal, BracketLeft BracketLeft, BracketRight BracketRight,
            Backslash Backslash, Semicolon Semicolon, Quote Quote, Comma Comma, Period Period, Slash Slash,
            IntlBackslash IntlBackslash,
            F1 F1, F2 F2, F3 F3, F4 F4, F5 F5, F6 F6, F7 F7, F8 F8, F9 F9, F10 F10, F11 F11, F12 F12,
            Numpad0 Numpad0, Numpad1 Numpad1, Numpad2 Numpad2, Numpad3 Numpad3, Numpad4 Numpad4,
            Numpad5 Numpad5, Numpad6 Numpad6, Numpad7 Numpad7, Numpad8 Numpad8, Numpad9 Numpad9,
            NumpadAdd NumpadAdd, NumpadSubtract NumpadSubtract, NumpadMultiply NumpadMultiply,
            NumpadDivide NumpadDivide, NumpadDecimal NumpadDecimal, NumpadEnter NumpadEnter
        }
    };
}

macro_rules! define_key {
    ($($key:ident $code:ident),*) => {
        /// Something that can be held down. Keyboard keys are named by their place on a US keyboard, so `W`,
        /// `A`, `S` and `D` are the same four keys in every layout.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Key {
            /// The left mouse button, or a finger on the screen.
            MouseLeft,
            /// The right mouse button.
            MouseRight,
            /// The mouse's wheel, pressed.
            MouseMiddle,
            /// Up on a pad's cross.
            PadUp,
            /// Down on a pad's cross.
            PadDown,
            /// Left on a pad's cross.
            PadLeft,
            /// Right on a pad's cross.
            PadRight,
            /// The lowest of a pad's four face buttons.
            PadSouth,
            /// The right one of a pad's four face buttons.
            PadEast,
            /// The left one of a pad's four face buttons.
            PadWest,
            /// The highest of a pad's four face buttons.
            PadNorth,
            /// A pad's left shoulder button.
            PadLeftShoulder,
            /// A pad's right shoulder button.
            PadRightShoulder,
            /// A pad's left trigger.
            PadLeftTrigger,
            /// A pad's right trigger.
            PadRightTrigger,
            /// A pad's left stick, pressed in.
            PadLeftStick,
            /// A pad's right stick, pressed in.
            PadRightStick,
            /// A pad's start or menu button.
            PadStart,
            /// A pad's select or back button.
            PadSelect,
            $(#[doc = concat!("The keyboard's `", stringify!($code), "`.")] $key,)*
        }
    };
}

with_keyboard!(define_key);

impl Key {
    /// Whether this is on a gamepad.
    pub fn is_pad(self) -> bool {
        (Self::PadUp..=Self::PadSelect).contains(&self)
    }
}
