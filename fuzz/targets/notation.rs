//! A song's text compiles to a score that can be opened, or is refused.

#![cfg_attr(not(test), no_main)]

use dacapo_audio::song;

fn seeds() -> Vec<Vec<u8>> {
    dacapo_fuzz::files("games/voidrun/assets/sounds", ".song")
}

fn check(input: &[u8]) -> bool {
    let score = song::compile(&String::from_utf8_lossy(input));
    score.map(|score| song::rows(&score.into()).expect("a score that was compiled opens").take(200).count()).is_ok()
}

dacapo_fuzz::target!(1000);
