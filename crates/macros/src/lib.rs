//! Dacapo's macros. Games get them from `dacapo::prelude`.

mod assets;
mod state;
mod verbs;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Makes a type fit to be a behavior: cloned, saved, hashed and printed with the rest of the world.
///
/// The type must also implement `Behavior` or `SpriteBehavior`. Saves know it by its short name, which
/// must be unique among the game's behaviors. `#[behavior(name = "Other")]` gives it
/// another, or keeps an old one through a rename. `#[serde(..)]` attributes work on it.
#[proc_macro_attribute]
pub fn behavior(arguments: TokenStream, item: TokenStream) -> TokenStream {
    state::behavior(&parse_macro_input!(arguments), &parse_macro_input!(item)).into()
}

/// Makes a type fit to be a field of a behavior, a message or a world-wide value.
///
/// Saves know a message or a value by its short name, which must be unique among the game's data types.
/// `#[data(name = "Other")]` gives it another. `#[data(part)]` is for a value that implements `part::Part`.
#[proc_macro_attribute]
pub fn data(arguments: TokenStream, item: TokenStream) -> TokenStream {
    state::data(&parse_macro_input!(arguments), &parse_macro_input!(item)).into()
}

/// The files in the crate's `assets/` folder, or in the folder named, for `Game::assets`.
///
/// A debug build reads the folder when the game starts. A release build carries the files inside it.
/// The crate needs a `build.rs` that prints `cargo::rerun-if-changed=assets`, so that Cargo notices a new file.
#[proc_macro]
pub fn assets(folder: TokenStream) -> TokenStream {
    assets::expand(parse_macro_input!(folder)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Repeats the public methods of an `impl World` or `impl SpriteRef` block on `Me`.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn verbs(receiver: TokenStream, block: TokenStream) -> TokenStream {
    verbs::expand(&parse_macro_input!(receiver), &parse_macro_input!(block)).into()
}
