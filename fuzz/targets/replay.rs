//! A replay plays, or is refused.

#![cfg_attr(not(test), no_main)]

use dacapo::replay::{Playback, Replay};
use dacapo_fuzz::{scene, sealed, unsealed};

fn seeds() -> Vec<Vec<u8>> {
    vec![scene::with(|test| unsealed(&test.replay().to_bytes()))]
}

fn check(input: &[u8]) -> bool {
    scene::with(|test| {
        let played = Replay::from_bytes(&sealed(input)).and_then(|replay| {
            _ = replay.is_proof();
            let (mut playback, mut world) = Playback::new(replay, test.rules().clone())?;
            playback.play_to(&mut world, 30).map(|()| world)
        });
        played.map(|world| scene::look_at(test, world)).is_ok()
    })
}

dacapo_fuzz::target!(1000);
