//! The board around the chip: buttons, the screen's bus, the log, and a speaker that is held to the tracker.

use std::collections::VecDeque;

use dacapo_micro::tracker::{SLOT, Tracker};

use crate::chip::Chip;

pub const FRAME: u64 = 266_667;
const SAMPLE: u64 = 1000;

const PORTD: u16 = 0x2b;
const LOG: u16 = 0x3e;
/// The firmware counts here the samples that it has made.
const MADE: u16 = 0x4a;
const SPDR: u16 = 0x4e;
/// The firmware masks this interrupt to start a score.
const TIMSK0: u16 = 0x6e;
const TC4H: u16 = 0xbf;
const OCR4A: u16 = 0xcf;
const TIMER_CONTROLS: [u16; 3] = [0x45, 0x91, 0xc1];
/// Where timer 1's interrupt goes, at the start of each frame.
const FRAME_VECTOR: u32 = 17 * 4;
const BOOT: [u8; 13] = [0xd5, 0xf0, 0x8d, 0x14, 0xa1, 0xc8, 0x81, 0xcf, 0xd9, 0xf1, 0xaf, 0x20, 0x00];

pub struct Arduboy {
    pub chip: Chip,
    pub log: Vec<String>,
    /// How many samples have been played, each as the tracker has it and on time.
    pub samples: u64,
    /// The scores that the firmware is about to start.
    pub cues: VecDeque<(bool, Vec<u8>)>,
    line: String,
    commands: Vec<u8>,
    tracker: Tracker<Vec<u8>>,
    due: VecDeque<i16>,
    /// The cycle of the last sample, and the number of the latest one to end a silence, which has no set time.
    last_sample: u64,
    after_silence: u64,
}

impl Arduboy {
    pub fn new(program: &[u8], eeprom: &[u8; 1024]) -> Self {
        Self {
            chip: Chip::new(program, eeprom, &[LOG, MADE, SPDR, TIMSK0, OCR4A]),
            log: Vec::new(),
            samples: 0,
            cues: VecDeque::new(),
            line: String::new(),
            commands: Vec::new(),
            tracker: Tracker::SILENT,
            due: VecDeque::new(),
            last_sample: 0,
            after_silence: 0,
        }
    }

    pub fn hold(&mut self, buttons: u8) {
        for (bit, port, pin) in [(7, b'F', 7), (6, b'F', 6), (5, b'F', 5), (4, b'F', 4), (3, b'E', 6), (2, b'B', 4)] {
            self.chip.set_pin(port, pin, buttons & (1 << bit) == 0);
        }
    }

    pub fn are_timers_running(&self) -> bool {
        TIMER_CONTROLS.iter().any(|&control| self.chip.peek(control) != 0)
    }

    pub fn is_sounding(&self) -> bool {
        self.tracker.is_playing() || !self.due.is_empty()
    }

    /// Runs until the screen has had a frame. Gives that, and the cycles from the frame's interrupt to its last bit.
    pub fn frame(&mut self, buttons: u8) -> Result<(Vec<u8>, u64), String> {
        let (mut frame, mut start, deadline) = (Vec::new(), None, self.chip.cycle() + 20 * FRAME);
        while frame.len() < 1024 {
            // A pull-up that is switched on overrides the pin in simavr, so they are held afresh.
            if self.chip.counter() == FRAME_VECTOR {
                self.hold(buttons);
                start = start.or(Some(self.chip.cycle()));
            }
            match self.chip.step()? {
                Some((_, SPDR, byte)) => match self.chip.peek(PORTD) & 0xd0 {
                    0x80 => self.commands.push(byte),
                    0x90 if self.commands == BOOT => frame.push(byte),
                    pins => {
                        return Err(format!(
                            "the screen got a byte with its pins at {pins:#x}, after {:x?}",
                            self.commands
                        ));
                    }
                },
                Some((_, LOG, b'\n')) => self.log.push(std::mem::take(&mut self.line)),
                Some((_, LOG, letter)) => self.line.push(letter.into()),
                Some((cycle, register, value)) => self.hear(cycle, register, value)?,
                None if self.chip.cycle() > deadline => {
                    return Err(format!("no frame came; the log ends {:?}", self.log.last()));
                }
                None => {}
            }
        }
        Ok((frame, self.chip.cycle() + 16 - start.ok_or("the frame before this one overran")?))
    }

    fn hear(&mut self, cycle: u64, register: u16, value: u8) -> Result<(), String> {
        match register {
            TIMSK0 if value == 0 => {
                if !self.tracker.is_playing() {
                    self.after_silence = self.samples + self.due.len() as u64;
                }
                let started = match self.cues.pop_front().ok_or("it started a score that the desktop didn't")? {
                    (true, score) => self.tracker.play_music(score),
                    (false, score) => self.tracker.play_effect(score, 2),
                };
                started.map_err(|fault| fault.to_string())?;
            }
            MADE => {
                self.due.extend((0..SLOT).map(|_| self.tracker.sample()));
                self.tracker.slot().map_err(|fault| fault.to_string())?;
            }
            // The width is set once before the timers start.
            OCR4A if self.chip.peek(TIMER_CONTROLS[1]) != 0 => {
                let (heard, wanted) = (i16::from_be_bytes([self.chip.peek(TC4H), value]) - 512, self.due.pop_front());
                let gap = if self.samples == self.after_silence { SAMPLE } else { cycle - self.last_sample };
                if Some(heard) != wanted || gap.abs_diff(SAMPLE) > SAMPLE / 8 {
                    return Err(format!(
                        "sample {} is {heard}, {gap} cycles after the last; the tracker has {wanted:?}",
                        self.samples
                    ));
                }
                (self.samples, self.last_sample) = (self.samples + 1, cycle);
            }
            _ => {}
        }
        Ok(())
    }
}
