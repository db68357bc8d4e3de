//! The ATmega32U4's registers that are used, by their addresses in data memory.

#[derive(Clone, Copy)]
pub struct Register(u8);

impl Register {
    #[inline(always)]
    pub fn get(self) -> u8 {
        // SAFETY: it is one of the chip's registers.
        unsafe { core::ptr::with_exposed_provenance::<u8>(self.0.into()).read_volatile() }
    }

    #[inline(always)]
    pub fn set(self, value: u8) {
        // SAFETY: it is one of the chip's registers, and none of these bears on memory.
        unsafe { core::ptr::with_exposed_provenance_mut::<u8>(self.0.into()).write_volatile(value) }
    }
}

macro_rules! registers {
    ($($name:ident $address:literal)*) => { $(pub const $name: Register = Register($address);)* };
}

registers! {
    PINB 0x23 DDRB 0x24 PORTB 0x25 DDRC 0x27 DDRD 0x2a PORTD 0x2b PINE 0x2c PORTE 0x2e PINF 0x2f PORTF 0x31
    GPIOR0 0x3e GPIOR1 0x4a GPIOR2 0x4b SMCR 0x53 MCUSR 0x54
    EECR 0x3f EEDR 0x40 EEARL 0x41 EEARH 0x42
    SPCR 0x4c SPSR 0x4d SPDR 0x4e
    ADCL 0x78 ADCH 0x79 ADCSRA 0x7a ADMUX 0x7c
    TCCR0A 0x44 TCCR0B 0x45 OCR0A 0x47 TIMSK0 0x6e
    TCCR1A 0x80 TCCR1B 0x81 OCR1AL 0x88 OCR1AH 0x89 TIMSK1 0x6f
    TCCR3B 0x91 OCR3AL 0x98 OCR3AH 0x99 TIMSK3 0x71
    PLLCSR 0x49 PLLFRQ 0x52 TC4H 0xbf TCCR4A 0xc0 TCCR4B 0xc1 TCCR4D 0xc3 TCCR4E 0xc4 OCR4A 0xcf OCR4C 0xd1
    USBCON 0xd8 UDCON 0xe0 UDIEN 0xe2
}

#[inline(always)]
pub fn disable_interrupts() {
    // SAFETY: it only clears a flag.
    unsafe { core::arch::asm!("cli") };
}

#[inline(always)]
pub fn enable_interrupts() {
    // SAFETY: what the interrupts share is guarded where it is used.
    unsafe { core::arch::asm!("sei") };
}
