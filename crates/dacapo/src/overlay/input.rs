//! winit's events, in egui's terms.

use std::time::Duration;

use egui::{Event, Modifiers, Pos2, RawInput, pos2, vec2};
use winit::dpi::PhysicalSize;
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::Key;

#[derive(Default)]
pub(super) struct Inbox {
    pub timeline_top: f32,
    events: Vec<Event>,
    pointer: Pos2,
    modifiers: Modifiers,
}

impl Inbox {
    /// Returns whether the game must not have the event. It always hears of what is let go, so that nothing sticks.
    pub fn take(&mut self, event: &WindowEvent, context: &egui::Context, all_clicks: bool) -> bool {
        let (modifiers, typing) = (self.modifiers, context.egui_wants_keyboard_input());
        let over = self.pointer.y >= self.timeline_top
            || context.layer_id_at(self.pointer).is_some_and(|layer| layer.order != egui::Order::Background);
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = pos2(position.x as f32, position.y as f32) / context.pixels_per_point();
                self.events.push(Event::PointerMoved(self.pointer));
                context.egui_wants_pointer_input()
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                let (button, pressed) = (egui::PointerButton::Primary, state.is_pressed());
                self.events.push(Event::PointerButton { pos: self.pointer, button, pressed, modifiers });
                pressed && (over || all_clicks)
            }
            WindowEvent::MouseWheel { delta, .. } => {
                let (unit, delta) = match delta {
                    MouseScrollDelta::LineDelta(x, y) => (egui::MouseWheelUnit::Line, vec2(x, y)),
                    MouseScrollDelta::PixelDelta(pixels) => (
                        egui::MouseWheelUnit::Point,
                        vec2(pixels.x as f32, pixels.y as f32) / context.pixels_per_point(),
                    ),
                };
                let (phase, source) = (egui::TouchPhase::Move, egui::MouseWheelSource::Unknown);
                self.events.push(Event::MouseWheel { unit, delta, phase, source, modifiers });
                over
            }
            // The keys are the game's, but for typing a number.
            WindowEvent::KeyboardInput { event: ref key, is_synthetic: false, .. } if typing => {
                let (pressed, repeat) = (key.state.is_pressed(), key.repeat);
                let name = match &key.logical_key {
                    Key::Named(named) => format!("{named:?}"),
                    other => other.to_text().unwrap_or_default().into(),
                };
                let known = egui::Key::from_name(&name);
                self.events.extend(known.map(|key| Event::Key { key, physical_key: None, pressed, repeat, modifiers }));
                let text =
                    key.text.as_ref().filter(|text| pressed && !modifiers.command && !text.contains(char::is_control));
                self.events.extend(text.map(|text| Event::Text(text.to_string())));
                pressed
            }
            WindowEvent::ModifiersChanged(keys) => {
                let (shift, command) =
                    (keys.state().shift_key(), keys.state().control_key() || keys.state().super_key());
                self.modifiers = Modifiers { shift, command, ctrl: command, ..Modifiers::NONE };
                self.events.push(Event::ModifiersChanged(self.modifiers));
                false
            }
            WindowEvent::CursorLeft { .. } => (self.events.push(Event::PointerGone), false).1,
            _ => false,
        }
    }

    /// What has come since the last frame.
    pub fn frame(&mut self, size: PhysicalSize<u32>, scale: f32, time: Duration) -> RawInput {
        // A slider doesn't notice a tap that begins and ends in one frame.
        let press = self.events.iter().position(|event| matches!(event, Event::PointerButton { pressed: true, .. }));
        let taken = press.map_or(self.events.len(), |press| press + 1);
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Pos2::ZERO,
                vec2(size.width as f32, size.height as f32) / scale,
            )),
            max_texture_side: Some(1024),
            time: Some(time.as_secs_f64()),
            events: self.events.drain(..taken).collect(),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        input
    }
}
