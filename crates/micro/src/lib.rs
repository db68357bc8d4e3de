//! The parts of Dacapo that run on an 8-bit chip: no standard library and no allocator.

#![no_std]

pub mod tracker;
