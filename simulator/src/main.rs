//! Runs an Arduboy firmware cycle by cycle, holds it to a run that the desktop played, and ends with a line of JSON.

mod arduboy;
mod chip;
mod trace;

use std::process::ExitCode;

use self::arduboy::{Arduboy, FRAME};
use self::trace::Tick;

/// What the bootloader leaves free.
const MOST_FLASH: usize = 28_672;
const MOST_RAM: u16 = 2560;
const BLANK: [u8; 1024] = [0xff; _];
const UP: u8 = 0x80;
const DOWN: u8 = 0x10;

type Result<T = ()> = std::result::Result<T, String>;

fn main() -> ExitCode {
    run().map(|()| ExitCode::SUCCESS).unwrap_or_else(|problem| {
        eprintln!("{problem}");
        ExitCode::FAILURE
    })
}

fn ensure(holds: bool, promise: &str) -> Result {
    if holds { Ok(()) } else { Err(format!("it isn't so that {promise}")) }
}

fn run() -> Result {
    let [_, hex, trace, statics] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: dacapo-simulator FIRMWARE.hex TRACE BYTES-OF-STATIC-RAM".into());
    };
    let read = |path: &String| std::fs::read(path).map_err(|cause| format!("{path}: {cause}"));
    let program = program(&String::from_utf8_lossy(&read(hex)?)).map_err(|cause| format!("{hex}: {cause}"))?;
    let ticks = trace::read(&read(trace)?).ok_or(format!("{trace} isn't a trace"))?;
    let statics: u16 = statics.parse().map_err(|cause| format!("{statics}: {cause}"))?;

    let (mut board, mut worst, mut total, mut hashes, mut silent) =
        (Arduboy::new(&program, &BLANK), (0, 0), 0, None, 0);
    for (number, tick) in ticks.iter().enumerate() {
        let cycles = play(&mut board, tick).map_err(|cause| format!("on frame {number}, {cause}"))?;
        (worst, total, silent) =
            (worst.max((cycles, number)), total + cycles, if board.is_sounding() { 0 } else { silent + 1 });
        ensure(silent < 2 || !board.are_timers_running(), "the timers stop in silence")?;
        for line in std::mem::take(&mut board.log) {
            match line.strip_prefix("hash ") {
                Some(hash) => {
                    hashes = hashes
                        .filter(|(ours, theirs)| ours != theirs)
                        .or(Some((hash.to_string(), format!("{:08x}", tick.hash))))
                }
                None => eprintln!("frame {number}: {line}"),
            }
        }
    }
    eprintln!("the slowest frame is {}", worst.1);
    let (hash, desktop_hash) = hashes.ok_or("the run is too short for the firmware to log a hash")?;
    let (flash, ram) = (program.len(), statics + (chip::RAM_END - board.chip.lowest_stack));
    let checks = check_eeprom(&program, &ticks, board.chip.eeprom()).and_then(|()| check_system(&program, &ticks));
    println!(
        r#"{{"flash":{flash},"ram":{ram},"worst_frame_cycles":{},"mean_frame_cycles":{},"frames":{},"samples":{},"hash":"{hash}","desktop_hash":"{desktop_hash}"}}"#,
        worst.0,
        total / ticks.len() as u64,
        ticks.len(),
        board.samples
    );
    ensure(flash <= MOST_FLASH && ram <= MOST_RAM && worst.0 <= FRAME, "it fits the flash, the RAM and the frame")?;
    checks.and(ensure(hash == desktop_hash, "the hashes are equal"))
}

fn program(hex: &str) -> Result<Vec<u8>> {
    let mut program = Vec::new();
    for record in ihex::Reader::new(hex) {
        if let ihex::Record::Data { offset, value } = record.map_err(|cause| cause.to_string())? {
            ensure(
                usize::from(offset) == program.len() && program.len() + value.len() <= 32_768,
                "it is one piece that fits the chip",
            )?;
            program.extend(value);
        }
    }
    Ok(program)
}

/// Plays a tick, and gives the cycles that it took.
fn play(board: &mut Arduboy, tick: &Tick) -> Result<u64> {
    board.cues.extend(tick.cues.iter().cloned());
    let (frame, cycles) = board.frame(tick.buttons)?;
    ensure(board.cues.is_empty(), "it starts the scores that the desktop does")?;
    ensure(frame == tick.frame, "the screen gets the desktop's picture").map(|()| cycles)
}

/// What was stored is in the EEPROM twice, and shows on the first frame after a restart, even with either copy damaged.
fn check_eeprom(program: &[u8], ticks: &[Tick], eeprom: [u8; 1024]) -> Result {
    let Some(stored) = ticks.iter().rev().find_map(|tick| tick.stored) else {
        return ensure(eeprom == BLANK, "nothing is stored");
    };
    let copies: Vec<_> = (0..1020).filter(|&at| eeprom[at..at + 4] == stored).collect();
    ensure(
        copies.len() == 2 && eeprom[..16] == BLANK[..16],
        "the value is stored twice, and the system's bytes are left alone",
    )?;
    let first_frame = |damaged: &[usize]| {
        let mut eeprom = eeprom;
        damaged.iter().for_each(|&at| eeprom[at] ^= 1);
        let mut board = Arduboy::new(program, &eeprom);
        board.cues.extend(ticks[0].cues.iter().cloned());
        board.frame(0).map(|(frame, _)| frame)
    };
    let whole = first_frame(&[])?;
    ensure(whole != ticks[0].frame, "the stored value shows after a restart")?;
    ensure(first_frame(&copies[..1])? == whole && first_frame(&copies[1..])? == whole, "either copy will do")?;
    ensure(first_frame(&copies)? == ticks[0].frame, "two damaged copies count as nothing stored")
}

/// The system's mute setting, and the way back to the bootloader.
fn check_system(program: &[u8], ticks: &[Tick]) -> Result {
    let mut muted = BLANK;
    muted[2] = 0;
    let mut board = Arduboy::new(program, &muted);
    for tick in ticks.iter().take(60) {
        ensure(
            board.frame(tick.buttons)?.0 == tick.frame && !board.are_timers_running(),
            "muted, it plays the same in silence",
        )?;
    }
    (0..119).try_for_each(|_| board.frame(UP | DOWN).map(drop))?;
    for (mut board, buttons) in [(board, UP | DOWN), (Arduboy::new(program, &muted), UP)] {
        let (end, has_key) = (board.chip.cycle() + 4 * FRAME, |board: &Arduboy| {
            [0x800, 0x801].map(|at| board.chip.peek(at)) == [0x77; 2]
        });
        // The watchdog's reset goes to address 0 here, where a real chip has the bootloader first.
        while !(board.chip.counter() == 0 && has_key(&board)) {
            board.hold(buttons);
            board.chip.step()?;
            ensure(
                board.chip.cycle() < end,
                "Up at power-on, and Up with Down later, reset the chip with the bootloader's key",
            )?;
        }
    }
    Ok(())
}
