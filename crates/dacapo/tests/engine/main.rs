//! The engine's promises, tested through its public API.

mod allocation;
mod atlas;
mod cameras;
mod copies;
mod events;
mod input;
mod model;
mod pictures;
mod pointers;
mod queries;
mod renderers;
mod scenes;
mod sprites;
mod spy;
mod states;
mod text;
mod time;
