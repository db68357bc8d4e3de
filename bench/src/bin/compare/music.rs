//! Analysing music that needs no decoding.

use std::sync::Arc;

use dacapo::prelude::*;
use dacapo::{Decoder, Format, Frame};

use crate::{Table, take_turns, time};

const RATE: u32 = 44_100;

/// One beat, over and over.
struct Drum {
    beat: Arc<[Frame]>,
    beats: u64,
}

impl Decoder for Drum {
    fn format(&self) -> Format {
        Format { rate: RATE, ..default() }
    }

    fn read(&mut self, frames: &mut Vec<Frame>) -> dacapo::Result<bool> {
        let left = self.beats.checked_sub(1).inspect(|_| frames.extend_from_slice(&self.beat));
        Ok(left.map(|left| self.beats = left).is_some())
    }
}

pub fn run(table: &mut Table) {
    for minutes in [3, 60].into_iter().filter(|_| table.wants("music")).collect::<Vec<_>>() {
        let mut random = Random::new(1);
        let beat: Arc<[Frame]> =
            (0..RATE / 2).map(|at| [random.range(-1.0..1.0) / (1.0 + at as f32 / 500.0); 2]).collect();
        let analyse = &mut || {
            let beat = beat.clone();
            let mut test =
                Game::new("Music").sound("song", move || Ok(Drum { beat: beat.clone(), beats: minutes * 120 })).test();
            time(|| {
                while let Analysed::Working(_) = test.analyse("song") {
                    test.run(1);
                }
            })
        };
        table.row("music", &format!("analysing {minutes} minutes"), take_turns(3, [analyse])[0], &[], false);
    }
}
