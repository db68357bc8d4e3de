//! A save opens and plays, or is refused.

#![cfg_attr(not(test), no_main)]

use dacapo::prelude::*;
use dacapo_fuzz::{scene, sealed, unsealed};

fn seeds() -> Vec<Vec<u8>> {
    vec![scene::with(|test| unsealed(&test.save().unwrap()))]
}

fn check(input: &[u8]) -> bool {
    scene::with(|test| {
        let Ok(mut world) = World::load(test.rules().clone(), &sealed(input)) else { return false };
        (0..4).for_each(|_| world.tick(&Controls::NONE.with(Button::LEFT).into()));
        scene::look_at(test, world);
        true
    })
}

dacapo_fuzz::target!(3000);
