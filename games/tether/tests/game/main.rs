//! Tether's rules, and whole games.

mod memory;
mod rules;
mod runs;
