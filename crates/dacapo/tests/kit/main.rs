//! The kit, through a small game that has all of it.

mod crowds;
mod files;
mod gameplay;
mod hands;
mod languages;
mod migrations;
#[cfg(feature = "network")]
mod online;
mod replays;
mod resuming;
mod screens;
mod storage;
mod tally;
mod tuning;
mod widgets;
