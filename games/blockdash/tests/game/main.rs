//! Blockdash's floors, rules and whole games.

mod floors;
mod instinct;
mod rules;
mod runs;
