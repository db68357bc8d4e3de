//! Turning a panic in a game's code into an error that says where it was.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};

use dacapo_core::{Error, Result};

thread_local! {
    static GUARDS: Cell<u32> = const { Cell::new(0) };
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// From now on a panic inside [`guard`] is described in its error, instead of being printed.
pub(crate) fn quiet_guarded_panics() {
    // Where a panic can't be caught, printing it is the only report there will be.
    if cfg!(not(panic = "unwind")) {
        return;
    }
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if GUARDS.get() == 0 {
            return print(panic);
        }
        let place = panic.location().map_or(String::new(), |place| format!(" at {place}"));
        let trace = Some(Backtrace::capture()).filter(|trace| trace.status() == BacktraceStatus::Captured);
        let trace = trace.map_or(String::new(), |trace| format!("\n{trace}"));
        LAST_PANIC.set(Some(format!(
            "{place}: {}{}",
            panic.payload_as_str().unwrap_or("no message"),
            trace.trim_end()
        )));
    }));
}

/// Runs a game's code. After an error, what it was changing must not be used again.
pub(crate) fn guard<T>(code: impl FnOnce() -> T) -> Result<T> {
    GUARDS.set(GUARDS.get() + 1);
    let result = panic::catch_unwind(AssertUnwindSafe(code));
    GUARDS.set(GUARDS.get() - 1);
    result.map_err(|_| Error::new(format!("the game crashed{}", LAST_PANIC.take().unwrap_or_default())))
}
