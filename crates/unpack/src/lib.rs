//! A small program that a page runs first, to unpack the game. LZMA makes that a quarter smaller than gzip does,
//! on any host, and browsers can't undo it by themselves.
//!
//! `dacapo` depends on this only so that Cargo builds it with a game.

pub mod lanes;

use std::cell::RefCell;
use std::io::Read;

thread_local! {
    static PACKED: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// The address of room for the packed game.
// SAFETY: nothing else in this program has the name.
#[unsafe(no_mangle)]
pub extern "C" fn dacapo_packed(length: usize) -> *mut u8 {
    PACKED.with_borrow_mut(|packed| {
        packed.resize(length, 0);
        packed.as_mut_ptr()
    })
}

/// The address of the game, which is of this length; or null, if it is damaged.
// SAFETY: nothing else in this program has the name.
#[unsafe(no_mangle)]
pub extern "C" fn dacapo_unpack(length: usize) -> *const u8 {
    let (packed, game) = (PACKED.take(), vec![0; length].leak());
    unpack(&packed, game).map_or(std::ptr::null(), |()| game.as_ptr())
}

fn unpack(packed: &[u8], game: &mut [u8]) -> Option<()> {
    let (packed, bounds) = packed.split_last_chunk::<16>()?;
    lzma_rust2::LzmaReader::new_mem_limit(packed, u32::MAX, None).ok()?.read_exact(game).ok()?;
    lanes::join(game, std::array::from_fn(|at| u32::from_le_bytes(bounds.as_chunks().0[at]) as usize))
}
