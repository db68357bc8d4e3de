//! Voidrun's firmware.

#![no_std]
#![no_main]

use dacapo_micro::arduboy;

// SAFETY: nothing else has the name, and the C runtime calls it.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    arduboy::run::<voidrun_rules::Voidrun>()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    arduboy::halt()
}
