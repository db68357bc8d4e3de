//! winit's input events, in the engine's terms.

use dacapo_core::draw::Screen;
use dacapo_core::{Event, Key, Pointer, PointerButton, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::controls::Devices;

pub(super) fn forward(event: WindowEvent, screen: &Screen, devices: &mut Devices) {
    /// A touchpad's pixels that count as one notch of a wheel.
    const NOTCH: f32 = 40.0;
    let logical = |pixel: PhysicalPosition<f64>| screen.to_logical(vec2(pixel.x as f32, pixel.y as f32));
    match event {
        // A synthetic press is a key that was already down when the window got focus, such as the Enter that launched it.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            let down = event.state.is_pressed();
            if let Some(key) = key(event.physical_key).filter(|_| !event.repeat) {
                devices.key(key, down);
            }
            if let Some(text) = event.text.filter(|text| down && !text.contains(char::is_control)) {
                devices.event(Event::Text(text.as_str().into()));
            }
        }
        WindowEvent::Focused(focused) => devices.focus(focused),
        WindowEvent::CursorMoved { position, .. } => devices.mouse_at(Some(logical(position))),
        WindowEvent::CursorLeft { .. } => devices.mouse_at(None),
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                MouseButton::Left => PointerButton::Left,
                MouseButton::Right => PointerButton::Right,
                MouseButton::Middle => PointerButton::Middle,
                _ => return,
            };
            devices.mouse_button(button, state.is_pressed());
        }
        WindowEvent::MouseWheel { delta, .. } => devices.event(Event::Wheel(match delta {
            MouseScrollDelta::LineDelta(x, y) => -vec2(x, y),
            MouseScrollDelta::PixelDelta(pixels) => -vec2(pixels.x as f32, pixels.y as f32) / NOTCH,
        })),
        WindowEvent::Touch(touch) => {
            let lift: Option<fn(Pointer) -> Pointer> = match touch.phase {
                TouchPhase::Started | TouchPhase::Moved => None,
                TouchPhase::Ended => Some(Pointer::gone),
                TouchPhase::Cancelled => Some(Pointer::cancelled),
            };
            devices.touch(touch.id, logical(touch.location), lift);
        }
        _ => {}
    }
}

macro_rules! define_key {
    ($($key:ident $code:ident),*) => {
        fn key(key: PhysicalKey) -> Option<Key> {
            match key {
                $(PhysicalKey::Code(KeyCode::$code) => Some(Key::$key),)*
                // Android's Back.
                PhysicalKey::Unidentified(winit::keyboard::NativeKeyCode::Android(4)) => Some(Key::Escape),
                _ => None,
            }
        }
    };
}

dacapo_core::with_keyboard!(define_key);
