//! Cues to samples.
//!
//! A [`Conductor`] follows a world on the game's thread, and its [`Mixer`] makes the samples wherever they are pulled.

#[cfg(feature = "analysis")]
mod analysis;
mod conductor;
mod heard;
mod mixer;
#[cfg(feature = "recipes")]
pub mod recipe;
pub mod song;
mod sound;
mod stream;
mod tape;
pub mod wire;

#[cfg(feature = "analysis")]
pub use self::analysis::Analyser;
pub use self::conductor::Conductor;
pub use self::mixer::{Mixer, VOICES};
pub use self::sound::{Bank, Decoder, Format, Levels, Media, Sound};
pub use self::tape::{RATE, Tape, Wav, play_once};

/// A left and a right sample, each from -1 to 1.
pub type Frame = [f32; 2];
