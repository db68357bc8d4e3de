//! The Arduboy: an ATmega32U4 at 16 MHz, with an SSD1306 screen, six buttons and a speaker.
//!
//! A firmware's `main` calls [`run`], and its panic handler [`halt`].

mod eeprom;
mod registers;
mod screen;
mod speaker;

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::eeprom::Store;
use self::registers::*;
use crate::{Buttons, Flash, Frame, Game, Host, Number, checksum};

/// Nobody holds these by chance.
const CHORD: Buttons = Buttons(Buttons::UP.0 | Buttons::DOWN.0);
const CHORD_FRAMES: u8 = 120;

crate::flash! {
    SEED = *b"seed";
    HASH = *b"hash ";
    PANIC = *b"panic\n";
}

static mut FRAME: Frame = Frame::BLANK;
static FRAME_DUE: AtomicBool = AtomicBool::new(false);

/// Plays a game for ever. Holding Up at power-on, or Up and Down for two seconds, goes to the bootloader instead.
#[inline(always)]
pub fn run<G: Game>() -> ! {
    start();
    if buttons().has(Buttons::UP) {
        enter_bootloader();
    }
    let (seed, mut chord, mut frames) = (noise(), 0, 0u8);
    let mut host = Arduboy { store: Store::open(G::STORED_AT), muted: eeprom::is_muted() };
    host.log(SEED, seed);
    let mut game = G::new(seed, host.store.value());
    // SAFETY: this function never returns, and nothing else names the frame.
    let frame = unsafe { &mut *core::ptr::addr_of_mut!(FRAME) };
    loop {
        wait_for_frame();
        let held = buttons();
        chord = if held.has(CHORD) { chord + 1 } else { 0 };
        if chord == CHORD_FRAMES {
            enter_bootloader();
        }
        game.tick(held, &mut host);
        game.draw(frame);
        host.store.write_on();
        frames = frames.wrapping_add(1);
        if frames == 0 {
            log_hash(checksum(&game));
        }
        screen::send_and_clear(frame);
    }
}

/// Stops everything but the way back to the bootloader, which is Up.
pub fn halt() -> ! {
    disable_interrupts();
    log(PANIC);
    while !buttons().has(Buttons::UP) {}
    enter_bootloader()
}

struct Arduboy {
    store: Store,
    muted: bool,
}

impl Host for Arduboy {
    #[inline(never)]
    fn music(&mut self, song: Flash) {
        if !self.muted {
            speaker::play(song, true);
        }
    }

    #[inline(never)]
    fn effect(&mut self, effect: Flash) {
        if !self.muted {
            speaker::play(effect, false);
        }
    }

    fn store(&mut self, value: u32) {
        self.store.set(value);
    }

    #[inline(never)]
    fn log(&mut self, label: Flash, value: u16) {
        log(label);
        LOG.set(b' ');
        Number::new(value).for_each(|digit| LOG.set(digit));
        LOG.set(b'\n');
    }
}

/// The log goes to a spare register, which a simulator watches. There is no USB stack to take it anywhere else.
const LOG: Register = GPIOR0;

#[inline(never)]
fn log(text: Flash) {
    text.for_each(|byte| LOG.set(byte));
}

fn log_hash(mut hash: u32) {
    log(HASH);
    for _ in 0..8u8 {
        let digit = hash.to_be_bytes()[0] >> 4;
        LOG.set(digit + if digit < 10 { b'0' } else { b'a' - 10 });
        hash <<= 4;
    }
    LOG.set(b'\n');
}

fn start() {
    // The bootloader leaves USB on, with interrupts that nothing here would answer.
    UDIEN.set(0);
    UDCON.set(0x01);
    USBCON.set(0x20);
    MCUSR.set(0);
    set_watchdog(0);
    // The buttons' pull-ups; the screen's clock and data; and the lights, which are off when high.
    PORTB.set(0xf1);
    DDRB.set(0xe7);
    PORTE.set(0x40);
    PORTF.set(0xf0);
    screen::start();

    // Timer 1 counts 33,333 eighths of the clock to a frame.
    OCR1AH.set((33_332u16 >> 8) as u8);
    OCR1AL.set(33_332u16 as u8);
    TCCR1A.set(0);
    TCCR1B.set(0x0a);
    TIMSK1.set(0x02);
    SMCR.set(0x01);
}

#[unsafe(export_name = "__vector_17")]
extern "avr-interrupt" fn timer_1() {
    FRAME_DUE.store(true, Relaxed);
}

fn wait_for_frame() {
    loop {
        disable_interrupts();
        if FRAME_DUE.load(Relaxed) {
            FRAME_DUE.store(false, Relaxed);
            return enable_interrupts();
        }
        // SAFETY: it only sleeps. No interrupt comes between these two, so none is missed.
        unsafe { core::arch::asm!("sei", "sleep") };
    }
}

#[inline(never)]
fn buttons() -> Buttons {
    Buttons(!((PINF.get() & 0xf0) | ((PINE.get() & 0x40) >> 3) | ((PINB.get() & 0x10) >> 2) | 0x03))
}

/// Readings of a pin that nothing is connected to.
fn noise() -> u16 {
    ADMUX.set(0xc1);
    let mut seed = 0u16;
    for _ in 0..16u8 {
        ADCSRA.set(0xc7);
        while ADCSRA.get() & 0x40 != 0 {}
        seed = seed.rotate_left(1) ^ u16::from_le_bytes([ADCL.get(), ADCH.get()]);
    }
    ADCSRA.set(0);
    seed
}

fn set_watchdog(setting: u8) {
    // SAFETY: it writes only the watchdog's register, twice within the four cycles that the chip allows.
    unsafe { core::arch::asm!("wdr", "sts 0x60, {}", "sts 0x60, {}", in(reg) 0x18u8, in(reg) setting) };
}

/// Leaves the bootloader its key, so that it stays and waits for an upload, and has the watchdog reset the chip.
#[inline(never)]
fn enter_bootloader() -> ! {
    disable_interrupts();
    set_watchdog(0x08);
    // SAFETY: it may overwrite anything, but nothing runs afterwards that reads memory.
    unsafe { core::arch::asm!("sts 0x800, {0}", "sts 0x801, {0}", "1: rjmp 1b", in(reg) 0x77u8, options(noreturn)) }
}
