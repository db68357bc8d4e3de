//! Sound files, songs and recipes.

use std::sync::Arc;

use dacapo_audio::{Levels, Sound, song};
use dacapo_core::{Decibels, Error, Result};
use serde::Deserialize;

use crate::files::{self, Reader};
use crate::importer::{Imported, needs};
use crate::markup;

/// A file with this ending is a recipe, or else gives the levels of the sound that has its name.
pub(crate) const SUFFIX: &str = ".sound.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sidecar {
    #[serde(default)]
    volume: f32,
    speaker_volume: Option<f32>,
}

/// Imports a file that is a sound by its name.
pub(crate) fn import(path: &str, reader: &mut Reader) -> Option<Result<Imported>> {
    let name = files::name(path);
    let sound = match dacapo_files::extension(path).as_str() {
        "toml" if path.to_lowercase().ends_with(SUFFIX) => {
            return Some(reader.whole(path).and_then(|bytes| description(files::name(name), markup::text(&bytes)?)));
        }
        "song" => reader.whole(path).and_then(|bytes| song::sound(song::compile(markup::text(&bytes)?)?.into())),
        "atm" => reader.whole(path).and_then(|bytes| song::sound(bytes.into())),
        "wav" if !cfg!(feature = "wav") => Err(needs("wav")),
        "ogg" | "oga" if !cfg!(feature = "vorbis") => Err(needs("vorbis")),
        "flac" if !cfg!(feature = "flac") => Err(needs("flac")),
        "mp3" if !cfg!(feature = "mp3") => Err(needs("mp3")),
        "aac" | "m4a" if !cfg!(feature = "aac") => Err(needs("aac")),
        "wav" | "ogg" | "oga" | "flac" | "mp3" | "aac" | "m4a" => reader.media(path).and_then(Sound::from_file),
        "opus" | "aif" | "aiff" => {
            Err(Error::new("this kind of sound isn't read; save it as WAV, Ogg Vorbis, FLAC, MP3 or AAC"))
        }
        _ => return None,
    };
    Some(sound.and_then(|mut sound| {
        sound.levels = reader.optional(&format!("{name}{SUFFIX}"), levels)?.flatten().unwrap_or_default();
        Ok(named(name, sound))
    }))
}

fn named(name: &str, sound: Sound) -> Imported {
    Imported { sound: Some((name.into(), Arc::new(sound))), ..Imported::default() }
}

/// What a description says of a sound's levels, unless it is a recipe.
fn levels(text: &str) -> Result<Option<Levels>> {
    if markup::toml::<toml::Table>(text)?.keys().any(|key| key == "preset" || key == "layer") {
        return Ok(None);
    }
    let hint = |cause| Error::new(format!("{cause}; a recipe needs a preset or a [[layer]]"));
    let Sidecar { volume, speaker_volume } = markup::toml(text).map_err(hint)?;
    Ok(Some(Levels { volume: Decibels(volume), speaker_volume: speaker_volume.map(Decibels) }))
}

fn description(name: &str, text: &str) -> Result<Imported> {
    match levels(text)? {
        Some(_) => Ok(Imported::default()),
        None => recipe(text).map(|sound| named(name, sound)),
    }
}

#[cfg(feature = "recipes")]
fn recipe(text: &str) -> Result<Sound> {
    use dacapo_audio::recipe::{PRESETS, Recipe};
    let mut recipe: Recipe = markup::toml(text)?;
    if let Some(name) = &recipe.preset {
        let line = 1 + text.lines().position(|line| line.trim_start().starts_with("preset")).unwrap_or(0);
        let unknown = || markup::at_line(line, Error::unknown("preset", name, PRESETS.map(|(name, _)| name)));
        let (_, preset) =
            PRESETS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim())).ok_or_else(unknown)?;
        recipe.layer.splice(..0, markup::toml::<Recipe>(preset)?.layer);
    }
    recipe.sound()
}

#[cfg(not(feature = "recipes"))]
fn recipe(_: &str) -> Result<Sound> {
    Err(needs("recipes"))
}
