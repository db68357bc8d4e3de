//! Plays Blockdash.
fn main() {}
