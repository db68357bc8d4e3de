//! The engine's promises, tested through its public API.

mod allocation;
mod aseprite;
mod atlas;
mod cameras;
mod copies;
mod damage;
mod data;
mod events;
mod fonts;
mod images;
mod input;
mod maps;
mod model;
mod pictures;
mod pointers;
mod queries;
mod reload;
mod renderers;
mod scenes;
mod solids;
mod sprites;
mod spy;
mod states;
mod text;
mod time;
