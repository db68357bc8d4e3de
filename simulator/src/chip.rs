//! An ATmega32U4 in simavr, with the writes to chosen registers noted.

use std::ffi::c_void;

use simavr_ffi as ffi;

pub const RAM_END: u16 = 0xaff;

/// The cycle, the register's address, and the value.
pub type Write = (u64, u16, u8);

pub struct Chip {
    avr: *mut ffi::avr_t,
    /// Boxed, since simavr holds its address.
    #[expect(clippy::box_collection)]
    writes: Box<Vec<Write>>,
    /// The lowest that the stack pointer has been.
    pub lowest_stack: u16,
    pointers: [u16; 3],
}

unsafe extern "C" fn note(avr: *mut ffi::avr_t, address: u16, value: u8, writes: *mut c_void) {
    // SAFETY: simavr passes the chip, and what `Chip::new` gave it.
    unsafe {
        (*writes.cast::<Vec<Write>>()).push(((*avr).cycle, address, value));
        *(*avr).data.add(address.into()) = value;
    }
}

unsafe extern "C" fn skip_sleep(_: *mut ffi::avr_t, _: u64) {}

const fn request(name: &[u8; 4]) -> u32 {
    u32::from_be_bytes(*name)
}

#[repr(C)]
struct Eeprom {
    bytes: *mut u8,
    offset: u16,
    size: u32,
}

impl Chip {
    pub fn new(program: &[u8], eeprom: &[u8; 1024], watched: &[u16]) -> Self {
        // SAFETY: these are simavr's calls for making a chip, and it copies the program and the EEPROM.
        unsafe {
            let avr = ffi::avr_make_mcu_by_name(c"atmega32u4".as_ptr());
            assert!(!avr.is_null() && ffi::avr_init(avr) == 0, "simavr has no ATmega32U4");
            (*avr).frequency = 16_000_000;
            (*avr).sleep = Some(skip_sleep);
            ((*avr).vcc, (*avr).avcc, (*avr).aref) = (3300, 3300, 3300);
            ffi::avr_loadcode(avr, program.as_ptr().cast_mut(), program.len() as u32, 0);
            let mut chip = Self { avr, writes: Box::default(), lowest_stack: RAM_END, pointers: [RAM_END; 3] };
            for &address in watched {
                ffi::avr_register_io_write(avr, address, Some(note), (&raw mut *chip.writes).cast());
            }
            chip.copy_eeprom(b"eesp", &mut eeprom.clone());
            chip
        }
    }

    fn copy_eeprom(&mut self, way: &[u8; 4], bytes: &mut [u8; 1024]) {
        let mut eeprom = Eeprom { bytes: bytes.as_mut_ptr(), offset: 0, size: 1024 };
        // SAFETY: both of the EEPROM's requests take this description.
        unsafe { ffi::avr_ioctl(self.avr, request(way), (&raw mut eeprom).cast()) };
    }

    pub fn eeprom(&mut self) -> [u8; 1024] {
        let mut bytes = [0; _];
        self.copy_eeprom(b"eegp", &mut bytes);
        bytes
    }

    pub fn cycle(&self) -> u64 {
        // SAFETY: the chip lives for ever.
        unsafe { (*self.avr).cycle }
    }

    /// The address of the next instruction.
    pub fn counter(&self) -> u32 {
        // SAFETY: the chip lives for ever.
        unsafe { (*self.avr).pc }
    }

    /// A byte of its registers or its RAM.
    pub fn peek(&self, address: u16) -> u8 {
        assert!(address <= RAM_END);
        // SAFETY: that is inside its data memory.
        unsafe { *(*self.avr).data.add(address.into()) }
    }

    pub fn set_pin(&mut self, port: u8, pin: u8, high: bool) {
        // SAFETY: a port that the chip has gives a signal for each of its pins.
        unsafe {
            ffi::avr_raise_irq(
                ffi::avr_io_getirq(self.avr, request(&[b'i', b'o', b'g', port]), pin.into()),
                high.into(),
            )
        };
    }

    /// Runs an instruction, or sleeps until something happens, and gives any write that it made.
    pub fn step(&mut self) -> Result<Option<Write>, String> {
        // SAFETY: the chip lives for ever, and nothing else is using the writes that this may add to.
        let state = unsafe { ffi::avr_run(self.avr) } as u32;
        if state == ffi::cpu_Crashed || state == ffi::cpu_Done {
            return Err(format!("the chip has stopped at {:#x}", self.counter()));
        }
        // The pointer is changed a byte at a time, so a value counts once it has lasted for three instructions.
        let pointer = u16::from_le_bytes([self.peek(0x5d), self.peek(0x5e)]);
        self.pointers = [self.pointers[1], self.pointers[2], pointer];
        self.lowest_stack = self.lowest_stack.min(self.pointers.into_iter().max().unwrap_or(pointer));
        Ok(self.writes.pop())
    }
}
