//! A recipe makes a sound whose samples are all numbers, or is refused.

#![cfg_attr(not(test), no_main)]

use std::sync::Arc;

use dacapo_audio::play_once;
use dacapo_audio::recipe::Recipe;

fn seeds() -> Vec<Vec<u8>> {
    let mut recipes = dacapo_fuzz::files("games/tank-army/assets/sounds", ".sound.toml");
    recipes.retain(|recipe| String::from_utf8_lossy(recipe).contains("[[layer]]"));
    recipes
}

fn check(input: &[u8]) -> bool {
    let Some(sound) = toml::from_slice::<Recipe>(input).ok().and_then(|recipe| recipe.sound().ok()) else {
        return false;
    };
    let played = play_once(&Arc::new(sound), |frames| {
        assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
        Ok(())
    });
    played.is_ok()
}

dacapo_fuzz::target!(200);
