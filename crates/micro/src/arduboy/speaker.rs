//! The tracker on the timers.
//!
//! A score's tick can take longer than a sample does, so the two are kept apart. Timer 0's interrupt makes samples into a
//! ring, with interrupts on; timer 3's takes one at 16 kHz; and timer 4 holds it as a pulse width. All stop in silence.

use core::sync::atomic::Ordering::{Relaxed, SeqCst};
use core::sync::atomic::{AtomicBool, compiler_fence};

use super::registers::*;
use crate::Flash;
use crate::tracker::{SLOT, Tracker};

/// The voice that effects borrow.
const EFFECT_VOICE: u8 = 2;
/// A song's first tick can take long enough to empty a ring of half this size.
const RING: u8 = 64;
/// The pulse width that leaves the speaker at rest. The timer counts up and down, on both edges of its clock.
const MIDDLE: i16 = 512;

/// How many samples have been made, and how many played, as they wrap. These registers are quicker than memory.
const MADE: Register = GPIOR1;
const PLAYED: Register = GPIOR2;

static mut TRACKER: Tracker<Flash> = Tracker::SILENT;
static mut SAMPLES: [u16; RING as usize] = [0; _];
static FILLING: AtomicBool = AtomicBool::new(false);

/// Only the game's own thread calls this.
#[inline(never)]
pub fn play(score: Flash, is_music: bool) {
    TIMSK0.set(0);
    compiler_fence(SeqCst);
    // SAFETY: the one interrupt that uses the tracker is masked, and can't be under way, since this thread is running.
    let tracker = unsafe { &mut *core::ptr::addr_of_mut!(TRACKER) };
    // The converter refuses a score that could fail.
    _ = if is_music { tracker.play_music(score) } else { tracker.play_effect(score, EFFECT_VOICE) };
    if TCCR0B.get() == 0 {
        start();
    }
    compiler_fence(SeqCst);
    TIMSK0.set(0x02);
}

fn start() {
    PLLFRQ.set(0x5a);
    PLLCSR.set(0x12);
    while PLLCSR.get() & 0x01 == 0 {}
    TCCR4D.set(0x01);
    TCCR4E.set(0x40);
    TC4H.set(0x01);
    OCR4C.set(0xff);
    set_width(MIDDLE as u16);
    TCCR4A.set(0x42);
    TCCR4B.set(0x01);
    DDRC.set(0xc0);

    OCR3AH.set((999u16 >> 8) as u8);
    OCR3AL.set(999u16 as u8);
    TIMSK3.set(0x02);
    // 2,000 times a second.
    OCR0A.set(124);
    TCCR0A.set(0x02);
    TCCR0B.set(0x03);
}

fn stop() {
    [TCCR0B, TCCR3B, TCCR4A, TCCR4B, PLLCSR, DDRC].into_iter().for_each(|register| register.set(0));
}

#[inline(always)]
fn set_width(width: u16) {
    TC4H.set((width >> 8) as u8);
    OCR4A.set(width as u8);
}

#[unsafe(export_name = "__vector_32")]
extern "avr-interrupt" fn timer_3() {
    let played = PLAYED.get();
    if played != MADE.get() {
        // SAFETY: `fill` doesn't write a sample between making it and this playing it.
        set_width(unsafe { core::ptr::addr_of!(SAMPLES[usize::from(played % RING)]).read_volatile() });
        PLAYED.set(played.wrapping_add(1));
    }
}

#[unsafe(export_name = "__vector_21")]
extern "avr-non-blocking-interrupt" fn timer_0() {
    // If it interrupts itself between these two, the inner one is over before the outer one begins.
    if !FILLING.load(Relaxed) {
        FILLING.store(true, Relaxed);
        compiler_fence(SeqCst);
        fill();
        compiler_fence(SeqCst);
        FILLING.store(false, Relaxed);
    }
}

#[inline(always)]
fn fill() {
    // SAFETY: `play` masks this interrupt, and `FILLING` keeps it from running inside itself.
    let tracker = unsafe { &mut *core::ptr::addr_of_mut!(TRACKER) };
    loop {
        let (made, waiting) = (MADE.get(), MADE.get().wrapping_sub(PLAYED.get()));
        if !tracker.is_playing() {
            return if waiting == 0 {
                stop()
            };
        }
        if waiting > RING - SLOT as u8 {
            return TCCR3B.set(0x09);
        }
        for at in (made % RING..).take(SLOT) {
            let width = (MIDDLE + tracker.sample()) as u16;
            // SAFETY: this part of the ring has been played, and isn't read until `MADE` says so.
            unsafe { core::ptr::addr_of_mut!(SAMPLES[usize::from(at % RING)]).write_volatile(width) };
        }
        MADE.set(made.wrapping_add(SLOT as u8));
        _ = tracker.slot();
        if !tracker.is_playing() {
            TCCR3B.set(0x09);
        }
    }
}
