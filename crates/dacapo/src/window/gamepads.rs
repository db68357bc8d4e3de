//! Gamepads, through gilrs.

use dacapo_core::{Key, Request};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Button, EventType, Gilrs};

use crate::controls::Devices;

pub(super) struct Gamepads {
    gilrs: Gilrs,
    /// Each player's rumble. Dropping an effect stops it.
    rumbles: [Option<Effect>; dacapo_core::Input::PLAYERS],
}

impl Gamepads {
    /// `None` where the platform has no pads to offer; the game plays on without.
    pub fn new(devices: &mut Devices) -> Option<Self> {
        let gilrs = Gilrs::new().ok()?;
        gilrs.gamepads().for_each(|(id, _)| _ = devices.plug(id.into()));
        Some(Self { gilrs, rumbles: Default::default() })
    }

    pub fn poll(&mut self, devices: &mut Devices) {
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.next_event() {
            let id = id.into();
            match event {
                EventType::Connected => _ = devices.plug(id),
                EventType::Disconnected => devices.unplug(id),
                EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                    if let Some(key) = key(button) {
                        devices.pad_key(id, key, matches!(event, EventType::ButtonPressed(..)));
                    }
                }
                EventType::AxisChanged(Axis::LeftStickX, value, _) => devices.pad_axis(id, 0, 0, value),
                EventType::AxisChanged(Axis::LeftStickY, value, _) => devices.pad_axis(id, 0, 1, -value),
                EventType::AxisChanged(Axis::RightStickX, value, _) => devices.pad_axis(id, 1, 0, value),
                EventType::AxisChanged(Axis::RightStickY, value, _) => devices.pad_axis(id, 1, 1, -value),
                _ => {}
            }
        }
    }

    pub fn serve(&mut self, request: &Request, devices: &Devices) {
        let Request::Rumble { player, strength, time } = *request else { return };
        let able = self
            .gilrs
            .gamepads()
            .filter(|(id, pad)| pad.is_ff_supported() && devices.pads_of(player).any(|own| own == usize::from(*id)));
        let pads: Vec<_> = able.map(|(id, _)| id).collect();
        let Some(rumble) = self.rumbles.get_mut(usize::from(player)).filter(|_| !pads.is_empty()) else { return };
        let time = Ticks::from_ms((time.as_seconds() * 1000.0) as u32);
        // gilrs divides by an effect's length.
        if time == Ticks::default() {
            return drop(rumble.take());
        }
        let motor = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            // It plays two steps past the end, which this makes silent.
            scheduling: Replay { play_for: time, with_delay: Ticks::from_ms(100), ..Replay::default() },
            ..BaseEffect::default()
        };
        let effect =
            EffectBuilder::new().add_effect(motor).repeat(Repeat::For(time)).gamepads(&pads).finish(&mut self.gilrs);
        // A pad that refuses, or was just pulled out, simply doesn't shake.
        *rumble = effect.ok().filter(|effect| effect.play().is_ok());
    }
}

fn key(button: Button) -> Option<Key> {
    Some(match button {
        Button::DPadUp => Key::PadUp,
        Button::DPadDown => Key::PadDown,
        Button::DPadLeft => Key::PadLeft,
        Button::DPadRight => Key::PadRight,
        Button::South => Key::PadSouth,
        Button::East => Key::PadEast,
        Button::West => Key::PadWest,
        Button::North => Key::PadNorth,
        Button::LeftTrigger => Key::PadLeftShoulder,
        Button::RightTrigger => Key::PadRightShoulder,
        Button::LeftTrigger2 => Key::PadLeftTrigger,
        Button::RightTrigger2 => Key::PadRightTrigger,
        Button::LeftThumb => Key::PadLeftStick,
        Button::RightThumb => Key::PadRightStick,
        Button::Start => Key::PadStart,
        Button::Select => Key::PadSelect,
        _ => return None,
    })
}
