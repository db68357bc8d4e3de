//! From keys, mice, fingers and pads to each tick's input.

mod devices;
mod queue;

pub(crate) use self::devices::Devices;
