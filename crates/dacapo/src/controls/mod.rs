//! From keys, mice, fingers and pads to each tick's input.

mod bindings;
mod devices;
mod queue;

pub(crate) use self::bindings::Bindings;
pub(crate) use self::devices::Devices;
