//! A small program that a page runs first, to unpack the game. LZMA makes that a quarter smaller than gzip does,
//! on any host, and browsers can't undo it by themselves.
//!
//! `dacapo` depends on this only so that Cargo builds it with a game.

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
    let read = lzma_rust2::LzmaReader::new_mem_limit(&packed[..], u32::MAX, None)
        .and_then(|mut reader| reader.read_exact(game));
    if read.is_ok() { game.as_ptr() } else { std::ptr::null() }
}
