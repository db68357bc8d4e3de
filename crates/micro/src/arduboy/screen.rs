//! The SSD1306, over SPI.

use super::registers::*;
use crate::Frame;

/// Port D's pins. The screen is selected, takes commands and is reset while each is low.
const DATA: u8 = 1 << 4;
const DESELECT: u8 = 1 << 6;
const RUN: u8 = 1 << 7;

crate::flash! {
    BOOT = [0xd5, 0xf0, 0x8d, 0x14, 0xa1, 0xc8, 0x81, 0xcf, 0xd9, 0xf1, 0xaf, 0x20, 0x00];
}

pub fn start() {
    DDRD.set(DATA | DESELECT | RUN);
    SPCR.set(0x50);
    SPSR.set(0x01);
    for pins in [DESELECT, DESELECT | RUN] {
        PORTD.set(pins);
        // At least 5 ms: each round takes four cycles or more.
        (0..20_000u16).for_each(|_| _ = SPSR.get());
    }
    PORTD.set(RUN);
    for command in BOOT {
        SPDR.set(command);
        wait();
    }
    PORTD.set(RUN | DATA);
}

#[inline(always)]
fn wait() {
    while SPSR.get() & 0x80 == 0 {}
}

/// Each byte is cleared while it is on its way, which costs nothing.
#[inline(never)]
pub fn send_and_clear(frame: &mut Frame) {
    let [first, rest @ ..] = &mut frame.0;
    SPDR.set(core::mem::take(first));
    for byte in rest {
        let next = core::mem::take(byte);
        wait();
        SPDR.set(next);
    }
    wait();
}
