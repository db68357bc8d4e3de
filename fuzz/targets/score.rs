//! A tracker's score plays, or is refused.

#![cfg_attr(not(test), no_main)]

use std::sync::Arc;

use dacapo::Error;
use dacapo_audio::{play_once, song};

fn seeds() -> Vec<Vec<u8>> {
    let texts = dacapo_fuzz::files("games/voidrun/assets/sounds", ".song");
    texts.iter().map(|text| song::compile(&String::from_utf8_lossy(text)).unwrap()).collect()
}

fn check(input: &[u8]) -> bool {
    let Ok(sound) = song::sound(input.into()) else { return false };
    _ = play_once(&Arc::new(sound), |frames| {
        assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
        Err(Error::new("its start will do"))
    });
    true
}

dacapo_fuzz::target!(300);
