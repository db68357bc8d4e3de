//! A seeded few of the fuzzers' inputs.

#[path = "../targets/army.rs"]
mod army;
#[path = "../targets/notation.rs"]
mod notation;
#[path = "../targets/packet.rs"]
mod packet;
#[path = "../targets/recipe.rs"]
mod recipe;
#[path = "../targets/replay.rs"]
mod replay;
#[path = "../targets/save.rs"]
mod save;
#[path = "../targets/score.rs"]
mod score;
