//! The kit, through a small game that has all of it.

mod gameplay;
mod hands;
mod languages;
mod migrations;
mod replays;
mod resuming;
mod screens;
mod storage;
mod tally;
mod tuning;
mod widgets;
