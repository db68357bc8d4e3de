//! The EEPROM: the system's mute setting, and a game's stored number.

use super::registers::*;

/// The bytes below this are the system's.
const FIRST_FREE: u16 = 16;
const SOUND_ON: u16 = 2;
/// A copy is the number, and three bytes that vouch for it.
const COPY: u8 = 7;

fn is_busy() -> bool {
    EECR.get() & 0x02 != 0
}

#[inline(never)]
fn read(address: u16) -> u8 {
    while is_busy() {}
    EEARH.set((address >> 8) as u8);
    EEARL.set(address as u8);
    EECR.set(0x01);
    EEDR.get()
}

pub fn is_muted() -> bool {
    read(SOUND_ON) == 0
}

/// A number that is kept twice, one copy after the other, so that losing power while writing leaves the old or the new.
pub struct Store {
    address: u16,
    copy: [u8; COPY as usize],
    /// How many bytes of the two copies are up to date.
    written: u8,
}

impl Store {
    pub fn open(address: u16) -> Self {
        let mut store =
            Self { address: address.clamp(FIRST_FREE, 1024 - 2 * u16::from(COPY)), copy: [0; _], written: 2 * COPY };
        for start in [store.address, store.address + u16::from(COPY)] {
            (start..).zip(&mut store.copy).for_each(|(at, byte)| *byte = read(at));
            if store.copy[4..] == seal(store.value())[4..] {
                return store;
            }
        }
        Self { copy: seal(0), ..store }
    }

    pub fn value(&self) -> u32 {
        let [a, b, c, d, ..] = self.copy;
        u32::from_le_bytes([a, b, c, d])
    }

    pub fn set(&mut self, value: u32) {
        (self.copy, self.written) = (seal(value), 0);
    }

    /// Writes one byte at most, since each takes a fifth of a frame. One that is right already is spared the wear.
    pub fn write_on(&mut self) {
        let within = if self.written < COPY { self.written } else { self.written - COPY };
        let Some(&byte) = self.copy.get(usize::from(within)).filter(|_| !is_busy()) else { return };
        if read(self.address + u16::from(self.written)) != byte {
            EEDR.set(byte);
            disable_interrupts();
            EECR.set(0x04);
            EECR.set(0x06);
            enable_interrupts();
        }
        self.written += 1;
    }
}

#[inline(never)]
fn seal(value: u32) -> [u8; COPY as usize] {
    let ([a, b, c, d], [x, y, z, _]) = (value.to_le_bytes(), crate::checksum(&value).to_le_bytes());
    [a, b, c, d, x, y, z]
}
