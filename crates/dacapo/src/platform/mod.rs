//! What differs between a browser and everything else. Both sides have the same functions.

#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "native.rs")]
mod own;

pub(crate) use self::own::*;
#[cfg(target_os = "android")]
pub use self::own::{AndroidApp, set_android_app};

/// A file that the player has handed to the game: its name and contents.
pub(crate) type File = (String, Vec<u8>);

/// Reports something that the game plays on through.
pub(crate) fn warn(problem: &dacapo_core::Error) {
    complain(&format!("warning: {problem}"));
}

/// Lets a game's library be started by Android. Give it the function that makes the [`Game`](crate::Game).
///
/// On other platforms it does nothing.
#[macro_export]
macro_rules! android_main {
    ($game:path) => {
        #[cfg(target_os = "android")]
        #[unsafe(no_mangle)]
        fn android_main(app: $crate::AndroidApp) {
            $crate::set_android_app(app);
            if let Err(error) = $game().run_with(["game"]) {
                eprintln!("{error}");
            }
            // Android would use this process again, and winit gives a process one loop.
            ::std::process::exit(0);
        }
    };
}
