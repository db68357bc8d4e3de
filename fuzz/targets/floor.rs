//! A floor of Blockdash's has its players on blocks and its bugs in the field, or is refused.

#![cfg_attr(not(test), no_main)]

use blockdash::floor::{Floor, cells};

fn seeds() -> Vec<Vec<u8>> {
    dacapo_fuzz::files("games/blockdash/assets/floors", ".toml")
}

fn check(input: &[u8]) -> bool {
    let Ok(floor) = toml::from_slice::<Floor>(input) else { return false };
    assert!(floor.starts.iter().all(|&at| floor.block(at).is_some()));
    assert!(floor.bugs.iter().all(|&(_, at)| cells().any(|cell| cell == at)));
    assert!(floor.pace.is_finite() && !floor.bugs.is_empty());
    true
}

dacapo_fuzz::target!(3000);
