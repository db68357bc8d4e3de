//! A program of its own, since two games' types' names would clash in one.

#[path = "../targets/floor.rs"]
mod floor;
